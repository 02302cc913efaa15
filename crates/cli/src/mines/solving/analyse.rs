//! `parlour-cli mines analyse`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use mines_engine::solver::Odds;
use mines_engine::{Cell, Position, Size, Spec, bot, formats};
use serde::{Deserialize, Serialize};

use crate::{input, json};

/// Room for the largest board, spaced out, in UTF-16.
const MAX_FILE: usize = 8 << 20;

#[derive(Args)]
pub struct Options {
    /// A position, or - for standard input: a line a row, 0 to 8 for an open
    /// cell and . for a covered one (F and ? count as covered)
    #[arg(required_unless_present = "jsonl", requires = "mines")]
    file: Option<PathBuf>,
    /// The mines on the whole board, flagged or not
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// Do not work out the best move
    #[arg(long)]
    no_best: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Answer each line {"board": ["01..", ...], "mines": N} of standard input
    #[arg(long, conflicts_with_all = ["file", "mines"])]
    jsonl: bool,
}

#[derive(Deserialize)]
struct Request {
    board: Vec<String>,
    mines: usize,
}

#[derive(Serialize)]
struct Analysis {
    p: Vec<Vec<Option<f64>>>,
    safe: Vec<[u16; 2]>,
    /// Left out on request, and null when only mines are covered.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<[u16; 2]>>,
    /// When false, the chances between 0 and 1 are estimates.
    exact: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let Some((path, mines)) = options.file.as_ref().zip(options.mines) else {
        return json::serve(|Request { board, mines }| analyse(&parse(&board, mines)?, options));
    };
    let rows = formats::text_rows(&input::read(path, MAX_FILE)?);
    let position =
        parse(&rows, mines).with_context(|| format!("cannot read {}", path.display()))?;
    let analysis = analyse(&position, options)?;
    if options.json {
        json::print(&analysis)
    } else {
        Ok(draw(&position, &analysis)?)
    }
}

fn parse(rows: &[String], mines: usize) -> Result<Position> {
    let mut cells = Vec::new();
    let (mut width, mut height) = (0, 0);
    for row in rows {
        height += 1;
        let before = cells.len();
        for (symbol, column) in row
            .chars()
            .filter(|symbol| !symbol.is_whitespace())
            .zip(1..)
        {
            cells.push(match symbol {
                '0'..='8' => Some(symbol as u8 - b'0'),
                '.' | '?' | 'F' | 'f' => None,
                _ => bail!("row {height}, column {column} holds {symbol:?}, which is neither a number from 0 to 8 nor '.'"),
            });
        }
        let length = cells.len() - before;
        ensure!(
            height == 1 || length == width,
            "row {height} has {length} cells, but the first has {width}"
        );
        width = length;
    }
    ensure!(!cells.is_empty(), "the board is empty");
    Ok(Position::new(
        Spec::new(Size::new(width, height)?, mines)?,
        cells,
    ))
}

fn analyse(position: &Position, options: &Options) -> Result<Analysis> {
    let odds = Odds::of(position)?;
    let coordinates = |cell: Cell| [cell.x, cell.y];
    let best = (!options.no_best)
        .then(|| bot::best_move(position))
        .transpose()?;
    Ok(Analysis {
        p: odds
            .risks()
            .chunks(position.size().width().into())
            .map(<[_]>::to_vec)
            .collect(),
        safe: odds.safe_cells().map(coordinates).collect(),
        best: best.map(|best| best.map(coordinates)),
        exact: odds.is_exact(),
    })
}

fn draw(position: &Position, analysis: &Analysis) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let header: String = (1..=position.size().width())
        .map(|column| format!("{column:>5}"))
        .collect();
    writeln!(out, "     {header}\n    +{}", "-".repeat(header.len()))?;
    let rows = position
        .cells()
        .chunks(position.size().width().into())
        .zip(&analysis.p);
    for ((numbers, risks), row) in rows.zip(1..) {
        write!(out, "{row:>4}|")?;
        for (number, risk) in numbers.iter().zip(risks) {
            let text = risk
                .map(describe)
                .or(number.map(|number| number.to_string()));
            write!(out, "{:>5}", text.unwrap_or_default())?;
        }
        writeln!(out)?;
    }
    writeln!(out, "\nCertainly safe cells: {}", analysis.safe.len())?;
    if !analysis.exact {
        writeln!(
            out,
            "The position is too tangled to count: \"safe\" and \"mine\" are proved, the percentages are estimates."
        )?;
    }
    match analysis.best {
        Some(Some([x, y])) => writeln!(out, "Best move: row {}, column {}", y + 1, x + 1)?,
        Some(None) => writeln!(out, "Only mines are covered: the game is won.")?,
        None => {}
    }
    out.flush()
}

fn describe(risk: f64) -> String {
    match risk {
        0.0 => "safe".into(),
        1.0 => "mine".into(),
        _ => format!("{:.0}%", (100.0 * risk).clamp(1.0, 99.0)),
    }
}
