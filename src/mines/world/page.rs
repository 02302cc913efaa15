//! The World page of the High Scores window.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use mines_engine::{Origin, Setup};
use score_client::protocol::{self, LEVELS, Page, Refusal, Score};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::{a11y, locale, toast, toolkit};

use super::{Courier, Report, SERVER_KEY, SWITCH_KEY, Trouble, ask, is_on, resume};
use crate::scores::{Chooser, Line, Table};
use crate::{replay, settings, words};

/// The place of the Board of the Day in the chooser, after the levels.
const DAILY_PLACE: usize = LEVELS.len();
/// More than any page has, in case a server sends more.
const MAX_LINES: usize = 100;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct WorldPage {
        pub chooser: Chooser,
        pub table: Table,
        /// Why the player's last win is not in the tables.
        pub note: gtk::Label,
        pub pager: gtk::CenterBox,
        pub own_rank: gtk::Button,
        pub day: Cell<u32>,
        pub shown: RefCell<Option<Page>>,
        pub request: RefCell<Option<glib::JoinHandle<()>>>,
        /// Whether the settings have changed since the table was fetched.
        pub stale: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for WorldPage {
        const NAME: &str = "MinesWorldScores";
        type Type = super::WorldPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.install_action("world.reload", None, |page, _, _| page.reload());
            class.install_action("world.previous", None, |page, _, _| {
                page.turn(|shown| shown.page.saturating_sub(1));
            });
            class.install_action("world.next", None, |page, _, _| {
                page.turn(|shown| shown.page.saturating_add(1));
            });
            class.install_action("world.own", None, |page, _, _| {
                page.turn(|shown| shown.own.as_ref().map_or(1, |own| shown.holding(own.rank)));
            });
            // A secondary window does not see the main one's actions.
            class.install_action("world.preferences", None, |page, _, _| {
                if let Some(main) = toolkit::window_of(page).and_then(|it| it.transient_for()) {
                    let _ = main.activate_action("win.score-preferences", None);
                }
            });
        }
    }

    impl ObjectImpl for WorldPage {}

    impl WidgetImpl for WorldPage {
        fn map(&self) {
            self.parent_map();
            self.obj().reload();
        }

        fn root(&self) {
            self.parent_root();
            let page = self.obj();
            let Some(window) = toolkit::window_of(&*page) else {
                return;
            };
            // Not at each change, or every prefix of an address would be contacted.
            window.connect_is_active_notify(clone!(
                #[weak]
                page,
                move |window| {
                    if window.is_active() && page.imp().stale.get() {
                        page.reload();
                    }
                }
            ));
        }
    }

    impl BinImpl for WorldPage {}
}

