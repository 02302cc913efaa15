//! The rules, against a slow and plain model of them.

use std::collections::{BTreeMap, BTreeSet};

use mines_engine::{Action, Cell, Change, Face, Game, LayError, Layout, Mark, Size, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn layout(rows: &[&str]) -> Layout {
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let is_mine = |cell: &Cell| rows[usize::from(cell.y)].as_bytes()[usize::from(cell.x)] == b'*';
    Layout::new(size, size.cells().filter(is_mine)).unwrap()
}

fn picture(game: &Game) -> String {
    let sign = |cell| match game.face(cell) {
        Face::Covered => '.',
        Face::Flag => 'F',
        Face::Question => '?',
        Face::Open(number) => char::from(b'0' + number),
        Face::Mine => '*',
        Face::Exploded => '!',
        Face::WrongFlag => 'X',
    };
    game.size().cells().map(sign).collect()
}

fn played(rows: &[&str], actions: &[Action]) -> Game {
    let mut game = Game::with_layout(layout(rows));
    actions.iter().for_each(|&action| _ = game.play(action));
    game
}

fn reveal(x: u16, y: u16) -> Action {
    Action::Reveal(Cell::new(x, y))
}

fn flag(x: u16, y: u16) -> Action {
    Action::Mark(Cell::new(x, y), Mark::Flag)
}

#[test]
fn a_loss_shows_the_mines_the_fatal_one_and_wrong_flags() {
    let game = played(
        &["*.*.*."],
        &[flag(0, 0), flag(1, 0), reveal(3, 0), reveal(2, 0)],
    );
    assert_eq!(
        (game.status(), picture(&game).as_str()),
        (Status::Lost, "FX!2*.")
    );
}

#[test]
fn a_win_flags_the_rest() {
    let game = played(&["*..."], &[reveal(3, 0)]);
    assert_eq!(
        (game.status(), picture(&game).as_str(), game.mines_left()),
        (Status::Won, "F100", 0)
    );
}

#[test]
fn a_chord_that_opens_a_mine_and_the_last_safe_cell_loses() {
    let mut game = played(&["*.", ".."], &[reveal(1, 1), flag(1, 0)]);
    assert_eq!(game.play(Action::Chord(Cell::new(1, 1))), Change::Opened(2));
    assert_eq!(
        (game.status(), picture(&game).as_str()),
        (Status::Lost, "!X11")
    );
}

#[test]
fn a_million_cells_open_at_one_click() {
    let size = Size::new(1000, 1000).unwrap();
    let mut game = Game::with_layout(Layout::new(size, [Cell::new(999, 999)]).unwrap());
    assert_eq!(game.play(reveal(0, 0)), Change::Opened(999_999));
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn only_hidden_mines_may_move() {
    let mut game = played(&["*..*."], &[reveal(1, 0)]);
    assert_eq!(game.lay(layout(&["...**"])), Err(LayError::Contradiction));
    assert_eq!(game.lay(layout(&["*...."])), Err(LayError::OtherSpec));
    assert_eq!(game.lay(layout(&["..*.*"])), Ok(()));
}

#[test]
fn the_first_opening_cannot_be_undone_unless_it_lost() {
    assert!(!played(&["*..*."], &[flag(0, 0), reveal(1, 0)]).undo());
    let mut game = played(&["*..*."], &[reveal(0, 0)]);
    assert!(game.undo());
    assert_eq!(game.status(), Status::Ready);
}

struct Model {
    size: Size,
    mines: BTreeSet<Cell>,
    open: BTreeSet<Cell>,
    marks: BTreeMap<Cell, Mark>,
}

impl Model {
    fn around(&self, cell: Cell) -> Vec<Cell> {
        self.size
            .cells()
            .filter(|&other| other != cell && other.is_near(cell))
            .collect()
    }

    fn number(&self, cell: Cell) -> usize {
        self.around(cell)
            .iter()
            .filter(|next| self.mines.contains(next))
            .count()
    }

    fn is_flagged(&self, cell: Cell) -> bool {
        self.marks.get(&cell) == Some(&Mark::Flag)
    }

    fn status(&self) -> Status {
        match self.open.len() {
            _ if !self.open.is_disjoint(&self.mines) => Status::Lost,
            0 => Status::Ready,
            open if open + self.mines.len() == self.size.area() => Status::Won,
            _ => Status::Playing,
        }
    }

    fn reveal(&mut self, cell: Cell) {
        if !self.is_flagged(cell)
            && self.open.insert(cell)
            && !self.mines.contains(&cell)
            && self.number(cell) == 0
        {
            self.around(cell)
                .into_iter()
                .for_each(|next| self.reveal(next));
        }
    }

    fn play(&mut self, action: Action) {
        match action {
            _ if self.status().is_over() || !self.size.contains(action.cell()) => {}
            Action::Reveal(cell) => self.reveal(cell),
            Action::Chord(cell) if self.open.contains(&cell) => {
                let around = self.around(cell);
                if around.iter().filter(|&&next| self.is_flagged(next)).count() == self.number(cell)
                {
                    around.into_iter().for_each(|next| self.reveal(next));
                }
            }
            Action::Mark(cell, mark) if !self.open.contains(&cell) => {
                _ = self.marks.insert(cell, mark)
            }
            _ => {}
        }
    }
}

fn cells() -> impl Strategy<Value = Cell> {
    (0..6_u16, 0..5_u16).prop_map(|(x, y)| Cell::new(x, y))
}

fn layouts() -> impl Strategy<Value = Layout> {
    (
        3..=6_usize,
        3..=5_usize,
        prop::collection::vec(cells(), 1..7),
    )
        .prop_map(|(width, height, mines)| {
            let size = Size::new(width, height).unwrap();
            Layout::new(size, mines.into_iter().filter(|&mine| size.contains(mine))).unwrap()
        })
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let marks = prop::sample::select(vec![Mark::Flag, Mark::Flag, Mark::Question, Mark::Blank]);
    let action = prop_oneof![
        1 => cells().prop_map(Action::Reveal),
        3 => cells().prop_map(Action::Chord),
        2 => (cells(), marks).prop_map(|(cell, mark)| Action::Mark(cell, mark)),
    ];
    prop::collection::vec(action, 0..80)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_move_does_what_the_model_does(layout in layouts(), actions in actions()) {
        let size = layout.size();
        let mut model = Model { size, mines: layout.mines().collect(), open: BTreeSet::new(), marks: BTreeMap::new() };
        let mut game = Game::with_layout(layout);
        for action in actions {
            game.play(action);
            model.play(action);
            prop_assert_eq!(game.status(), model.status());
            for cell in size.cells() {
                let is_seen = model.open.contains(&cell) && !model.mines.contains(&cell);
                prop_assert_eq!(game.is_open(cell), model.open.contains(&cell));
                prop_assert_eq!(game.position().number(cell).map(usize::from), is_seen.then(|| model.number(cell)));
            }
            if game.status() != Status::Won {
                let flags = size.cells().filter(|&cell| model.is_flagged(cell)).count();
                prop_assert_eq!(game.mines_left(), model.mines.len() as i64 - flags as i64);
            }
        }
    }

    #[test]
    fn undo_restores_the_game_exactly(layout in layouts(), actions in actions()) {
        let mut game = Game::with_layout(layout);
        for action in actions {
            let before = game.clone();
            if game.play(action) == Change::Nothing {
                prop_assert_eq!(&game, &before);
            } else if before.status() == Status::Playing {
                let mut undone = game.clone();
                prop_assert!(undone.undo());
                prop_assert_eq!(undone, before);
            }
        }
    }
}
