//! `parlour-cli mines generate`.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use mines_engine::{Cell, Difficulty, Layout, Mode, Rng, Setup, Size, code, dealer};
use rayon::prelude::*;
use serde::Serialize;

use super::arguments::{Board, Promise, coordinates};
use crate::json;
use crate::progress::Progress;

/// Boards are dealt in parallel and printed in order, this many cells at a time.
const CELLS_PER_BATCH: usize = 200_000;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    board: Board,
    /// Deal only boards that can be solved from the start cell without a guess
    #[arg(long)]
    no_guess: bool,
    /// The hardest deduction that a no-guess board needs [default: any]
    #[arg(long, ignore_case = true, requires = "no_guess")]
    difficulty: Option<Grade>,
    /// What an ordinary board promises of its start cell
    #[arg(
        long,
        value_name = "PROMISE",
        ignore_case = true,
        default_value = "opening",
        conflicts_with = "no_guess"
    )]
    first_click: Promise,
    /// The start cell's column and row, counted from 0 [default: the centre]
    #[arg(long, value_name = "X,Y", value_parser = coordinates)]
    start: Option<(usize, usize)>,
    /// Deal the same boards on every run [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The version of the dealer; 2 has fairer corners on dense no-guess boards [default: 1 with --seed, else the newest for the board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=2))]
    generator: Option<u8>,
    /// How many boards to deal
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// Print a line of JSON for each board
    #[arg(long, alias = "jsonl")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Grade {
    /// One number at a time
    Easy,
    /// Two overlapping numbers, or a pattern
    Medium,
    /// A longer chain, or the mine count
    Hard,
    /// At least three hard steps before the endgame
    Evil,
}

#[derive(Serialize)]
struct Dealt {
    width: u16,
    height: u16,
    start: [u16; 2],
    mines: Vec<[u16; 2]>,
    code: String,
}

pub fn run(options: &Options) -> Result<()> {
    let spec = options.board.spec()?;
    let start = start_cell(spec.size(), options.start)?;
    let usual = match options.seed {
        Some(seed) => Setup::seeded(spec, seed),
        None => Setup::new(spec, rand::random()),
    };
    let first = Setup {
        mode: if options.no_guess {
            Mode::NoGuessing
        } else {
            Mode::Classic
        },
        difficulty: options.difficulty.map(|grade| match grade {
            Grade::Easy => Difficulty::Easy,
            Grade::Medium => Difficulty::Medium,
            Grade::Hard | Grade::Evil => Difficulty::Hard,
        }),
        first_click: options.first_click.into(),
        start: Some(start),
        generator: options.generator.unwrap_or(usual.generator),
        ..usual
    };
    let first = match options.difficulty {
        Some(Grade::Evil) => first.evil(),
        _ => first,
    };
    let progress = Progress::new("Boards", options.count, !options.json);
    let deal = |index: u64| {
        // The first board is the one that the game deals from the same seed.
        let seed = if index == 0 {
            first.seed
        } else {
            Rng::with_stream(first.seed, index).next_u64()
        };
        let setup = Setup { seed, ..first };
        let layout = dealer::first_deal(&setup, start, &AtomicBool::new(false))?;
        progress.advance(1);
        anyhow::Ok((layout, code::encode(&setup, None, None)))
    };
    let batch = (CELLS_PER_BATCH / spec.size().area()).max(rayon::current_num_threads());
    for from in (0..options.count).step_by(batch) {
        let indices = from..options.count.min(from.saturating_add(batch as u64));
        for (layout, code) in indices
            .into_par_iter()
            .map(deal)
            .collect::<Result<Vec<_>>>()?
        {
            progress.clear();
            if options.json {
                print_json(&layout, start, code)?;
            } else {
                draw(&layout, start, &code)?;
            }
        }
    }
    Ok(())
}

fn start_cell(size: Size, asked: Option<(usize, usize)>) -> Result<Cell> {
    let (width, height) = (size.width(), size.height());
    let Some((x, y)) = asked else {
        return Ok(Cell::new(width / 2, height / 2));
    };
    let cell = x
        .try_into()
        .ok()
        .zip(y.try_into().ok())
        .and_then(|(x, y)| size.cell_at(x, y));
    cell.with_context(|| {
        format!(
            "the start {x},{y} is off the board, whose last cell is {},{}",
            width - 1,
            height - 1
        )
    })
}

fn print_json(layout: &Layout, start: Cell, code: String) -> Result<()> {
    json::print(&Dealt {
        width: layout.size().width(),
        height: layout.size().height(),
        start: [start.x, start.y],
        mines: layout.mines().map(|mine| [mine.x, mine.y]).collect(),
        code,
    })
}

fn draw(layout: &Layout, start: Cell, code: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Start at row {}, column {}. Code: {code}",
        start.y + 1,
        start.x + 1
    )?;
    for y in 0..layout.size().height() {
        let cells = (0..layout.size().width()).map(|x| layout.is_mine(Cell::new(x, y)));
        writeln!(
            out,
            "{}",
            cells
                .map(|is_mine| if is_mine { '*' } else { '.' })
                .collect::<String>()
        )?;
    }
    writeln!(out)
}
