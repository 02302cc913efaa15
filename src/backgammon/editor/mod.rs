//! The position editor: a window of its own, so that the game stays as it is until Finish.

mod commands;
mod draft;
mod prompt;

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use gtk::Orientation::Vertical;
use shell::i18n::{gettext, gettext_f};
use shell::toolkit::{self, Alert};
use shell::{SecondaryWindow, SecondaryWindowImpl, StatusLine};

use self::draft::Draft;
use self::prompt::{Prompt, Question};
use crate::board::{self, Board, Input, Spot};
use crate::session::Session;
use crate::window::Window;
use crate::{files, format_words, words};

const SIZE: (i32, i32) = (820, 800);
/// Room for either the tools or the entry, so that the board keeps its size.
const CONTROLS_HEIGHT: i32 = 124;

/// Opens the editor on the game in `window`, as it stands.
pub fn open(window: &Window) {
    let editor: Editor = glib::Object::builder().property("modal", true).build();
    editor.upcast_ref::<SecondaryWindow>().set_up(
        window,
        &gettext("Edit Position"),
        SIZE.0,
        SIZE.1,
    );
    let session = window.session().clone();
    editor.imp().drafts.replace(vec![Draft::new(
        session.game().snapshot_mid_turn(),
        session.near(),
    )]);
    editor.imp().origin.get_or_init(|| session);
    editor.lay_out();
    editor.present();
    editor.ask(None);
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Editor {
        pub(super) origin: OnceCell<Session>,
        /// Every state so far, for Undo. Never empty.
        pub(super) drafts: RefCell<Vec<Draft>>,
        /// The last state that was saved or given up, which closing may lose.
        pub(super) settled: RefCell<Option<Draft>>,
        pub(super) selected: Cell<Option<Spot>>,
        pub(super) question: Cell<Option<Question>>,
        pub(super) board: Board,
        pub(super) status: StatusLine,
        pub(super) complaint: gtk::Label,
        pub(super) tools: gtk::Box,
        pub(super) prompt: Prompt,
        pub(super) keys: gtk::ShortcutController,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Editor {
        const NAME: &'static str = "ParlourBackgammonEditor";
        type Type = super::Editor;
        type ParentType = SecondaryWindow;
    }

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

/// An empty line of small print.
fn note() -> gtk::Label {
    gtk::Label::builder()
        .wrap(true)
        .justify(gtk::Justification::Center)
        .css_classes(["caption", "dim-label"])
        .build()
}

impl Editor {
    fn lay_out(&self) {
        let imp = self.imp();
        imp.complaint.set_wrap(true);
        imp.complaint.set_justify(gtk::Justification::Center);
        imp.complaint.add_css_class("error");
        imp.tools.set_orientation(Vertical);
        imp.tools.set_spacing(6);
        let controls = gtk::Box::builder()
            .orientation(Vertical)
            .height_request(CONTROLS_HEIGHT)
            .build();
        controls.append(&imp.tools);
        controls.append(&imp.prompt.row);
        let column = gtk::Box::builder()
            .orientation(Vertical)
            .spacing(3)
            .margin_start(9)
            .margin_end(9)
            .margin_top(9)
            .margin_bottom(6)
            .build();
        column.append(&imp.board);
        column.append(imp.status.widget());
        column.append(&imp.complaint);
        column.append(&controls);
        let scroller = gtk::ScrolledWindow::builder()
            .child(&column)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .build();
        self.upcast_ref::<SecondaryWindow>().set_body(&scroller);

        imp.board.connect_input(glib::clone!(
            #[weak(rename_to = editor)]
            self,
            move |input| editor.handle(input)
        ));
        shell::shortcuts::add_fixed(self, &imp.keys);
        self.add_commands();
        self.connect_prompt();
    }

    fn origin(&self) -> &Session {
        self.imp()
            .origin
            .get()
            .expect("the editor is opened on a session")
    }

    fn near(&self) -> Side {
        self.origin().near()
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
        let mut scene = draft.scene(self.near());
        // The entry may be asking about an empty point, which has no checker to light up.
        match imp.selected.get() {
            Some(spot) if draft.occupant(spot).is_none() => scene.targets.push(spot),
            selected => scene.selected = selected,
        }
        imp.board.set_scene(scene);
        imp.status.set(&summary(&draft));
        let fault = draft.to_match().err();
        imp.complaint.set_text(
            &fault
                .map(|error| format_words::id_error(&error))
                .unwrap_or_default(),
        );
    }

    /// Says why something was refused, until the next change.
    fn complain(&self, why: &str) {
        self.imp().complaint.set_text(why);
        toolkit::announce(self, why);
    }

    fn handle(&self, input: Input) {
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

    /// The session that plays on from the draft. If there can be none, the player is told why.
    fn session(&self) -> Option<Session> {
        let draft = self.draft();
        let refuse = |error: &_| {
            toolkit::show_error(
                self,
                &gettext("This Position Cannot Be Played"),
                &format_words::id_error(error),
            )
        };
        let play = draft.to_match().inspect_err(refuse).ok()?;
        Some(Session::adopt(play, self.origin().opponent(), self.near()))
    }

    fn save(&self) {
        if let Some(session) = self.session() {
            let (editor, draft) = (self.clone(), self.draft());
            files::save_as(self, &session, move || {
                editor.imp().settled.replace(Some(draft));
            });
        }
    }

    fn finish(&self) {
        if let Some((session, window)) = self
            .session()
            .zip(self.transient_for().and_downcast::<Window>())
        {
            self.imp().settled.replace(Some(self.draft()));
            self.close();
            window.replace(session);
        }
    }

    fn has_unsaved_changes(&self) -> bool {
        let (imp, draft) = (self.imp(), Some(self.draft()));
        draft.as_ref() != imp.drafts.borrow().first() && draft != *imp.settled.borrow()
    }

    async fn ask_to_discard(self) {
        let alert = Alert::new(&gettext("Discard the Edited Position?"), "")
            .cancel()
            .destructive("discard", &gettext("_Discard"))
            .default_response(Alert::CANCEL);
        if alert.choose(&self).await == "discard" {
            self.imp().settled.replace(Some(self.draft()));
            self.close();
        }
    }
}

/// The state in one line: the turn, the dice, the cube and the pip counts.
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
    parts.extend(Side::BOTH.map(|side| {
        gettext_f(
            "{name}: {text}",
            &[
                ("name", &words::colour(side)),
                ("text", &words::pips(draft.pips(side))),
            ],
        )
    }));
    parts.join(" · ")
}
