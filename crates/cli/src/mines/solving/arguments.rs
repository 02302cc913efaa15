//! The arguments that the solver's commands share.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use mines_engine::{FirstClick, Level, Spec};

/// A standard level, or a size and mine count.
#[derive(Args)]
pub struct Board {
    /// A standard level [default: expert]
    #[arg(long, ignore_case = true, value_parser = level(), conflicts_with_all = ["size", "mines"])]
    level: Option<Level>,
    /// The columns and rows of a custom board
    #[arg(long, value_name = "WxH", value_parser = size, requires = "mines")]
    size: Option<(usize, usize)>,
    /// The mines of a custom board
    #[arg(long, value_name = "N", requires = "size")]
    mines: Option<usize>,
}

impl Board {
    pub fn spec(&self) -> Result<Spec> {
        Ok(match self.size.zip(self.mines) {
            Some(((width, height), mines)) => Spec::custom(width, height, mines)?,
            None => self.level.unwrap_or(Level::Expert).spec(),
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Promise {
    /// The first click is no mine
    Safe,
    /// The first click opens an area
    Opening,
}

impl From<Promise> for FirstClick {
    fn from(promise: Promise) -> Self {
        match promise {
            Promise::Safe => Self::Safe,
            Promise::Opening => Self::Opening,
        }
    }
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::id))
        .try_map(|id| Level::from_id(&id).ok_or("unknown level"))
}

fn size(text: &str) -> Result<(usize, usize)> {
    pair(text, &['x', 'X', '×']).context("expected columns and rows, such as 30x16")
}

pub fn coordinates(text: &str) -> Result<(usize, usize)> {
    pair(text, &[',']).context("expected a column and a row, counted from 0, such as 3,5")
}

fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
