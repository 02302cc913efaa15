//! The statistics window: which games it shows, and exporting and clearing them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use mines_engine::{Level, Mode, Spec};
use records::mines::{Category, Clearing, StoredGame};
use shell::i18n::{gettext, plain_label};
use shell::task::{self, Task};
use shell::{SecondaryWindow, SecondaryWindowImpl, a11y, toast, toolkit};

use super::digest::Digest;
use super::history::History;
use super::overview::Overview;
use super::{csv, figures_row};
use crate::scores::{self, Chooser};
use crate::session::Update;
use crate::store::{self, records};
use crate::window::Window;
use crate::words;

const NARROW: i32 = 560;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Statistics {
        pub chooser: Chooser,
        /// What the chooser lists.
        pub boards: RefCell<Vec<Spec>>,
        /// Whether the chooser is being filled, and its changes are not the player's.
        pub is_listing: Cell<bool>,
        /// The games of the chosen category, once they are loaded.
        pub games: RefCell<Option<Arc<[StoredGame]>>>,
        pub pages: gtk::Stack,
        pub pages_or_nothing: gtk::Stack,
        pub overview: Overview,
        pub history: History,
        pub digesting: RefCell<Option<Task>>,
        pub undo_offer: RefCell<Option<adw::Toast>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &str = "MinesStatistics";
        type Type = super::Statistics;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            class.install_action_async("statistics.export", None, |window, _, _| window.export());
            class.install_action_async("statistics.clear", None, |window, _, _| window.clear());
        }
    }

    impl ObjectImpl for Statistics {}
    impl WidgetImpl for Statistics {}

    impl WindowImpl for Statistics {
        fn close_request(&self) -> glib::Propagation {
            self.obj().withdraw_undo();
            self.parent_close_request()
        }
    }

    impl AdwWindowImpl for Statistics {}
    impl SecondaryWindowImpl for Statistics {}
}

