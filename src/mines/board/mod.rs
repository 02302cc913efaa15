//! The board widget. It shows a game and emits `input`; it plays no move itself.

mod drawing;
mod effects;
mod field;
mod geometry;
mod glide;
mod keys;
mod pointer;
mod scene;
mod speech;
mod touch;
mod turn;
mod viewport;
mod widget;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use mines_engine::recording::{Hold, Point};
use mines_engine::{Cell, Game, Position};

use crate::art::Tile;
use crate::model::hints::{Lead, Odds, Step, Walkthrough};
use crate::model::{Input, SharedGame, Turn};
use geometry::Geometry;
pub use keys::command_of;

glib::wrapper! {
    /// Follows the theme by itself. Only [`Board::make_playable`] lets it take clicks.
    pub struct Board(ObjectSubclass<widget::Board>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Board {
    /// Listens to mouse and touch from now on.
    pub fn make_playable(&self) {
        self.listen_to_mouse();
        self.listen_to_touch();
    }

    /// Shows a new game, with `start` marked and under the cursor.
    pub fn set_game(&self, game: SharedGame, start: Option<Cell>) {
        let imp = self.imp();
        imp.game.replace(Some(game));
        // The pointer has not moved, and keys may play at it.
        let pointed = self.pointed_cell().filter(|_| self.geometry().is_some());
        // Whoever heard of a press must hear that it is over.
        self.show_hold(pointed, Hold::Nothing);
        imp.scene.replace(scene::Scene {
            start,
            pointed,
            ..Default::default()
        });
        imp.mouse.take();
        imp.cursor.set(start.unwrap_or_default());
        self.scroll_to(imp.cursor.get());
        self.queue_resize();
        self.restyle();
        self.refresh();
    }

    /// Shows any position, even an impossible one, in place of a game.
    pub fn show_position(&self, position: Position) {
        if self.imp().game().borrow().size() != position.size() {
            self.set_game(SharedGame::new(Game::new(position.spec()).into()), None);
        }
        self.imp().scene.borrow_mut().painted = Some(position);
        self.refresh();
    }

    /// Catches up with a change of the game, which must keep its size.
    pub fn refresh(&self) {
        self.imp().effect.take();
        self.imp().field.name_cursor(&self.cursor_name());
        self.queue_draw();
    }

    /// Shows odds, an entry a cell in reading order. None at all hides them.
    pub fn set_odds(&self, odds: Vec<Option<Odds>>) {
        self.imp().scene.borrow_mut().odds = odds;
        self.refresh();
    }

    /// From now on, shows and speaks each step that `walkthrough` comes to.
    pub fn follow(&self, walkthrough: &Walkthrough) {
        let steps = walkthrough.downgrade();
        shell::signals::watch(walkthrough, "changed", self, move |board| {
            board.show_step(steps.upgrade().and_then(|it| it.step()).unwrap_or_default());
        });
    }

    fn show_step(&self, step: Step) {
        let mut scene = self.imp().scene.borrow_mut();
        scene.highlights = step.marks.iter().copied().collect();
        scene.letters = step.letters.iter().copied().collect();
        scene.past = step.past.clone();
        let is_lettered = !step.letters.is_empty() || scene.is_lettered && step.centre.is_some();
        if std::mem::replace(&mut scene.is_lettered, is_lettered) != is_lettered {
            self.queue_resize();
            if let Some(cell) = step.centre.filter(|_| self.fit()) {
                self.imp().centred.set(Some(cell));
            }
        }
        drop(scene);
        self.refresh();
        match step.centre {
            // The cursor's ring would hide a letter, and is of no use to the pointer.
            Some(cell) if step.is_answer && !self.is_played_by_pointer() => self.place_cursor(cell),
            Some(cell) => {
                if step.is_answer {
                    self.imp().cursor.set(cell);
                    self.refresh();
                }
                self.scroll_to(cell);
            }
            None => {}
        }
        if !step.text.is_empty() && step.lead != Lead::Again {
            shell::toolkit::announce(self, &step.spoken(self.turn()));
        }
    }

    /// Shows a recorded pointer at the end of `trail`, pressing down what `hold` says.
    pub fn show_pointer(&self, trail: Vec<Point>, hold: Hold) {
        let size = self.imp().game().borrow().size();
        self.show_hold(trail.last().and_then(|point| point.cell(size)), hold);
        self.imp().trail.replace(trail);
        self.queue_draw();
    }

    /// The cell under the keyboard's cursor.
    pub fn cursor_cell(&self) -> Cell {
        // Those who hear of a new, smaller game before the board does may already call on it.
        let (cursor, size) = (self.imp().cursor.get(), self.imp().game().borrow().size());
        Cell::new(
            cursor.x.min(size.width() - 1),
            cursor.y.min(size.height() - 1),
        )
    }

    /// Whether the player can see which cell a key would play.
    pub fn is_cursor_shown(&self) -> bool {
        self.imp().cursor_shown.get()
    }

    /// Whether the pointer or a finger has played since a key last did.
    pub fn is_played_by_pointer(&self) -> bool {
        self.imp().was_pointed_at.get() && !self.is_cursor_shown()
    }

    /// The cell under the pointer.
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.imp().scene.borrow().pointed
    }

    /// Moves the cursor by whole cells, as they show. It stops at the edges.
    pub fn move_cursor(&self, columns: i32, rows: i32) {
        let (cursor, size) = (
            self.turn().shown(self.cursor_cell()),
            self.turn().shown_size(),
        );
        let moved = |from: u16, by: i32, count: u16| {
            i32::from(from)
                .saturating_add(by)
                .clamp(0, i32::from(count) - 1) as u16
        };
        self.place_cursor(self.turn().in_game(Cell::new(
            moved(cursor.x, columns, size.width()),
            moved(cursor.y, rows, size.height()),
        )));
    }

    /// Shows the cursor on `cell`, scrolls there, and has the cell spoken.
    pub fn place_cursor(&self, cell: Cell) {
        self.imp().cursor.set(cell);
        self.show_cursor();
        self.imp().field.speak_cursor(&self.cursor_name());
    }

    /// Shows the cursor where it is.
    pub fn show_cursor(&self) {
        self.set_cursor_shown(true);
        self.scroll_to(self.cursor_cell());
    }

    /// Catches up with a move, and has the cursor's cell spoken if the keyboard is in use.
    pub fn show_move(&self) {
        if self.imp().cursor_shown.get() {
            self.imp().field.speak_cursor(&self.cursor_name());
        }
        self.refresh();
    }

    /// How many rows are in sight.
    pub fn page_rows(&self) -> i32 {
        self.geometry()
            .map_or(1, |geometry| geometry.visible()[1].len() as i32)
    }

    /// The cells around the cursor, in words.
    pub fn neighbours_in_words(&self) -> String {
        let turn = self.turn();
        speech::neighbours(turn.shown_size(), turn.shown(self.cursor_cell()), |shown| {
            self.tile(turn.in_game(shown))
        })
    }

    fn tile(&self, cell: Cell) -> Tile {
        self.imp()
            .scene
            .borrow()
            .tile(&self.imp().game().borrow(), cell)
    }

    fn cursor_name(&self) -> String {
        speech::cell(
            self.turn().shown(self.cursor_cell()),
            self.tile(self.cursor_cell()),
        )
    }

    /// `None` until the present game has been laid out.
    fn geometry(&self) -> Option<Geometry> {
        self.imp()
            .geometry
            .get()
            .filter(|geometry| geometry.turn.size == self.imp().game().borrow().size())
    }

    fn turn(&self) -> Turn {
        let unturned = Turn::none(self.imp().game().borrow().size());
        self.geometry().map_or(unturned, |geometry| geometry.turn)
    }

    fn restyle(&self) {
        self.imp().look.take();
        self.queue_draw();
    }

    fn hand_to_pointer(&self) {
        self.imp().was_pointed_at.set(true);
        self.set_cursor_shown(false);
    }

    fn set_cursor_shown(&self, shown: bool) {
        if self.imp().cursor_shown.replace(shown) != shown {
            self.queue_draw();
        }
    }

    fn show_hold(&self, pointed: Option<Cell>, hold: Hold) {
        let mut scene = self.imp().scene.borrow_mut();
        let moved = std::mem::replace(&mut scene.pointed, pointed) != pointed;
        let changed = std::mem::replace(&mut scene.hold, hold) != hold;
        drop(scene);
        if moved || changed {
            self.queue_draw();
        }
        if changed {
            self.emit_input(Input::Hold(hold));
        }
    }

    fn emit_input(&self, input: Input) {
        self.emit_by_name::<()>("input", &[&input]);
    }
}
