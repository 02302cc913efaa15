//! Why games are lost, and which patterns are slow or missed, from the reviews of the latest.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::review::{Cause, Review};
use mines_engine::solver::Technique;
use records::mines::{GameId, StoredGame};
use shell::a11y;
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, pgettext, sentences};
use shell::locale::{decimal, percent};
use shell::task::{self, Job};

use super::habits::{Habits, Outline, PERIOD, Skill};
use crate::model::Records;
use crate::widgets::NO_VALUE;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "coach_page.ui")]
    pub struct CoachPage {
        /// The games that wait for the page to be shown.
        pub(super) waiting: RefCell<Option<(Records, Vec<StoredGame>)>>,
        pub(super) outlines: RefCell<HashMap<GameId, Arc<Outline>>>,
        pub(super) reviewing: Job,
        pub(super) rows: RefCell<Vec<(adw::PreferencesGroup, adw::ActionRow)>>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub(super) losses: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) skills: TemplateChild<adw::PreferencesGroup>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CoachPage {
        const NAME: &str = "MinesCoachPage";
        type Type = super::CoachPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CoachPage {}

    impl WidgetImpl for CoachPage {
        fn unmap(&self) {
            self.reviewing.cancel();
            self.parent_unmap();
        }
    }

    impl BinImpl for CoachPage {}
}

