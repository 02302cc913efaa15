//! The library's first page: every match, the latest first.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use glib::BoxedAnyObject;
use shell::toolkit::{self, Rows};

use super::figure_row::FigureRow;
use crate::model::library::Entry;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "matches.ui")]
    pub struct MatchesPage {
        pub(super) entries: RefCell<Vec<Entry>>,
        /// Those of them that the search leaves.
        pub(super) listed: OnceCell<gio::ListStore>,
        pub(super) rows: Rows,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) search: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        pub(super) nothing: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListView>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MatchesPage {
        const NAME: &str = "BackgammonMatchesPage";
        type Type = super::MatchesPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MatchesPage {}
    impl WidgetImpl for MatchesPage {}
    impl BinImpl for MatchesPage {}
}

glib::wrapper! {
    /// Activates `library.open` with the id of a match, and whether it is seen from Black’s side.
    pub struct MatchesPage(ObjectSubclass<imp::MatchesPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl MatchesPage {
    pub fn set_entries(&self, entries: Vec<Entry>) {
        let imp = self.imp();
        imp.states
            .set_visible_child_name(if entries.is_empty() { "empty" } else { "list" });
        imp.entries.replace(entries);
        self.filter();
    }

    pub fn search_for(&self, name: &str) {
        // Marks of direction are not part of the name.
        self.imp()
            .search
            .set_text(name.trim_matches(['\u{2068}', '\u{2069}']));
    }

    /// Replaces only the rows that differ, so that the list keeps its place as reviews come in.
    #[template_callback]
    fn filter(&self) {
        let (imp, part) = (self.imp(), self.imp().search.text().trim().to_lowercase());
        let entries = imp.entries.borrow();
        let wanted: Vec<_> = entries.iter().filter(|it| it.mentions(&part)).collect();
        let listed = imp
            .listed
            .get_or_init(gio::ListStore::new::<BoxedAnyObject>);
        let old: Vec<BoxedAnyObject> = listed.iter().flatten().collect();
        let is_same = |(old, new): &(&BoxedAnyObject, &&Entry)| *old.borrow::<Entry>() == ***new;
        let head = old.iter().zip(&wanted).take_while(is_same).count();
        let ends = old[head..].iter().rev().zip(wanted[head..].iter().rev());
        let tail = ends.take_while(is_same).count();
        let fresh = wanted[head..wanted.len() - tail].iter();
        let fresh: Vec<_> = fresh.map(|&it| BoxedAnyObject::new(it.clone())).collect();
        imp.nothing.set_visible(wanted.is_empty());
        if old.is_empty() || head + tail == 0 {
            imp.list.set_model(gtk::SelectionModel::NONE);
        }
        listed.splice(head as u32, (old.len() - head - tail) as u32, &fresh);
        if imp.list.model().is_none() {
            imp.list
                .set_factory(Some(&toolkit::list_factory(FigureRow::show_match)));
            imp.rows.show(&imp.list, listed.clone());
        }
    }

    #[template_callback]
    fn open(&self, position: u32) {
        let item = self.imp().listed.get().and_then(|it| it.item(position));
        if let Some(item) = item.and_downcast::<BoxedAnyObject>() {
            let (id, near) = (item.borrow::<Entry>().id, item.borrow::<Entry>().near());
            let target = (id.0, near == Side::Black).to_variant();
            self.activate_action("library.open", Some(&target)).ok();
        }
    }
}