glib::wrapper! {
    pub struct Statistics(ObjectSubclass<imp::Statistics>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

pub fn present(window: &Window) {
    SecondaryWindow::present_unique("statistics", || Statistics::new(window).upcast());
}

impl Statistics {
    /// Starts on the level and the way to play of the present game.
    fn new(window: &Window) -> Self {
        let statistics: Self = glib::Object::new();
        let frame = statistics.upcast_ref::<SecondaryWindow>();
        frame.set_up(window, &plain_label(&gettext("S_tatistics")), 680, 700);
        frame.header_bar().pack_end(&menu_button());
        statistics.build_body();
        statistics.connect_parts(window);
        let setup = window.session().setup();
        statistics.list_boards(setup.spec, setup.mode);
        statistics
    }

    fn build_body(&self) {
        let imp = self.imp();
        imp.pages
            .add_titled(&imp.overview.page, None, &gettext("Overview"));
        imp.pages
            .add_titled(&imp.history.page, None, &gettext("History"));
        let nothing = adw::StatusPage::builder()
            .icon_name("org.parlour.Games.Mines-symbolic")
            .title(gettext("No Games Yet"))
            .build();
        imp.pages_or_nothing
            .add_named(&adw::Bin::new(), Some("loading"));
        imp.pages_or_nothing.add_named(&imp.pages, Some("pages"));
        imp.pages_or_nothing.add_named(&nothing, Some("nothing"));
        imp.pages_or_nothing.set_vexpand(true);

        imp.chooser.row.set_hexpand(true);
        let bar = gtk::Box::builder()
            .spacing(9)
            .css_classes(["button-bar"])
            .build();
        bar.append(&imp.chooser.row);
        bar.append(
            &gtk::StackSwitcher::builder()
                .stack(&imp.pages)
                .hexpand(false)
                .build(),
        );
        let body = gtk::Box::new(gtk::Orientation::Vertical, 0);
        body.append(&bar);
        body.append(&imp.pages_or_nothing);
        let frame = self.upcast_ref::<SecondaryWindow>();
        frame.set_body(&body);
        let totals = imp.overview.totals.clone();
        frame.on_narrow(NARROW, move |narrow| {
            figures_row::set_narrow(&totals, narrow);
            bar.set_orientation(if narrow {
                gtk::Orientation::Vertical
            } else {
                gtk::Orientation::Horizontal
            });
        });
    }

    fn connect_parts(&self, window: &Window) {
        let imp = self.imp();
        imp.chooser.watch(self, |statistics| {
            if !statistics.imp().is_listing.get() {
                statistics.load_games();
            }
        });
        imp.overview.count_unranked.connect_toggled(clone!(
            #[weak(rename_to = statistics)]
            self,
            move |_| statistics.digest()
        ));
        imp.history.connect_chosen(clone!(
            #[weak(rename_to = statistics)]
            self,
            move |game| store::open_replay(&statistics, game.id, &game.summary.nickname)
        ));
        // The game's own storing was queued first, by a handler that was connected earlier.
        window.session().watch(self, |statistics, session, update| {
            if let Some((spec, mode)) = statistics.chosen()
                && matches!(update, Update::Played(_))
                && session.status().is_over()
            {
                statistics.list_boards(spec, mode);
            }
        });
    }

    fn chosen(&self) -> Option<(Spec, Mode)> {
        let imp = self.imp();
        let spec = *imp.boards.borrow().get(imp.chooser.board())?;
        Some((spec, imp.chooser.mode()))
    }

    fn category(&self) -> Option<Category> {
        self.chosen()
            .map(|(spec, mode)| store::category(spec, mode))
    }

    /// Lists the levels, the custom boards that have games and `spec`, and shows that one.
    fn list_boards(&self, spec: Spec, mode: Mode) {
        let statistics = self.clone();
        glib::spawn_future_local(async move {
            // The database reports its own trouble.
            let categories = records()
                .run(|store| store.categories())
                .await
                .unwrap_or_default();
            let played = categories
                .iter()
                .filter_map(store::board_of)
                .map(|(spec, _)| spec);
            let custom: BTreeSet<Spec> = played
                .chain([spec])
                .filter(|spec| spec.level().is_none())
                .collect();
            let boards: Vec<Spec> = Level::ALL
                .map(Level::spec)
                .into_iter()
                .chain(custom)
                .collect();
            let position = boards
                .iter()
                .position(|&board| board == spec)
                .unwrap_or_default();
            let imp = statistics.imp();
            imp.is_listing.set(true);
            imp.chooser
                .set(boards.iter().copied().map(words::board), position, mode);
            imp.is_listing.set(false);
            imp.boards.replace(boards);
            statistics.load_games();
        });
    }

    /// Queries are answered in order, so the last category that is asked for stays on show.
    fn load_games(&self) {
        let Some(category) = self.category() else {
            return;
        };
        let statistics = self.clone();
        let games = records().run(move |store| store.games(&category).map(Arc::from));
        glib::spawn_future_local(
            async move { statistics.show_games(games.await.unwrap_or_default()) },
        );
    }

    fn show_games(&self, games: Arc<[StoredGame]>) {
        let imp = self.imp();
        let unranked = games.iter().filter(|game| !game.summary.ranked).count();
        let count_unranked = &imp.overview.count_unranked;
        // Without a ranked game there is nothing else to count, and no choice to offer.
        count_unranked.set_visible(0 < unranked && unranked < games.len());
        imp.pages_or_nothing
            .set_visible_child_name(if games.is_empty() { "nothing" } else { "pages" });
        self.action_set_enabled("statistics.clear", !games.is_empty());
        imp.history.show(games.clone());
        imp.games.replace(Some(games));
        self.digest();
    }

    fn digest(&self) {
        let imp = self.imp();
        let Some(games) = imp.games.borrow().clone() else {
            return;
        };
        let choice = &imp.overview.count_unranked;
        let counts_all = choice.is_active() || !choice.get_visible();
        let work = move |_: &_| {
            let summaries = games.iter().map(|game| &game.summary);
            Digest::of(summaries.filter(|game| game.ranked || counts_all))
        };
        let done = clone!(
            #[weak(rename_to = statistics)]
            self,
            move |digest| statistics.imp().overview.show(&Rc::new(digest))
        );
        imp.digesting.replace(Some(Task::spawn(work, done)));
    }

    /// Saves the games of every category.
    async fn export(self) {
        let (title, filters) = (
            plain_label(&export_label()),
            [toolkit::file_filter("CSV", &["csv"])],
        );
        let Some(file) = toolkit::save_file(&self, &title, "mines-history.csv", &filters).await
        else {
            return;
        };
        let everything = records().run(|store| {
            let lists = store
                .categories()?
                .into_iter()
                .map(|category| store.games(&category));
            Ok(lists.collect::<records::Result<Vec<_>>>()?.concat())
        });
        let games = everything
            .await
            .map_err(|_| gettext("The history cannot be read."));
        let table = |mut games: Vec<StoredGame>| {
            games.sort_unstable_by_key(|game| game.id);
            csv::table(games.iter().map(|game| &game.summary)).into_bytes()
        };
        shell::files::save(&self, &file, task::run(move || games.map(table)).await).await;
    }

    async fn clear(self) {
        let Some(category) = self.category() else {
            return;
        };
        self.withdraw_undo();
        if let Ok(clearing) = records()
            .run(move |store| store.clear_history(&category))
            .await
        {
            self.offer_undo(clearing);
        }
        self.load_games();
        scores::refresh();
    }

    /// The offer stands until it is dismissed or the window closes; then the games are gone.
    fn offer_undo(&self, clearing: Clearing) {
        let toast = toast::new(&gettext("History and high scores of this level cleared"));
        toast.set_button_label(Some(&gettext("_Undo")));
        toast.set_timeout(0);
        toast.set_priority(adw::ToastPriority::High);
        let is_undone = Rc::new(Cell::new(false));
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = statistics)]
            self,
            #[strong]
            is_undone,
            move |_| {
                is_undone.set(true);
                drop(records().run(move |store| store.undo_clear(clearing)));
                statistics.load_games();
                scores::refresh();
            }
        ));
        toast.connect_dismissed(clone!(
            #[weak(rename_to = statistics)]
            self,
            move |_| {
                statistics.imp().undo_offer.take();
                // Should the undoing have failed, the games must at least stay in the file.
                if !is_undone.get() {
                    drop(records().run(|store| store.forget_cleared()));
                }
            }
        ));
        self.imp().undo_offer.replace(Some(toast.clone()));
        toast::add(self, toast);
    }

    fn withdraw_undo(&self) {
        if let Some(toast) = self.imp().undo_offer.take() {
            toast.dismiss();
        }
    }
}

fn export_label() -> String {
    gettext("_Export All Games as CSV…")
}

fn menu_button() -> gtk::MenuButton {
    let menu = gio::Menu::new();
    menu.append(Some(&export_label()), Some("statistics.export"));
    menu.append(
        Some(&gettext("_Clear This History")),
        Some("statistics.clear"),
    );
    let name = gettext("Menu");
    let button = gtk::MenuButton::builder()
        .icon_name("view-more-symbolic")
        .menu_model(&menu)
        .primary(true)
        .tooltip_text(&name)
        .build();
    a11y::name_menu_button(&button, &name);
    button
}
