//! The window of the player's matches, with their ratings and their practice.

mod figure_row;
mod kinds;
mod matches;
mod names;
mod ratings;
mod report;
mod trend;

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use glib::VariantTy;
use gtk::gdk;
use records::backgammon::MatchId;
use shell::i18n::{gettext, gettext_f, ngettext};
use shell::task::Job;
use shell::{SecondaryWindow, SecondaryWindowImpl, locale, signals, toast, toolkit};

use self::kinds::KindsPage;
use self::matches::MatchesPage;
use self::ratings::RatingsPage;
use crate::model::Library;
use crate::model::storage::EXTENSIONS;
use crate::review;

const IMPORTS: [(&str, &str); 2] = [
    ("<Control>o", "library.import-files"),
    ("<Control><Shift>o", "library.import-folder"),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct LibraryWindow {
        pub(super) library: OnceCell<Library>,
        pub(super) loading: Job,
        pub(super) opening: Job,
        pub(super) undo: toast::Offer,
        #[template_child]
        pub(super) banner: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub(super) matches: TemplateChild<MatchesPage>,
        #[template_child]
        pub(super) ratings: TemplateChild<RatingsPage>,
        #[template_child]
        pub(super) kinds: TemplateChild<KindsPage>,
        #[template_child]
        pub(super) activity: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) doing: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub(super) stop: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LibraryWindow {
        const NAME: &str = "BackgammonLibraryWindow";
        type Type = super::LibraryWindow;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            KindsPage::ensure_type();
            MatchesPage::ensure_type();
            RatingsPage::ensure_type();
            class.bind_template();
            super::LibraryWindow::install_actions(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for LibraryWindow {}

    impl WidgetImpl for LibraryWindow {
        fn unmap(&self) {
            self.opening.cancel();
            self.parent_unmap();
        }
    }

    impl WindowImpl for LibraryWindow {}
    impl AdwWindowImpl for LibraryWindow {}
    impl SecondaryWindowImpl for LibraryWindow {}
}

glib::wrapper! {
    pub struct LibraryWindow(ObjectSubclass<imp::LibraryWindow>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget,
            gtk::Native, gtk::Root, gtk::ShortcutManager;
}

/// Opens the library, or brings it to the front.
pub fn present(parent: &impl IsA<gtk::Widget>, library: &Library) {
    let mut windows = gtk::Window::list_toplevels().into_iter();
    if let Some(open) = windows.find_map(|it| {
        it.downcast::<LibraryWindow>()
            .ok()
            .filter(|it| it.is_visible())
    }) {
        return open.present();
    }
    let window: LibraryWindow = glib::Object::new();
    window.imp().library.get_or_init(|| library.clone());
    window.imp().kinds.set_library(library);
    window.reload();
    window.accept_drops();
    shell::shortcuts::add_fixed_actions(&window, &IMPORTS);
    signals::watch(library, "changed", &window, LibraryWindow::reload);
    signals::watch(library, "progressed", &window, LibraryWindow::show_activity);
    window.upcast_ref::<SecondaryWindow>().present_above(parent);
    window.show_activity();
}

impl LibraryWindow {
    fn install_actions(class: &mut <imp::LibraryWindow as ObjectSubclass>::Class) {
        class.install_action_async("library.import-files", None, async |window, _, _| {
            let filter = toolkit::file_filter(&gettext("Match Files"), &EXTENSIONS);
            window.import(toolkit::open_files(&window, &gettext("Import"), &[filter]).await);
        });
        class.install_action_async("library.import-folder", None, async |window, _, _| {
            let folder = toolkit::select_folder(&window, &gettext("Import")).await;
            window.import(folder.into_iter().collect());
        });
        class.install_action("library.stop", None, |window, _, _| {
            window.library().stop_import()
        });
        class.install_action_async("library.names", None, async |window, _, _| {
            names::present(&window, window.library()).await;
        });
        class.install_action(
            "library.search",
            Some(VariantTy::STRING),
            |window, _, name| {
                window.imp().pages.set_visible_child_name("matches");
                window
                    .imp()
                    .matches
                    .search_for(name.and_then(glib::Variant::str).unwrap_or_default());
            },
        );
        let seat = <(i64, bool)>::static_variant_type();
        class.install_action("library.open", Some(&seat), |window, _, target| {
            if let Some((id, is_black)) = target.and_then(glib::Variant::get::<(i64, bool)>) {
                let near = if is_black { Side::Black } else { Side::White };
                window
                    .imp()
                    .opening
                    .start(window.clone().open(MatchId(id), near));
            }
        });
        class.install_action_async(
            "library.delete",
            Some(VariantTy::INT64),
            async |window, _, id| {
                if let Some(id) = id.and_then(|it| it.get()) {
                    window.delete(MatchId(id)).await;
                }
            },
        );
    }

    fn library(&self) -> &Library {
        self.imp().library.get().expect("set with the window")
    }

    fn reload(&self) {
        let (window, library) = (self.downgrade(), self.library().clone());
        self.imp().loading.start(async move {
            let mut overview = library.overview().await;
            let Some(window) = window.upgrade() else {
                return;
            };
            let imp = window.imp();
            imp.banner.set_visible(overview.lacks_names);
            window.action_set_enabled("library.names", overview.has_names);
            imp.matches
                .set_entries(std::mem::take(&mut overview.entries));
            imp.ratings.set_overview(overview);
        });
    }

    fn show_activity(&self) {
        let (imp, library) = (self.imp(), self.library());
        let (import, unreviewed) = (library.import_progress(), library.unreviewed());
        imp.activity.set_visible(import.is_some() || unreviewed > 0);
        imp.progress.set_visible(import.is_some());
        imp.stop.set_visible(import.is_some());
        for (_, action) in IMPORTS {
            self.action_set_enabled(action, import.is_none());
        }
        let (done, total) = import.unwrap_or_default();
        imp.progress.set_fraction(done as f64 / total.max(1) as f64);
        imp.doing.set_label(&match import {
            None => ngettext(
                "Reviewing {count} match…",
                "Reviewing {count} matches…",
                unreviewed,
            ),
            Some((_, 0)) => gettext("Looking for matches…"),
            Some(_) => gettext_f(
                "Importing file {number} of {total}…",
                &[
                    ("number", &locale::integer(done + 1)),
                    ("total", &locale::integer(total)),
                ],
            ),
        });
        if self.is_visible()
            && let Some(found) = library.take_report()
        {
            report::present(self, found);
        }
    }

    fn import(&self, files: Vec<gio::File>) {
        if !files.is_empty() {
            self.library().import(files);
        }
    }

    fn accept_drops(&self) {
        let drops = gtk::DropTarget::new(gdk::FileList::static_type(), gdk::DragAction::COPY);
        drops.connect_drop(|drops, dropped, _, _| {
            let window = drops.widget().and_downcast::<Self>();
            let idle = window.filter(|it| it.library().import_progress().is_none());
            let import = |(window, list): (Self, gdk::FileList)| window.import(list.files());
            idle.zip(dropped.get().ok()).map(import).is_some()
        });
        self.add_controller(drops);
    }

    async fn open(self, id: MatchId, near: Side) {
        match self.library().open(id).await {
            Some((play, found)) => {
                review::present(&self, &self.library().session(), play, near, found)
            }
            None => toast::show(&self, &gettext("This match cannot be read.")),
        }
    }

    async fn delete(&self, id: MatchId) {
        let library = self.library().clone();
        if let Some(removed) = library.remove(id).await {
            let (text, button) = (gettext("The match was deleted"), gettext("_Undo"));
            self.imp().undo.show(self, &text, &button, move |accepted| {
                if accepted {
                    library.keep(removed);
                }
            });
        }
    }
}
