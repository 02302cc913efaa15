//! The page of a score server's tables. It fetches nothing until it is shown.

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::{Level, Mode, Origin};
use score_client::protocol::{self, LEVELS, Page, Refusal, text};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale::integer;
use shell::signals;
use shell::task::Job;

use super::list::ScoreList;
use super::row::Score;
use crate::model::world::{Report, SERVER_KEY, Trouble};
use crate::model::{self, Replay, Way, WorldScores};
use crate::replay;
use crate::widgets::BoardChooser;

/// More than any page has, in case a server sends more.
const MAX_LINES: usize = 100;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "world_page.ui")]
    #[properties(wrapper_type = super::WorldPage)]
    pub struct WorldPage {
        #[property(get, construct_only)]
        world: OnceCell<WorldScores>,
        pub(super) shown: RefCell<Option<Page>>,
        pub(super) request: Job,
        #[template_child]
        pub(super) chooser: TemplateChild<BoardChooser>,
        /// Why the player's last win is not in the tables.
        #[template_child]
        pub(super) note: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) list: TemplateChild<ScoreList>,
        #[template_child]
        pub(super) message: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub(super) remedy: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) pager: TemplateChild<gtk::CenterBox>,
        #[template_child]
        pub(super) own_rank: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for WorldPage {
        const NAME: &str = "MinesWorldScoresPage";
        type Type = super::WorldPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            BoardChooser::ensure_type();
            ScoreList::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            class.install_action("world.reload", None, |page, _, _| page.reload());
            class.install_action("world.previous", None, |page, _, _| {
                page.turn(|it| it.page.saturating_sub(1))
            });
            class.install_action("world.next", None, |page, _, _| {
                page.turn(|it| it.page.saturating_add(1))
            });
            class.install_action("world.own", None, |page, _, _| {
                page.turn(|shown| shown.own.as_ref().map_or(1, |own| shown.holding(own.rank)));
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for WorldPage {}

    impl WidgetImpl for WorldPage {
        fn map(&self) {
            self.parent_map();
            self.obj().reload();
        }

        fn unmap(&self) {
            self.request.cancel();
            self.parent_unmap();
        }
    }

    impl BoxImpl for WorldPage {}
}

glib::wrapper! {
    pub struct WorldPage(ObjectSubclass<imp::WorldPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl WorldPage {
    /// A page that opens at the table of the present game.
    pub fn new(world: &WorldScores) -> Self {
        let page: Self = glib::Object::builder().property("world", world).build();
        let setup = world.session().setup();
        let boards = LEVELS.map(Level::spec).map(Some).into_iter().chain([None]);
        let chosen = Some(setup.spec).filter(|_| !matches!(setup.origin, Origin::Daily { .. }));
        page.imp().chooser.set_boards(
            boards.collect(),
            Mode::ALL.map(Way::from).into(),
            chosen,
            setup.mode.into(),
        );
        signals::watch(world, "reported", &page, |page| {
            match page.world().last_report() {
                Some(Report::Sent(_)) => page.turn(|shown| shown.page),
                _ => page.update_note(),
            }
        });
        // Not at each change of the settings, or every prefix of an address would be contacted.
        signals::watch(world, "configured", &page, Self::reload);
        page
    }

    fn reload(&self) {
        if self.is_mapped() {
            self.world().send_waiting_wins();
            self.turn(|shown| shown.page);
        }
    }

    #[template_callback]
    fn show_first_page(&self) {
        self.turn(|_| 1);
    }

    fn turn(&self, to: fn(&Page) -> u32) {
        if !self.is_mapped() {
            return;
        }
        let (imp, page, world) = (self.imp(), self.clone(), self.world());
        imp.request.cancel();
        let address = world.session().settings().string(SERVER_KEY);
        let has_no_server = address.is_empty() && world.server().is_err();
        imp.chooser.set_visible(world.is_on() && !has_no_server);
        self.update_note();
        if has_no_server {
            let text = gettext(
                "World-wide high scores need a server, and none is set. If you know of one, enter its address in Preferences.",
            );
            return self.show_message(&gettext("No Score Server"), &text, true);
        }
        if !world.is_on() {
            let text =
                gettext("Turn them on in Preferences to compare your times with other players.");
            return self.show_message(&gettext("World-wide high scores are off"), &text, true);
        }

        imp.states.set_visible_child_name("loading");
        let number = imp.shown.borrow().as_ref().map_or(1, to).max(1);
        let (table, nickname) = (
            self.chosen_table(),
            world.session().settings().string("nickname"),
        );
        imp.request.start(async move {
            match world
                .ask(move |client| client.page(table, number, &nickname))
                .await
            {
                Ok(fetched) => page.list(fetched),
                Err(trouble) => {
                    let title = gettext("World Scores Unavailable");
                    page.show_message(&title, &trouble.sentence(), trouble == Trouble::NoAddress);
                }
            }
        });
    }

    fn chosen_table(&self) -> protocol::Leaderboard {
        let level = self
            .imp()
            .chooser
            .chosen()
            .and_then(|(spec, way)| Some((spec.level()?, way.mode())));
        match (level, self.world().session().setup().origin) {
            (Some((level, mode)), _) => protocol::Leaderboard::Level(level, mode),
            (None, Origin::Daily { day }) => protocol::Leaderboard::Daily { day },
            (None, _) => protocol::Leaderboard::Daily {
                day: model::today(),
            },
        }
    }

    fn update_note(&self) {
        let report = self.world().last_report();
        let report = report.filter(|it| self.world().is_on() && !matches!(it, Report::Sent(_)));
        self.imp()
            .note
            .set_label(&report.map(Report::sentence).unwrap_or_default());
    }

    fn show_message(&self, title: &str, text: &str, needs_preferences: bool) {
        let imp = self.imp();
        let (label, action) = match needs_preferences {
            true => (gettext("_Preferences"), "win.score-preferences"),
            false => (gettext("_Try Again"), "world.reload"),
        };
        imp.remedy.set_label(&label);
        imp.remedy.set_action_name(Some(action));
        imp.message.set_title(title);
        imp.message
            .set_description(Some(&glib::markup_escape_text(text)));
        imp.states.set_visible_child_name("message");
        imp.shown.take();
        imp.pager.set_visible(false);
    }

    fn list(&self, page: Page) {
        let imp = self.imp();
        let pressed = imp.pager.focus_child();
        self.action_set_enabled("world.previous", page.page > 1);
        self.action_set_enabled("world.next", page.page < page.last());
        self.action_set_enabled("world.own", page.own.is_some());
        imp.own_rank.set_label(&standing(&page));
        imp.pager.set_visible(page.total > 0);
        // A button that is disabled drops the focus, and no key would reach the dialog.
        if pressed.is_some_and(|it| !it.is_sensitive()) {
            shell::toolkit::children(&*imp.pager).any(|button| button.grab_focus());
        }
        let own = page.own.as_ref().map(|own| own.id);
        imp.list.set_scores(
            page.scores
                .iter()
                .take(MAX_LINES)
                .map(|it| score(it, own))
                .collect(),
        );
        imp.states.set_visible_child_name("list");
        imp.shown.replace(Some(page));
    }

    #[template_callback]
    async fn watch(&self, place: u32) {
        let shown = self.imp().shown.borrow().clone();
        let Some(chosen) = shown.and_then(|page| page.scores.into_iter().nth(place as usize))
        else {
            return;
        };
        let player = score(&chosen, None).nickname;
        let replay = match self
            .world()
            .ask(move |client| client.replay(chosen.id))
            .await
        {
            // The player has moved on.
            _ if !self.is_mapped() => return,
            Ok(recording) => Ok(Replay::played(recording, &player)),
            Err(Trouble::Request(score_client::Error::Refused(Refusal::NotFound))) => {
                Err(gettext("This score has been deleted."))
            }
            Err(trouble) => Err(trouble.sentence()),
        };
        replay::present_or_say_why(self, &self.world().session(), replay).await;
    }
}

fn standing(page: &Page) -> String {
    match &page.own {
        Some(own) => gettext_f(
            "Your rank: {rank} of {total}",
            &[
                ("rank", &integer(own.rank)),
                ("total", &integer(page.total)),
            ],
        ),
        None => gettext_f(
            "Page {page} of {pages}",
            &[
                ("page", &integer(page.page)),
                ("pages", &integer(page.last())),
            ],
        ),
    }
}

fn score(score: &protocol::Score, own: Option<i64>) -> Score {
    Score {
        rank: score.rank,
        // A stranger's server may not have kept to the rules for these.
        nickname: text::nickname(&score.nickname).unwrap_or_default(),
        comment: text::comment(&score.comment).unwrap_or_default(),
        time: Duration::from_millis(score.time_ms.into()),
        date: score.accepted_at,
        paused: false,
        badge: (own == Some(score.id)).then(|| pgettext("high score", "Your best")),
    }
}
