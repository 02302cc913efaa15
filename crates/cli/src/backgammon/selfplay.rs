//! `selfplay`: the strongest level plays a match against itself.

use std::path::PathBuf;

use anyhow::Result;
use backgammon_engine::formats::mat;
use backgammon_engine::player::{Computer, Skill};
use backgammon_engine::rules::{Action, Match, PerSide, Phase, Rules, Seed, Side};

use super::shared;
use crate::progress::Progress;

/// A longer match could make a file past the size that the reader accepts.
const MAX_LENGTH: i64 = 99;

#[derive(clap::Args)]
pub struct Options {
    /// The points that win the match
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_LENGTH))]
    length: u32,
    /// How well both sides play: beginner, casual, intermediate, advanced, expert or master
    #[arg(long, default_value = "master", value_parser = parse_skill)]
    level: Skill,
    /// Any word or number: the same one gives the same match
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// The Jellyfish match file to write
    #[arg(value_name = "OUT.mat")]
    out: PathBuf,
    /// Show no progress; success prints nothing
    #[arg(long, alias = "jsonl")]
    json: bool,
}

fn parse_skill(text: &str) -> Result<Skill, String> {
    let names: Vec<_> = Skill::ALL.iter().map(|skill| skill.name()).collect();
    Skill::named(text).ok_or_else(|| format!("the levels are {}", names.join(", ")))
}

pub fn run(
    Options {
        length,
        level,
        seed,
        out,
        json,
    }: Options,
) -> Result<()> {
    crate::output::check_folder(&out)?;
    let seed = shared::seed(seed.as_deref());
    crate::output::write(
        &out,
        mat::write(&play_match(length, level, &seed, !json)?, &[]).as_bytes(),
    )
}

fn play_match(length: u32, skill: Skill, seed: &Seed, shows_progress: bool) -> Result<Match> {
    let progress = Progress::new("Points of the leader", length.into(), shows_progress);
    let mut play = Match::new(Rules::match_to(length));
    play.names = PerSide::new("Parlour White".into(), "Parlour Black".into());
    let computer = Computer::new(skill.level(), Computer::STRONGEST.style, 0);
    let mut lead = 0;
    while play.winner().is_none() {
        let action = if play.phase() == Phase::Over {
            let score = play.score();
            let before = std::mem::replace(&mut lead, score.white.max(score.black));
            progress.advance((lead - before).into());
            Action::NextGame
        } else {
            let roll = || seed.for_game(play.games().len() - 1).next_roll(play.game());
            computer
                .act_at(play.game(), skill.plies())
                .unwrap_or_else(roll)
        };
        play.apply(play.phase().actor().unwrap_or(Side::White), action)?;
    }
    Ok(play)
}
