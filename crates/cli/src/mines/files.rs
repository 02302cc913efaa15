//! The commands that read and write boards and replays.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Subcommand;
use mines_engine::formats::{self, Content, Credits, Document, Format, Player};
use mines_engine::playback::Figures;
use mines_engine::{Face, Game, Layout, Status};
use serde::Serialize;

use crate::{input, json, output};

/// A wider board would wrap in a terminal, and is not drawn.
const MAX_DRAWN_SIDE: u16 = 60;

#[derive(Subcommand)]
pub enum Command {
    /// Show the figures of a replay or a board
    Inspect {
        /// An AVF, EVF, MVF or RMV replay, or an MBF or text board; - for standard input
        file: PathBuf,
        /// Print one JSON object
        #[arg(long, alias = "jsonl")]
        json: bool,
    },
    /// Judge each move of a replay, and show where its time and clicks went
    Review {
        /// An AVF, EVF, MVF or RMV replay; - for standard input
        file: PathBuf,
        /// Print one JSON object
        #[arg(long, alias = "jsonl")]
        json: bool,
    },
    /// Convert a replay to EVF, or a replay or a board to MBF or text
    Convert {
        /// An AVF, EVF, MVF or RMV replay, or an MBF or text board; - for standard input
        #[arg(value_name = "IN")]
        source: PathBuf,
        /// The file to write: .evf, .mbf or .txt
        #[arg(value_name = "OUT")]
        target: PathBuf,
        /// Accepted for the sake of scripts; success prints nothing
        #[arg(long, alias = "jsonl")]
        json: bool,
    },
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Inspect { file, json } => inspect(&open(&file)?, json),
        Command::Review { file, json } => super::review::run(&open(&file)?, json),
        Command::Convert { source, target, .. } => convert(&source, &target),
    }
}

fn open(path: &Path) -> Result<Document> {
    let name = path.to_string_lossy();
    let bytes = input::read(path, formats::MAX_FILE_BYTES)?;
    let document = formats::read(&name, &bytes).with_context(|| format!("cannot read {name}"))?;
    if let Some(claimed) = Format::from_name(&name).filter(|&claimed| claimed != document.format) {
        let real = document.format;
        let warning = format!("{name} is misnamed: it was read as {real}, not as {claimed}");
        writeln!(io::stderr(), "parlour-cli: {warning}")?;
    }
    Ok(document)
}

fn convert(source: &Path, target: &Path) -> Result<()> {
    let name = target.to_string_lossy();
    let failure = || format!("cannot write {name}");
    let format = Format::from_name(&name)
        .context("its extension must be .evf, .mbf or .txt")
        .with_context(failure)?;
    let document = open(source)?;
    let bytes = match &document.content {
        Content::Board(layout) => formats::write_board(format, layout),
        Content::Replay(replay) => {
            let credits = Credits::converted(document.format, &replay.player);
            formats::write_game(format, &replay.recording, &credits)
        }
    };
    output::write(target, &bytes.with_context(failure)?)
}

/// What `inspect --json` prints. A board has `null` for the figures of play.
#[derive(Serialize)]
struct Report<'a> {
    format: &'static str,
    width: u16,
    height: u16,
    mines: usize,
    bbbv: usize,
    openings: usize,
    islands: usize,
    time_ms: Option<u32>,
    won: Option<bool>,
    left: Option<u32>,
    right: Option<u32>,
    chords: Option<u32>,
    solved_bbbv: Option<u32>,
    effective_clicks: Option<u32>,
    no_flags: Option<bool>,
    player: Option<&'a str>,
}

