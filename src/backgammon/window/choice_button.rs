//! A button whose meaning changes as the game goes on.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::a11y;
use shell::i18n::plain_label;

use crate::model::status::Choice;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "choice_button.ui")]
    pub struct ChoiceButton {
        /// The button is not bound to it, since an action stays enabled to explain a refusal.
        pub(super) action: Cell<&'static str>,
        #[template_child]
        pub(super) label: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ChoiceButton {
        const NAME: &str = "BackgammonChoiceButton";
        type Type = super::ChoiceButton;
        type ParentType = gtk::Button;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ChoiceButton {}
    impl WidgetImpl for ChoiceButton {}

    impl ButtonImpl for ChoiceButton {
        fn clicked(&self) {
            self.obj()
                .activate_action(self.action.get(), None)
                .expect("the window has the action");
        }
    }
}

glib::wrapper! {
    pub struct ChoiceButton(ObjectSubclass<imp::ChoiceButton>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

impl ChoiceButton {
    /// Without a choice the button is hidden. It gives the focus up rather than change under it.
    pub fn set_choice(&self, choice: Option<&Choice>) {
        let imp = self.imp();
        let is_unchanged = choice.is_some_and(|it| it.enabled && it.action == imp.action.get());
        if self.is_focus() && !is_unchanged {
            self.activate_action("game.focus-board", None).ok();
        }
        self.set_visible(choice.is_some());
        let Some(choice) = choice else { return };
        imp.action.set(choice.action);
        self.set_sensitive(choice.enabled);
        let name = plain_label(&choice.label);
        if imp.label.label() != name {
            imp.label.set_label(&name);
            a11y::set_name(self, &name);
        }
    }

    /// Has a long label wrap, and ask for no width of its own.
    pub fn wrap_label(&self) {
        let label = &self.imp().label;
        label.set_ellipsize(gtk::pango::EllipsizeMode::None);
        label.set_wrap(true);
        label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
        label.set_justify(gtk::Justification::Center);
        label.set_max_width_chars(1);
    }
}
