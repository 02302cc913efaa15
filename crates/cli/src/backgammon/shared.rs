//! What `analyse` and `rollout` both read and print.

use anyhow::{Context, Result, ensure};
use backgammon_engine::analysis::CubeAnalysis;
use backgammon_engine::eval::Chances;
use backgammon_engine::formats::{ids, notation};
use backgammon_engine::rules::{Seed, Setup, Side, Stage};
use backgammon_engine::{Dice, Win};
use serde::Serialize;

pub fn parse_dice(text: &str) -> Result<Dice, &'static str> {
    notation::parse_dice(text).ok_or("a roll is two digits from 1 to 6, such as 31")
}

/// The set-up of an ID, with `dice` in place of any that it holds.
pub fn read(id: &str, dice: Option<Dice>) -> Result<Setup> {
    ensure!(
        !ids::is_opengammon(id),
        "OpenGammon IDs are not supported: copy the position as an XGID"
    );
    let mut setup = ids::parse(id).context("cannot read the position")?;
    if let Some(dice) = dice {
        setup.stage = Stage::rolled(setup.stage.on_roll().unwrap_or(Side::White), dice);
    }
    Ok(setup)
}

/// The seed that a phrase stands for, or else a random one.
pub fn seed(phrase: Option<&str>) -> Seed {
    phrase.map_or_else(|| Seed::from_bytes(rand::random()), Seed::from_phrase)
}

/// Chances as players quote them: wins include gammons, which include backgammons.
#[derive(Serialize)]
pub struct QuotedChances {
    pub win: f32,
    pub win_gammon: f32,
    win_backgammon: f32,
    pub lose_gammon: f32,
    lose_backgammon: f32,
}

impl From<Chances> for QuotedChances {
    fn from(chances: Chances) -> Self {
        let rounded = |chance: f32| (chance * 1e5).round() / 1e5;
        Self {
            win: rounded(chances.win()),
            win_gammon: rounded(chances.win_at_least(Win::Gammon)),
            win_backgammon: rounded(chances.win_at_least(Win::Backgammon)),
            lose_gammon: rounded(chances.lose_at_least(Win::Gammon)),
            lose_backgammon: rounded(chances.lose_at_least(Win::Backgammon)),
        }
    }
}

#[derive(Serialize)]
pub struct Doubling {
    double: bool,
    take: bool,
    no_double: f32,
    double_take: f32,
    double_pass: f32,
    chances: QuotedChances,
}

impl From<CubeAnalysis> for Doubling {
    fn from(cube: CubeAnalysis) -> Self {
        Self {
            double: cube.should_double(),
            take: cube.should_take(),
            no_double: cube.no_double,
            double_take: cube.double_take,
            double_pass: cube.double_pass,
            chances: cube.chances.into(),
        }
    }
}

/// The right decisions, in words.
pub fn cube_action(cube: &CubeAnalysis) -> &'static str {
    match (cube.should_double(), cube.should_take()) {
        (true, true) => "Double, take",
        (false, true) => "No double, take",
        (false, false) => "Too good to double, pass",
        (true, false) => "Double, pass",
    }
}
