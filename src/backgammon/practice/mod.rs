//! The window in which the player's own errors come back as questions.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::time::Instant;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::quiz::Kind;
use backgammon_engine::rules::{Action, Match, PerSide, Phase, Side};
use records::backgammon::DueSlip;
use shell::i18n::{gettext, gettext_f};
use shell::task::Job;
use shell::{SecondaryWindow, SecondaryWindowImpl, StatusLine, locale, toolkit};

use crate::board::Board;
use crate::editor;
use crate::model::library::{Attempt, Marks};
use crate::model::scene::Input;
use crate::model::{Library, study_words, words};
use crate::widgets::Standing;

/// The question on the board.
#[derive(Clone)]
struct Asked {
    slip: DueSlip,
    attempt: Attempt,
    since: Instant,
    is_answered: bool,
}

type Run = fn(&PracticeWindow);

/// Each action's keys, its name, the page of buttons that it belongs to, and what it does.
const COMMANDS: [(&str, &str, &str, Run); 9] = [
    ("m", "practice.type", "play", |it| {
        _ = it.imp().entry.grab_focus()
    }),
    ("b|<Control>z", "practice.back-up", "play", |it| {
        _ = it.change(Attempt::back_up)
    }),
    ("Return|KP_Enter", "practice.confirm", "play", |it| {
        it.answer(Some(Action::EndTurn))
    }),
    ("r", "practice.hold", "double", |it| it.answer(None)),
    ("d", "practice.double", "double", |it| {
        it.answer(Some(Action::Double))
    }),
    ("t", "practice.take", "take", |it| {
        it.answer(Some(Action::Take))
    }),
    ("p", "practice.pass", "take", |it| {
        it.answer(Some(Action::Pass))
    }),
    (
        "<Control>e",
        "practice.analyse",
        "marked",
        PracticeWindow::analyse,
    ),
    ("n", "practice.next", "marked", PracticeWindow::ask_next),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct PracticeWindow {
        pub(super) source: OnceCell<(Library, Option<Kind>)>,
        pub(super) waiting: RefCell<VecDeque<(DueSlip, Attempt)>>,
        pub(super) asked: RefCell<Option<Asked>>,
        pub(super) work: Job,
        #[template_child]
        pub(super) heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(super) question: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) answers: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) entry: TemplateChild<gtk::Entry>,
        #[template_child]
        pub(super) next: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) status: TemplateChild<StatusLine>,
        #[template_child]
        pub(super) standing: TemplateChild<Standing>,
        #[template_child]
        pub(super) close: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PracticeWindow {
        const NAME: &str = "BackgammonPractice";
        type Type = super::PracticeWindow;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            Standing::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            for (_, action, _, run) in COMMANDS {
                class.install_action(action, None, move |window, _, _| run(window));
            }
            class.install_action("practice.cancel", None, |window, _, _| window.cancel());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PracticeWindow {}

    impl WidgetImpl for PracticeWindow {
        fn unmap(&self) {
            self.work.cancel();
            self.obj().source().0.end_practice();
            self.parent_unmap();
        }
    }

    impl WindowImpl for PracticeWindow {}
    impl AdwWindowImpl for PracticeWindow {}
    impl SecondaryWindowImpl for PracticeWindow {}
}