glib::wrapper! {
    /// Fetches nothing until it is shown.
    pub struct WorldPage(ObjectSubclass<imp::WorldPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl WorldPage {
    /// A page that opens at the table of the game with this `setup`.
    pub fn new(setup: Setup) -> Self {
        let page: Self = glib::Object::new();
        let imp = page.imp();
        let level = LEVELS.iter().position(|level| level.spec() == setup.spec);
        let (place, day) = match setup.origin {
            Origin::Daily { day } => (DAILY_PLACE, day),
            _ => (level.unwrap_or_default(), crate::window::today()),
        };
        imp.day.set(day);
        let names = LEVELS.into_iter().map(words::level);
        imp.chooser.set(
            names.chain([gettext("Board of the Day")]),
            place,
            setup.mode,
        );
        page.lay_out();

        imp.chooser.watch(&page, |page| page.fetch(1));
        for key in [SWITCH_KEY, SERVER_KEY, "nickname"] {
            shell::settings::watch(&settings::get(), Some(key), &page, |page, _| {
                page.imp().stale.set(true);
            });
        }
        Courier::get().watch(&page, |page, report| match report {
            Report::Sent(_) => page.fetch(page.number()),
            _ => page.update_note(),
        });
        page
    }

    fn lay_out(&self) {
        let imp = self.imp();
        imp.note.set_wrap(true);
        imp.note.set_justify(gtk::Justification::Center);
        imp.note.add_css_class("caption");
        let step = |icon_name, name: String, action| {
            let button = a11y::icon_button(icon_name, &name);
            button.set_action_name(Some(action));
            button
        };
        let previous = step(
            "go-previous-symbolic",
            gettext("Previous Page"),
            "world.previous",
        );
        let next = step("go-next-symbolic", gettext("Next Page"), "world.next");
        imp.own_rank.set_action_name(Some("world.own"));
        imp.own_rank.add_css_class("flat");
        imp.own_rank.set_label(&gettext("Loading…"));
        imp.pager.set_start_widget(Some(&previous));
        imp.pager.set_center_widget(Some(&imp.own_rank));
        imp.pager.set_end_widget(Some(&next));
        let above = [imp.chooser.row.upcast_ref(), imp.note.upcast_ref()];
        self.set_child(Some(&imp.table.page(&above, &[imp.pager.upcast_ref()])));
    }

    fn number(&self) -> u32 {
        self.imp()
            .shown
            .borrow()
            .as_ref()
            .map_or(1, |shown| shown.page)
    }

    fn reload(&self) {
        if self.is_mapped() {
            resume();
            self.fetch(self.number());
        }
    }

    fn turn(&self, to: fn(&Page) -> u32) {
        let number = self.imp().shown.borrow().as_ref().map(to);
        self.fetch(number.unwrap_or(1).max(1));
    }

    fn chosen_table(&self) -> protocol::Table {
        let imp = self.imp();
        match LEVELS.get(imp.chooser.board()) {
            Some(&level) => protocol::Table::Level(level, imp.chooser.mode()),
            None => protocol::Table::Daily { day: imp.day.get() },
        }
    }

    fn fetch(&self, number: u32) {
        let imp = self.imp();
        if let Some(earlier) = imp.request.take() {
            earlier.abort();
        }
        if !self.is_mapped() {
            return;
        }
        imp.stale.set(false);
        imp.chooser.row.set_visible(is_on());
        imp.chooser
            .modes
            .set_sensitive(imp.chooser.board() != DAILY_PLACE);
        self.update_note();
        if !is_on() {
            let text =
                gettext("Turn them on in Preferences to compare your times with other players.");
            return self.show_message(&gettext("World-wide high scores are off"), &text, true);
        }

        imp.pager.set_visible(imp.shown.borrow().is_some());
        imp.table.show_spinner();
        let (page, table) = (self.clone(), self.chosen_table());
        let nickname = settings::get().string("nickname");
        imp.request
            .replace(Some(glib::spawn_future_local(async move {
                let answer = ask(move |client| client.page(table, number, &nickname)).await;
                page.imp().request.take();
                match answer {
                    Ok(fetched) => page.list(fetched),
                    Err(trouble) => {
                        let title = gettext("World Scores Unavailable");
                        page.show_message(
                            &title,
                            &trouble.sentence(),
                            trouble == Trouble::NoAddress,
                        );
                    }
                }
            })));
    }

    fn update_note(&self) {
        let report = Courier::get().last_report();
        let report = report.filter(|report| is_on() && !matches!(report, Report::Sent(_)));
        let note = &self.imp().note;
        note.set_text(&report.map(Report::sentence).unwrap_or_default());
        note.set_visible(report.is_some());
    }

    fn show_message(&self, title: &str, text: &str, needs_preferences: bool) {
        let imp = self.imp();
        let (label, action) = match needs_preferences {
            true => (gettext("_Preferences"), "world.preferences"),
            false => (gettext("_Try Again"), "world.reload"),
        };
        let button = gtk::Button::with_mnemonic(&label);
        button.set_action_name(Some(action));
        button.set_halign(gtk::Align::Center);
        button.add_css_class("pill");
        let message = imp
            .table
            .show_message("network-offline-symbolic", title, text);
        message.set_child(Some(&button));
        imp.shown.take();
        imp.pager.set_visible(false);
    }

    fn list(&self, page: Page) {
        let imp = self.imp();
        self.action_set_enabled("world.previous", page.page > 1);
        self.action_set_enabled("world.next", page.page < page.last());
        self.action_set_enabled("world.own", page.own.is_some());
        imp.own_rank.set_label(&standing(&page));
        imp.pager.set_visible(page.total > 0);

        let own = page.own.as_ref().map(|own| own.id);
        let lines = page
            .scores
            .iter()
            .take(MAX_LINES)
            .map(|score| line(score, own));
        let scores = page.scores.clone();
        imp.table
            .show_lines(&lines.collect::<Vec<_>>(), move |list, place| {
                glib::spawn_future_local(open_replay(list.clone(), scores[place].clone()));
            });
        imp.shown.replace(Some(page));
    }
}

fn standing(page: &Page) -> String {
    match &page.own {
        Some(own) => gettext_f(
            "Your rank: {rank} of {total}",
            &[
                ("rank", &locale::integer(own.rank)),
                ("total", &locale::integer(page.total)),
            ],
        ),
        None => gettext_f(
            "Page {page} of {pages}",
            &[
                ("page", &locale::integer(page.page)),
                ("pages", &locale::integer(page.last())),
            ],
        ),
    }
}

fn line(score: &Score, own: Option<i64>) -> Line {
    Line {
        rank: score.rank,
        // A stranger's server may not have kept to the rules for these.
        nickname: protocol::text::nickname(&score.nickname).unwrap_or_default(),
        comment: protocol::text::comment(&score.comment).unwrap_or_default(),
        time: Duration::from_millis(score.time_ms.into()),
        date: score.accepted_at,
        paused: false,
        badge: (own == Some(score.id)).then(|| pgettext("high score", "Your best")),
    }
}

async fn open_replay(list: gtk::ListBox, score: Score) {
    let player = line(&score, None).nickname;
    match ask(move |client| client.replay(score.id)).await {
        // The player has moved on to another table, or closed the window.
        _ if list.root().is_none() => {}
        Ok(recording) => replay::present(&list, recording, &player),
        Err(Trouble::Request(score_client::Error::Refused(Refusal::NotFound))) => {
            toast::show(&list, &gettext("This score has been deleted."));
        }
        Err(trouble) => toast::show(&list, &trouble.sentence()),
    }
}
