//! The Statistics dialog: which games it shows, and exporting and clearing them.

mod axis;
mod charts;
mod coach_page;
mod csv;
mod digest;
mod habits;
mod history;
mod history_row;
mod measure;
mod order;
mod overview;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::mines::StoredGame;
use shell::i18n::{gettext, plain_label};
use shell::task::{self, Job};
use shell::{Dialog, DialogImpl, signals, toast, toolkit};

use crate::model::{Records, Session, Way};
use crate::replay;
use crate::widgets::BoardChooser;
use coach_page::CoachPage;
use history::History;
use order::Order;
use overview::Overview;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "dialog.ui")]
    #[properties(wrapper_type = super::Statistics)]
    pub struct Statistics {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(get, construct_only)]
        records: OnceCell<Records>,
        pub(super) rows: toolkit::Rows,
        pub(super) loading: Job,
        pub(super) sorting: Job,
        /// The chosen table's games, oldest first.
        pub(super) played: RefCell<Arc<[StoredGame]>>,
        #[template_child]
        pub(super) order: TemplateChild<gtk::DropDown>,
        pub(super) undo: toast::Offer,
        #[template_child]
        pub(super) chooser: TemplateChild<BoardChooser>,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) overview: TemplateChild<Overview>,
        #[template_child]
        pub(super) coach: TemplateChild<CoachPage>,
        #[template_child]
        pub(super) history: TemplateChild<gtk::ListView>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &str = "MinesStatistics";
        type Type = super::Statistics;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            BoardChooser::ensure_type();
            CoachPage::ensure_type();
            Overview::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            class.install_action_async("statistics.export", None, |dialog, _, _| dialog.export());
            class.install_action_async("statistics.clear", None, |dialog, _, _| dialog.clear());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Statistics {
        fn constructed(&self) {
            self.parent_constructed();
            self.history.set_factory(Some(&history_row::factory()));
            let dialog = self.obj();
            signals::watch(
                &dialog.records(),
                "changed",
                &*dialog,
                super::Statistics::list_boards,
            );
            dialog.list_boards();
        }
    }

    impl WidgetImpl for Statistics {}
    impl BinImpl for Statistics {}
    impl DialogImpl for Statistics {}
}

glib::wrapper! {
    pub struct Statistics(ObjectSubclass<imp::Statistics>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Opens the dialog at the level and the way to play of the present game.
pub fn present(parent: &impl IsA<gtk::Widget>, session: &Session, records: &Records) {
    let dialog = glib::Object::builder::<Statistics>()
        .property("session", session)
        .property("records", records);
    dialog.build().upcast::<Dialog>().present(parent);
}

#[gtk::template_callbacks]
impl Statistics {
    fn list_boards(&self) {
        let (chooser, records, setup) = (
            self.imp().chooser.get(),
            self.records(),
            self.session().setup(),
        );
        let (spec, way) = chooser.chosen().unwrap_or((setup.spec, Way::of(&setup)));
        glib::spawn_future_local(async move { chooser.list_played(&records, spec, way).await });
    }

    #[template_callback]
    fn load_games(&self) {
        let (dialog, Some((spec, way))) = (self.clone(), self.imp().chooser.chosen()) else {
            return;
        };
        self.imp().loading.start(async move {
            let (imp, games) = (dialog.imp(), dialog.records().games(spec, way).await);
            imp.states
                .set_visible_child_name(if games.is_empty() { "nothing" } else { "pages" });
            dialog.action_set_enabled("statistics.clear", !games.is_empty());
            imp.played.replace(games.clone());
            dialog.sort();
            imp.coach.set_games(dialog.records(), &games);
            imp.overview.set_games(games);
        });
    }

    #[template_callback]
    fn sort(&self) {
        let imp = self.imp();
        let (dialog, games) = (self.clone(), imp.played.borrow().clone());
        let order = Order::ALL[imp.order.selected() as usize];
        imp.sorting.start(async move {
            let (imp, games) = (dialog.imp(), task::run(move || order.sorted(games)).await);
            imp.rows.show(&imp.history, History::new(games));
        });
    }

    #[template_callback]
    async fn watch(&self, position: u32) {
        let item = self.imp().history.model().and_then(|it| it.item(position));
        if let Some(item) = item.and_downcast::<glib::BoxedAnyObject>() {
            let game = item.borrow::<StoredGame>().clone();
            replay::present_or_say_why(self, &self.session(), self.records().replay(&game).await)
                .await;
        }
    }

    /// Saves the games of every table.
    async fn export(self) {
        let title = plain_label(&gettext("_Export All Games as CSV…"));
        let filters = [toolkit::file_filter("CSV", &["csv"])];
        if let Some(file) = toolkit::save_file(&self, &title, "mines-history.csv", &filters).await {
            let games = self
                .records()
                .all_games()
                .await
                .map_err(|_| gettext("The history cannot be read."));
            let table =
                task::run(move || Ok(csv::table(games?.iter().map(|it| &it.summary)).into()));
            shell::files::save(&self, &file, table.await).await;
        }
    }

    /// The offer to undo stands until it is dismissed or the dialog closes; then the games are gone.
    async fn clear(self) {
        let (records, Some((spec, way))) = (self.records(), self.imp().chooser.chosen()) else {
            return;
        };
        self.withdraw_undo();
        if let Ok(clearing) = records.clear(spec, way).await {
            let text = gettext("History and high scores of this level cleared");
            let end = move |is_undone| records.end_clearing(clearing, is_undone);
            self.imp()
                .undo
                .show(&self, &text, &gettext("_Undo"), end)
                .set_timeout(0);
        }
    }

    #[template_callback]
    fn withdraw_undo(&self) {
        self.imp().undo.withdraw();
    }
}
