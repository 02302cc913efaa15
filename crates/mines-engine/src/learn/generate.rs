//! Fresh positions for a lesson. Small random boards are played by logic, easiest step
//! first, until the solver's easiest proof is the one that the lesson teaches.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Exercise, Symmetry, Task};
use crate::solver::{Deduction, Hint, Pattern, Reason, hint};
use crate::{Action, Cell, Face, Game, Layout, Mark, Rng, Size, Status, review};

const SIDE: u16 = 7;
const SIZE: Size = Size::known(SIDE, SIDE);
const FEWEST_MINES: usize = 7;
const MOST_MINES: usize = 10;

/// The longest supposition, and the most mines left, that a learner is asked to follow.
const MOST_STEPS: usize = 3;
const MOST_MINES_LEFT: usize = 3;
/// By how much the poor guesses are riskier than the best, so that an estimate tells them apart.
const CLEAR_GAP: f64 = 0.15;
const RISKIEST_GOOD_GUESS: f64 = 0.3;

/// What a lesson teaches, in the order of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Topic {
    /// A number with no more covered neighbours than mines.
    Numbers,
    /// A number that has all its mines.
    SafeCells,
    Chords,
    OneOne,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
    /// One of those four patterns, once known mines are taken off the numbers.
    Reduction,
    /// A supposed mine that ends in a contradiction.
    Chains,
    MineCount,
    Guessing,
}

impl Topic {
    pub const ALL: [Self; 11] = [
        Self::Numbers,
        Self::SafeCells,
        Self::Chords,
        Self::OneOne,
        Self::OneTwo,
        Self::OneTwoOne,
        Self::OneTwoTwoOne,
        Self::Reduction,
        Self::Chains,
        Self::MineCount,
        Self::Guessing,
    ];

    /// The name in settings.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::SafeCells => "safe-cells",
            Self::Chords => "chords",
            Self::OneOne => "1-1",
            Self::OneTwo => "1-2",
            Self::OneTwoOne => "1-2-1",
            Self::OneTwoTwoOne => "1-2-2-1",
            Self::Reduction => "reduction",
            Self::Chains => "chains",
            Self::MineCount => "mine-count",
            Self::Guessing => "guessing",
        }
    }

    /// The lesson that teaches `deduction`, if it is plain enough for one.
    fn of(deduction: &Deduction) -> Option<Self> {
        let missing: Vec<u8> = deduction.clues.iter().map(|clue| clue.missing).collect();
        let pattern = match (&deduction.reason, &missing[..]) {
            (Reason::Satisfied, _) => return Some(Self::SafeCells),
            (Reason::Contradiction { steps, .. }, _) if steps.len() <= MOST_STEPS => {
                return Some(Self::Chains);
            }
            (&Reason::CluesNeedAll { left }, _) if left <= MOST_MINES_LEFT => {
                return Some(Self::MineCount);
            }
            (Reason::Overlap { .. }, [1, 1]) => Self::OneOne,
            (Reason::Overlap { .. }, [2, 1]) => Self::OneTwo,
            (Reason::Pattern(Pattern::OneTwoOne), _) => Self::OneTwoOne,
            (Reason::Pattern(Pattern::OneTwoTwoOne), _) => Self::OneTwoTwoOne,
            _ => return None,
        };
        let is_plain = deduction.known.is_empty();
        Some(if is_plain { pattern } else { Self::Reduction })
    }

    /// The wall of mines that the pattern needs, where chance would seldom lay it.
    fn wall(self) -> &'static [bool] {
        match self {
            Self::OneTwoOne => &[false, true, false, true, false],
            Self::OneTwoTwoOne => &[false, false, true, true, false, false],
            _ => &[],
        }
    }
}

/// A position whose easiest step is `topic`. `None` only once `cancel` is set.
pub fn generate(topic: Topic, seed: u64, cancel: &AtomicBool) -> Option<Exercise> {
    let mut rng = Rng::new(seed);
    let symmetries = Symmetry::all(SIZE);
    while !cancel.load(Ordering::Relaxed) {
        let symmetry = symmetries[rng.below(symmetries.len())];
        if let Some(exercise) = play_until(topic, deal(topic, symmetry, &mut rng)) {
            return Some(exercise);
        }
    }
    None
}

/// A board with its first opening.
fn deal(topic: Topic, symmetry: Symmetry, rng: &mut Rng) -> Game {
    let (wall, side) = (topic.wall(), usize::from(SIDE));
    let mut start = SIZE.cell(rng.below(SIZE.area()));
    let mut free: Vec<Cell> = SIZE.cells().collect();
    let mut mines = Vec::new();
    if !wall.is_empty() {
        let (left, top) = (rng.below(side - wall.len() + 1), 1 + rng.below(side - 3));
        let at = |x: usize, y: usize| Cell::new((left + x) as u16, (top + y) as u16);
        mines.extend((0..wall.len()).filter(|&x| wall[x]).map(|x| at(x, 0)));
        free.retain(|&cell| !(0..wall.len()).any(|x| (0..3).any(|y| at(x, y) == cell)));
        start = at(wall.len() / 2, 2);
    }
    free.retain(|cell| !cell.is_near(start));
    let count = FEWEST_MINES + rng.below(MOST_MINES - FEWEST_MINES + 1);
    while mines.len() < count {
        mines.push(free.swap_remove(rng.below(free.len())));
    }
    let moved = |cell| symmetry.apply(SIZE, cell);
    let layout = Layout::new(SIZE, mines.into_iter().map(moved));
    let mut game = Game::with_layout(layout.expect("the start should be safe"));
    game.play(Action::Reveal(moved(start)));
    game
}

