//! The Mines solver beside Tatham's generator (Debian's `sgt-puzzles`) and
//! ms_toollib, in one run, in CPU time on one core.
//!
//!     cargo run --release --manifest-path build-aux/bench/mines-solver/Cargo.toml

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;

use mines_engine::solver::Odds;
use mines_engine::{
    Action, Cell, Game, Layout, Level, Mode, Position, Rng, Setup, Spec, Status, dealer,
};

/// Each comparison alternates between the two sides this many times.
const ROUNDS: u64 = 5;
/// Student's t for a 95% interval from that many rounds.
const T: f64 = 2.776;
const MIDGAMES_A_ROUND: usize = 400;
/// What ms_toollib calls a covered cell.
const COVERED: i32 = 10;

fn main() {
    println!("| Job | Parlour, ms | Peer, ms | Times as fast |\n|---|---|---|---|");
    for (mines, boards) in [(99, 200), (130, 100), (170, 40)] {
        let rounds = (0..ROUNDS).map(|round| {
            [
                our_deals(custom(30, 16, mines), round, boards),
                tathams_deals(mines, round, boards),
            ]
        });
        report(
            &format!("No-guess 30×16, {mines} mines (Tatham)"),
            rounds.collect(),
        );
    }
    report(
        "Exact odds, Expert midgame (ms_toollib)",
        (0..ROUNDS).map(compare_odds).collect(),
    );

    println!("\n| Job | Parlour, ms |\n|---|---|");
    // Tatham's generator can take minutes over one such board.
    println!(
        "| No-guess 30×16, 200 mines | {:.1} |",
        our_deals(custom(30, 16, 200), 0, 200)
    );
    for (side, boards) in [(200, 10), (1000, 1)] {
        let spec = custom(side, side, side * side * 99 / 480);
        println!(
            "| No-guess {side}×{side}, Expert density | {:.0} |",
            our_deals(spec, 0, boards)
        );
        let tangle = lattice(spec);
        println!(
            "| Odds, {side}×{side} with every fourth cell open | {:.0} |",
            time(|| Odds::of(&tangle))
        );
    }
}

fn custom(width: usize, height: usize, mines: usize) -> Spec {
    Spec::custom(width, height, mines).expect("a benchmark's board should be valid")
}

fn usage(who: libc::c_int) -> libc::rusage {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(who, &mut usage);
        usage
    }
}

/// The CPU milliseconds that `work` takes, its child processes included.
fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let now = || -> f64 {
        let spent = [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN]
            .map(usage)
            .into_iter()
            .flat_map(|usage| [usage.ru_utime, usage.ru_stime]);
        spent
            .map(|time| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3)
            .sum()
    };
    let before = now();
    black_box(work());
    now() - before
}

fn report(job: &str, rounds: Vec<[f64; 2]>) {
    let summary = |digits: usize, value: fn(&[f64; 2]) -> f64| {
        let count = rounds.len() as f64;
        let mean = rounds.iter().map(value).sum::<f64>() / count;
        let variance = rounds
            .iter()
            .map(|round| (value(round) - mean).powi(2))
            .sum::<f64>()
            / (count - 1.0);
        format!(
            "{mean:.digits$} ± {:.digits$}",
            T * (variance / count).sqrt()
        )
    };
    let (ours, theirs) = (summary(3, |round| round[0]), summary(2, |round| round[1]));
    println!(
        "| {job} | {ours} | {theirs} | {} |",
        summary(0, |round| round[1] / round[0])
    );
}

/// Deals from a random first click, as Tatham's generator does.
fn deal(spec: Spec, mode: Mode, seed: u64) -> (Layout, Cell) {
    let start = spec
        .size()
        .cell(Rng::with_stream(seed, 1).below(spec.size().area()));
    let setup = Setup {
        mode,
        ..Setup::new(spec, seed)
    };
    let layout = dealer::first_deal(&setup, start, &AtomicBool::new(false));
    (layout.expect("a benchmark's board should be found"), start)
}

