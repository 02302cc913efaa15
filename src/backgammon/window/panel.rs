//! The panel beside the board: the score, the pip counts, the computer's remarks and the moves.

use std::cell::{Cell, RefCell};

use backgammon_engine::rules::{PerSide, Phase, Side};
use gtk::Orientation::{Horizontal, Vertical};
use gtk::pango::{EllipsizeMode, WrapMode};
use gtk::prelude::*;
use shell::help::whats_this;
use shell::i18n::{gettext, gettext_f};
use shell::{a11y, locale};

use crate::session::Session;
use crate::{board, settings, words};

const WIDTH: i32 = 292;
/// How many digits of the fingerprint or seed fit in the panel.
const DIGITS_SHOWN: usize = 10;

fn label(classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder()
        .xalign(0.0)
        .ellipsize(EllipsizeMode::End)
        .build();
    classes.iter().for_each(|class| label.add_css_class(class));
    label
}

fn wrapping(classes: &[&str]) -> gtk::Label {
    let label = label(classes);
    label.set_ellipsize(EllipsizeMode::None);
    label.set_wrap(true);
    label.set_wrap_mode(WrapMode::WordChar);
    label
}

/// One side's name, pip count and score.
struct Seat {
    row: gtk::Box,
    name: gtk::Label,
    pips: gtk::Label,
    score: gtk::Label,
}

impl Seat {
    fn new(side: Side) -> Self {
        let (name, pips) = (label(&["name"]), label(&["dim-label"]));
        let score = gtk::Label::builder().css_classes(["score"]).build();
        let lines = gtk::Box::builder()
            .orientation(Vertical)
            .hexpand(true)
            .valign(gtk::Align::Center)
            .build();
        lines.append(&name);
        lines.append(&pips);
        let row = a11y::group(Horizontal, &words::colour(side));
        row.set_spacing(8);
        row.add_css_class("seat");
        row.append(&board::checker_icon(side, 34));
        row.append(&lines);
        row.append(&score);
        Self {
            row,
            name,
            pips,
            score,
        }
    }
}

pub struct Panel {
    column: gtk::Box,
    contest: gtk::Label,
    scoreboard: gtk::Box,
    seats: PerSide<Seat>,
    remark: gtk::Label,
    remark_is_fresh: Cell<bool>,
    moves: gtk::Box,
    no_moves: gtk::Label,
    listed: RefCell<Vec<((Side, String), gtk::Box)>>,
    guest: adw::Bin,
    unscored: gtk::Label,
    fingerprint: gtk::Label,
    dice_button: gtk::Button,
}

impl Default for Panel {
    fn default() -> Self {
        let panel = Self {
            column: gtk::Box::builder()
                .orientation(Vertical)
                .spacing(10)
                .css_classes(["panel"])
                .build(),
            contest: wrapping(&["dim-label"]),
            scoreboard: a11y::group(Vertical, &gettext("Score")),
            seats: PerSide::from_fn(Seat::new),
            remark: wrapping(&["remark"]),
            remark_is_fresh: Cell::default(),
            moves: a11y::group(Vertical, &gettext("Moves")),
            no_moves: gtk::Label::builder()
                .label(gettext("No moves yet"))
                .vexpand(true)
                .css_classes(["dim-label"])
                .build(),
            listed: RefCell::default(),
            guest: adw::Bin::builder().visible(false).build(),
            unscored: wrapping(&["dim-label"]),
            fingerprint: label(&["dim-label"]),
            dice_button: gtk::Button::builder()
                .action_name("win.dice")
                .focus_on_click(false)
                .css_classes(["flat", "fingerprint"])
                .build(),
        };
        panel.assemble();
        panel
    }
}

impl Panel {
    fn assemble(&self) {
        self.scoreboard.set_homogeneous(true);
        self.scoreboard.add_css_class("card");
        self.scoreboard.set_overflow(gtk::Overflow::Hidden);
        Side::BOTH
            .into_iter()
            .for_each(|side| self.scoreboard.append(&self.seats[side].row));
        self.moves.add_css_class("moves");
        self.moves.append(&self.no_moves);
        let scroller = gtk::ScrolledWindow::builder()
            .child(&self.moves)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .vscrollbar_policy(gtk::PolicyType::Automatic)
            .vexpand(true)
            .css_classes(["card"])
            .build();
        a11y::set_name(&scroller, &gettext("Moves"));
        // Later, because the viewport does not follow a change made while it is being laid out.
        scroller.vadjustment().connect_changed(|position| {
            let position = position.clone();
            glib::idle_add_local_once(move || position.set_value(position.upper()));
        });
        self.unscored
            .set_text(&gettext("This game does not count."));
        self.dice_button.set_child(Some(&self.fingerprint));

        self.column.append(&self.contest);
        self.column.append(&self.scoreboard);
        self.column.append(&self.remark);
        self.column.append(&scroller);
        self.column.append(&self.guest);
        self.column.append(&self.unscored);
        self.column.append(&self.dice_button);
        self.set_narrow(false);
        whats_this::explain(
            &self.scoreboard,
            &gettext(
                "Each side’s score, and its pip count: how far its checkers still have to go.",
            ),
        );
        whats_this::explain(
            &scroller,
            &gettext("The moves of this game. Each side counts the points from 24 down."),
        );
    }

