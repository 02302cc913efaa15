//! What the commands that take a match file share.

use std::path::Path;

use anyhow::{Context, Result};
use backgammon_engine::formats::transcript::{self, Remark, Remedy, Transcript};
use backgammon_engine::formats::{MAX_FILE_BYTES, saved};
use backgammon_engine::rules::{Match, Side};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::input;

/// Reads a match file of any format, or a saved game, which may be larger.
pub fn read(file: &Path) -> Result<Transcript> {
    let bytes = input::read(file, MAX_FILE_BYTES).or_else(|error| {
        let larger = file
            .is_file()
            .then(|| input::read(file, saved::MAX_BYTES).ok());
        larger
            .flatten()
            .filter(|it| saved::is_saved_game(it))
            .ok_or(error)
    })?;
    let transcript = if saved::is_saved_game(&bytes) {
        let saved = saved::read::<IgnoredAny>(&bytes);
        saved.map(|it| Transcript::of(it.play)).map_err(Into::into)
    } else {
        transcript::read(&bytes)
    };
    transcript.with_context(|| format!("cannot read {}", file.display()))
}

/// A player's name, with nothing in it that a terminal would act on.
pub fn name(play: &Match, side: Side) -> String {
    match play.names[side].as_str() {
        "" => format!("{side:?}"),
        name => name.replace(char::is_control, "\u{fffd}"),
    }
}

pub fn describe(remark: &Remark) -> String {
    let remedy = match remark.remedy {
        Remedy::Misplay => "a misplay stands",
        Remedy::LeftOut => "left out",
        _ => "passed over",
    };
    format!("Game {}, {remedy}: {}", remark.game, remark.error)
}

/// The games that were left out, for JSON.
pub fn left_out(transcript: &Transcript) -> Vec<Value> {
    let entry = |it: &Remark| json!({"game": it.game, "reason": it.error.to_string()});
    transcript.left_out().map(entry).collect()
}

/// Says on standard error which games were left out.
pub fn warn(file: &Path, transcript: &Transcript) {
    for remark in transcript.left_out() {
        eprintln!("{}: {}", file.display(), describe(remark));
    }
}
