//! The strip below the board: the status line, the buttons, and the entry for moves and dice.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::gettext;
use shell::{StatusLine, a11y, toolkit};

use super::choice_button::ChoiceButton;
use crate::model::status::{self, Choices};
use crate::model::{Model, Seat, Typing};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "controls.ui")]
    #[properties(wrapper_type = super::Controls)]
    pub struct Controls {
        /// Whether the buttons go below the status line.
        #[property(get, set)]
        upright: Cell<bool>,
        pub(super) typing: Cell<Option<Typing>>,
        /// Made when it is first needed, since an entry is slow to set up.
        pub(super) entry: OnceCell<gtk::Entry>,
        #[template_child]
        pub(super) status: TemplateChild<StatusLine>,
        #[template_child]
        pub(super) buttons: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) others: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) first: TemplateChild<ChoiceButton>,
        #[template_child]
        pub(super) second: TemplateChild<ChoiceButton>,
        #[template_child]
        pub(super) usual: TemplateChild<ChoiceButton>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Controls {
        const NAME: &str = "BackgammonControls";
        type Type = super::Controls;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            ChoiceButton::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Controls {}
    impl WidgetImpl for Controls {}
    impl BoxImpl for Controls {}
}

glib::wrapper! {
    pub struct Controls(ObjectSubclass<imp::Controls>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Controls {
    pub fn update(&self, model: &Model) {
        let imp = self.imp();
        imp.status.set_text(status::line(model));
        let Choices { others, usual } = status::choices(model);
        imp.first.set_choice(others.first());
        imp.second.set_choice(others.get(1));
        toolkit::set_css_class(&*imp.others, "pair", others.len() > 1);
        imp.usual.set_choice(Some(&usual));
        // Neither answer to a resignation is suggested.
        let is_suggested = usual.enabled && usual.action != "win.pass";
        toolkit::set_css_class(&*imp.usual, "suggested-action", is_suggested);
        if imp.typing.replace(model.seat.typing()) != model.seat.typing() {
            self.show_entry(&model.seat);
        }
    }

    /// Shows the entry in place of the buttons, or the buttons again.
    fn show_entry(&self, seat: &Seat) {
        let (entry, typing) = (
            self.imp().entry.get_or_init(|| self.add_entry(seat)),
            seat.typing(),
        );
        if typing.is_none() {
            self.activate_action("game.focus-board", None).ok();
        }
        entry.set_visible(typing.is_some());
        self.imp().buttons.set_visible(typing.is_none());
        let (name, example) = match typing {
            Some(Typing::Move) => (gettext("Your move"), "13/8 6/5"),
            Some(Typing::Dice(_)) => (gettext("Dice"), "53"),
            None => return,
        };
        a11y::set_name(entry, &name);
        entry.set_placeholder_text(Some(example));
        entry.set_text("");
        entry.grab_focus();
        toolkit::announce(self, &self.imp().status.text());
    }

    fn add_entry(&self, seat: &Seat) -> gtk::Entry {
        let entry = gtk::Entry::builder()
            .max_length(80)
            .width_chars(16)
            .valign(gtk::Align::Center)
            .build();
        entry.set_direction(gtk::TextDirection::Ltr);
        let seat = seat.clone();
        entry.connect_activate(move |entry| {
            // If the line is refused, the next one replaces it.
            entry.select_region(0, -1);
            seat.enter(&entry.text());
        });
        self.append(&entry);
        entry
    }
}
