//! Exercises. The pupil here knows only the rules that the lessons state, and not the solver.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use mines_engine::learn::{Exercise, Ruling, Symmetry, Task, Topic, generate};
use mines_engine::{Action, Cell, Face, Game, Layout, Mark, Rng, Size};

const SEEDS: u64 = 25;

type Cells = BTreeSet<Cell>;

fn exercises(topic: Topic) -> impl Iterator<Item = Exercise> {
    (0..SEEDS).map(move |seed| generate(topic, seed, &AtomicBool::new(false)).unwrap())
}

/// A number, with the mines that it still needs and the cells that they can be in.
#[derive(Clone)]
struct Number {
    cell: Cell,
    shown: usize,
    needs: usize,
    cells: Cells,
}

fn numbers(game: &Game) -> Vec<Number> {
    let number = |cell| {
        let Face::Open(shown) = game.face(cell) else {
            return None;
        };
        let around = |face| {
            let all = game.size().neighbours(cell);
            all.filter(move |&it| game.face(it) == face)
        };
        Some(Number {
            cell,
            shown: shown.into(),
            needs: usize::from(shown) - around(Face::Flag).count(),
            cells: around(Face::Covered).collect(),
        })
    };
    let all = game.size().cells().filter_map(number);
    all.filter(|it| !it.cells.is_empty()).collect()
}

fn plain_mine(game: &Game) -> Option<Action> {
    let full = numbers(game)
        .into_iter()
        .find(|it| it.needs == it.cells.len())?;
    Some(Action::Mark(*full.cells.first()?, Mark::Flag))
}

/// The 1-1 or the 1-2: a cell that only the 1 touches.
fn pair(numbers: &[Number], greater: usize) -> Option<Cell> {
    let with = |needs| numbers.iter().filter(move |it| it.needs == needs);
    with(greater).find_map(|first| {
        with(1)
            .filter(|one| (&first.cells - &one.cells).len() == greater - 1)
            .find_map(|one| (&one.cells - &first.cells).first().copied())
    })
}

/// The covered cell that faces the number at `safe`, in a row that reads `pattern`.
fn wall(numbers: &[Number], pattern: &[usize], safe: usize) -> Option<Cell> {
    let row = |first: &Number, (dx, dy): (u16, u16)| {
        let at = |(&needs, step): (&usize, u16)| {
            let cell = Cell::new(first.cell.x + dx * step, first.cell.y + dy * step);
            numbers.iter().find(|n| (n.cell, n.needs) == (cell, needs))
        };
        let row: Vec<_> = pattern.iter().zip(0..).map(at).collect::<Option<_>>()?;
        let [along, across] =
            [(dx, dy), (dy, dx)].map(|(x, y)| move |it: &Cell| it.x * x + it.y * y);
        let lines: BTreeSet<_> = row.iter().flat_map(|n| &n.cells).map(across).collect();
        let mut cells = row[safe].cells.iter().copied();
        cells.find(|it| lines.len() == 1 && along(it) == along(&row[safe].cell))
    };
    numbers
        .iter()
        .find_map(|first| row(first, (1, 0)).or(row(first, (0, 1))))
}

fn is_refuted(mut numbers: Vec<Number>, supposed: Cell) -> bool {
    let (mut cell, mut is_mine) = (supposed, true);
    loop {
        for number in &mut numbers {
            let takes = usize::from(number.cells.remove(&cell) && is_mine);
            match number.needs.checked_sub(takes) {
                Some(needs) if needs <= number.cells.len() => number.needs = needs,
                _ => return true,
            }
        }
        let mut open = numbers.iter().filter(|it| !it.cells.is_empty());
        let Some(next) = open.find(|it| it.needs == 0 || it.needs == it.cells.len()) else {
            return false;
        };
        (cell, is_mine) = (*next.cells.first().unwrap(), next.needs > 0);
    }
}

/// The cells of numbers that share none, and need `left` mines between them.
fn holding_all(numbers: &[Number], left: usize, taken: &Cells) -> Vec<Cells> {
    if left == 0 {
        return vec![taken.clone()];
    }
    let fits = |it: &&Number| (1..=left).contains(&it.needs) && it.cells.is_disjoint(taken);
    let with = |it: &Number| holding_all(numbers, left - it.needs, &(taken | &it.cells));
    numbers.iter().filter(fits).flat_map(with).collect()
}

/// The move that the rule of `topic` finds.
fn apply(topic: Topic, game: &Game) -> Option<Action> {
    let all = numbers(game);
    let plain: Vec<_> = all.iter().filter(|n| n.shown == n.needs).cloned().collect();
    let satisfied = all.iter().find(|it| it.needs == 0);
    let is_covered = |&cell: &Cell| game.face(cell) == Face::Covered;
    let covered: Cells = game.size().cells().filter(is_covered).collect();
    let safe = match topic {
        Topic::Numbers => return plain_mine(game),
        Topic::Chords => return satisfied.map(|it| Action::Chord(it.cell)),
        Topic::SafeCells => satisfied.and_then(|it| it.cells.first().copied()),
        Topic::OneOne => pair(&plain, 1),
        Topic::OneTwo => pair(&plain, 2),
        Topic::OneTwoOne => wall(&plain, &[1, 2, 1], 1),
        Topic::OneTwoTwoOne => wall(&plain, &[1, 2, 2, 1], 0),
        Topic::Reduction => pair(&all, 1).or(pair(&all, 2)),
        Topic::Chains => covered.into_iter().find(|&it| is_refuted(all.clone(), it)),
        Topic::MineCount => holding_all(&all, game.mines_left() as usize, &Cells::new())
            .iter()
            .find_map(|taken| (&covered - taken).first().copied()),
        _ => None,
    };
    safe.map(Action::Reveal)
}

