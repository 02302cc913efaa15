//! The review's second page: one game's moves, with the chosen one and its rivals on a board.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use gtk::Orientation::{Horizontal, Vertical};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::{a11y, locale};

use super::moments::{self, Choice, Moment, Story};
use crate::board::{self, Board, Scene};
use crate::{rows, words};

const PANEL_WIDTH: i32 = 320;
const LEAST_LIST_HEIGHT: i32 = 150;
/// Fixed, so that the list of moves above keeps its place however many choices there are.
const CHOICES_HEIGHT: i32 = 276;

pub fn game_title(index: usize) -> String {
    gettext_f("Game {number}", &[("number", &locale::integer(index + 1))])
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Moves {
        pub(super) story: OnceCell<Rc<Story>>,
        /// The moment on the board.
        pub(super) current: Cell<usize>,
        pub(super) body: gtk::Box,
        pub(super) panel: gtk::Box,
        pub(super) board: Board,
        pub(super) games: gtk::DropDown,
        pub(super) list: gtk::ListBox,
        pub(super) verdict: gtk::Label,
        pub(super) choices: gtk::ListBox,
        /// The buttons to the previous error and to the next.
        pub(super) seekers: OnceCell<[gtk::Button; 2]>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Moves {
        const NAME: &'static str = "ParlourBackgammonReviewMoves";
        type Type = super::Moves;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for Moves {}
    impl WidgetImpl for Moves {}
    impl BinImpl for Moves {}
}

glib::wrapper! {
    pub struct Moves(ObjectSubclass<imp::Moves>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Moves {
    pub fn new(story: Rc<Story>) -> Self {
        let moves: Self = glib::Object::new();
        moves.imp().story.get_or_init(|| story);
        moves.lay_out();
        moves.connect_lists();
        moves.list_game();
        moves
    }

    fn story(&self) -> &Story {
        self.imp().story.get().expect("set on construction")
    }

    fn lay_out(&self) {
        let imp = self.imp();
        a11y::set_name(&imp.list, &gettext("Moves"));
        a11y::set_name(&imp.choices, &gettext("Choices, best first"));
        let choices = card(&imp.choices, CHOICES_HEIGHT);
        choices.set_vexpand(false);
        imp.verdict.set_wrap(true);
        imp.verdict.set_xalign(0.0);
        imp.verdict.set_max_width_chars(1);

        imp.panel.set_orientation(Vertical);
        imp.panel.set_spacing(9);
        imp.panel.append(&self.navigation());
        imp.panel.append(&card(&imp.list, LEAST_LIST_HEIGHT));
        imp.panel.append(&imp.verdict);
        imp.panel.append(&choices);
        imp.body.set_spacing(12);
        imp.body.append(&imp.board);
        imp.body.append(&imp.panel);
        let margins = adw::Bin::builder()
            .child(&imp.body)
            .margin_top(12)
            .margin_bottom(12)
            .margin_start(12)
            .margin_end(12);
        self.set_child(Some(&rows::scrolled(&margins.build())));
        self.set_narrow(false);
    }

    fn navigation(&self) -> gtk::Box {
        let imp = self.imp();
        let titles = (0..self.story().play.games().len()).map(game_title);
        imp.games
            .set_model(Some(&titles.collect::<gtk::StringList>()));
        imp.games.set_hexpand(true);
        a11y::name_menu_button(&imp.games, &pgettext("one of a match", "Game"));
        let seeker = |icon, name: String, forward| {
            let button = a11y::icon_button(icon, &name);
            button.connect_clicked(clone!(
                #[weak(rename_to = moves)]
                self,
                move |_| {
                    moves
                        .nearest_error(forward)
                        .inspect(|&index| moves.jump_to(index));
                }
            ));
            button
        };
        let seekers = [
            seeker("go-up-symbolic", gettext("Previous Error"), false),
            seeker("go-down-symbolic", gettext("Next Error"), true),
        ];
        let bar = gtk::Box::new(Horizontal, 6);
        bar.append(&imp.games);
        imp.seekers
            .get_or_init(|| seekers)
            .iter()
            .for_each(|button| bar.append(button));
        bar
    }

    fn connect_lists(&self) {
        let imp = self.imp();
        imp.games.connect_selected_notify(clone!(
            #[weak(rename_to = moves)]
            self,
            move |_| moves.list_game()
        ));
        imp.list.connect_row_selected(clone!(
            #[weak(rename_to = moves)]
            self,
            move |_, row| {
                row.inspect(|row| moves.show_moment(moves.listed().start + row.index() as usize));
            }
        ));
        imp.choices.connect_row_selected(clone!(
            #[weak(rename_to = moves)]
            self,
            move |_, row| {
                row.inspect(|row| moves.show_choice(row.index() as usize));
            }
        ));
    }

    pub fn set_narrow(&self, narrow: bool) {
        let imp = self.imp();
        imp.body
            .set_orientation(if narrow { Vertical } else { Horizontal });
        imp.panel
            .set_width_request(if narrow { -1 } else { PANEL_WIDTH });
        imp.panel.set_hexpand(narrow);
        imp.board.set_vexpand(!narrow);
    }

    /// Shows a moment of any game.
    pub fn jump_to(&self, index: usize) {
        let (imp, Some(moment)) = (self.imp(), self.story().moments.get(index)) else {
            return;
        };
        imp.games.set_selected(moment.game as u32);
        let Some(row) = imp.list.row_at_index((index - self.listed().start) as i32) else {
            return;
        };
        imp.list.select_row(Some(&row));
        // The list can only scroll to a row that has been laid out.
        row.add_tick_callback(|row, _| {
            let is_placed = row.height() > 0;
            if is_placed {
                row.grab_focus();
            }
            (!is_placed).into()
        });
    }

    /// The moments of the chosen game.
    fn listed(&self) -> Range<usize> {
        let (moments, game) = (&self.story().moments, self.imp().games.selected() as usize);
        moments.partition_point(|moment| moment.game < game)
            ..moments.partition_point(|moment| moment.game <= game)
    }

    fn list_game(&self) {
        let (imp, story) = (self.imp(), self.story());
        empty(&imp.list);
        for moment in &story.moments[self.listed()] {
            imp.list.append(&move_row(story, moment));
        }
        match (
            imp.list.row_at_index(0),
            story.play.games().get(imp.games.selected() as usize),
        ) {
            (None, Some(game)) => {
                empty(&imp.choices);
                imp.verdict.set_text(&gettext("No moves yet"));
                imp.board.set_scene(Scene {
                    near: story.near,
                    ..Scene::of_game(game)
                });
            }
            (first, _) => imp.list.select_row(first.as_ref()),
        }
    }

    fn nearest_error(&self, forward: bool) -> Option<usize> {
        let (moments, current) = (&self.story().moments, self.imp().current.get());
        let is_error = |&index: &usize| moments[index].severity().is_some();
        if forward {
            (current + 1..moments.len()).find(is_error)
        } else {
            (0..current).rfind(is_error)
        }
    }

    fn show_moment(&self, index: usize) {
        let (imp, moment) = (self.imp(), &self.story().moments[index]);
        imp.current.set(index);
        imp.board.set_scene(self.story().scene(moment));
        let luck = moment.luck.map(|luck| {
            gettext_f(
                "Luck of the roll: {luck}",
                &[("luck", &locale::signed_decimal(luck.into(), 3))],
            )
        });
        imp.verdict.set_text(
            &moment
                .judgement()
                .into_iter()
                .chain(luck)
                .collect::<Vec<_>>()
                .join(" · "),
        );
        empty(&imp.choices);
        for choice in moment.choices() {
            let row = choice_row(&choice);
            imp.choices.append(&row);
            if choice.was_made {
                imp.choices.select_row(Some(&row));
            }
        }
        for (button, forward) in imp.seekers.get().into_iter().flatten().zip([false, true]) {
            button.set_sensitive(self.nearest_error(forward).is_some());
        }
    }

    fn show_choice(&self, rank: usize) {
        let moment = &self.story().moments[self.imp().current.get()];
        if let Some(Choice { arrows, .. }) = moment.choices().into_iter().nth(rank) {
            self.imp().board.set_scene(Scene {
                arrows,
                ..self.story().scene(moment)
            });
        }
    }
}

fn card(list: &gtk::ListBox, least_height: i32) -> gtk::ScrolledWindow {
    list.add_css_class("navigation-sidebar");
    let scroller = rows::scrolled(list);
    scroller.add_css_class("card");
    scroller.set_overflow(gtk::Overflow::Hidden);
    scroller.set_min_content_height(least_height);
    scroller
}

fn empty(list: &gtk::ListBox) {
    list.select_row(gtk::ListBoxRow::NONE);
    while let Some(row) = list.row_at_index(0) {
        list.remove(&row);
    }
}

fn named_row(line: &gtk::Box, name: &[Option<String>]) -> gtk::ListBoxRow {
    let row = gtk::ListBoxRow::builder().child(line).build();
    a11y::set_name(
        &row,
        &name
            .iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join(", "),
    );
    row
}

fn move_row(story: &Story, moment: &Moment) -> gtk::ListBoxRow {
    let (side, text) = (moment.entry.side, moment.text());
    let label = rows::text(&text, &["numeric"]);
    label.set_hexpand(true);
    label.set_max_width_chars(1);
    let line = gtk::Box::new(Horizontal, 9);
    line.append(&board::checker_icon(side, 18));
    line.append(&label);
    moment
        .severity()
        .inspect(|&severity| line.append(&moments::mark(severity)));
    named_row(
        &line,
        &[
            Some(words::attributed(&story.play, side, &text)),
            moment.judgement(),
        ],
    )
}

fn choice_row(choice: &Choice) -> gtk::ListBoxRow {
    let lines = gtk::Box::builder()
        .orientation(Vertical)
        .hexpand(true)
        .build();
    for label in [
        rows::text(&choice.text, &["numeric"]),
        rows::text(&choice.figures, &["caption", "dim-label", "numeric"]),
    ] {
        label.set_max_width_chars(1);
        lines.append(&label);
    }
    let line = gtk::Box::builder().margin_top(2).margin_bottom(2).build();
    line.append(&lines);
    // Translators: marks the move that was actually made, among those that were possible.
    let played = choice.was_made.then(|| gettext("Played"));
    played.as_ref().inspect(|played| {
        line.append(
            &gtk::Label::builder()
                .label(*played)
                .css_classes(["caption-heading"])
                .build(),
        )
    });
    named_row(
        &line,
        &[
            Some(choice.text.clone()),
            Some(choice.figures.clone()),
            played,
        ],
    )
}
