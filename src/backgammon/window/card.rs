//! The card beside the board, for a lesson, advice or an offer.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::{a11y, toolkit};

use super::choice_button::ChoiceButton;
use crate::model::card::{Card, Row};
use crate::widgets::{self, MoveRow};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "card.ui")]
    pub struct CardView {
        pub(super) shown: RefCell<Card>,
        #[template_child]
        pub(super) title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) close: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) text: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) rows: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) buttons: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) first: TemplateChild<ChoiceButton>,
        #[template_child]
        pub(super) second: TemplateChild<ChoiceButton>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CardView {
        const NAME: &str = "BackgammonCard";
        type Type = super::CardView;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            ChoiceButton::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CardView {
        fn constructed(&self) {
            self.parent_constructed();
            self.first.wrap_label();
            self.second.wrap_label();
        }
    }

    impl WidgetImpl for CardView {}
    impl BoxImpl for CardView {}
}

glib::wrapper! {
    pub struct CardView(ObjectSubclass<imp::CardView>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl CardView {
    /// Says whether it is another card than before.
    pub fn set_card(&self, card: Option<Card>) -> bool {
        let (imp, card) = (self.imp(), card.unwrap_or_default());
        let old = imp.shown.replace(card.clone());
        if old == card {
            return false;
        }
        if self.focus_child().is_some() && (old.title != card.title || old.rows != card.rows) {
            self.activate_action("game.focus-board", None).ok();
        }
        self.set_visible(!card.title.is_empty());
        a11y::set_name(self, &card.title);
        a11y::set_name(&*imp.rows, &card.title);
        imp.title.set_label(&card.title);
        imp.text.set_label(&card.text);
        imp.text.set_visible(!card.text.is_empty());
        imp.close.set_visible(card.close.is_some());
        if let Some(close) = &card.close {
            a11y::set_tooltip(&*imp.close, &close.label);
        }
        imp.first.set_choice(card.buttons.first());
        imp.second.set_choice(card.buttons.get(1));
        imp.buttons.set_visible(!card.buttons.is_empty());
        self.show_rows(&card, old.rows != card.rows);
        old.title != card.title
    }

    fn show_rows(&self, card: &Card, are_new: bool) {
        let list = &self.imp().rows;
        let new_row = |it: &Row| {
            let row = MoveRow::new(None, &it.text, &it.detail)
                .tagged(&it.equity, &["numeric"])
                .spoken(&[&it.text, &it.equity, &it.detail]);
            row.set_activatable(card.pick.is_some());
            row
        };
        if are_new {
            widgets::set_rows(list, card.rows.iter().map(new_row));
        }
        list.set_visible(!card.rows.is_empty());
        for (index, row) in (0..).map_while(|at| list.row_at_index(at)).enumerate() {
            toolkit::set_css_class(&row, "current", card.current == Some(index));
        }
    }

    #[template_callback]
    fn close_clicked(&self) {
        let close = self.imp().shown.borrow().close.clone();
        close.map(|close| self.activate_action(close.action, None));
    }

    #[template_callback]
    fn pick(&self, row: &gtk::ListBoxRow) {
        let (action, index) = (self.imp().shown.borrow().pick, row.index().unsigned_abs());
        self.activate_action("game.focus-board", None).ok();
        action.map(|action| self.activate_action(action, Some(&index.into())));
    }
}
