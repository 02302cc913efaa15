//! What lies over the game in the view: the pressed look, the odds and highlights.

use std::collections::HashMap;
use std::sync::Arc;

use mines_engine::recording::Hold;
use mines_engine::{Cell, Face, Game, Position};

use crate::art::{self, Contact, Tile};
use crate::model::hints::{Highlight, Letter, Odds};

#[derive(Debug, Default)]
pub struct Scene {
    /// The cell under the pointer or finger.
    pub pointed: Option<Cell>,
    pub hold: Hold,
    /// Whether a hint with letters is open, for which cells must be large enough.
    pub is_lettered: bool,
    /// In reading order; empty when the odds are hidden.
    pub odds: Vec<Option<Odds>>,
    pub highlights: HashMap<Cell, Highlight>,
    pub letters: HashMap<Cell, Letter>,
    /// An earlier board, which shows in place of the game.
    pub past: Option<Arc<Game>>,
    /// Numbers that need no mines to fit them, which show on a covered game.
    pub painted: Option<Position>,
    pub start: Option<Cell>,
}

impl Scene {
    pub fn tile(&self, game: &Game, cell: Cell) -> Tile {
        let game = self.past.as_deref().unwrap_or(game);
        let painted = self.painted.as_ref().and_then(|it| it.number(cell));
        let face = painted.map_or_else(|| art::shown_face(game, cell), Face::Open);
        let is_covered = matches!(face, Face::Covered | Face::Question);
        let start = (self.start == Some(cell) && face == Face::Covered && game.opened() == 0)
            .then_some(Highlight::Start);
        Tile {
            face,
            contact: if is_covered && !game.status().is_over() {
                self.contact(cell)
            } else {
                Contact::None
            },
            odds: self
                .odds
                .get(game.size().index(cell))
                .copied()
                .flatten()
                .filter(|_| !matches!(face, Face::Open(_)) && self.past.is_none()),
            highlight: self.highlights.get(&cell).copied().or(start),
            letter: self.letters.get(&cell).copied(),
            is_dim: false,
        }
    }

    fn contact(&self, cell: Cell) -> Contact {
        match (self.pointed, self.hold) {
            (Some(pointed), Hold::Chord) if pointed.is_near(cell) => Contact::Pressed,
            (Some(pointed), Hold::Cell) if pointed == cell => Contact::Pressed,
            (Some(pointed), Hold::Nothing) if pointed == cell => Contact::Hovered,
            _ => Contact::None,
        }
    }
}

/// Whether `cell` is a number with as many flags around it, in a game that goes on.
pub fn has_its_flags(game: &Game, cell: Cell) -> bool {
    let flags = || {
        game.size()
            .neighbours(cell)
            .filter(|&next| game.face(next) == Face::Flag)
            .count()
    };
    !game.status().is_over()
        && matches!(game.face(cell), Face::Open(number @ 1..) if usize::from(number) == flags())
}

#[cfg(test)]
mod tests {
    use mines_engine::{Action, Layout, Level, Mark, Size};

    use super::*;

    /// `*.*.`, with the 2 open.
    fn begun() -> Game {
        let mines = [0, 2].map(|x| Cell::new(x, 0));
        let mut game = Game::with_layout(Layout::new(Size::new(4, 1).unwrap(), mines).unwrap());
        game.play(Action::Reveal(Cell::new(1, 0)));
        game
    }

    #[test]
    fn a_number_has_its_flags_only_with_the_last_one() {
        let mut game = begun();
        for (x, expected) in [(0, false), (2, true)] {
            game.play(Action::Mark(Cell::new(x, 0), Mark::Flag));
            assert_eq!(has_its_flags(&game, Cell::new(1, 0)), expected);
        }
    }

    #[test]
    fn the_mines_of_a_lost_game_keep_their_odds() {
        let mut game = begun();
        game.play(Action::Reveal(Cell::new(0, 0)));
        let scene = Scene {
            odds: vec![Some(Odds::Mine); 4],
            ..Scene::default()
        };
        for (x, face) in [(0, Face::Exploded), (2, Face::Mine)] {
            let tile = scene.tile(&game, Cell::new(x, 0));
            assert_eq!((tile.face, tile.odds), (face, Some(Odds::Mine)));
        }
    }

    #[test]
    fn a_held_chord_presses_the_unflagged_neighbours() {
        let mut game = Game::new(Level::Easy.spec());
        game.play(Action::Mark(Cell::new(1, 1), Mark::Flag));
        let pressed = |hold| {
            let scene = Scene {
                pointed: Some(Cell::new(0, 0)),
                hold,
                ..Scene::default()
            };
            let cells = game
                .size()
                .cells()
                .filter(|&cell| scene.tile(&game, cell).contact == Contact::Pressed);
            cells.map(|cell| (cell.x, cell.y)).collect::<Vec<_>>()
        };
        assert_eq!(pressed(Hold::Chord), [(0, 0), (1, 0), (0, 1)]);
        assert_eq!(pressed(Hold::Cell), [(0, 0)]);
        assert_eq!(pressed(Hold::Nothing), []);
    }
}