fn our_deals(spec: Spec, round: u64, boards: u64) -> f64 {
    let seeds = round * boards..(round + 1) * boards;
    time(|| {
        seeds
            .map(|seed| deal(spec, Mode::NoGuessing, seed))
            .collect::<Vec<_>>()
    }) / boards as f64
}

fn tathams_deals(mines: usize, round: u64, boards: u64) -> f64 {
    let generate = |boards: u64| {
        let mut command = Command::new("/usr/games/sgt-mines");
        command.args([
            "--generate",
            &boards.to_string(),
            &format!("30x16n{mines}#{round}"),
        ]);
        time(|| {
            assert!(
                command
                    .stdout(Stdio::null())
                    .status()
                    .expect("sgt-puzzles should be installed")
                    .success()
            )
        })
    };
    // The difference leaves out the program's start-up.
    (generate(boards + 1) - generate(1)) / boards as f64
}

/// An Expert game played until a fifth to four fifths of it is open.
fn midgame(seed: u64) -> Option<Position> {
    let (layout, start) = deal(Level::Expert.spec(), Mode::Classic, seed);
    let goal = layout.spec().safe_cells() * (20 + Rng::with_stream(seed, 2).below(61)) / 100;
    let mut game = Game::with_layout(layout);
    game.play(Action::Reveal(start));
    while game.status() == Status::Playing && game.opened() < goal {
        let odds = Odds::of(&game.position()).ok()?;
        let covered = game
            .size()
            .cells()
            .filter_map(|cell| Some((cell, odds.risk(cell)?)));
        let (safest, _) = covered.min_by(|a, b| a.1.total_cmp(&b.1))?;
        for cell in odds.safe_cells().chain([safest]) {
            game.play(Action::Reveal(cell));
        }
    }
    (game.status() == Status::Playing).then(|| game.position())
}

/// Times both sides on the same positions, and checks that they agree.
fn compare_odds(round: u64) -> [f64; 2] {
    let positions: Vec<Position> = (round << 32..)
        .filter_map(midgame)
        .take(MIDGAMES_A_ROUND)
        .collect();
    let row = |cells: &[Option<u8>]| {
        cells
            .iter()
            .map(|cell| cell.map_or(COVERED, i32::from))
            .collect()
    };
    let boards: Vec<Vec<Vec<i32>>> = positions
        .iter()
        .map(|position| position.cells().chunks(30).map(row).collect())
        .collect();
    let peer = |board: &Vec<Vec<i32>>| {
        ms_toollib::cal_probability_onboard(board, 99.0)
            .expect("a midgame should be possible")
            .0
    };

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let our_time = time(|| ours.extend(positions.iter().flat_map(Odds::of)));
    let plain_time = time(|| theirs.extend(boards.iter().map(peer)));
    // Its manual suggests marking the easy cells first. It gets the better time.
    let mut marked = boards.clone();
    let marked_time = time(|| {
        for board in &mut marked {
            black_box((ms_toollib::mark_board(board, false).is_ok(), peer(board)));
        }
    });
    assert_eq!(ours.len(), theirs.len());
    for (ours, theirs) in ours.iter().zip(&theirs) {
        let agree = |(ours, theirs): (&Option<f64>, f64)| {
            ours.is_none_or(|risk| (risk - theirs).abs() < 1e-6)
        };
        assert!(
            ours.is_exact() && ours.risks().iter().zip(theirs.concat()).all(agree),
            "the two sides disagree"
        );
    }
    [our_time, plain_time.min(marked_time)].map(|time| time / MIDGAMES_A_ROUND as f64)
}

/// One region that covers the whole board, far too tangled to count.
fn lattice(spec: Spec) -> Position {
    let (layout, _) = deal(spec, Mode::Classic, 0);
    let shown = |cell: Cell| {
        layout
            .number(cell)
            .filter(|_| cell.x % 2 == 1 && cell.y % 2 == 1)
    };
    Position::new(spec, spec.size().cells().map(shown).collect())
}