glib::wrapper! {
    pub struct CoachPage(ObjectSubclass<imp::CoachPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl CoachPage {
    /// `games` is oldest first. They are reviewed only while the page shows.
    pub fn set_games(&self, records: Records, games: &[StoredGame]) {
        let latest = games[games.len().saturating_sub(2 * PERIOD)..].to_vec();
        self.imp().waiting.replace(Some((records, latest)));
        if self.is_mapped() {
            self.review_games();
        }
    }

    #[template_callback]
    fn review_games(&self) {
        let (page, imp) = (self.clone(), self.imp());
        let Some((records, games)) = imp.waiting.borrow().clone() else {
            return;
        };
        imp.progress.set_fraction(0.0);
        imp.progress.set_visible(true);
        imp.skills.set_visible(false);
        imp.reviewing.start(async move {
            let mut outlines = Vec::new();
            for (game, done) in games.iter().zip(1_u32..) {
                outlines.extend(page.outline(&records, game).await);
                (page.imp().progress).set_fraction(f64::from(done) / games.len() as f64);
            }
            let (latest, earlier) = task::run(move || Habits::compared(&outlines)).await;
            page.imp().waiting.take();
            page.show_habits(&latest, earlier.as_ref());
        });
    }

    async fn outline(&self, records: &Records, game: &StoredGame) -> Option<Arc<Outline>> {
        if let Some(known) = self.imp().outlines.borrow().get(&game.id) {
            return Some(known.clone());
        }
        let recording = records.replay(game).await.ok()?.recording;
        let review = task::run_cancellable(move |cancel| Review::of(&recording, cancel));
        let outline = Arc::new(Outline::from(review.await?));
        (self.imp().outlines.borrow_mut()).insert(game.id, outline.clone());
        Some(outline)
    }

    fn show_habits(&self, latest: &Habits, earlier: Option<&Habits>) {
        let imp = self.imp();
        for (group, row) in imp.rows.take() {
            group.remove(&row);
        }
        imp.progress.set_visible(false);
        self.show_losses(latest, earlier);
        let mut skills: Vec<_> = latest.skills.iter().collect();
        skills.sort_by_key(|(_, skill)| Reverse(skill.median_ms.unwrap_or(u32::MAX)));
        imp.skills.set_visible(!skills.is_empty());
        for (&technique, skill) in skills {
            let before = earlier.and_then(|it| it.skills.get(&technique));
            let value = skill.median_ms.map_or(NO_VALUE.into(), seconds);
            self.add_row(
                &imp.skills,
                &pattern(technique),
                &skill_story(skill, before),
                &value,
            );
        }
    }

    fn show_losses(&self, latest: &Habits, earlier: Option<&Habits>) {
        let count = |habits: &Habits, cause| habits.losses.get(&cause).copied().unwrap_or(0);
        let share =
            |habits: &Habits, cause| percent(count(habits, cause) as f64 / habits.games as f64, 0);
        let span = match earlier {
            Some(_) => ngettext(
                "Out of your latest {count} game, compared with the {count} before.",
                "Out of your latest {count} games, compared with the {count} before.",
                latest.games,
            ),
            None => ngettext(
                "Out of {count} game.",
                "Out of {count} games.",
                latest.games,
            ),
        };
        let praise = (latest.losses.is_empty()).then(|| gettext("None of the latest was lost."));
        let group = &*self.imp().losses;
        group.set_description(Some(&sentences([span].into_iter().chain(praise))));
        let mut causes: Vec<_> = [latest]
            .into_iter()
            .chain(earlier)
            .flat_map(|it| it.losses.keys().copied())
            .collect();
        causes.sort_by_key(|&cause| Reverse((count(latest, cause), cause)));
        causes.dedup();
        for cause in causes {
            let (title, meaning) = cause_in_words(cause);
            let before = earlier.map(|it| before(&share(it, cause)));
            let story = sentences([meaning].into_iter().chain(before));
            self.add_row(group, &title, &story, &share(latest, cause));
        }
    }

    fn add_row(&self, group: &adw::PreferencesGroup, title: &str, story: &str, value: &str) {
        let row = adw::ActionRow::builder().use_markup(false).build();
        row.set_title(title);
        row.set_subtitle(story);
        let label = gtk::Label::builder()
            .label(value)
            .css_classes(["numeric", "heading"]);
        row.add_suffix(&label.build());
        a11y::set_description(&row, &sentences([value.into(), story.into()]));
        group.add(&row);
        self.imp().rows.borrow_mut().push((group.clone(), row));
    }
}

fn seconds(ms: u32) -> String {
    gettext_f(
        // Translators: A time in seconds, such as "1.4 s".
        "{seconds} s",
        &[("seconds", &decimal(f64::from(ms) / 1000.0, 1))],
    )
}

fn before(value: &str) -> String {
    // Translators: What a figure was in the games before the latest, such as "Before: 12%."
    gettext_f("Before: {value}.", &[("value", value)])
}

fn skill_story(skill: &Skill, earlier: Option<&Skill>) -> String {
    let found = ngettext("Found {count} time.", "Found {count} times.", skill.found);
    let missed = ngettext(
        "Missing it lost {count} game.",
        "Missing it lost {count} games.",
        skill.missed,
    );
    let earlier = earlier.map(|it| {
        let time = it.median_ms.map_or(NO_VALUE.into(), seconds);
        match it.missed {
            0 => before(&time),
            missed => ngettext_f(
                "Before: {time}, and {count} game lost.",
                "Before: {time}, and {count} games lost.",
                missed,
                &[("time", &time)],
            ),
        }
    });
    let parts = [
        (skill.found > 0).then_some(found),
        (skill.missed > 0).then_some(missed),
        earlier,
    ];
    sentences(parts.into_iter().flatten())
}

fn cause_in_words(cause: Option<Cause>) -> (String, String) {
    match cause {
        Some(Cause::ForcedGuess) => (
            gettext("Bad Luck"),
            gettext("A sound guess, when no cell was safe."),
        ),
        Some(Cause::PoorGuess) => (
            gettext("Poor Guesses"),
            gettext("Another cell was far safer."),
        ),
        Some(Cause::NeedlessGuess) => (
            gettext("Needless Guesses"),
            gettext("Another cell was certainly safe."),
        ),
        Some(Cause::WrongFlag) => (
            gettext("Wrong Flags"),
            gettext("A wrong flag made a number look complete."),
        ),
        Some(Cause::Mistake) => (
            gettext("Mistakes"),
            gettext("The cell was certainly a mine."),
        ),
        None => (
            gettext("Given Up"),
            gettext("The game was left unfinished."),
        ),
    }
}

fn pattern(technique: Technique) -> String {
    match technique {
        Technique::OneNumber => pgettext("pattern", "One Number"),
        Technique::OneOne => "1-1".into(),
        Technique::OneTwo => "1-2".into(),
        Technique::TwoNumbers => pgettext("pattern", "Other Pairs of Numbers"),
        Technique::OneTwoOne => "1-2-1".into(),
        Technique::OneTwoTwoOne => "1-2-2-1".into(),
        Technique::Chain => pgettext("pattern", "Chains of Numbers"),
        Technique::MineCount => pgettext("pattern", "Counting the Mines"),
    }
}