#[test]
fn the_rule_of_each_lesson_solves_its_positions() {
    for topic in Topic::ALL.into_iter().filter(|&it| it != Topic::Guessing) {
        for exercise in exercises(topic) {
            let mut game = exercise.game().clone();
            while let Some(flag) = plain_mine(&game).filter(|_| topic == Topic::SafeCells) {
                assert_eq!(exercise.rule(&game, flag), Ruling::Noted);
                game.play(flag);
            }
            let ruling = apply(topic, &game).map(|action| exercise.rule(&game, action));
            let text = mines_engine::formats::write_position(&game.position());
            assert_eq!(ruling, Some(Ruling::Solved), "{topic:?}\n{text}");
        }
    }
}

#[test]
fn no_earlier_rule_solves_them() {
    for topic in Topic::ALL.into_iter().filter(|&it| it >= Topic::OneOne) {
        // These two are a 1-2 from each side.
        let is_wall = matches!(topic, Topic::OneTwoOne | Topic::OneTwoTwoOne);
        let earlier = Topic::ALL.into_iter().filter(|&it| it < topic);
        let earlier: Vec<_> = earlier
            .filter(|&it| !is_wall || it != Topic::OneTwo)
            .collect();
        for exercise in exercises(topic) {
            for &rule in &earlier {
                assert_eq!(apply(rule, exercise.game()), None, "{rule:?} in {topic:?}");
            }
        }
    }
}

#[test]
fn positions_are_fresh_and_survive_storing() {
    for topic in Topic::ALL {
        let mut seen = HashSet::new();
        for exercise in exercises(topic) {
            let bytes = exercise.to_bytes();
            assert_eq!(Exercise::from_bytes(&bytes), Some(exercise));
            assert!(seen.insert(bytes), "{topic:?}");
        }
    }
    assert_eq!(generate(Topic::Chains, 0, &AtomicBool::new(true)), None);
}

#[test]
fn only_the_safer_half_of_the_guesses_is_accepted() {
    for exercise in exercises(Topic::Guessing) {
        let (game, mut good, mut poor) = (exercise.game(), Vec::new(), Vec::new());
        for cell in game.size().cells() {
            match exercise.rule(game, Action::Reveal(cell)) {
                Ruling::Solved => good.extend(exercise.odds().risk(cell)),
                Ruling::Wrong { risk, .. } => poor.push(risk),
                ruling => assert_eq!(ruling, Ruling::Idle),
            }
        }
        assert!((1..=poor.len()).contains(&good.len()));
        assert!(
            good.iter()
                .all(|&g| g > 0.0 && poor.iter().all(|p| p - g > 0.09))
        );
    }
}

/// `11211111111` below a wall, with a wrong flag on its first cell.
fn long_wall() -> Game {
    let mines = [1, 3, 6, 9].map(|x| Cell::new(x, 1));
    let all = mines.into_iter().chain([Cell::new(0, 0)]);
    let mut game = Game::with_layout(Layout::new(Size::new(11, 4).unwrap(), all).unwrap());
    game.play(Action::Reveal(Cell::new(0, 3)));
    game.play(Action::Mark(Cell::new(0, 1), Mark::Flag));
    game
}

#[test]
fn luck_is_no_answer_and_neither_is_a_cell_far_from_the_slip() {
    let exercise = Exercise::of(&long_wall(), Some(Cell::new(1, 1))).unwrap();
    let rule = |x, y| exercise.rule(exercise.game(), Action::Reveal(Cell::new(x, y)));
    assert_eq!(exercise.task(), Task::Reveal);
    assert_eq!([rule(0, 1), rule(8, 1)], [Ruling::Solved, Ruling::Beside]);
    assert!(matches!(rule(1, 1), Ruling::Wrong { risk: 1.0, .. }));
    assert!(matches!(rule(1, 0), Ruling::Wrong { risk: ..1.0, .. }));
    let lucky_flag = Action::Mark(Cell::new(0, 0), Mark::Flag);
    let ruling = exercise.rule(exercise.game(), lucky_flag);
    assert!(matches!(ruling, Ruling::Wrong { .. }));
}

#[test]
fn a_turned_exercise_has_the_same_answers() {
    let wide = Exercise::of(&long_wall(), Some(Cell::new(1, 1))).unwrap();
    for exercise in exercises(Topic::Reduction).take(3).chain([wide]) {
        let size = exercise.game().size();
        for symmetry in Symmetry::all(size) {
            let turned = exercise.transformed(symmetry).unwrap();
            let solves =
                |it: &Exercise, cell| it.rule(it.game(), Action::Reveal(cell)) == Ruling::Solved;
            for cell in size.cells() {
                let moved = symmetry.apply(size, cell);
                assert_eq!(turned.game().face(moved), exercise.game().face(cell));
                assert_eq!(solves(&turned, moved), solves(&exercise, cell));
            }
        }
    }
}

#[test]
fn damaged_bytes_are_refused_or_give_a_playable_exercise() {
    let bytes = Exercise::of(&long_wall(), None).unwrap().to_bytes();
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len())] = rng.below(16) as u8;
        damaged.truncate(bytes.len() - rng.below(2) * rng.below(bytes.len()));
        if let Some(exercise) = Exercise::from_bytes(&damaged) {
            assert!(!exercise.game().status().is_over());
        }
    }
}