fn play_until(topic: Topic, mut game: Game) -> Option<Exercise> {
    match topic {
        Topic::Numbers | Topic::SafeCells if plain_mines(&game).is_empty() => return None,
        Topic::Numbers => return Some(Exercise::of(&game, None)?.with_task(Task::Flag)),
        Topic::SafeCells => {
            let exercise = Exercise::of(&game, None)?;
            flag_plain_mines(&mut game);
            return chords(&game).next().map(|_| exercise);
        }
        Topic::Chords => {
            flag_plain_mines(&mut game);
            chords(&game).find(|&chord| game.targets(chord).len() > 1)?;
            return Some(Exercise::of(&game, None)?.with_task(Task::Chord));
        }
        _ => {}
    }
    while game.status() == Status::Playing {
        flag_plain_mines(&mut game);
        let chord = chords(&game).next();
        if let Some(chord) = chord {
            game.play(chord);
            continue;
        }
        let Some((taught, safe)) = easiest_step(&game, Cell::default()) else {
            let guess = (topic == Topic::Guessing).then(|| Exercise::of(&game, None));
            return guess.flatten().filter(is_clear_guess);
        };
        if taught == Some(topic) {
            // Wherever the player looks, the easiest step is this one.
            let exercise = Exercise::of(&game, None)?;
            let is_taught = |cell| easiest_step(&game, cell).is_some_and(|it| it.0 == taught);
            if exercise.odds().safe_cells().all(is_taught) && !hides_easier(topic, &game) {
                return Some(exercise);
            }
        }
        game.play(Action::Reveal(safe));
    }
    None
}

/// The lesson that the easiest proof near `focus` belongs to, and a cell that it proves safe.
fn easiest_step(game: &Game, focus: Cell) -> Option<(Option<Topic>, Cell)> {
    let flags = review::flags(game);
    let Ok(Hint::Safe { groundwork, last }) = hint(&game.position(), &flags, focus) else {
        return None;
    };
    let topic = Topic::of(&last).filter(|_| groundwork.is_empty());
    Some((topic, last.safe[0]))
}

/// To the solver all pairs of numbers are as easy, but the course takes them in an order.
fn hides_easier(topic: Topic, game: &Game) -> bool {
    let covered = |cell| SIZE.neighbours(cell).filter(|&next| !game.is_open(next));
    let own = |cell, other: Cell| covered(cell).filter(|next| !next.is_near(other)).count();
    let plain = |number| {
        SIZE.cells().filter(move |&cell| {
            game.face(cell) == Face::Open(number)
                && covered(cell).all(|next| game.face(next) != Face::Flag)
        })
    };
    let has_one_one = plain(1).any(|a| plain(1).any(|b| own(a, b) == 0 && own(b, a) > 0));
    let has_one_two = plain(2).any(|two| plain(1).any(|one| own(two, one) == 1));
    match topic {
        Topic::OneTwo => has_one_one,
        Topic::OneTwoTwoOne => plain(2).any(|two| {
            let ones = || plain(1).filter(move |one| one.is_near(two));
            ones().filter(|it| it.x == two.x).count() == 2
                || ones().filter(|it| it.y == two.y).count() == 2
        }),
        Topic::Reduction => has_one_one || has_one_two,
        _ => false,
    }
}

/// Whether few cells are good guesses, and all the others are plainly worse.
fn is_clear_guess(exercise: &Exercise) -> bool {
    let least = exercise.least_risk();
    let risks = SIZE.cells().filter_map(|cell| {
        let risk = exercise.odds().risk(cell).filter(|&risk| risk < 1.0)?;
        Some((exercise.is_good_guess(cell), risk))
    });
    let (good, poor): (Vec<_>, Vec<_>) = risks.partition(|&(is_good, _)| is_good);
    least <= RISKIEST_GOOD_GUESS
        && good.len() <= poor.len()
        && good.iter().all(|&(_, risk)| risk < least + CLEAR_GAP / 3.0)
        && poor.iter().all(|&(_, risk)| risk >= least + CLEAR_GAP)
}

/// The covered neighbours of each number that has no more of them than mines.
fn plain_mines(game: &Game) -> Vec<Cell> {
    let covered = |cell| SIZE.neighbours(cell).filter(|&next| !game.is_open(next));
    SIZE.cells()
        .filter(|&cell| matches!(game.face(cell), Face::Open(number @ 1..) if usize::from(number) == covered(cell).count()))
        .flat_map(covered)
        .collect()
}

fn flag_plain_mines(game: &mut Game) {
    for cell in plain_mines(game) {
        game.play(Action::Mark(cell, Mark::Flag));
    }
}

/// The chords that would reveal something.
fn chords(game: &Game) -> impl Iterator<Item = Action> {
    SIZE.cells()
        .filter(|&cell| matches!(game.face(cell), Face::Open(1..)))
        .map(Action::Chord)
        .filter(|&chord| !game.targets(chord).is_empty())
}
