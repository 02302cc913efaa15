//! What lies over the game in the view: the pressed look, the odds and highlights.

use std::collections::HashMap;

use mines_engine::recording::Hold;
use mines_engine::{Cell, Face, Game};

use crate::art::{self, Contact, Highlight, Odds, Tile};

#[derive(Debug, Default)]
pub struct Scene {
    /// The cell under the pointer or finger.
    pub pointed: Option<Cell>,
    pub hold: Hold,
    /// In reading order; empty when the odds are hidden.
    pub odds: Vec<Option<Odds>>,
    pub highlights: HashMap<Cell, Highlight>,
    pub start: Option<Cell>,
}

impl Scene {
    pub fn tile(&self, game: &Game, cell: Cell) -> Tile {
        let face = art::shown_face(game, cell);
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
                .filter(|_| is_covered || face == Face::Flag),
            highlight: self.highlights.get(&cell).copied().or(start),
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

#[cfg(test)]
mod tests {
    use mines_engine::{Action, Level, Mark};

    use super::*;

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