glib::wrapper! {
    pub struct PracticeWindow(ObjectSubclass<imp::PracticeWindow>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget,
            gtk::Native, gtk::Root, gtk::ShortcutManager;
}

/// Asks the errors that are due, of one kind or of any.
pub fn present(parent: &impl IsA<gtk::Widget>, library: &Library, kind: Option<Kind>) {
    let window: PracticeWindow = glib::Object::new();
    let imp = window.imp();
    imp.source.get_or_init(|| (library.clone(), kind));
    imp.heading.set_subtitle(&study_words::kind(kind));
    imp.entry.set_direction(gtk::TextDirection::Ltr);
    let mut keys = COMMANDS.map(|(keys, action, ..)| (keys, action)).to_vec();
    keys.push(("Escape", "practice.cancel"));
    shell::shortcuts::add_fixed_actions(&window, &keys);
    window.offer("");
    window.ask_next();
    // A second one would ask the same questions.
    window.set_modal(true);
    window.upcast::<SecondaryWindow>().present_above(parent);
}

#[gtk::template_callbacks]
impl PracticeWindow {
    fn source(&self) -> &(Library, Option<Kind>) {
        self.imp().source.get().expect("set with the window")
    }

    fn unanswered(&self) -> Option<Asked> {
        let asked = self.imp().asked.borrow().clone();
        asked.filter(|it| !it.is_answered && !self.imp().work.is_running())
    }

    /// Shows a page of buttons, and enables their actions alone.
    fn offer(&self, page: &str) {
        for (_, action, own_page, _) in COMMANDS {
            self.action_set_enabled(action, own_page == page);
        }
        if !page.is_empty() {
            self.imp().answers.set_visible_child_name(page);
        }
    }

    /// Leaves the entry, or else the window.
    fn cancel(&self) {
        let imp = self.imp();
        if imp.entry.focus_child().is_none() {
            return self.close();
        }
        imp.entry.set_text("");
        imp.board.grab_focus();
    }

    fn ask_next(&self) {
        let (window, (library, kind)) = (self.clone(), self.source().clone());
        self.imp().work.start(async move {
            let imp = window.imp();
            if imp.waiting.borrow().is_empty() {
                let questions = library.questions(kind).await;
                imp.waiting.replace(questions);
            }
            let Some((slip, attempt)) = imp.waiting.borrow_mut().pop_front() else {
                imp.states.set_visible_child_name("done");
                imp.close.grab_focus();
                window.offer("");
                return toolkit::announce(&window, &gettext("Done for Now"));
            };
            imp.entry.set_text("");
            imp.board.grab_focus();
            window.offer(match attempt.game().phase() {
                Phase::Move(_) => "play",
                Phase::Doubled(_) => "take",
                _ => "double",
            });
            window.say(&attempt.question(), None, "");
            imp.standing.show(
                &attempt.game().snapshot(),
                &PerSide::from_fn(words::colour),
                Side::White,
            );
            window.show(Asked {
                slip,
                attempt,
                since: Instant::now(),
                is_answered: false,
            });
        });
    }

    fn show(&self, asked: Asked) {
        let turn = asked.attempt.game().turn();
        self.action_set_enabled("practice.confirm", turn.is_some_and(|it| it.is_complete()));
        self.action_set_enabled(
            "practice.back-up",
            turn.is_some_and(|it| !it.steps().is_empty()),
        );
        self.imp().board.set_scene(asked.attempt.scene());
        self.imp().asked.replace(Some(asked));
    }

    fn say(&self, title: &str, class: Option<&str>, text: &str) {
        let imp = self.imp();
        imp.question.set_label(title);
        for known in ["success", "error"] {
            toolkit::set_css_class(&*imp.question, known, class == Some(known));
        }
        self.set_status(text);
        toolkit::announce(self, format!("{title}\n{text}").trim_end());
    }

    fn set_status(&self, text: &str) {
        self.imp().status.set_text(text);
        self.imp().status.set_visible(!text.is_empty());
    }

    /// Works on the answer, and says why if that is refused.
    fn change<T>(&self, change: impl FnOnce(&mut Attempt) -> Result<T, String>) -> Option<T> {
        let mut asked = self.unanswered()?;
        let outcome = change(&mut asked.attempt);
        self.show(asked);
        self.set_status(outcome.as_ref().err().map_or("", String::as_str));
        outcome.inspect_err(|why| toolkit::announce(self, why)).ok()
    }

    #[template_callback]
    fn board_input(&self, input: Input) {
        if self.change(|it| it.point(input)) == Some(true) {
            self.answer(Some(Action::EndTurn));
        }
    }

    /// A play that is typed to its end is the answer.
    #[template_callback]
    fn entry_activated(&self, entry: &gtk::Entry) {
        let text = entry.text();
        if text.trim().is_empty() || self.change(|it| it.type_move(&text)).is_some() {
            entry.set_text("");
            self.answer(Some(Action::EndTurn));
        }
    }

    fn answer(&self, answer: Option<Action>) {
        let is_whole = |it: &Asked| it.attempt.game().turn().is_none_or(|it| it.is_complete());
        let (window, Some(asked)) = (self.clone(), self.unanswered().filter(is_whole)) else {
            return;
        };
        self.imp().work.start(async move {
            if let Some(marks) = asked.attempt.mark(answer).await {
                window.show_marks(asked, marks);
            }
        });
    }

    fn show_marks(&self, asked: Asked, marks: Marks) {
        let (imp, time) = (self.imp(), marks.is_right.then(|| asked.since.elapsed()));
        let outlook = match self.source().0.record_answer(&asked.slip, time).due {
            _ if !marks.is_right => gettext("It comes back in a few minutes."),
            Some(due) => gettext_f("It comes back on {date}.", &[("date", &locale::date(due))]),
            None => gettext("You have learnt this position."),
        };
        let text = format!("{}\n\n{outlook}", marks.text);
        imp.asked.replace(Some(Asked {
            is_answered: true,
            ..asked
        }));
        imp.board.set_scene(marks.scene);
        self.offer("marked");
        imp.next.grab_focus();
        self.say(
            &marks.title,
            Some(if marks.is_right { "success" } else { "error" }),
            text.trim_start(),
        );
    }

    fn analyse(&self) {
        let game = self
            .imp()
            .asked
            .borrow()
            .as_ref()
            .map(|it| it.attempt.game().clone());
        if let Some(Ok(start)) = game.map(|it| Match::from_setup_in(it.snapshot(), it.variant())) {
            editor::present_game(self, &self.source().0.session(), start.game(), Side::White);
        }
    }
}
