//! The viewer's window, and how it shows the place that the playback is at.

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell, RefMut};
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::Key;
use mines_engine::playback::Playback;
use mines_engine::recording::{Kind, Point};
use mines_engine::review::{Choice, Review};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale::{decimal, integer, percent};
use shell::task::Job;
use shell::{SecondaryWindow, SecondaryWindowImpl, StatusLine, a11y, toolkit};

use super::summary::Summary;
use super::timeline::Timeline;
use crate::board::Board;
use crate::export::{self, Export};
use crate::model::hints::{self, Moment, Walkthrough};
use crate::model::{Replay, Session, SharedGame};
use crate::widgets::{FiguresRow, StepBar};
use crate::words;

/// How much of the pointer's path shows behind it.
const TRAIL_MS: u32 = 500;
/// Each speed, with the decimals that it is written with.
const SPEEDS: [(f64, u8); 7] = [
    (0.1, 1),
    (0.25, 2),
    (0.5, 1),
    (1.0, 0),
    (2.0, 0),
    (4.0, 0),
    (16.0, 0),
];
const NORMAL_SPEED: u32 = 3;
/// What the review adds to the width of a window that opens with it.
const REVIEW_WIDTH: i32 = 290;
const KEYS: [(&str, &str); 13] = [
    ("space|p|Pause", "replay.play"),
    ("Left|comma", "replay.previous"),
    ("Right|period", "replay.next"),
    ("Home", "replay.start"),
    ("End", "replay.end"),
    ("Page_Up", "replay.previous-mark"),
    ("Page_Down", "replay.next-mark"),
    ("o", "replay.odds"),
    ("r", "replay.review"),
    ("h", "replay.next-step"),
    ("<Shift>h", "replay.previous-step"),
    ("<Control>Return", "replay.take-over"),
    ("<Control>s", "replay.save-replay"),
];

