//! What the engine makes of the position: every play, or the cube. It goes deeper and rolls out.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::Play;
use backgammon_engine::analysis::{CubeAnalysis, Findings, Line, Plies, Source};
use backgammon_engine::eval::Chances;
use backgammon_engine::rollout::Rollout;
use backgammon_engine::rules::{Game, PerSide, Seed, Side};
use glib::subclass::Signal;
use shell::i18n::{gettext, pgettext};
use shell::task::{self, Job};
use shell::{a11y, locale, toolkit};

use super::line_row::{self, LineRow};
use crate::model::look::Numbering;
use crate::model::scene::Arrow;
use crate::model::{Session, study_words, words};
use crate::widgets::{Comparison, ShortList};

/// A run of changes is searched once, at its end.
const SETTLING: Duration = Duration::from_millis(60);
/// As many as there are pairs of rolls, which is the custom.
const ROLLOUT_GAMES: u32 = 1296;
/// Every rollout has the same dice, so that it can be repeated.
const ROLLOUT_SEED: &str = "analysis board";
const PLAYS_CHOSEN: usize = 2;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "findings.ui")]
    pub struct FindingsPage {
        /// The table whose game stops counting when the findings are shown.
        pub(super) held_for: RefCell<Option<Session>>,
        pub(super) game: RefCell<Option<Game>>,
        /// `None` until the game has been searched.
        pub(super) findings: RefCell<Option<Findings>>,
        /// The plays that are ticked.
        pub(super) chosen: RefCell<Vec<Play>>,
        /// Whether a deeper search has nothing to add.
        pub(super) is_deep: Cell<bool>,
        /// While a rollout runs, what ends it with the games that it has.
        pub(super) enough: RefCell<Option<Arc<AtomicBool>>>,
        pub(super) work: Job,
        #[template_child]
        pub(super) held: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) found: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) deeper: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) roll_out: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) roll_out_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub(super) verdict: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) legend: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) lines: TemplateChild<ShortList>,
        #[template_child]
        pub(super) table: TemplateChild<Comparison>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for FindingsPage {
        const NAME: &str = "BackgammonFindingsPage";
        type Type = super::FindingsPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Comparison::ensure_type();
            ShortList::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for FindingsPage {
        fn constructed(&self) {
            self.parent_constructed();
            let (page, list) = (self.obj(), self.lines.list());
            a11y::set_name(list, &gettext("Choices, best first"));
            shell::signals::watch(
                list,
                "selected-rows-changed",
                &*page,
                super::FindingsPage::tell_arrows,
            );
        }

        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("arrows-changed").build()]);
            &*SIGNALS
        }
    }

    impl WidgetImpl for FindingsPage {
        fn unrealize(&self) {
            self.work.cancel();
            self.parent_unrealize();
        }
    }

    impl BinImpl for FindingsPage {}
}

