//! The chat and the state of the connection, in the panel beside the board.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_net::MAX_CHAT_CHARS;
use glib::BoxedAnyObject;
use gtk::gdk::{Key, ModifierType};
use shell::i18n::gettext;
use shell::{signals, toolkit};

use crate::model::Network;
use crate::model::network::ChatLine;
use crate::widgets::MoveRow;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "chat.ui")]
    #[properties(wrapper_type = super::Chat)]
    pub struct Chat {
        #[property(get, construct_only)]
        network: OnceCell<Network>,
        #[template_child]
        pub(super) scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) lines: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) entry: TemplateChild<gtk::Entry>,
        #[template_child]
        pub(super) state: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Chat {
        const NAME: &str = "BackgammonChat";
        type Type = super::Chat;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.set_accessible_role(gtk::AccessibleRole::Group);
            class.add_binding_action(Key::Escape, ModifierType::empty(), "game.focus-board");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Chat {}
    impl WidgetImpl for Chat {}
    impl BoxImpl for Chat {}
}

glib::wrapper! {
    pub struct Chat(ObjectSubclass<imp::Chat>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl Chat {
    pub fn new(network: &Network) -> Self {
        let chat: Self = glib::Object::builder().property("network", network).build();
        let (imp, scroller) = (chat.imp(), chat.imp().scroller.downgrade());
        imp.entry.set_max_length(MAX_CHAT_CHARS as i32);
        toolkit::follow_end(&imp.scroller);
        imp.lines.bind_model(Some(&network.chat()), move |line| {
            let line = line
                .downcast_ref::<BoxedAnyObject>()
                .expect("a boxed line")
                .borrow::<ChatLine>();
            let row = MoveRow::new(None, &line.text, "");
            toolkit::set_css_class(&row, "dim-label", line.is_own);
            if let Some(scroller) = scroller.upgrade() {
                scroller.set_visible(true);
                (!line.is_own).then(|| toolkit::announce(&scroller, &line.text));
            }
            row.upcast()
        });
        signals::watch(network, "notify::connected", &chat, Self::show_connection);
        chat.show_connection();
        chat
    }

    fn show_connection(&self) {
        let (text, style) = match self.network().connected() {
            true => (gettext("Connected"), "dim-label"),
            false => (gettext("Not connected"), "warning"),
        };
        self.imp().state.set_label(&text);
        self.imp().state.set_css_classes(&["caption", style]);
        toolkit::announce(self, &text);
    }

    /// The board gets the keyboard back, so that the next Space rolls the dice.
    #[template_callback]
    fn send(&self, entry: &gtk::Entry) {
        self.network().say(&entry.text());
        entry.set_text("");
        self.activate_action("game.focus-board", None).ok();
    }
}
