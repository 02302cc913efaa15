//! The viewer's window, and how it shows the place that the playback is at.

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::Cell;
use mines_engine::playback::{self, Doubt, Playback};
use mines_engine::recording::{Kind, Point, STEPS_PER_CELL};
use mines_engine::solver::Verdict;
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale::{integer, percent};
use shell::task::Task;
use shell::{SecondaryWindow, SecondaryWindowImpl, StatusLine, a11y};

use super::Subject;
use super::controls::Controls;
use super::marks::{self, Marks};
use crate::art::Highlight;
use crate::board::{Board, SharedGame};
use crate::files::{self, Export};
use crate::statistics::FiguresRow;
use crate::window::Window;
use crate::words;

/// How much of the pointer's path shows behind it.
const TRAIL_MS: u32 = 500;
const NARROW: i32 = 560;

/// What a viewer has once it is given a game.
pub struct Film {
    pub subject: Subject,
    pub playback: RefCell<Playback>,
    /// A copy of the playback's board, for the widget.
    pub shown: SharedGame,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Viewer {
        pub main_window: glib::WeakRef<Window>,
        pub film: OnceCell<Film>,
        pub board: Board,
        pub figures: FiguresRow,
        pub status: StatusLine,
        pub controls: Controls,
        pub marks: Marks,
        /// The number of moves that the board shows, and whether its mines are laid.
        pub shown_state: Slot<Option<(usize, bool)>>,
        pub ticker: RefCell<Option<gtk::TickCallbackId>>,
        pub judging: RefCell<Option<Task>>,
        pub wants_odds: Slot<bool>,
        pub solving: RefCell<Option<Task>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Viewer {
        const NAME: &str = "MinesReplayViewer";
        type Type = super::Viewer;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            class.install_action("replay.play", None, |viewer, _, _| viewer.toggle_playing());
            class.install_action("replay.previous", None, |viewer, _, _| viewer.step(-1));
            class.install_action("replay.next", None, |viewer, _, _| viewer.step(1));
            class.install_action("replay.start", None, |viewer, _, _| viewer.step(isize::MIN));
            class.install_action("replay.end", None, |viewer, _, _| viewer.go_to_end());
            class.install_action("replay.previous-mark", None, |viewer, _, _| {
                viewer.previous_mark()
            });
            class.install_action("replay.next-mark", None, |viewer, _, _| viewer.next_mark());
            class.install_action("replay.take-over", None, |viewer, _, _| viewer.take_over());
            class.install_action("replay.odds", None, |viewer, _, _| viewer.toggle_odds());
        }
    }

    impl ObjectImpl for Viewer {}

    impl WidgetImpl for Viewer {
        fn map(&self) {
            self.parent_map();
            // Any sooner, and GTK 4.8 never tells a screen reader that this is a window.
            self.controls.play.grab_focus();
        }

        fn unmap(&self) {
            self.judging.take();
            self.solving.take();
            self.parent_unmap();
        }
    }

    impl WindowImpl for Viewer {}
    impl AdwWindowImpl for Viewer {}
    impl SecondaryWindowImpl for Viewer {}
}

