//! The analysis board's page.

use std::cell::{Cell as Slot, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::VariantTy;
use mines_engine::control::Command;
use mines_engine::recording::Hold;
use mines_engine::{Cell, Size};
use shell::i18n::{gettext, pgettext};
use shell::{a11y, shortcuts, signals, toolkit};

use crate::board::{self, Board};
use crate::model::learn::Sketch;
use crate::model::{Input, Settings};
use crate::widgets::StepBar;
use crate::words;

const STORED: &str = "analysis-position";

/// The brush that covers cells. The others are the numbers from 0 to 8.
const COVER: i32 = -1;

const KEYS: [(&str, &str); 14] = [
    ("0|KP_0", "analysis.type(0)"),
    ("1|KP_1", "analysis.type(1)"),
    ("2|KP_2", "analysis.type(2)"),
    ("3|KP_3", "analysis.type(3)"),
    ("4|KP_4", "analysis.type(4)"),
    ("5|KP_5", "analysis.type(5)"),
    ("6|KP_6", "analysis.type(6)"),
    ("7|KP_7", "analysis.type(7)"),
    ("8|KP_8", "analysis.type(8)"),
    ("period|Delete|BackSpace", "analysis.type(-1)"),
    ("<Control>z", "analysis.undo"),
    ("<Control>c", "analysis.copy"),
    ("<Control>v", "analysis.paste"),
    ("<Control>Delete", "analysis.clear"),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "analysis.ui")]
    #[properties(wrapper_type = super::AnalysisPage)]
    pub struct AnalysisPage {
        /// Whether the words go beside the board.
        #[property(get, set)]
        low: Slot<bool>,
        #[property(get, set, minimum = COVER, maximum = 8)]
        brush: Slot<i32>,
        pub(super) sketch: Sketch,
        pub(super) settings: OnceCell<Settings>,
        /// The cell that the pointer was last over.
        pub(super) pointed: Slot<Option<Cell>>,
        /// While a button is held: whether the stroke has painted yet.
        pub(super) stroke: Slot<Option<bool>>,
        /// Set while the spin buttons are made to follow the position.
        pub(super) is_following: Slot<bool>,
        #[template_child]
        scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        brushes: TemplateChild<gtk::Box>,
        #[template_child]
        words: TemplateChild<StepBar>,
        #[template_child]
        pub(super) shape: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) shape_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) columns: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) rows: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) mines: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) why: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        menu: TemplateChild<gtk::MenuButton>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for AnalysisPage {
        const NAME: &str = "MinesAnalysisPage";
        type Type = super::AnalysisPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            StepBar::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            class.install_property_action("analysis.brush", "brush");
            class.install_action("analysis.type", Some(VariantTy::INT32), |page, _, brush| {
                page.paint_at_cursor(brush.and_then(glib::Variant::get).unwrap_or(COVER))
            });
            class.install_action("analysis.explain", None, |page, _, _| page.explain());
            class.install_action("analysis.step-back", None, |page, _, _| {
                page.sketch().walkthrough().back()
            });
            class.install_action("analysis.undo", None, |page, _, _| page.sketch().undo());
            class.install_action("analysis.clear", None, |page, _, _| page.sketch().clear());
            class.install_action("analysis.copy", None, |page, _, _| {
                page.clipboard().set_text(&page.sketch().text());
                page.sketch()
                    .remark(gettext("The position was copied as text."));
            });
            class.install_action_async("analysis.paste", None, async |page, _, _| {
                page.sketch().paste(&toolkit::clipboard_text(&page).await);
            });
            class.install_action("game.focus-board", None, |page, _, _| _ = page.grab_focus());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for AnalysisPage {
        fn constructed(&self) {
            self.parent_constructed();
            let page = self.obj();
            page.set_brush(1);
            (COVER..=8).for_each(|brush| self.brushes.append(&brush_button(brush)));
            page.connect_brush_notify(|page| page.imp().why.set_active(false));
            a11y::name_menu_button(&*self.menu, &gettext("Position"));
            self.scroller.set_direction(gtk::TextDirection::Ltr);
            self.board.make_playable();
            self.board.follow(self.sketch.walkthrough());
            self.words.set_walkthrough(Some(self.sketch.walkthrough()));
            shortcuts::add_fixed_actions(&*page, &KEYS);
            signals::watch_with(&*self.board, "input", &*page, super::AnalysisPage::take);
            signals::watch(
                &self.sketch,
                "edited",
                &*page,
                super::AnalysisPage::show_position,
            );
            signals::watch(&self.sketch, "odds-changed", &*page, |page| {
                page.board().set_odds(page.sketch().odds())
            });
        }
    }

    impl WidgetImpl for AnalysisPage {
        fn map(&self) {
            if let Some(settings) = self.settings.get() {
                self.sketch.resume(&settings.string(STORED));
            }
            self.parent_map();
        }

        fn unmap(&self) {
            self.parent_unmap();
            self.sketch.rest();
            self.obj().store();
        }

        fn grab_focus(&self) -> bool {
            self.board.grab_focus()
        }
    }

    impl BoxImpl for AnalysisPage {}
}

