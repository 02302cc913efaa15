//! Matches and reviews as a library stores them: a version byte, and then zlib's stream.
//!
//! A match is a [`saved`] game. A review is JSON, with each play as its steps.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::position_id;
use super::saved::{self, Saved};
use crate::Step;
use crate::analysis::{CubeAnalysis, Plies, RankedPlay, Verdict};
use crate::eval::Chances;
use crate::review::{Decision, GameReview, Note, Review};
use crate::rules::{Entry, Event, Match, Turn};

const VERSION: u8 = 1;
const COMPRESSION: u8 = 6;
/// No two matches share so many rolls and positions by chance.
const TELLING_PLAYS: usize = 24;

/// The decision, the luck, and White's chances of the game and of the match.
type PackedNote = (
    Option<PackedDecision>,
    Option<f32>,
    Option<f32>,
    Option<f32>,
);
/// Each step's point and die, the chances, the equity and the plies.
type PackedPlay = (Vec<(u8, u8)>, Chances, f32, u8);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PackedDecision {
    /// The plays, and which of them was made.
    Play(Vec<PackedPlay>, usize),
    /// The chances, the three equities, and whether the double is free.
    Cube(Chances, [f32; 3], bool),
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    [vec![VERSION], compress_to_vec_zlib(bytes, COMPRESSION)].concat()
}

fn unpack(bytes: &[u8]) -> Option<Vec<u8>> {
    decompress_to_vec_zlib_with_limit(bytes.strip_prefix(&[VERSION])?, saved::MAX_BYTES).ok()
}

/// The bytes of a match.
pub fn write_match(play: &Match) -> Vec<u8> {
    pack(
        saved::write(&Saved {
            play: play.clone(),
            seed: None,
            extra: (),
        })
        .as_bytes(),
    )
}

/// `None` if the bytes are damaged, or from a later version.
pub fn read_match(bytes: &[u8]) -> Option<Match> {
    Some(saved::read::<IgnoredAny>(&unpack(bytes)?).ok()?.play)
}

/// The bytes of a review.
pub fn write_review(review: &Review) -> Vec<u8> {
    let note = |it: &Note| -> PackedNote {
        (
            it.decision.as_ref().map(pack_decision),
            it.luck,
            it.white_wins_game,
            it.white_wins_match,
        )
    };
    let games = review
        .games
        .iter()
        .map(|game| game.notes.iter().map(note).collect());
    pack(&serde_json::to_vec(&games.collect::<Vec<Vec<_>>>()).expect("a review is plain data"))
}

/// `None` if the bytes are damaged, from a later version, or not a review of `play`.
pub fn read_review(bytes: &[u8], play: &Match) -> Option<Review> {
    let games: Vec<Vec<PackedNote>> = serde_json::from_slice(&unpack(bytes)?).ok()?;
    let lengths = play.games().iter().map(|game| game.history().len());
    games.iter().map(Vec::len).eq(lengths).then_some(())?;
    let mut review = Review::default();
    for (game, notes) in play.games().iter().zip(games) {
        let mut part = GameReview::default();
        for (entry, (decision, luck, white_wins_game, white_wins_match)) in
            game.history().iter().zip(notes)
        {
            let decision = match decision {
                Some(decision) => Some(unpack_decision(decision, entry)?),
                None => None,
            };
            let note = Note {
                decision,
                luck,
                white_wins_game,
                white_wins_match,
            };
            part.summary[entry.side].add(&note);
            review.summary[entry.side].add(&note);
            part.notes.push(note);
        }
        review.games.push(part);
    }
    Some(review)
}

fn pack_decision(decision: &Decision) -> PackedDecision {
    match decision {
        Decision::Play(Verdict { plays, made }) => {
            let play = |it: &RankedPlay| {
                let steps = it.play.steps().iter().map(|step| (step.from, step.die));
                (steps.collect(), it.chances, it.equity, it.depth as u8)
            };
            PackedDecision::Play(plays.iter().map(play).collect(), *made)
        }
        Decision::Double { analysis: it, .. } | Decision::Take { analysis: it, .. } => {
            PackedDecision::Cube(
                it.chances,
                [it.no_double, it.double_take, it.double_pass],
                it.is_free,
            )
        }
    }
}

fn unpack_decision(decision: PackedDecision, entry: &Entry) -> Option<Decision> {
    Some(match (decision, &entry.event) {
        (PackedDecision::Play(plays, made), &Event::Played { dice, .. }) if made < plays.len() => {
            let position = entry.board.position(entry.side);
            let legal = position.ways_to_play(&Turn::dice_to_play(dice));
            let ranked = |(steps, chances, equity, plies): PackedPlay| {
                let mut turn = Turn::new(position, dice);
                let steps: Vec<_> = steps
                    .into_iter()
                    .map(|(from, die)| Step { from, die })
                    .collect();
                turn.advance(&steps).ok()?;
                let play = *legal.iter().find(|it| it.after() == turn.position())?;
                Some(RankedPlay {
                    play,
                    chances,
                    equity,
                    depth: Plies::new(plies)?.depth(),
                })
            };
            let plays = plays.into_iter().map(ranked).collect::<Option<_>>()?;
            Decision::Play(Verdict { plays, made })
        }
        (PackedDecision::Cube(chances, [no_double, double_take, double_pass], is_free), event) => {
            let analysis = CubeAnalysis {
                chances,
                no_double,
                double_take,
                double_pass,
                is_free,
            };
            match event {
                Event::Took | Event::Passed => Decision::Take {
                    analysis,
                    took: *event == Event::Took,
                },
                _ => Decision::Double {
                    analysis,
                    doubled: *event == Event::Doubled,
                },
            }
        }
        _ => return None,
    })
}

/// Each roll that was played, with the position that its player had.
fn plays(play: &Match) -> impl Iterator<Item = (&Entry, crate::Dice)> {
    let entries = play.games().iter().flat_map(|game| game.history());
    entries.filter_map(|entry| match entry.event {
        Event::Played { dice, .. } => Some((entry, dice)),
        _ => None,
    })
}

/// How many rolls were played, which tells a whole record from a part of it.
pub fn play_count(play: &Match) -> usize {
    plays(play).count()
}

/// Tells a match from all others, whatever the format of its file, whichever side is White,
/// and wherever the record breaks off. Only in a very short one do the names count.
pub fn fingerprint(play: &Match) -> String {
    fingerprint_after(play, play_count(play))
}

/// The other fingerprints that the match had at the ends of its games, while it was very short.
pub fn earlier_fingerprints(play: &Match) -> Vec<String> {
    let is_play = |entry: &&Entry| matches!(entry.event, Event::Played { .. });
    let counts = play.games().iter().scan(0, |count, game| {
        *count += game.history().iter().filter(is_play).count();
        Some(*count)
    });
    let limit = play_count(play).min(TELLING_PLAYS);
    let short = counts.take_while(|&count| count < limit);
    short.map(|count| fingerprint_after(play, count)).collect()
}

fn fingerprint_after(play: &Match, count: usize) -> String {
    let mut digest = Sha256::new();
    for (entry, dice) in plays(play).take(count.min(TELLING_PLAYS)) {
        digest.update(position_id::write(&entry.board.position(entry.side)));
        digest.update([dice.high(), dice.low()]);
    }
    if count < TELLING_PLAYS {
        let mut names = [&play.names.white, &play.names.black];
        names.sort();
        digest.update(format!(
            "{}\n{}\n{}",
            names[0],
            names[1],
            play.rules().length
        ));
    }
    digest.finalize()[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