glib::wrapper! {
    pub struct Viewer(ObjectSubclass<imp::Viewer>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl Viewer {
    /// A viewer that starts to play as soon as it is shown.
    pub fn new(window: &Window, subject: Subject, playback: Playback) -> Self {
        let viewer: Self = glib::Object::new();
        let imp = viewer.imp();
        let (setup, length_ms) = (subject.recording.setup, playback.result().time_ms);
        let shown = Rc::new(RefCell::new(playback.game().clone()));
        imp.board.set_game(shown.clone(), setup.start);
        imp.main_window.set(Some(window));
        imp.film.get_or_init(|| Film {
            subject,
            playback: playback.into(),
            shown,
        });

        let title = pgettext("noun", "Replay");
        viewer
            .upcast_ref::<SecondaryWindow>()
            .set_up(window, &title, 780, 720);
        viewer.build_header(&title);
        viewer.build_body();
        imp.controls.connect(&viewer, length_ms);
        viewer.add_keys();
        files::accept_drops(&viewer, window);
        viewer.find_doubts();
        viewer.set_playing(true);
        viewer
    }

    pub(super) fn film(&self) -> &Film {
        self.imp()
            .film
            .get()
            .expect("a viewer should be made with its game")
    }

    pub(super) fn playback(&self) -> Ref<'_, Playback> {
        self.film().playback.borrow()
    }

    fn build_header(&self, title: &str) {
        let subject = &self.film().subject;
        let setup = subject.recording.setup;
        let parts = [subject.player(), words::category(setup.spec, setup.mode)];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let header = self.upcast_ref::<SecondaryWindow>().header_bar();
        header.set_title_widget(Some(&adw::WindowTitle::new(title, &parts.join(" · "))));
        header.pack_start(&self.imp().controls.odds);
        header.pack_end(&self.save_menu());
    }

    fn save_menu(&self) -> gtk::MenuButton {
        let (menu, actions) = (gio::Menu::new(), gio::SimpleActionGroup::new());
        for export in Export::ALL {
            menu.append(
                Some(&export.label()),
                Some(&format!("file.{}", export.action())),
            );
            let action = gio::SimpleAction::new(export.action(), None);
            action.connect_activate(glib::clone!(
                #[weak(rename_to = viewer)]
                self,
                move |_, _| {
                    viewer.set_playing(false);
                    files::save(
                        &viewer,
                        export,
                        &viewer.film().subject,
                        viewer.playback().game(),
                    );
                }
            ));
            actions.add_action(&action);
        }
        self.insert_action_group("file", Some(&actions));
        let name = gettext("Save");
        let button = gtk::MenuButton::builder()
            .icon_name("document-save-symbolic")
            .menu_model(&menu)
            .primary(true)
            .tooltip_text(&name)
            .build();
        a11y::name_menu_button(&button, &name);
        button
    }

    fn build_body(&self) {
        let imp = self.imp();
        let body = gtk::Box::new(gtk::Orientation::Vertical, 0);
        let (figures, stage) = (imp.figures.widget(), imp.board.scrolled());
        figures.add_css_class("live");
        figures.set_margin_top(6);
        figures.set_margin_bottom(6);
        stage.add_css_class("stage");
        body.append(figures);
        body.append(&stage);
        body.append(imp.status.widget());
        body.append(&imp.marks.strip);
        body.append(&imp.controls.scrubber);
        body.append(&imp.marks.legend);
        body.append(&imp.controls.bar);
        let window = self.upcast_ref::<SecondaryWindow>();
        window.set_body(&body);
        let viewer = self.downgrade();
        window.on_narrow(NARROW, move |narrow| {
            if let Some(viewer) = viewer.upgrade() {
                viewer.imp().controls.set_narrow(narrow);
                viewer.imp().figures.set_narrow(narrow);
            }
        });
    }

    fn find_doubts(&self) {
        let recording = self.film().subject.recording.clone();
        let found = glib::clone!(
            #[weak(rename_to = viewer)]
            self,
            move |doubts| {
                viewer.imp().marks.set(&viewer, doubts);
                viewer.update();
            }
        );
        let task = Task::spawn(
            move |cancelled| playback::doubts(&recording, cancelled),
            found,
        );
        self.imp().judging.replace(Some(task));
    }

    /// Shows the place that the playback is at.
    pub(super) fn update(&self) {
        let (imp, playback) = (self.imp(), self.playback());
        let state = (playback.moves_made(), playback.game().layout().is_some());
        if imp.shown_state.replace(Some(state)) != Some(state) {
            self.film().shown.borrow_mut().clone_from(playback.game());
            self.follow_last_move(&playback);
            imp.board.refresh();
            self.update_odds();
        }
        imp.board
            .show_pointer(playback.trail(TRAIL_MS).collect(), playback.hold());
        imp.figures.show(&playback.figures());
        imp.controls.show(playback.ms(), self.is_playing());

        let next = playback.moves().get(playback.moves_made());
        let doubt = next
            .and_then(|next| imp.marks.at(next.event))
            .filter(|_| !self.is_playing());
        imp.board.set_highlights(doubt.iter().flat_map(highlights));
        imp.status
            .set(&doubt.map_or_else(|| progress(&playback), |doubt| warning(&doubt)));
        self.action_set_enabled("replay.take-over", !playback.game().status().is_over());
    }

    /// Keeps the last move in sight. One that was made without the pointer gets the cursor.
    fn follow_last_move(&self, playback: &Playback) {
        let Some(last) = playback.moves()[..playback.moves_made()].last() else {
            return;
        };
        let Kind::Play(action) = playback.recording().events[last.event].kind else {
            return;
        };
        let index = |steps: i32| steps.div_euclid(STEPS_PER_CELL).into();
        let pointed = |point: Point| {
            playback
                .game()
                .size()
                .cell_at(index(point.x), index(point.y))
        };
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
        if let Some((window, recording)) = self.imp().main_window.upgrade().zip(branch) {
            window.start(recording);
            self.close();
            window.present();
        }
    }
}

fn highlights(doubt: &Doubt) -> impl Iterator<Item = (Cell, Highlight)> + use<> {
    let judgement = doubt.judgement;
    let chosen = match judgement.verdict {
        Verdict::Mistake => Highlight::Mine,
        _ => Highlight::Area,
    };
    let safe = judgement.safe_move.map(|cell| (cell, Highlight::Safe));
    safe.into_iter().chain([(judgement.cell, chosen)])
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

fn warning(doubt: &Doubt) -> String {
    let verdict = marks::name(doubt.judgement.verdict);
    let risk = percent(doubt.judgement.risk, 1);
    // Translators: {verdict} is "Forced guess", "Needless guess" or "Mistake".
    gettext_f(
        "Next move: {verdict}, risk {risk}",
        &[("verdict", &verdict), ("risk", &risk)],
    )
}
