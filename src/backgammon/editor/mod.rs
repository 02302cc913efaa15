//! The analysis board, on which any position is set up and studied. It is a window of its own,
//! so that the match on the table stays as it is.

mod commands;
mod draft;
mod findings;
mod line_row;
mod prompt;
mod terms;

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{Game, Match, Phase, Side};
use shell::i18n::{gettext, gettext_f};
use shell::{SecondaryWindow, SecondaryWindowImpl, StatusLine, toolkit};

use self::draft::Draft;
use self::findings::FindingsPage;
use self::prompt::Question;
use self::terms::TermsForm;
use crate::board::{self, Board};
use crate::files;
use crate::model::scene::{Input, Scene, Spot};
use crate::model::{MatchState, Session, format_words, storage, study_words, words};
use crate::onward::{self, ShowsPosition};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "window.ui")]
    #[properties(wrapper_type = super::Editor)]
    pub struct Editor {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        pub(super) near: OnceCell<Side>,
        /// Every state so far, for Undo. Never empty.
        pub(super) drafts: RefCell<Vec<Draft>>,
        /// Whether the first draft is of a game that counts.
        pub(super) is_help: Cell<bool>,
        /// The last state that was saved or given up, which closing may lose.
        pub(super) settled: RefCell<Option<Draft>>,
        pub(super) selected: Cell<Option<Spot>>,
        pub(super) question: Cell<Option<Question>>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(super) menu: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub(super) findings: TemplateChild<FindingsPage>,
        #[template_child]
        pub(super) terms: TemplateChild<TermsForm>,
        #[template_child]
        pub(super) side: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) status: TemplateChild<StatusLine>,
        #[template_child]
        pub(super) complaint: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) prompt: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) prompt_title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) entry: TemplateChild<gtk::Entry>,
        #[template_child]
        pub(super) prompt_help: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Editor {
        const NAME: &str = "BackgammonEditor";
        type Type = super::Editor;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            FindingsPage::ensure_type();
            TermsForm::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            commands::install(class);
            onward::install::<Self>(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Editor {}
    impl WidgetImpl for Editor {}

    impl WindowImpl for Editor {
        fn close_request(&self) -> glib::Propagation {
            if self.obj().has_unsaved_changes() {
                glib::spawn_future_local(self.obj().clone().ask_to_discard());
                return glib::Propagation::Stop;
            }
            self.parent_close_request()
        }
    }

    impl AdwWindowImpl for Editor {}
    impl SecondaryWindowImpl for Editor {}
}

glib::wrapper! {
    pub struct Editor(ObjectSubclass<imp::Editor>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Opens the board on the game of `session`, as it stands.
pub fn present(parent: &impl IsA<gtk::Widget>, session: &Session) {
    let state = session.state().clone();
    // To see the analysis of a game that is under way would be help.
    let is_help =
        state.counts() && state.phase() != Phase::Over && !state.game().history().is_empty();
    let editor = Editor::new(session, state.near());
    editor.imp().is_help.set(is_help);
    editor.open(parent, state.game());
}

/// Opens it on a game that is not the one on the table.
pub fn present_game(parent: &impl IsA<gtk::Widget>, session: &Session, game: &Game, near: Side) {
    Editor::new(session, near).open(parent, game);
}

impl ShowsPosition for Editor {
    fn table(&self) -> Session {
        self.session()
    }

    fn position(&self) -> Option<Match> {
        let heading = gettext("This Position Cannot Be Played");
        let refuse =
            |error: &_| toolkit::show_error(self, &heading, &format_words::id_error(error));
        self.draft().to_match().inspect_err(refuse).ok()
    }

    fn picture(&self) -> Scene {
        let (imp, mut scene) = (self.imp(), self.draft().scene(self.near()));
        if self.draft().is_rolled
            && imp.question.get().is_none()
            && imp.pages.visible_child_name().as_deref() == Some("analysis")
        {
            scene.arrows = imp.findings.arrows();
            // Plays are written in the numbering of whoever makes them.
            scene.numbered_for = self.draft().on_roll;
        }
        scene
    }

    fn hand_over(&self) {
        self.imp().settled.replace(Some(self.draft()));
    }
}

#[gtk::template_callbacks]
impl Editor {
    fn new(session: &Session, near: Side) -> Self {
        let editor: Self = glib::Object::builder().property("session", session).build();
        editor.imp().near.get_or_init(|| near);
        editor.imp().entry.set_direction(gtk::TextDirection::Ltr);
        editor.imp().menu.set_menu_model(Some(&commands::menu()));
        commands::add_keys(&editor);
        editor
    }

    fn open(self, parent: &impl IsA<gtk::Widget>, game: &Game) {
        self.imp()
            .drafts
            .replace(vec![Draft::of_game(game, self.near())]);
        self.refresh();
        self.upcast::<SecondaryWindow>().present_above(parent);
    }

    fn near(&self) -> Side {
        *self.imp().near.get().expect("set by the constructor")
    }

    #[template_callback]
    fn terms_changed(&self) {
        if let Some(terms) = self.imp().terms.terms() {
            self.edit(|draft| draft.set_terms(terms));
        }
    }

    async fn paste(self) {
        match storage::from_id(&toolkit::clipboard_text(&self).await) {
            Ok(state) => {
                let is_untouched = !self.has_unsaved_changes();
                self.edit(|draft| *draft = Draft::of_game(state.game(), self.near()));
                // It is still on the clipboard, so closing would lose nothing.
                if is_untouched {
                    self.hand_over();
                }
            }
            Err(cause) => {
                toolkit::show_error(&self, &gettext("Could Not Paste a Position"), &cause)
            }
        }
    }

    #[template_callback]
    fn entry_activated(&self) {
        self.answer(self.imp().entry.text().trim());
    }

    #[template_callback]
    fn done_clicked(&self) {
        let text = self.imp().entry.text();
        if text.trim().is_empty() || self.answer(text.trim()) {
            self.ask(None);
        }
    }

    fn draft(&self) -> Draft {
        self.imp()
            .drafts
            .borrow()
            .last()
            .cloned()
            .expect("the first draft is never undone")
    }

    fn edit(&self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft();
        change(&mut draft);
        if draft != self.draft() {
            self.imp().drafts.borrow_mut().push(draft);
        }
        self.show_change();
    }

    fn undo(&self) {
        let count = self.imp().drafts.borrow().len();
        self.imp().drafts.borrow_mut().truncate((count - 1).max(1));
        self.show_change();
    }

    fn show_change(&self) {
        if self.imp().question.get().is_none() {
            self.imp().selected.take();
            toolkit::announce(self, &summary(&self.draft()));
        }
        self.refresh();
    }

    fn refresh(&self) {
        let (imp, draft) = (self.imp(), self.draft());
        let play = draft.to_match();
        let fault = play.as_ref().err().map(format_words::id_error);
        imp.status.set_text(summary(&draft));
        imp.complaint.set_text(&fault.unwrap_or_default());
        imp.terms.show(draft.terms());
        let is_help = imp.is_help.get()
            && self.session().state().counts()
            && draft.is_a_move_from(&imp.drafts.borrow()[0]);
        imp.findings.set_game(
            play.ok().map(|it| it.game().clone()),
            is_help.then(|| self.session()),
        );
        self.draw();
    }

    #[template_callback]
    fn draw(&self) {
        // The pages change while the template is built, and while it is taken apart.
        let (imp, Some(board)) = (self.imp(), self.imp().board.try_get()) else {
            return;
        };
        if imp.drafts.borrow().is_empty() || self.content().is_none() {
            return;
        }
        let mut scene = self.picture();
        // The entry may be asking about an empty point, which has no checker to light up.
        match imp.selected.get() {
            Some(spot) if scene.occupant(spot).is_none() => scene.targets.push(spot),
            selected => scene.selected = selected,
        }
        board.set_scene(scene);
    }

    /// Says why something was refused, until the next change.
    fn complain(&self, why: &str) {
        self.imp().complaint.set_text(why);
        self.imp().side.vadjustment().set_value(0.0);
        toolkit::announce(self, why);
    }

    #[template_callback]
    fn board_input(&self, input: Input) {
        let imp = self.imp();
        if imp.question.get().is_some() {
            imp.selected.take();
            return match input {
                Input::Click(spot @ (Spot::Point(_) | Spot::Bar(_))) => {
                    imp.selected.set(Some(spot));
                    self.ask_for_counts();
                }
                _ => self.ask(None),
            };
        }
        match input {
            Input::Click(Spot::Cube) => self.edit(Draft::turn_cube),
            Input::SecondaryClick(Spot::Cube) => self.edit(Draft::pass_cube),
            Input::Click(Spot::Die(index)) => self.edit(|draft| draft.turn_die(index)),
            Input::SecondaryClick(Spot::Die(index)) => self.edit(|draft| draft.toggle_used(index)),
            Input::SecondaryClick(spot) => self.edit(|draft| {
                draft.on_roll = draft.occupant(spot).map_or(draft.on_roll, |(side, _)| side);
            }),
            Input::Click(spot) => match imp.selected.take() {
                Some(from) => self.carry(from, spot),
                None => {
                    imp.selected.set(self.draft().occupant(spot).map(|_| spot));
                    self.refresh();
                }
            },
            Input::Lift(_) => {}
            Input::Drop { from, to } => self.carry(from, to),
        }
    }

    fn carry(&self, from: Spot, to: Spot) {
        let mut outcome = Ok(());
        self.edit(|draft| outcome = draft.carry(from, to));
        if let Err(error) = outcome {
            self.complain(&format_words::position_error(error));
        }
    }

    /// Backs out of the entry, of the selection, or else of the editor.
    fn cancel(&self) {
        if self.imp().question.get().is_some() || self.imp().selected.get().is_some() {
            self.ask(None);
        } else {
            self.close();
        }
    }

    async fn save(self) {
        let (draft, opponent) = (self.draft(), self.session().settings().opponent());
        if let Some(play) = self.position()
            && files::save_as(&self, MatchState::adopt(play, opponent, self.near())).await
        {
            self.imp().settled.replace(Some(draft));
        }
    }

    fn has_unsaved_changes(&self) -> bool {
        let (imp, draft) = (self.imp(), Some(self.draft()));
        draft.as_ref() != imp.drafts.borrow().first() && draft != *imp.settled.borrow()
    }

    async fn ask_to_discard(self) {
        let heading = gettext("Discard the Edited Position?");
        if toolkit::confirm(&self, &heading, None, &gettext("_Discard")).await {
            self.hand_over();
            self.close();
        }
    }
}

/// The state in three lines: the turn with the dice and the cube, the pip counts, and the stakes.
fn summary(draft: &Draft) -> String {
    let faces = draft.faces();
    let dice = |used: bool| {
        let values: Vec<_> = faces
            .iter()
            .filter(|die| !used || die.used)
            .map(|die| die.value.to_string())
            .collect();
        words::left_to_right(&values.join("-"))
    };
    let (rolled, used) = (dice(false), dice(true));
    let mut parts = vec![match (draft.on_roll, draft.is_rolled) {
        (Side::White, false) => gettext("White to roll"),
        (Side::Black, false) => gettext("Black to roll"),
        (Side::White, true) => gettext_f("White to play {dice}", &[("dice", &rolled)]),
        (Side::Black, true) => gettext_f("Black to play {dice}", &[("dice", &rolled)]),
    }];
    if faces.iter().any(|die| die.used) {
        // Translators: the dice that have already been played.
        parts.push(gettext_f("Used: {dice}", &[("dice", &used)]));
    }
    parts.extend(draft.scene(Side::White).cube.map(board::describe_cube));
    let pips = Side::BOTH
        .map(|side| words::captioned(&words::colour(side), &words::pips(draft.pips(side))));
    let terms = draft.terms();
    let mut stakes = vec![study_words::length(terms.rules.length)];
    if terms.rules.is_match() {
        let score = study_words::score(terms.score.white, terms.score.black);
        // Translators: {score} is such as "3–1", with White's points first.
        stakes.push(gettext_f("Score: {score}", &[("score", &score)]));
        stakes.extend(terms.is_crawford.then(|| gettext("Crawford game")));
    } else {
        stakes.extend(terms.rules.jacoby.then(|| gettext("Jacoby Rule")));
    }
    [&parts[..], &pips, &stakes]
        .map(|line| line.join(" · "))
        .join("\n")
}
