//! The page on which a lesson or a practice position is played.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::{gettext, ngettext, pgettext};
use shell::{signals, toolkit};

use crate::art::icons;
use crate::board::{self, Board};
use crate::model::Input;
use crate::model::learn::{Onward, Trainer};
use crate::widgets::StepBar;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "exercise.ui")]
    #[properties(wrapper_type = super::ExercisePage)]
    pub struct ExercisePage {
        /// Whether the words go beside the board.
        #[property(get, set)]
        low: Cell<bool>,
        pub(super) trainer: OnceCell<Trainer>,
        #[template_child]
        scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(super) words: TemplateChild<StepBar>,
        #[template_child]
        flagging: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub(super) mines_left: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) remove: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) skip: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) hint: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) onward: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ExercisePage {
        const NAME: &str = "MinesExercisePage";
        type Type = super::ExercisePage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            StepBar::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
            class.install_action("exercise.hint", None, |page, _, _| page.trainer().hint());
            class.install_action("exercise.hint-back", None, |page, _, _| {
                page.trainer().walkthrough().back()
            });
            class.install_action("exercise.skip", None, |page, _, _| page.trainer().skip());
            class.install_action("exercise.go-on", None, |page, _, _| page.trainer().go_on());
            class.install_action("game.focus-board", None, |page, _, _| _ = page.grab_focus());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for ExercisePage {
        fn constructed(&self) {
            self.parent_constructed();
            self.flagging.set_child(Some(&icons::flag()));
            self.scroller.set_direction(gtk::TextDirection::Ltr);
            self.board.make_playable();
        }
    }

    impl WidgetImpl for ExercisePage {
        fn grab_focus(&self) -> bool {
            self.board.grab_focus()
        }
    }

    impl BoxImpl for ExercisePage {}
}

glib::wrapper! {
    pub struct ExercisePage(ObjectSubclass<imp::ExercisePage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl ExercisePage {
    pub fn set_up(&self, trainer: &Trainer) {
        let imp = self.imp();
        imp.trainer.get_or_init(|| trainer.clone());
        imp.words.set_walkthrough(Some(trainer.walkthrough()));
        imp.board.follow(trainer.walkthrough());
        signals::watch(trainer, "started", self, |page| {
            if let Some(game) = page.trainer().game() {
                page.board().set_game(game, None);
                page.board().set_fit(true);
            }
            if let Some(place) = page.trainer().place() {
                page.board().close_in_on(place);
            }
            page.update();
        });
        signals::watch(trainer, "changed", self, Self::update);
        signals::watch_with(self.board(), "input", self, |page, input| {
            if let Input::Command(command, cell) = input {
                page.trainer().play(command, cell);
            }
        });
    }

    pub fn board(&self) -> &Board {
        &self.imp().board
    }

    /// Where there is no move to make, the key that reveals leads on.
    pub fn play_key(&self, key: &str) {
        match board::command_of(key) {
            _ if key == "reveal" && self.trainer().sheet().onward.is_some() => {
                self.trainer().go_on()
            }
            Some(command) => {
                self.board().show_cursor();
                self.trainer().play(command, self.board().cursor_cell());
                self.board().show_move();
            }
            None if key == "say-status" => toolkit::announce(self, &self.imp().mines_left.label()),
            None => {}
        }
    }

    fn trainer(&self) -> &Trainer {
        self.imp().trainer.get().expect("the page is set up")
    }

    fn update(&self) {
        let (imp, trainer) = (self.imp(), self.trainer());
        let sheet = trainer.sheet();
        let left = trainer.game().map_or(0, |game| game.borrow().mines_left());
        imp.mines_left
            .set_label(&ngettext("{count} mine left", "{count} mines left", left));
        imp.board.set_odds(sheet.odds);
        imp.onward.set_label(&match sheet.onward {
            Some(Onward::NextLesson) => gettext("Next Lesson"),
            Some(Onward::Done) => pgettext("button", "Done"),
            Some(Onward::Next) | None => pgettext("button", "Continue"),
        });
        // A button that went would slide Skip or the bin under a second click.
        let (is_example, leads_on) = (trainer.is_example(), sheet.onward.is_some());
        if !leads_on && imp.onward.is_focus() {
            imp.board.grab_focus();
        }
        self.action_set_enabled("exercise.go-on", leads_on);
        for (button, is_shown) in [
            (&imp.remove, trainer.is_practice() && !leads_on),
            (&imp.skip, is_example),
            (&imp.hint, !is_example && !leads_on),
            (&imp.onward, is_example || leads_on),
        ] {
            if !is_shown && button.is_focus() {
                imp.board.grab_focus();
            }
            button.set_visible(is_shown);
        }
    }
}