/// What a viewer has once it is given a game.
struct Loaded {
    session: Session,
    replay: Replay,
    playback: RefCell<Playback>,
    /// A copy of the playback's board, for the widget.
    shown: SharedGame,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "viewer.ui")]
    #[properties(wrapper_type = super::Viewer)]
    pub struct Viewer {
        #[property(get, set)]
        shows_odds: Slot<bool>,
        #[property(get, set)]
        shows_review: Slot<bool>,
        #[property(get, set, construct, default = true)]
        shows_replay: Slot<bool>,
        #[property(get)]
        walkthrough: Walkthrough,
        pub(in crate::replay) review: OnceCell<Arc<Review>>,
        /// The moment that was chosen in the review, until the playback moves.
        pub(in crate::replay) chosen: Slot<Option<Moment>>,
        pub(in crate::replay) explained: Slot<Option<Moment>>,
        pub(in crate::replay) explaining: Job,
        pub(super) loaded: OnceCell<Loaded>,
        /// The number of moves that the board shows, and whether its mines are laid.
        pub(super) shown_state: Slot<Option<(usize, bool)>>,
        pub(in crate::replay) ticker: RefCell<Option<gtk::TickCallbackId>>,
        pub(in crate::replay) judging: Job,
        pub(super) counting: Job,
        #[template_child]
        pub(in crate::replay) view: TemplateChild<toolkit::ToolbarView>,
        #[template_child]
        pub(in crate::replay) summary: TemplateChild<Summary>,
        #[template_child]
        pub(super) steps: TemplateChild<StepBar>,
        #[template_child]
        pub(super) heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) odds_toggle: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub(super) figures: TemplateChild<FiguresRow>,
        #[template_child]
        pub(super) scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(in crate::replay) status: TemplateChild<StatusLine>,
        #[template_child]
        pub(in crate::replay) timeline: TemplateChild<Timeline>,
        #[template_child]
        pub(super) speed: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub(super) transport: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) play: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Viewer {
        const NAME: &str = "MinesReplayViewer";
        type Type = super::Viewer;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            FiguresRow::ensure_type();
            Timeline::ensure_type();
            StepBar::ensure_type();
            Summary::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
            class.bind_template_callbacks();
            class.install_action("replay.play", None, |viewer, _, _| viewer.toggle_playing());
            class.install_action("replay.previous", None, |viewer, _, _| viewer.step(-1));
            class.install_action("replay.next", None, |viewer, _, _| viewer.step(1));
            class.install_action("replay.start", None, |viewer, _, _| viewer.step(isize::MIN));
            class.install_action("replay.end", None, |viewer, _, _| viewer.go_to_end());
            class.install_action("replay.previous-mark", None, |it, _, _| it.previous_mark());
            class.install_action("replay.next-mark", None, |viewer, _, _| viewer.next_mark());
            class.install_action("replay.take-over", None, |viewer, _, _| viewer.take_over());
            class.install_property_action("replay.odds", "shows-odds");
            class.install_property_action("replay.review", "shows-review");
            class.install_action("replay.next-step", None, |it, _, _| {
                _ = it.walkthrough().forward()
            });
            class.install_action("replay.previous-step", None, |it, _, _| {
                it.walkthrough().back()
            });
            class.install_action("game.focus-board", None, |it, _, _| {
                _ = it.imp().play.grab_focus()
            });
            for export in Export::ALL {
                class.install_action(
                    &format!("replay.{}", export.action()),
                    None,
                    move |viewer, _, _| {
                        viewer.set_playing(false);
                        export::save(
                            viewer,
                            export,
                            &viewer.loaded().replay,
                            viewer.playback().game(),
                        );
                    },
                );
            }
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Viewer {
        fn constructed(&self) {
            self.parent_constructed();
            let viewer = self.obj();
            let speeds = SPEEDS.map(|(speed, places)| {
                // Translators: The speed of a replay, such as "0.5×".
                gettext_f("{speed}×", &[("speed", &decimal(speed, places))])
            });
            self.speed
                .set_model(Some(&speeds.into_iter().collect::<gtk::StringList>()));
            self.speed.set_selected(NORMAL_SPEED);
            a11y::set_name(&*self.odds_toggle, &gettext("Show Odds"));
            // Time runs from left to right in every language, as it does in media players.
            toolkit::keep_left_to_right(&*self.transport);
            self.scroller.set_direction(gtk::TextDirection::Ltr);
            self.board.add_controller(exploring_keys());
            shell::shortcuts::add_fixed_actions(&*viewer, &KEYS);
            shell::files::accept_drops(&*viewer);
            viewer.connect_shows_odds_notify(super::Viewer::count_odds);
            self.board.follow(&self.walkthrough);
            self.steps.set_walkthrough(Some(&self.walkthrough));
            viewer.connect_shows_review_notify(|viewer| {
                viewer.arrange();
                match viewer.shows_review() {
                    true => viewer.imp().summary.grab_focus(),
                    false => viewer.imp().play.grab_focus(),
                };
            });
        }
    }

    impl WidgetImpl for Viewer {
        fn unmap(&self) {
            self.judging.cancel();
            self.counting.cancel();
            self.explaining.cancel();
            self.parent_unmap();
        }
    }

    impl WindowImpl for Viewer {}
    impl AdwWindowImpl for Viewer {}
    impl SecondaryWindowImpl for Viewer {}

    #[gtk::template_callbacks]
    impl Viewer {
        #[template_callback]
        fn seek(&self, ms: u32) {
            self.obj().seek(ms);
        }

        #[template_callback]
        fn arrange(&self) {
            self.obj().arrange();
        }

        #[template_callback]
        fn show_finding(&self) {
            self.obj().go_to_finding();
        }

        #[template_callback]
        fn show_doubt_at(&self, event: u64) {
            self.obj().stop_before(event as usize);
        }
    }
}

