//! The review's second page: one game's moves, with the chosen one and its rivals on a board.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{Match, Setup};
use shell::i18n::{gettext, gettext_f};
use shell::{signals, toolkit};

use super::moments::{Choice, Moment, ReviewedMatch};
use crate::board::Board;
use crate::editor;
use crate::model::scene::Scene;
use crate::model::{Session, study_words, words};
use crate::onward::{self, ShowsPosition};
use crate::widgets::{self, MoveRow, Standing};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "moves.ui")]
    #[properties(wrapper_type = super::MovesPage)]
    pub struct MovesPage {
        #[property(get, set)]
        narrow: Cell<bool>,
        pub(super) reviewed: OnceCell<Rc<ReviewedMatch>>,
        pub(super) session: OnceCell<Session>,
        /// What the board shows.
        pub(super) shown: RefCell<Option<(Setup, Scene)>>,
        /// The moment on the board.
        pub(super) current: Cell<usize>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(super) standing: TemplateChild<Standing>,
        #[template_child]
        pub(super) menu: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) games: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) verdict: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) choices: TemplateChild<gtk::ListBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MovesPage {
        const NAME: &str = "BackgammonReviewMoves";
        type Type = super::MovesPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            Standing::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            onward::install::<Self>(class);
            class.install_action("review.analyse", None, |page, _, _| page.analyse());
            for (action, forward) in ERROR_ACTIONS {
                class.install_action(action, None, move |page, _, _| page.go_to_error(forward));
            }
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MovesPage {}
    impl WidgetImpl for MovesPage {}
    impl BinImpl for MovesPage {}
}

