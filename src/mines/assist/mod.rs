//! Help with the game in hand: hints, the odds, and the verdict on a loss.

mod advice;
mod bar;
mod lesson;
mod sentences;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use glib::clone;
use gtk::prelude::*;
use mines_engine::{Cell, Change, Game, Setup, Status};
use shell::task::Task;
use shell::toolkit;

use crate::art::Highlight;
use crate::board::Board;
use crate::session::{Session, Update};
use crate::window::Window;
pub use advice::overlay;
use bar::Bar;
use lesson::{Lead, Step};

/// Adds the bar below the board, and the actions `win.hint` and `win.odds`.
pub fn attach(window: &Window) {
    let assistant = Rc::new(Assistant {
        session: window.session().downgrade(),
        board: window.board().clone(),
        bar: Bar::default(),
        hint: gio::SimpleAction::new("hint", None),
        odds: gio::SimpleAction::new_stateful("odds", None, &false.to_variant()),
        steps: RefCell::default(),
        ticked: RefCell::default(),
        thinking: RefCell::default(),
        counting: RefCell::default(),
    });
    window.footer().append(assistant.bar.widget());
    window.add_action(&assistant.hint);
    window.add_action(&assistant.odds);
    assistant.hint.connect_activate(clone!(
        #[weak]
        assistant,
        move |_, _| assistant.go_on()
    ));
    assistant.odds.connect_change_state(clone!(
        #[weak]
        assistant,
        move |_, state| assistant.switch_odds(state.and_then(glib::Variant::get) == Some(true))
    ));
    assistant.bar.connect_close(clone!(
        #[weak]
        assistant,
        move || assistant.close()
    ));
    assistant.follow(Update::Started);
    // This closure is what keeps the assistant alive, for as long as the session.
    window
        .session()
        .watch(window, move |_, _, update| assistant.follow(update));
}

struct Assistant {
    session: glib::WeakRef<Session>,
    board: Board,
    bar: Bar,
    hint: gio::SimpleAction,
    odds: gio::SimpleAction,
    /// The steps that have not been shown yet.
    steps: RefCell<VecDeque<Step>>,
    /// The cells that the step on show calls safe.
    ticked: RefCell<Vec<Cell>>,
    thinking: RefCell<Option<Task>>,
    counting: RefCell<Option<Task>>,
}

impl Assistant {
    fn session(&self) -> Session {
        self.session
            .upgrade()
            .expect("the session should outlive its assistant")
    }

    fn follow(self: &Rc<Self>, update: Update) {
        let session = self.session();
        match update {
            Update::Started => {
                // Left on, the odds would cost each new game its rank unasked.
                self.switch_odds(false);
                self.close();
            }
            Update::Played(Change::Opened(_)) if !session.status().is_over() => {
                self.retire_hint();
                self.count_odds();
            }
            Update::Played(Change::Opened(_)) | Update::Undone => {
                self.close();
                self.count_odds();
            }
            Update::Paused => self.close(),
            _ => {}
        }
        if session.status() == Status::Lost && matches!(update, Update::Started | Update::Played(_))
        {
            self.think(advice::loss);
        }
        let is_in_view = !session.is_paused() && session.status() != Status::Won;
        self.hint.set_enabled(is_in_view);
        self.odds.set_enabled(is_in_view);
    }

    /// Shows the next step, or starts afresh after the last.
    fn go_on(self: &Rc<Self>) {
        let session = self.session();
        if self.thinking.borrow().is_some() || self.show_next() {
            return;
        }
        if session.status() == Status::Lost {
            return self.think(advice::loss);
        }
        session.note_help();
        let focus = self.board.cursor_cell();
        self.think(move |setup, game| advice::hint(setup, game, focus));
    }

    fn think(self: &Rc<Self>, advise: impl FnOnce(&Setup, &Game) -> Vec<Step> + Send + 'static) {
        let session = self.session();
        let (setup, game) = (session.setup(), session.game().clone());
        let done = clone!(
            #[weak(rename_to = assistant)]
            self,
            move |steps: Vec<Step>| {
                assistant.thinking.take();
                assistant.steps.replace(steps.into());
                assistant.show_next();
            }
        );
        self.thinking
            .replace(Some(Task::spawn(move |_| advise(&setup, &game), done)));
    }

    fn show_next(&self) -> bool {
        let Some(step) = self.steps.borrow_mut().pop_front() else {
            return false;
        };
        let next = self.steps.borrow().front().map(|next| next.lead);
        if next.is_none() {
            self.return_focus();
        }
        self.bar.say(&step.text, next);
        let ticked = step
            .marks
            .iter()
            .filter(|(_, mark)| *mark == Highlight::Safe);
        self.ticked.replace(ticked.map(|&(cell, _)| cell).collect());
        self.board.set_highlights(step.marks);
        if let Some(cell) = step.centre {
            self.board.scroll_to(cell);
            if step.is_answer {
                self.board.place_cursor(cell);
            }
        }
        toolkit::announce(&self.board, &step.text);
        true
    }

    /// A move makes the hint stale, but what it proved safe stays safe. The bar
    /// stays too, so that the board does not shift between two clicks.
    fn retire_hint(&self) {
        self.forget_steps();
        let session = self.session();
        self.ticked
            .borrow_mut()
            .retain(|&cell| !session.game().is_open(cell));
        if self.bar.is_open() {
            self.board.set_highlights(
                self.ticked
                    .borrow()
                    .iter()
                    .map(|&cell| (cell, Highlight::Safe)),
            );
            self.bar.say(&sentences::ask_again(), Some(Lead::Again));
        }
    }

    fn close(&self) {
        self.forget_steps();
        self.ticked.take();
        if self.bar.is_open() {
            self.return_focus();
            self.board.set_highlights([]);
            self.bar.close();
        }
    }

    fn forget_steps(&self) {
        self.thinking.take();
        self.steps.take();
    }

    fn return_focus(&self) {
        if self.bar.has_focus() {
            self.board.grab_focus();
        }
    }

    fn shows_odds(&self) -> bool {
        self.odds.state().and_then(|state| state.get()) == Some(true)
    }

    fn switch_odds(self: &Rc<Self>, on: bool) {
        self.odds.set_state(&on.to_variant());
        if on {
            self.session().note_help();
            self.count_odds();
        } else {
            self.counting.take();
            self.board.set_odds(Vec::new());
        }
    }

    /// One position is solved at a time, so quick play on a huge board does not pile up work.
    fn count_odds(self: &Rc<Self>) {
        if !self.shows_odds() || self.counting.borrow().is_some() {
            return;
        }
        let position = self.session().game().position();
        let done = clone!(
            #[weak(rename_to = assistant)]
            self,
            move |(position, odds)| {
                assistant.counting.take();
                if assistant.session().game().position() == position {
                    assistant.board.set_odds(odds);
                } else {
                    assistant.count_odds();
                }
            }
        );
        let count = move |_: &_| {
            let odds = overlay(&position);
            (position, odds)
        };
        self.counting.replace(Some(Task::spawn(count, done)));
    }
}
