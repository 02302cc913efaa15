//! The page of this computer's best times.

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::mines::StoredGame;
use score_client::protocol::text::MAX_NICKNAME_CHARS;
use shell::i18n::{gettext, pgettext};
use shell::signals;
use shell::task::Job;

use super::list::ScoreList;
use super::row::Score;
use crate::model::{Way, WorldScores};
use crate::replay;
use crate::widgets::BoardChooser;

/// How many times a table lists.
const LENGTH: u32 = 25;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "local_page.ui")]
    #[properties(wrapper_type = super::LocalPage)]
    pub struct LocalPage {
        #[property(get, construct_only)]
        world: OnceCell<WorldScores>,
        pub(super) games: RefCell<Vec<StoredGame>>,
        pub(super) loading: Job,
        #[template_child]
        pub(super) chooser: TemplateChild<BoardChooser>,
        /// Asks for a name, until it is given or declined.
        #[template_child]
        pub(super) naming: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) nickname: TemplateChild<gtk::Entry>,
        #[template_child]
        pub(super) list: TemplateChild<ScoreList>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LocalPage {
        const NAME: &str = "MinesLocalScores";
        type Type = super::LocalPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            BoardChooser::ensure_type();
            ScoreList::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for LocalPage {}
    impl WidgetImpl for LocalPage {}
    impl BoxImpl for LocalPage {}
}

glib::wrapper! {
    pub struct LocalPage(ObjectSubclass<imp::LocalPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl LocalPage {
    pub fn new(world: &WorldScores) -> Self {
        let page: Self = glib::Object::builder().property("world", world).build();
        page.imp()
            .nickname
            .set_max_length(MAX_NICKNAME_CHARS as i32);
        let (records, setup, chooser) = (
            world.records(),
            world.session().setup(),
            page.imp().chooser.get(),
        );
        signals::watch(&records, "changed", &page, Self::reload);
        glib::spawn_future_local(async move {
            chooser
                .list_played(&records, setup.spec, Way::of(&setup))
                .await
        });
        page
    }

    #[template_callback]
    fn reload(&self) {
        let (page, Some((spec, way))) = (self.clone(), self.imp().chooser.chosen()) else {
            return;
        };
        self.imp().loading.start(async move {
            page.list(page.world().records().high_scores(spec, way, LENGTH).await);
        });
    }

    fn list(&self, games: Vec<StoredGame>) {
        let (imp, latest) = (self.imp(), self.world().records().latest_win());
        let score = |(game, rank): (&StoredGame, u64)| Score {
            rank,
            nickname: game.summary.nickname.clone(),
            comment: game.summary.comment.clone(),
            time: Duration::from_millis(game.summary.figures.time_ms),
            date: game.summary.finished_at,
            paused: game.summary.paused,
            badge: (Some(game.id) == latest).then(|| match rank {
                1 if games.len() > 1 => gettext("New record!"),
                _ => pgettext("high score", "Latest win"),
            }),
        };
        let scores: Vec<_> = games.iter().zip(1..).map(score).collect();
        let settings = self.world().session().settings().clone();
        let asks = settings.boolean("ask-nickname") && settings.signature()[0].is_empty();
        imp.naming
            .set_visible(asks && scores.iter().any(|it| it.nickname.is_empty()));
        imp.list.set_scores(scores);
        imp.games.replace(games);
    }

    #[template_callback]
    fn sign(&self) {
        self.world()
            .records()
            .sign(self.imp().nickname.text().trim());
        self.world().send_waiting_wins();
    }

    #[template_callback]
    fn decline_name(&self) {
        shell::settings::store(self.world().session().settings(), "ask-nickname", false);
        self.imp()
            .chooser
            .child_focus(gtk::DirectionType::TabForward);
        self.imp().naming.set_visible(false);
    }

    #[template_callback]
    async fn watch(&self, place: u32) {
        let game = self.imp().games.borrow()[place as usize].clone();
        let replay = self.world().records().replay(&game).await;
        replay::present_or_say_why(self, &self.world().session(), replay).await;
    }
}