glib::wrapper! {
    pub struct AnalysisPage(ObjectSubclass<imp::AnalysisPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

#[gtk::template_callbacks]
impl AnalysisPage {
    pub fn set_up(&self, settings: &Settings) {
        self.imp().settings.get_or_init(|| settings.clone());
    }

    pub fn board(&self) -> &Board {
        &self.imp().board
    }

    pub fn play_key(&self, key: &str) {
        match board::command_of(key) {
            Some(Command::Reveal) if self.imp().why.is_active() => {
                self.sketch().explain(Some(self.board().cursor_cell()))
            }
            Some(Command::Reveal) => self.paint_at_cursor(self.brush()),
            Some(Command::ToggleMark) => self.paint_at_cursor(COVER),
            None if key == "say-status" => self.sketch().show_findings(),
            _ => {}
        }
    }

    fn sketch(&self) -> &Sketch {
        &self.imp().sketch
    }

    /// A click paints, a drag paints all the way, and what would flag covers.
    fn take(&self, input: Input) {
        let (imp, is_asking) = (self.imp(), self.imp().why.is_active());
        match input {
            Input::Command(_, cell) if is_asking => self.sketch().explain(Some(cell)),
            Input::Command(command, cell) => {
                let brush = if command.is_marking() {
                    COVER
                } else {
                    self.brush()
                };
                self.sketch().paint(cell, number_of(brush), false);
            }
            Input::Hold(Hold::Nothing) => {
                if imp.stroke.take() == Some(true) {
                    self.store();
                }
            }
            // Over a number, also one that was just painted, the board holds a chord.
            Input::Hold(_) => imp.stroke.set(imp.stroke.get().or(Some(false))),
            Input::Pointer(point) => {
                let cell = point.cell(self.sketch().position().size());
                let before = imp.pointed.replace(cell);
                let Some(mut has_painted) =
                    imp.stroke.get().filter(|_| cell != before && !is_asking)
                else {
                    return;
                };
                for cell in stroke_between(before, cell) {
                    has_painted |= self
                        .sketch()
                        .paint(cell, number_of(self.brush()), has_painted);
                }
                imp.stroke.set(Some(has_painted));
            }
            Input::Miss(_) => {}
        }
    }

    fn paint_at_cursor(&self, brush: i32) {
        self.board().show_cursor();
        self.sketch()
            .paint(self.board().cursor_cell(), number_of(brush), false);
        self.board().show_move();
    }

    /// Goes on with the proof, or begins one: for the cursor's cell, if that shows.
    fn explain(&self) {
        if !self.sketch().walkthrough().forward() {
            let board = self.board();
            self.sketch()
                .explain(board.is_cursor_shown().then(|| board.cursor_cell()));
        }
    }

    fn show_position(&self) {
        let (imp, position) = (self.imp(), self.sketch().position().clone());
        let (spec, size) = (position.spec(), position.size());
        imp.board.show_position(position);
        imp.shape_label.set_label(&words::dimensions(spec));
        a11y::name_menu_button(&*imp.shape, &words::dimensions(spec));
        imp.is_following.set(true);
        imp.columns.set_value(size.width().into());
        imp.rows.set_value(size.height().into());
        imp.mines.set_range(0.0, (size.area() - 1) as f64);
        imp.mines.set_value(spec.mines() as f64);
        imp.is_following.set(false);
        self.action_set_enabled("analysis.undo", self.sketch().can_undo());
        // A stroke is stored when it ends, not at each of its cells.
        if imp.stroke.get() != Some(true) {
            self.store();
        }
    }

    fn store(&self) {
        if let Some(settings) = self.imp().settings.get() {
            shell::settings::store(settings, STORED, self.sketch().text());
        }
    }

    #[template_callback]
    fn reshape(&self) {
        let imp = self.imp();
        let [columns, rows, mines] =
            [&imp.columns, &imp.rows, &imp.mines].map(|it| it.value() as usize);
        if let Some(size) = Size::new(columns, rows)
            .ok()
            .filter(|_| !imp.is_following.get())
        {
            self.sketch().reshape(size, mines);
        }
    }

    #[template_callback]
    fn follow_why(&self) {
        match self.imp().why.is_active() {
            true => self.sketch().explain(None),
            false => self.sketch().show_findings(),
        }
    }

    #[template_callback]
    fn focus_board(&self) {
        self.board().grab_focus();
    }
}

/// A quick pointer jumps over cells. Either end may lie off the board.
fn stroke_between(from: Option<Cell>, to: Option<Cell>) -> Vec<Cell> {
    let Some((from, to)) = from.zip(to) else {
        return from.or(to).into_iter().collect();
    };
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
    let along = |from: u16, to: u16, step: u16| {
        let share = f64::from(step) / f64::from(steps);
        (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u16
    };
    (0..=steps)
        .map(|step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)))
        .collect()
}

fn number_of(brush: i32) -> Option<u8> {
    brush.try_into().ok()
}

fn brush_button(brush: i32) -> gtk::ToggleButton {
    let button = gtk::ToggleButton::builder().focus_on_click(false).build();
    button.set_action_target_value(Some(&brush.to_variant()));
    button.set_action_name(Some("analysis.brush"));
    match number_of(brush) {
        Some(number) => button.set_label(&number.to_string()),
        None => {
            button.set_icon_name("media-playback-stop-symbolic");
            a11y::set_tooltip(&button, &pgettext("brush", "Covered"));
        }
    }
    button
}