glib::wrapper! {
    /// Emits `arrows-changed`.
    pub struct FindingsPage(ObjectSubclass<imp::FindingsPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl FindingsPage {
    /// Follows the position, which may be an impossible one. With `held_for` it shows nothing,
    /// until the player agrees that the game of that session no longer counts.
    pub fn set_game(&self, game: Option<Game>, held_for: Option<Session>) {
        let imp = self.imp();
        imp.held.set_visible(held_for.is_some());
        let hold_changes = imp.held_for.replace(held_for.clone()) != held_for;
        if imp.game.replace(game.clone()) != game || hold_changes {
            self.start_over();
        }
    }

    /// Those of the selected play.
    pub fn arrows(&self) -> Vec<Arrow> {
        let (imp, side) = (self.imp(), self.side());
        match (&*imp.findings.borrow(), imp.lines.list().selected_row()) {
            (Some(Findings::Plays(plays)), Some(row)) => {
                let play = plays.get(row.index() as usize);
                Arrow::of_steps(side, play.map_or(&[], |(play, _)| play.steps()))
            }
            _ => Vec::new(),
        }
    }

    #[template_callback]
    pub fn go_deeper(&self) {
        if self.imp().deeper.is_sensitive() {
            self.search(Plies::Three);
        }
    }

    #[template_callback]
    pub fn toggle_rollout(&self) {
        let enough = self.imp().enough.borrow().clone();
        match enough {
            Some(enough) => enough.store(true, Ordering::Relaxed),
            None if self.imp().roll_out.is_sensitive() => _ = self.roll_out(),
            None => {}
        }
    }

    #[template_callback]
    fn reveal(&self) {
        self.imp().held_for.take().inspect(Session::stop_counting);
        self.imp().held.set_visible(false);
        self.start_over();
    }

    fn side(&self) -> Side {
        let game = self.imp().game.borrow();
        game.as_ref().and_then(Game::on_roll).unwrap_or(Side::White)
    }

    fn tell_arrows(&self) {
        self.emit_by_name::<()>("arrows-changed", &[]);
    }

    fn start_over(&self) {
        let imp = self.imp();
        imp.findings.take();
        imp.enough.take();
        imp.work.cancel();
        self.show_state();
        if imp.held_for.borrow().is_none() {
            self.search(Plies::Two);
        } else {
            imp.found.set_visible(false);
        }
    }

    fn search(&self, plies: Plies) {
        let (imp, page) = (self.imp(), self.downgrade());
        let Some(game) = imp.game.borrow().clone() else {
            return imp.found.set_visible(false);
        };
        imp.is_deep.set(plies == Plies::Three);
        self.show_state();
        imp.work.start(async move {
            glib::timeout_future(SETTLING).await;
            let findings = task::run(move || Findings::of(&game, plies)).await;
            if let Some((page, findings)) = page.upgrade().zip(findings) {
                page.imp().chosen.replace(match &findings {
                    Findings::Plays(plays) => {
                        plays.iter().take(PLAYS_CHOSEN).map(|it| it.0).collect()
                    }
                    _ => Vec::new(),
                });
                page.show(findings);
            }
        });
    }

    fn roll_out(&self) -> Option<()> {
        let (imp, page) = (self.imp(), self.downgrade());
        let (game, findings) = (imp.game.borrow().clone()?, imp.findings.borrow().clone()?);
        let rollout = Rollout::new(ROLLOUT_GAMES, Seed::from_phrase(ROLLOUT_SEED)).ok()?;
        let (chosen, enough) = (imp.chosen.borrow().clone(), Arc::<AtomicBool>::default());
        imp.enough.replace(Some(enough.clone()));
        imp.is_deep.set(true);
        imp.progress.set_fraction(0.0);
        self.show_state();
        let progress = crate::widgets::progress_of(&imp.progress);
        let rolled = task::run_cancellable(move |cancelled| {
            findings.rolled_out(&game, &chosen, &rollout, |done, total| {
                progress(f64::from(done) / f64::from(total));
                match cancelled.load(Ordering::Relaxed) || enough.load(Ordering::Relaxed) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            })
        });
        imp.work.start(async move {
            if let (Some(findings), Some(page)) = (rolled.await, page.upgrade()) {
                page.imp().enough.take();
                page.show(findings);
                toolkit::announce(&page, &gettext("The rollout is done."));
            }
        });
        Some(())
    }

    /// Has the buttons offer what can be done now.
    fn show_state(&self) {
        let (imp, is_rolling) = (self.imp(), self.imp().enough.borrow().is_some());
        let can_roll = match &*imp.findings.borrow() {
            Some(Findings::Plays(_)) => !imp.chosen.borrow().is_empty(),
            other => other.is_some(),
        };
        imp.deeper
            .set_sensitive(imp.findings.borrow().is_some() && !imp.is_deep.get());
        imp.roll_out.set_sensitive(is_rolling || can_roll);
        let label = if is_rolling {
            gettext("Stop")
        } else {
            // Translators: play a position to its end many times, to find what it is worth.
            gettext("Roll Out")
        };
        imp.roll_out_label.set_label(&label);
        a11y::set_name(&*imp.roll_out, &label);
        imp.progress.set_opacity(u8::from(is_rolling).into());
    }

    fn show(&self, findings: Findings) {
        let (imp, has_plays) = (self.imp(), matches!(findings, Findings::Plays(_)));
        imp.findings.replace(Some(findings.clone()));
        imp.found.set_visible(true);
        imp.legend.set_visible(has_plays);
        imp.table.set_visible(!has_plays);
        imp.lines.list().set_selection_mode(match has_plays {
            true => gtk::SelectionMode::Single,
            false => gtk::SelectionMode::None,
        });
        match findings {
            Findings::Plays(plays) => self.show_plays(plays),
            Findings::Cube(cube, sources) => self.show_cube(&cube, sources),
            Findings::Roll(line) => self.show_roll(line),
        }
        self.show_state();
    }

    fn show_plays(&self, plays: Vec<(Play, Line)>) {
        let (imp, side, page) = (self.imp(), self.side(), self.downgrade());
        let start = imp
            .game
            .borrow()
            .as_ref()
            .map(|it| it.board().position(side));
        let best = plays.first().map_or(0.0, |(_, line)| line.equity);
        imp.verdict.set_label("");
        imp.lines.set_items(plays, move |&(play, line)| {
            let text = match start.filter(|_| !play.steps().is_empty()) {
                Some(start) => words::play(&start, play.steps()),
                None => gettext("No move"),
            };
            let page = page.clone();
            let is_chosen = page
                .upgrade()
                .is_some_and(|it| it.imp().chosen.borrow().contains(&play));
            LineRow::new(&text, line.equity, best, Some(line.source))
                .with_chances(side, line.chances)
                .with_mark(is_chosen, move |is_set| {
                    _ = page.upgrade().map(|it| it.choose(play, is_set))
                })
        });
        imp.lines
            .list()
            .select_row(imp.lines.list().row_at_index(0).as_ref());
    }

    fn choose(&self, play: Play, is_chosen: bool) {
        self.imp().chosen.borrow_mut().retain(|it| *it != play);
        self.imp()
            .chosen
            .borrow_mut()
            .extend(is_chosen.then_some(play));
        self.show_state();
    }

    fn show_cube(&self, cube: &CubeAnalysis, [held, taken]: [Source; 2]) {
        let best = cube.double().max(cube.no_double);
        let courses = vec![
            (pgettext("cube", "No double"), cube.no_double, Some(held)),
            (
                pgettext("cube", "Double, take"),
                cube.double_take,
                Some(taken),
            ),
            (pgettext("cube", "Double, pass"), cube.double_pass, None),
        ];
        self.imp()
            .verdict
            .set_label(&study_words::cube_verdict(cube));
        self.imp()
            .lines
            .set_items(courses, move |(text, equity, source)| {
                LineRow::new(text, *equity, best, *source)
            });
        self.show_chances(cube.chances);
    }

    fn show_roll(&self, line: Line) {
        let (imp, side) = (self.imp(), self.side());
        let refusal = imp
            .game
            .borrow()
            .as_ref()
            .and_then(|it| it.may_double(side).err());
        let why = refusal.map(|it| words::rule_error(it, Numbering::Down));
        imp.verdict.set_label(&why.unwrap_or_default());
        imp.lines.set_items(vec![line], |it| {
            LineRow::new(
                &pgettext("cube", "No double"),
                it.equity,
                it.equity,
                Some(it.source),
            )
        });
        self.show_chances(line.chances);
    }

    fn show_chances(&self, chances: Chances) {
        let both = PerSide::seen_by(self.side(), chances, chances.flipped());
        let titles = [
            pgettext("share of games", "Wins"),
            pgettext("share of games", "Gammons"),
            pgettext("share of games", "Backgammons"),
        ];
        let figures = titles.into_iter().enumerate().map(|(at, title)| {
            (
                title,
                PerSide::from_fn(|side| locale::percent(line_row::wins(&both[side])[at], 1)),
            )
        });
        self.imp().table.set_figures(
            &PerSide::from_fn(words::colour),
            self.side(),
            figures.collect(),
        );
    }
}
