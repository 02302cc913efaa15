//! A boxed list that may be long, and so shows its rows a few at a time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::toolkit;

const BATCH: usize = 20;

type MakeRow = Rc<dyn Fn(usize) -> gtk::ListBoxRow>;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "short_list.ui")]
    pub struct ShortList {
        pub(super) rows: RefCell<Option<(usize, MakeRow)>>,
        pub(super) shown: Cell<usize>,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) more: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ShortList {
        const NAME: &str = "BackgammonShortList";
        type Type = super::ShortList;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ShortList {}
    impl WidgetImpl for ShortList {}
    impl BinImpl for ShortList {}
}

glib::wrapper! {
    pub struct ShortList(ObjectSubclass<imp::ShortList>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl ShortList {
    pub fn list(&self) -> &gtk::ListBox {
        &self.imp().list
    }

    /// Lists `items` in the place of what was there, each as the row that `make` gives.
    pub fn set_items<T: 'static, R: IsA<gtk::ListBoxRow>>(
        &self,
        items: Vec<T>,
        make: impl Fn(&T) -> R + 'static,
    ) {
        let (imp, count) = (self.imp(), items.len());
        imp.rows
            .replace(Some((count, Rc::new(move |at| make(&items[at]).upcast()))));
        while let Some(old) = imp.list.row_at_index(0) {
            imp.list.remove(&old);
        }
        imp.shown.set(0);
        imp.list.set_visible(count > 0);
        self.add_batch();
    }

    fn add_batch(&self) {
        let (imp, Some((count, make))) = (self.imp(), self.imp().rows.borrow().clone()) else {
            return;
        };
        let end = count.min(imp.shown.get() + BATCH);
        (imp.shown.replace(end)..end).for_each(|at| imp.list.append(&make(at)));
        imp.more.set_visible(end < count);
    }

    #[template_callback]
    fn more_clicked(&self) {
        let first = self.imp().shown.get();
        self.add_batch();
        self.list()
            .row_at_index(first as i32)
            .inspect(toolkit::focus_when_placed);
    }
}
