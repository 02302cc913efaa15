//! One line of a table of scores.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use score_client::protocol::text::MAX_COMMENT_CHARS;
use shell::i18n::gettext_f;
use shell::{a11y, locale, text};

/// Its texts may be empty.
pub struct Score {
    pub rank: u64,
    pub nickname: String,
    pub comment: String,
    pub time: Duration,
    /// Seconds since 1970.
    pub date: i64,
    pub paused: bool,
    /// Why this line stands out, if it does.
    pub badge: Option<String>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "row.ui")]
    pub struct ScoreRow {
        #[template_child]
        pub(super) rank: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) player: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) comment: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) badge: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) time: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) date: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) paused: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ScoreRow {
        const NAME: &str = "MinesScoreRow";
        type Type = super::ScoreRow;
        type ParentType = gtk::ListBoxRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ScoreRow {}
    impl WidgetImpl for ScoreRow {}
    impl ListBoxRowImpl for ScoreRow {}
}

glib::wrapper! {
    pub struct ScoreRow(ObjectSubclass<imp::ScoreRow>)
        @extends gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl ScoreRow {
    pub fn new(score: &Score) -> Self {
        let row: Self = glib::Object::new();
        let (imp, rank, time) = (
            row.imp(),
            locale::integer(score.rank),
            locale::seconds(score.time),
        );
        let player = match score.nickname.as_str() {
            "" => locale::date(score.date),
            nickname => text::confined(nickname, text::NAME_CHARS),
        };
        imp.rank.set_label(&rank);
        imp.player.set_label(&player);
        imp.comment
            .set_label(&text::confined(&score.comment, MAX_COMMENT_CHARS));
        imp.badge
            .set_label(score.badge.as_deref().unwrap_or_default());
        imp.time.set_label(&time);
        imp.date.set_label(&locale::date(score.date));
        imp.date.set_visible(!score.nickname.is_empty());
        imp.paused.set_visible(score.paused);

        let parts = [("rank", &*rank), ("player", &player), ("time", &time)];
        // Translators: A line of the high scores, as a screen reader speaks it.
        a11y::set_name(&row, &gettext_f("Rank {rank}: {player}, {time}", &parts));
        let notes = [&imp.badge, &imp.paused, &imp.comment, &imp.date].into_iter();
        let notes: Vec<_> = notes
            .filter(|it| it.get_visible())
            .map(|it| it.label())
            .collect();
        a11y::set_description(&row, &notes.join("\n"));
        row
    }
}
