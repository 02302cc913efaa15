//! Plays games without the cube, and keeps track of the luck in them.
//!
//! A roll's luck is what the bare net makes of it, less the mean over all rolls. That
//! has a mean of exactly zero however wrong the net is, so taking it from the result
//! removes most of the variance and favours neither player.

use anyhow::Result;
use backgammon_engine::cube::Stakes;
use backgammon_engine::eval::{self, Chances, Fork};
use backgammon_engine::net::Weights;
use backgammon_engine::player::{Computer, Skill, Style, blots};
use backgammon_engine::rules::{Board, Match, Rules, Setup, Side, Stage};
use backgammon_engine::{BAR, Dice, Play, Position, analysis};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::gnubg::Gnubg;

pub enum Player {
    Ours(Skill, Style),
    Gnubg(Gnubg),
}

/// One game, from the first player's side.
#[derive(Default)]
pub struct Record {
    pub result: Chances,
    pub luck: Chances,
    /// Where it was on roll.
    pub positions: Vec<Position>,
    pub contact_turns: f32,
    pub blots: f32,
    pub hits: f32,
    /// The turn on which it would first have doubled, and its equity there.
    pub double: Option<(usize, f32)>,
}

impl Player {
    fn play(&mut self, position: &Position, dice: Dice, noise_seed: u64) -> Result<Play> {
        match (self, &position.legal_plays(dice)[..]) {
            (_, []) => Ok(Play::pass(position)),
            (_, &[forced]) => Ok(forced),
            (Self::Gnubg(gnubg), _) => gnubg.play(position, dice),
            (&mut Self::Ours(skill, style), _) => {
                let (level, stakes) = (skill.level(), Stakes::cubeless());
                let ranked = analysis::rank(position, dice, &stakes, level.depth());
                Ok(Computer::new(level, style, noise_seed)
                    .choose_at(&ranked, &stakes, skill.plies())
                    .expect("there are plays")
                    .play)
            }
        }
    }

    fn would_double(&self, position: &Position, noise_seed: u64) -> Result<bool> {
        let &Self::Ours(skill, style) = self else {
            return Ok(false);
        };
        let board = Board::seen_by(Side::White, *position);
        let setup = Setup {
            board,
            stage: Stage::Roll(Side::White),
            ..Setup::new(Rules::MONEY)
        };
        let level = skill.level();
        Ok(Computer::new(level, style, noise_seed)
            .act_at(Match::from_setup(setup)?.game(), skill.plies())
            .is_some())
    }
}

/// Plays each set of dice twice, with the players changing seats.
pub fn play(
    first: &mut Player,
    second: &mut Player,
    pairs: u64,
    seed: u64,
) -> Result<Vec<[Record; 2]>> {
    let pair = |number| {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        dice.set_stream(number);
        Ok([
            game(first, second, true, dice.clone())?,
            game(first, second, false, dice)?,
        ])
    };
    (0..pairs).map(pair).collect()
}

fn game(
    first: &mut Player,
    second: &mut Player,
    mut first_moves: bool,
    mut rng: ChaCha8Rng,
) -> Result<Record> {
    let noise_seed = rng.random();
    let mut record = Record::default();
    let (mut position, mut opening) = (Position::START, true);
    loop {
        let dice = roll(&mut rng, opening);
        let for_first = |chances: Chances| {
            if first_moves {
                chances
            } else {
                chances.flipped()
            }
        };
        record.luck = record.luck + for_first(luck(&position, dice, opening));
        let play = if first_moves {
            &mut *first
        } else {
            &mut *second
        }
        .play(&position, dice, noise_seed)?;
        if first_moves {
            record.note(&position, &play);
            let equity = eval::evaluate(Weights::embedded(), &position).equity();
            if record.double.is_none()
                && !opening
                && equity > 0.0
                && first.would_double(&position, noise_seed)?
            {
                record.double = Some((record.positions.len(), equity));
            }
        }
        if let Some(win) = play.after().win() {
            record.result = for_first(Chances::certain(win));
            return Ok(record);
        }
        (position, first_moves, opening) = (play.result(), !first_moves, false);
    }
}

impl Record {
    fn note(&mut self, position: &Position, play: &Play) {
        let on_bar = |position: &Position| f32::from(position.theirs()[usize::from(BAR)]);
        self.positions.push(*position);
        self.contact_turns += f32::from(position.has_contact());
        self.blots += blots(play.after());
        self.hits += on_bar(play.after()) - on_bar(position);
    }
}

fn roll(rng: &mut impl Rng, opening: bool) -> Dice {
    loop {
        let (a, b) = (rng.random_range(1..=6_u8), rng.random_range(1..=6_u8));
        if !(opening && a == b) {
            return Dice::new(a.max(b), a.min(b)).expect("the dice are in range");
        }
    }
}

fn luck(position: &Position, rolled: Dice, opening: bool) -> Chances {
    let mut fork = Fork::new(Weights::embedded(), position);
    let possible = Dice::ALL
        .into_iter()
        .filter(|dice| !(opening && dice.is_double()));
    possible.fold(Chances::default(), |luck, dice| {
        let chance = if opening {
            1.0 / 15.0
        } else {
            dice.probability()
        };
        let (_, best) = fork.best(dice, |_, chances| chances.equity());
        luck + best * (f32::from(dice == rolled) - chance)
    })
}