    pub fn widget(&self) -> &gtk::Box {
        &self.column
    }

    pub fn set_narrow(&self, narrow: bool) {
        self.column
            .set_width_request(if narrow { -1 } else { WIDTH });
        self.column.set_hexpand(narrow);
        self.scoreboard
            .set_orientation(if narrow { Horizontal } else { Vertical });
        // Wrapping labels would otherwise ask for the width of a whole line.
        for label in [
            &self.contest,
            &self.remark,
            &self.unscored,
            &self.fingerprint,
        ] {
            label.set_max_width_chars(1);
        }
        for seat in Side::BOTH.map(|side| &self.seats[side]) {
            seat.name.set_max_width_chars(1);
        }
    }

    pub fn show(&self, session: &Session, counts: bool) {
        let play = session.play();
        self.contest.set_text(&words::contest(play));
        for side in Side::BOTH {
            let seat = &self.seats[side];
            seat.name.set_text(&words::name(play, side));
            seat.pips
                .set_text(&words::pips(play.game().board().pips(side)));
            seat.score.set_text(&locale::integer(play.score()[side]));
            let is_awaited = session.phase().actor() == Some(side);
            seat.row.set_css_classes(if is_awaited {
                &["seat", "awaited"]
            } else {
                &["seat"]
            });
        }
        self.list_moves(words::moves(play.game()));
        self.unscored
            .set_visible(!counts && session.is_computer(session.near().other()));
        self.show_fingerprint(session);
    }

    /// The promise that the dice are fixed beforehand, and after the game the proof.
    fn show_fingerprint(&self, session: &Session) {
        let seed = session.game_seed();
        let is_ours = session.seed().is_some()
            && !settings::dice_are_typed()
            && seed.explains(session.game());
        self.dice_button.set_visible(is_ours);
        let is_over = session.phase() == Phase::Over;
        let digits = if is_over {
            seed.to_string()
        } else {
            seed.fingerprint()
        };
        let short = [(
            "digits",
            &*words::left_to_right(&format!("{}…", &digits[..DIGITS_SHOWN])),
        )];
        let text = if is_over {
            gettext_f("Dice seed: {digits}", &short)
        } else {
            gettext_f("Dice fingerprint: {digits}", &short)
        };
        if self.fingerprint.text() != text {
            self.fingerprint.set_text(&text);
            a11y::set_name(&self.dice_button, &text);
            self.dice_button.set_tooltip_text(Some(&digits));
        }
    }

    fn list_moves(&self, moves: Vec<(Side, String)>) {
        let mut listed = self.listed.borrow_mut();
        let kept = listed
            .iter()
            .zip(&moves)
            .take_while(|((old, _), new)| old == *new)
            .count();
        listed
            .drain(kept..)
            .for_each(|(_, row)| self.moves.remove(&row));
        for (side, text) in moves.into_iter().skip(kept) {
            let (row, line) = (gtk::Box::new(Horizontal, 8), wrapping(&[]));
            line.set_text(&text);
            line.set_hexpand(true);
            line.set_max_width_chars(1);
            row.append(&board::checker_icon(side, 16));
            row.append(&line);
            self.moves.append(&row);
            listed.push(((side, text), row));
        }
        self.no_moves.set_visible(listed.is_empty());
    }

    /// Shows what the computer says; nothing if `text` is empty.
    pub fn set_remark(&self, text: &str) {
        self.remark.set_text(text);
        self.remark.set_visible(!text.is_empty());
        self.remark_is_fresh.set(!text.is_empty());
    }

    /// The remark on show, if it has not been spoken yet.
    pub fn take_fresh_remark(&self) -> Option<String> {
        self.remark_is_fresh
            .take()
            .then(|| self.remark.text().into())
    }

    /// Shows the chat of a match over the network.
    pub fn set_guest(&self, guest: Option<&gtk::Widget>) {
        adw::prelude::BinExt::set_child(&self.guest, guest);
        self.guest.set_visible(guest.is_some());
    }
}
