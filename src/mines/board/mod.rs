//! The board widget. It shows a [`Game`] and reports [`Input`]; it plays no move itself.

mod drawing;
mod effects;
mod field;
mod geometry;
mod pointer;
mod scene;
mod speech;
mod touch;
mod viewport;
mod widget;

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use mines_engine::control::Command;
use mines_engine::recording::{Click, Hold, Point, STEPS_PER_CELL};
use mines_engine::{Cell, Game};

use crate::art::{Highlight, Odds, Tile};
use geometry::Geometry;

/// A game that its owner changes and a board shows.
pub type SharedGame = Rc<RefCell<Game>>;

/// What the mouse or a finger did.
#[derive(Clone, Copy, Debug, glib::Boxed)]
#[boxed_type(name = "MinesInput")]
pub enum Input {
    Command(Command, Cell),
    Pointer(Point),
    Hold(Hold),
    Miss(Click),
}

glib::wrapper! {
    /// Follows the theme by itself. Only [`Board::make_playable`] lets it take clicks.
    pub struct Board(ObjectSubclass<widget::Board>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Default for Board {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Board {
    /// Puts the board into a scrolled window that takes all the room there is.
    pub fn scrolled(&self) -> gtk::ScrolledWindow {
        let scrolled = gtk::ScrolledWindow::builder()
            .child(self)
            .hexpand(true)
            .vexpand(true)
            .focusable(false)
            .build();
        scrolled.set_direction(gtk::TextDirection::Ltr);
        scrolled
    }

    /// Listens to mouse and touch, and hands what they do to `input`.
    pub fn make_playable(&self, input: impl Fn(Input) + 'static) {
        self.listen_to_mouse();
        self.listen_to_touch();
        self.connect_closure(
            "input",
            false,
            glib::closure_local!(move |_: Board, value: Input| input(value)),
        );
    }

    /// Shows a new game, with `start` marked and under the cursor.
    pub fn set_game(&self, game: SharedGame, start: Option<Cell>) {
        let imp = self.imp();
        imp.game.replace(Some(game));
        imp.scene.replace(scene::Scene {
            start,
            ..Default::default()
        });
        imp.mouse.take();
        imp.cursor.set(start.unwrap_or_default());
        self.scroll_to(imp.cursor.get());
        self.queue_resize();
        self.restyle();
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

    /// Points out these cells and no others. Of two entries for a cell, the later counts.
    pub fn set_highlights(&self, highlights: impl IntoIterator<Item = (Cell, Highlight)>) {
        self.imp().scene.borrow_mut().highlights = highlights.into_iter().collect();
        self.refresh();
    }

    /// Shows a recorded pointer at the end of `trail`, pressing down what `hold` says.
    pub fn show_pointer(&self, trail: Vec<Point>, hold: Hold) {
        let size = self.imp().game().borrow().size();
        let cells = |steps: i32| i64::from(steps.div_euclid(STEPS_PER_CELL));
        self.show_hold(
            trail
                .last()
                .and_then(|point| size.cell_at(cells(point.x), cells(point.y))),
            hold,
        );
        self.imp().trail.replace(trail);
        self.queue_draw();
    }

    /// The cell under the keyboard's cursor.
    pub fn cursor_cell(&self) -> Cell {
        self.imp().cursor.get()
    }

    /// Moves the cursor by whole cells. It stops at the edges.
    pub fn move_cursor(&self, columns: i32, rows: i32) {
        let (cursor, size) = (self.cursor_cell(), self.imp().game().borrow().size());
        let moved = |from: u16, by: i32, count: u16| {
            i32::from(from)
                .saturating_add(by)
                .clamp(0, i32::from(count) - 1) as u16
        };
        self.place_cursor(Cell::new(
            moved(cursor.x, columns, size.width()),
            moved(cursor.y, rows, size.height()),
        ));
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
        let size = self.imp().game().borrow().size();
        speech::neighbours(size, self.cursor_cell(), |cell| self.tile(cell))
    }

    fn tile(&self, cell: Cell) -> Tile {
        self.imp()
            .scene
            .borrow()
            .tile(&self.imp().game().borrow(), cell)
    }

    fn cursor_name(&self) -> String {
        speech::cell(self.cursor_cell(), self.tile(self.cursor_cell()))
    }

    /// `None` until the present game has been laid out.
    fn geometry(&self) -> Option<Geometry> {
        self.imp()
            .geometry
            .get()
            .filter(|geometry| geometry.size == self.imp().game().borrow().size())
    }

    fn restyle(&self) {
        self.imp().look.take();
        self.queue_draw();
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