impl<'a> Report<'a> {
    fn new(document: &'a Document, layout: &Layout, figures: Option<Figures>) -> Self {
        let shape = layout.shape();
        Self {
            format: document.format.id(),
            width: layout.size().width(),
            height: layout.size().height(),
            mines: layout.spec().mines(),
            bbbv: shape.bbbv,
            openings: shape.openings,
            islands: shape.islands,
            time_ms: figures.map(|figures| figures.time_ms),
            won: figures.map(|figures| figures.won),
            left: figures.map(|figures| figures.left),
            right: figures.map(|figures| figures.right),
            chords: figures.map(|figures| figures.chords),
            solved_bbbv: figures.map(|figures| figures.solved_bbbv),
            effective_clicks: figures.map(|figures| figures.effective),
            no_flags: figures.map(|figures| figures.no_flags),
            player: match &document.content {
                Content::Board(_) => None,
                Content::Replay(replay) => replay.player.name(),
            },
        }
    }
}

fn inspect(document: &Document, json: bool) -> Result<()> {
    let (game, play) = match &document.content {
        Content::Board(layout) => (Game::with_layout(layout.clone()), None),
        Content::Replay(replay) => {
            let figures = Figures::of(&replay.recording);
            (replay.recording.game()?, Some((figures, &replay.player)))
        }
    };
    let layout = game.layout().context("the replay has no mines")?;
    let report = Report::new(document, layout, play.map(|(figures, _)| figures));
    if json {
        return json::print(&report);
    }
    let mut rows = board_rows(document.format, &report);
    if let Some((figures, player)) = play {
        rows.extend(play_rows(&figures, game.status(), player));
    }
    let mut out = io::stdout().lock();
    for (label, value) in rows {
        writeln!(out, "{label:<12}{value}")?;
    }
    if report.width.max(report.height) <= MAX_DRAWN_SIDE {
        write!(out, "\n{}", draw(&game, layout))?;
    }
    Ok(())
}

type Row = (&'static str, String);

fn board_rows(format: Format, report: &Report) -> Vec<Row> {
    vec![
        ("Format", format.to_string()),
        ("Size", format!("{}×{}", report.width, report.height)),
        ("Mines", report.mines.to_string()),
        ("3BV", report.bbbv.to_string()),
        ("Openings", report.openings.to_string()),
        ("Islands", report.islands.to_string()),
    ]
}

fn play_rows(figures: &Figures, status: Status, player: &Player) -> Vec<Row> {
    let player = match player {
        Player::Named(name) => name,
        Player::Anonymous => "(not named)",
        Player::Unreadable => "(unknown: the name is in an unknown code page)",
    };
    let result = match status {
        Status::Won => "won",
        Status::Lost => "lost",
        Status::Ready | Status::Playing => "not finished",
    };
    let Figures {
        time_ms,
        left,
        right,
        chords,
        ..
    } = *figures;
    let clicks = format!(
        "{} (left {left}, right {right}, chord {chords})",
        figures.clicks()
    );
    let rate = figures.bbbv_per_second().map(|rate| format!("{rate:.2}"));
    let efficiency = figures
        .efficiency()
        .map(|share| format!("{:.0}%", share * 100.0));
    vec![
        ("Player", player.to_owned()),
        ("Result", result.to_owned()),
        (
            "Time",
            format!("{}.{:03} s", time_ms / 1000, time_ms % 1000),
        ),
        ("Solved 3BV", figures.solved_bbbv.to_string()),
        ("3BV/s", rate.unwrap_or("-".to_owned())),
        ("Clicks", clicks),
        ("Efficiency", efficiency.unwrap_or("-".to_owned())),
        (
            "Flags",
            if figures.no_flags { "none" } else { "used" }.to_owned(),
        ),
    ]
}

/// The mines and numbers, with `X` for a mine that was hit.
fn draw(game: &Game, layout: &Layout) -> String {
    let size = layout.size();
    let mut drawing = String::new();
    for cell in size.cells() {
        drawing.push(match layout.number(cell) {
            None if game.face(cell) == Face::Exploded => 'X',
            None => '*',
            Some(0) => '.',
            Some(number) => char::from(b'0' + number),
        });
        drawing.push(if cell.x + 1 == size.width() {
            '\n'
        } else {
            ' '
        });
    }
    drawing
}
