//! The handbook's window.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::handbook::Page;
use crate::{SecondaryWindow, SecondaryWindowImpl, a11y};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "handbook_window.ui")]
    pub struct Handbook {
        pub(super) pages: RefCell<Vec<Page>>,
        #[template_child]
        pub(super) sidebar: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) chooser: TemplateChild<gtk::DropDown>,
        #[template_child]
        scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        reader: TemplateChild<adw::Clamp>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Handbook {
        const NAME: &str = "ParlourHandbook";
        type Type = super::Handbook;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Handbook {}
    impl WidgetImpl for Handbook {}
    impl WindowImpl for Handbook {}
    impl AdwWindowImpl for Handbook {}
    impl SecondaryWindowImpl for Handbook {}

    #[gtk::template_callbacks]
    impl Handbook {
        #[template_callback]
        fn row_selected(&self, row: Option<&gtk::ListBoxRow>) {
            row.inspect(|row| self.chooser.set_selected(row.index().unsigned_abs()));
        }

        #[template_callback]
        fn turn_page(&self) {
            let index = self.chooser.selected();
            self.sidebar
                .select_row(self.sidebar.row_at_index(index as i32).as_ref());
            self.reader.set_child(
                self.pages
                    .borrow()
                    .get(index as usize)
                    .map(|page| &page.body),
            );
            self.scroller.vadjustment().set_value(0.0);
        }
    }
}

glib::wrapper! {
    pub struct Handbook(ObjectSubclass<imp::Handbook>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl Handbook {
    pub fn new(pages: Vec<Page>) -> Self {
        let handbook: Self = glib::Object::new();
        // Paragraphs are selectable so that a screen reader can visit them.
        handbook.settings().set_gtk_label_select_on_focus(false);
        let titles: gtk::StringList = pages.iter().map(|page| page.title.clone()).collect();
        let imp = handbook.imp();
        imp.pages.replace(pages);
        imp.sidebar.bind_model(Some(&titles), |title| {
            let title: String = title.property("string");
            let label = gtk::Label::builder().label(&title).xalign(0.0).wrap(true);
            let row = gtk::ListBoxRow::builder().child(&label.build()).build();
            a11y::set_name(&row, &title);
            row.upcast()
        });
        imp.chooser.set_model(Some(&titles));
        handbook
    }
}