glib::wrapper! {
    pub struct Viewer(ObjectSubclass<imp::Viewer>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl Viewer {
    /// A viewer that starts to play as soon as it is shown, or else shows the review.
    pub fn new(session: &Session, replay: Replay, playback: Playback, is_review: bool) -> Self {
        let viewer: Self = glib::Object::new();
        let (imp, recording) = (viewer.imp(), replay.recording.clone());
        let mut parts = vec![replay.player(), words::category(&recording.setup)];
        parts.retain(|part| !part.is_empty());
        imp.heading.set_subtitle(&parts.join(" · "));
        imp.timeline.set_length(playback.result().time_ms);
        let shown = SharedGame::new(playback.game().clone().into());
        imp.board.set_game(shown.clone(), recording.setup.start);
        imp.loaded.get_or_init(|| Loaded {
            session: session.clone(),
            replay,
            playback: playback.into(),
            shown,
        });

        viewer.start_reviewing();
        if is_review {
            viewer.set_default_width(viewer.default_width() + REVIEW_WIDTH);
            viewer.set_shows_review(true);
            viewer.playback_mut().seek(u32::MAX);
        }
        viewer.set_playing(!is_review);
        viewer
    }

    fn loaded(&self) -> &Loaded {
        self.imp()
            .loaded
            .get()
            .expect("a viewer is made with its game")
    }

    pub(super) fn playback(&self) -> Ref<'_, Playback> {
        self.loaded().playback.borrow()
    }

    pub(super) fn playback_mut(&self) -> RefMut<'_, Playback> {
        self.loaded().playback.borrow_mut()
    }

    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.imp().speed.selected() as usize].0
    }

    /// Shows the place that the playback is at.
    pub(super) fn update(&self) {
        let (imp, playback, is_playing) = (self.imp(), self.playback(), self.is_playing());
        let state = (playback.moves_made(), playback.game().layout().is_some());
        if imp.shown_state.replace(Some(state)) != Some(state) {
            self.loaded().shown.borrow_mut().clone_from(playback.game());
            self.follow_last_move(&playback);
            imp.board.refresh();
            self.count_odds();
        }
        imp.figures.set_figures(&playback.figures());
        imp.timeline.set_time(playback.ms(), is_playing);
        let (icon, name) = match is_playing {
            true => ("media-playback-pause-symbolic", gettext("Pause")),
            false => ("media-playback-start-symbolic", pgettext("replay", "Play")),
        };
        if imp.play.icon_name().as_deref() != Some(icon) {
            imp.play.set_icon_name(icon);
            a11y::set_tooltip(&*imp.play, &name);
        }

        let next = self.next_event();
        let doubt = imp
            .timeline
            .doubt_from(next)
            .filter(|it| it.at.event == next && !is_playing);
        let chosen = imp.chosen.get().filter(|_| !is_playing);
        let moment = chosen.or(doubt.map(Moment::from));
        self.explain(moment);
        // The pointer would lie over the marks of an explanation.
        let trail = playback.trail(TRAIL_MS).filter(|_| moment.is_none());
        imp.board.show_pointer(trail.collect(), playback.hold());
        imp.status
            .set_text(doubt.map_or_else(|| progress(&playback), |doubt| warning(&doubt)));
        self.action_set_enabled("replay.take-over", !playback.game().status().is_over());
    }

    fn count_odds(&self) {
        let (imp, game) = (self.imp(), self.loaded().shown.borrow());
        if self.shows_odds() && !game.status().is_over() {
            let (board, odds) = (imp.board.get(), hints::odds(game.position()));
            imp.counting
                .start(async move { board.set_odds(odds.await) });
        } else {
            imp.counting.cancel();
            imp.board.set_odds(Vec::new());
        }
    }

    /// Keeps the last move in sight. One that was made without the pointer gets the cursor.
    fn follow_last_move(&self, playback: &Playback) {
        let Some(last) = playback.moves()[..playback.moves_made()].last() else {
            return;
        };
        let Kind::Play(action) = playback.recording().events[last.event].kind else {
            return;
        };
        let pointed = |point: Point| point.cell(playback.game().size());
        let since_ms = playback.ms().saturating_sub(last.ms);
        let under_pointer = playback.trail(since_ms).next().and_then(pointed);
        if under_pointer.is_some_and(|cell| cell.is_near(action.cell())) {
            self.imp().board.scroll_to(action.cell());
        } else {
            self.imp().board.place_cursor(action.cell());
        }
    }

    fn take_over(&self) {
        let branch = self.playback().branch();
        if let Some((recording, main)) = branch.zip(self.transient_for()) {
            self.loaded().session.start(recording);
            self.close();
            shell::toolkit::uncover(&main);
        }
    }
}

/// With the focus on the board, a screen reader's user can walk over it as in a game.
fn exploring_keys() -> gtk::EventControllerKey {
    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(|keys, key, _, _| {
        let (columns, rows) = match key {
            Key::Left => (-1, 0),
            Key::Right => (1, 0),
            Key::Up => (0, -1),
            Key::Down => (0, 1),
            _ => return glib::Propagation::Proceed,
        };
        keys.widget()
            .and_downcast::<Board>()
            .inspect(|board| board.move_cursor(columns, rows));
        glib::Propagation::Stop
    });
    keys
}

fn progress(playback: &Playback) -> String {
    gettext_f(
        "Move {number} of {total} · Mines left: {mines}",
        &[
            ("number", &integer(playback.moves_made())),
            ("total", &integer(playback.moves().len())),
            ("mines", &integer(playback.game().mines_left())),
        ],
    )
}

fn warning(doubt: &Choice) -> String {
    let verdict = words::verdict(doubt.judgement.verdict);
    let risk = percent(doubt.judgement.risk, 1);
    gettext_f(
        // Translators: {verdict} is "Forced guess", "Poor guess", "Needless guess" or "Mistake".
        "Next move: {verdict}, risk {risk}",
        &[("verdict", &verdict), ("risk", &risk)],
    )
}
