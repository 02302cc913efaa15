//! The library's third page: how many errors of each kind are due for practice.

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::quiz::Kind;
use records::practice::Tally;
use shell::i18n::{gettext_f, ngettext, sentences};
use shell::task::Job;
use shell::{a11y, locale, signals};

use crate::model::{Library, study_words};
use crate::{practice, widgets};

/// Positions fall due while the page is open.
const RECOUNT: Duration = Duration::from_secs(30);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "kinds.ui")]
    pub struct KindsPage {
        pub(super) library: OnceCell<Library>,
        pub(super) rows: RefCell<Vec<(Option<Kind>, adw::ActionRow)>>,
        pub(super) counting: Job,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) all: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) kinds: TemplateChild<gtk::ListBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for KindsPage {
        const NAME: &str = "BackgammonKindsPage";
        type Type = super::KindsPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for KindsPage {}

    impl WidgetImpl for KindsPage {
        fn map(&self) {
            self.parent_map();
            self.obj().recount();
        }

        fn unmap(&self) {
            self.counting.cancel();
            self.parent_unmap();
        }
    }

    impl BinImpl for KindsPage {}
}

glib::wrapper! {
    pub struct KindsPage(ObjectSubclass<imp::KindsPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl KindsPage {
    pub fn set_library(&self, library: &Library) {
        self.imp().library.get_or_init(|| library.clone());
        signals::watch(library, "changed", self, Self::recount);
    }

    fn library(&self) -> &Library {
        self.imp().library.get().expect("set with the window")
    }

    fn recount(&self) {
        let page = self.clone();
        if self.is_mapped() {
            self.imp().counting.start(async move {
                loop {
                    page.show(page.library().tallies().await);
                    glib::timeout_future(RECOUNT).await;
                }
            });
        }
    }

    fn show(&self, tallies: Vec<(Option<Kind>, Tally)>) {
        let imp = self.imp();
        imp.states
            .set_visible_child_name(if tallies.is_empty() { "empty" } else { "kinds" });
        // The rows stay if they can, since one of them may have the focus.
        if !imp
            .rows
            .borrow()
            .iter()
            .map(|it| it.0)
            .eq(tallies.iter().map(|it| it.0))
        {
            let rows: Vec<_> = tallies
                .iter()
                .map(|&(kind, _)| (kind, self.row(kind)))
                .collect();
            widgets::set_rows(&imp.all, rows.iter().take(1).map(|it| it.1.clone()));
            widgets::set_rows(&imp.kinds, rows.iter().skip(1).map(|it| it.1.clone()));
            imp.rows.replace(rows);
        }
        for ((_, row), (_, tally)) in imp.rows.borrow().iter().zip(tallies) {
            a11y::set_subtitle(row, &outlook(tally));
            row.set_activatable(tally.due > 0);
        }
    }

    fn row(&self, kind: Option<Kind>) -> adw::ActionRow {
        let row = adw::ActionRow::builder()
            .use_markup(false)
            .title(study_words::kind(kind))
            .build();
        let arrow = gtk::Image::builder().icon_name("go-next-symbolic");
        let arrow = arrow
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        row.bind_property("activatable", &arrow, "visible")
            .sync_create()
            .build();
        row.add_suffix(&arrow);
        signals::watch(&row, "activated", self, move |page| {
            practice::present(page, page.library(), kind)
        });
        row
    }
}

fn outlook(tally: Tally) -> String {
    let state = match (tally.due, tally.next_due) {
        (0, next) => next.map(|time| {
            gettext_f(
                "Nothing is due until {time}.",
                &[("time", &locale::date_time(time))],
            )
        }),
        (due, _) => Some(ngettext(
            "{count} position is due.",
            "{count} positions are due.",
            due,
        )),
    };
    let learnt = (tally.learnt > 0).then(|| {
        ngettext(
            "You have learnt {count} position.",
            "You have learnt {count} positions.",
            tally.learnt,
        )
    });
    sentences(state.into_iter().chain(learnt))
}