glib::wrapper! {
    pub struct MovesPage(ObjectSubclass<imp::MovesPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// The actions that go to an error, and whether each goes forward.
const ERROR_ACTIONS: [(&str, bool); 2] = [
    ("review.previous-error", false),
    ("review.next-error", true),
];

impl ShowsPosition for MovesPage {
    fn table(&self) -> Session {
        self.imp()
            .session
            .get()
            .expect("set with the window")
            .clone()
    }

    fn position(&self) -> Option<Match> {
        let (setup, _) = self.imp().shown.borrow().clone()?;
        Match::from_setup_in(setup, self.reviewed().play.game().variant()).ok()
    }

    fn picture(&self) -> Scene {
        let shown = self.imp().shown.borrow().clone();
        shown.map(|(_, scene)| scene).unwrap_or_default()
    }
}

#[gtk::template_callbacks]
impl MovesPage {
    pub fn set_table(&self, session: &Session) {
        self.imp().session.get_or_init(|| session.clone());
        self.imp()
            .menu
            .set_menu_model(Some(&onward::menu(&onward::sections())));
        keep_centred(&self.imp().list);
        shell::shortcuts::add_fixed_actions(self, &onward::KEYS);
        shell::shortcuts::add_fixed_actions(self, &[("<Control>e", "review.analyse")]);
    }

    pub fn set_match(&self, reviewed: Rc<ReviewedMatch>) {
        let titles: gtk::StringList = (0..reviewed.play.games().len())
            .map(words::game_title)
            .collect();
        self.imp().reviewed.get_or_init(|| reviewed);
        self.imp().games.set_model(Some(&titles));
    }

    /// Shows a moment of any game, with the focus on its row.
    pub fn jump_to(&self, index: usize) {
        self.select(index).inspect(toolkit::focus_when_placed);
    }

    /// The focus stays by the button, so that the button stays under the pointer.
    fn go_to_error(&self, forward: bool) {
        let (imp, Some(index)) = (self.imp(), self.nearest_error(forward)) else {
            return;
        };
        self.select(index);
        if self.nearest_error(forward).is_none() {
            imp.games.grab_focus();
        }
        toolkit::announce(
            self,
            &self.spoken(&self.reviewed().moments[index]).join(", "),
        );
    }

    fn spoken(&self, moment: &Moment) -> [String; 2] {
        [
            words::attributed(&self.reviewed().play, moment.entry.side, &moment.text()),
            moment.judgement().unwrap_or_default(),
        ]
    }

    fn select(&self, index: usize) -> Option<gtk::ListBoxRow> {
        let (imp, moment) = (self.imp(), self.reviewed().moments.get(index)?);
        imp.games.set_selected(moment.game as u32);
        let row = imp.list.row_at_index((index - self.listed().start) as i32);
        imp.list.select_row(row.as_ref());
        row
    }

    fn analyse(&self) {
        if let Some(play) = self.position() {
            editor::present_game(self, &self.table(), play.game(), self.reviewed().near);
        }
    }

    fn show(&self, setup: Setup, scene: Scene) {
        let (imp, reviewed) = (self.imp(), self.reviewed());
        imp.standing
            .show(&setup, &words::names(&reviewed.play), reviewed.near);
        imp.board.set_scene(scene.clone());
        imp.shown.replace(Some((setup, scene)));
    }

    fn reviewed(&self) -> &ReviewedMatch {
        self.imp()
            .reviewed
            .get()
            .expect("the page is shown once it has a match")
    }

    /// The moments of the chosen game.
    fn listed(&self) -> Range<usize> {
        let (moments, game) = (
            &self.reviewed().moments,
            self.imp().games.selected() as usize,
        );
        moments.partition_point(|moment| moment.game < game)
            ..moments.partition_point(|moment| moment.game <= game)
    }

    fn nearest_error(&self, forward: bool) -> Option<usize> {
        let (moments, current) = (&self.reviewed().moments, self.imp().current.get());
        let is_error = |&index: &usize| moments[index].severity().is_some();
        match forward {
            true => (current + 1..moments.len()).find(is_error),
            false => (0..current).rfind(is_error),
        }
    }

    #[template_callback]
    fn list_game(&self) {
        let (imp, reviewed) = (self.imp(), self.reviewed());
        widgets::set_rows(
            &imp.list,
            reviewed.moments[self.listed()].iter().map(|moment| {
                let spoken = self.spoken(moment);
                MoveRow::new(Some(moment.entry.side), &moment.text(), "")
                    .marked(moment.severity())
                    .spoken(&[&spoken[0], &spoken[1]])
            }),
        );
        match (
            imp.list.row_at_index(0),
            reviewed.play.games().get(imp.games.selected() as usize),
        ) {
            (None, Some(game)) => {
                widgets::set_rows::<MoveRow>(&imp.choices, []);
                imp.verdict.set_label(&gettext("No moves yet"));
                self.show(
                    game.setup().clone(),
                    Scene {
                        near: reviewed.near,
                        ..Scene::of_game(game)
                    },
                );
            }
            (first, _) => imp.list.select_row(first.as_ref()),
        }
    }

    #[template_callback]
    fn show_moment(&self, row: Option<&gtk::ListBoxRow>) {
        let Some(index) = row.map(|row| self.listed().start + row.index() as usize) else {
            return;
        };
        let (imp, moment) = (self.imp(), &self.reviewed().moments[index]);
        imp.current.set(index);
        self.show(self.reviewed().setup(moment), self.reviewed().scene(moment));

        let luck = moment.luck.map(study_words::equity);
        let luck = luck.map(|luck| gettext_f("Luck of the roll: {luck}", &[("luck", &luck)]));
        imp.verdict.set_label(
            &moment
                .judgement()
                .into_iter()
                .chain(luck)
                .collect::<Vec<_>>()
                .join(" · "),
        );
        let choices = moment.choices();
        widgets::set_rows(&imp.choices, choices.iter().map(choice_row));
        // The best play is the one that must be in sight.
        imp.choices.adjustment().inspect(|it| it.set_value(0.0));
        let made = choices.iter().position(|choice| choice.was_made);
        imp.choices.select_row(
            made.and_then(|at| imp.choices.row_at_index(at as i32))
                .as_ref(),
        );
        for (action, forward) in ERROR_ACTIONS {
            self.action_set_enabled(action, self.nearest_error(forward).is_some());
        }
    }

    #[template_callback]
    fn show_choice(&self, row: Option<&gtk::ListBoxRow>) {
        let Some(rank) = row.map(|row| row.index() as usize) else {
            return;
        };
        let moment = &self.reviewed().moments[self.imp().current.get()];
        if let Some(Choice { arrows, .. }) = moment.choices().into_iter().nth(rank) {
            self.show(
                self.reviewed().setup(moment),
                Scene {
                    arrows,
                    ..self.reviewed().scene(moment)
                },
            );
        }
    }
}

/// Keeps the selected row of `list` in the middle of the viewport around it.
fn keep_centred(list: &gtk::ListBox) {
    let viewport = list.parent().and_downcast::<gtk::Viewport>();
    if let Some(position) = viewport.and_then(|it| it.vadjustment()) {
        let for_rows = position.clone();
        list.connect_selected_rows_changed(move |list| centre(list, for_rows.clone()));
        let weak = position.downgrade();
        signals::watch(&position, "changed", list, move |list| {
            _ = weak.upgrade().map(|it| centre(list, it))
        });
    }
}

/// It waits until the row has been laid out.
fn centre(list: &gtk::ListBox, position: gtk::Adjustment) {
    let Some(row) = list.selected_row() else {
        return;
    };
    row.add_tick_callback(move |row, _| {
        let area = row.parent().and_then(|list| row.compute_bounds(&list));
        match area.filter(|_| row.is_selected()) {
            Some(_) if row.height() == 0 && row.is_mapped() => return glib::ControlFlow::Continue,
            Some(area) => {
                position.set_value(f64::from(area.center().y()) - position.page_size() / 2.0)
            }
            None => {}
        }
        glib::ControlFlow::Break
    });
}

fn choice_row(choice: &Choice) -> MoveRow {
    // Translators: marks the move that was actually made, among those that were possible.
    let played = Some(gettext("Played"))
        .filter(|_| choice.was_made)
        .unwrap_or_default();
    let row =
        MoveRow::new(None, &choice.text, &choice.figures).tagged(&played, &["caption-heading"]);
    row.spoken(&[&choice.text, &choice.figures.replace('\n', ", "), &played])
}
