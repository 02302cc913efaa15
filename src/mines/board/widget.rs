//! The board's state, and what GTK calls on it.

use std::cell::{Cell as Slot, RefCell};
use std::rc::Rc;
use std::sync::OnceLock;

use glib::subclass::Signal;
use gtk::gdk;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use mines_engine::mouse::Mouse;
use mines_engine::recording::{Hold, Point};
use mines_engine::{Cell, Game, Level};
use shell::toolkit;

use super::drawing::{self, Canvas};
use super::effects::Fade;
use super::field::Field;
use super::geometry::Geometry;
use super::glide::Glide;
use super::scene::{Scene, has_its_flags};
use super::touch::Finger;
use super::viewport::Anchor;
use super::{Input, SharedGame};
use crate::art::{Look, Tile};
use crate::model::Settings;

#[derive(Default, glib::Properties)]
#[properties(wrapper_type = super::Board)]
pub struct Board {
    /// Whether cells are as large as fit, rather than of `cell-size`.
    #[property(get, set, construct, default = true)]
    fit: Slot<bool>,
    #[property(get, set, construct, minimum = 4, maximum = 160, default = 32)]
    cell_size: Slot<i32>,
    /// Whether a tap marks, and the left and right buttons are swapped.
    #[property(get, set)]
    flagging: Slot<bool>,
    /// Whether the cursor shows even while the keyboard is not in use.
    #[property(get, set)]
    cursor_pinned: Slot<bool>,
    /// Whether a wide board may stand upright.
    #[property(get, set)]
    turns: Slot<bool>,
    #[property(get, set)]
    dims_numbers: Slot<bool>,
    #[property(override_interface = gtk::Scrollable, get, set = |board: &Self, new| board.adopt(&board.hadjustment, new))]
    hadjustment: RefCell<Option<gtk::Adjustment>>,
    #[property(override_interface = gtk::Scrollable, get, set = |board: &Self, new| board.adopt(&board.vadjustment, new))]
    vadjustment: RefCell<Option<gtk::Adjustment>>,
    #[property(name = "hscroll-policy", override_interface = gtk::Scrollable, get = |_| gtk::ScrollablePolicy::Minimum, set = |_, _: gtk::ScrollablePolicy| ())]
    #[property(name = "vscroll-policy", override_interface = gtk::Scrollable, get = |_| gtk::ScrollablePolicy::Minimum, set = |_, _: gtk::ScrollablePolicy| ())]
    scroll_policy: std::marker::PhantomData<gtk::ScrollablePolicy>,

    pub(super) game: RefCell<Option<SharedGame>>,
    pub(super) scene: RefCell<Scene>,
    pub(super) geometry: Slot<Option<Geometry>>,
    pub(super) field: Field,
    pub(super) cursor: Slot<Cell>,
    pub(super) cursor_shown: Slot<bool>,
    /// Whether the pointer or a finger has ever played.
    pub(super) was_pointed_at: Slot<bool>,
    pub(super) mouse: RefCell<Mouse>,
    pub(super) pointer_place: Slot<Option<[f64; 2]>>,
    pub(super) finger: Slot<Option<Finger>>,
    pub(super) glide: Slot<Option<Glide>>,
    pub(super) trail: RefCell<Vec<Point>>,
    /// Set while the layout moves the scrollbars, which must not ask for another.
    is_laying_out: Slot<bool>,
    pub(super) anchor: Slot<Option<Anchor>>,
    pub(super) sought: Slot<Option<Cell>>,
    /// The cell that the next layout puts in the middle.
    pub(super) centred: Slot<Option<Cell>>,
    pub(super) effect: RefCell<Option<Fade>>,
    /// `None` when the settings, the style or the game have changed.
    pub(super) look: RefCell<Option<Look>>,
    canvas: RefCell<Option<Canvas>>,
}

#[glib::object_subclass]
impl ObjectSubclass for Board {
    const NAME: &'static str = "MinesBoard";
    type Type = super::Board;
    type ParentType = gtk::Widget;
    type Interfaces = (gtk::Scrollable,);

    fn class_init(class: &mut Self::Class) {
        class.set_css_name("minefield");
        class.set_accessible_role(gtk::AccessibleRole::Group);
    }
}

#[glib::derived_properties]
impl ObjectImpl for Board {
    fn signals() -> &'static [Signal] {
        static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
        SIGNALS.get_or_init(|| {
            [Signal::builder("input")
                .param_types([Input::static_type()])
                .build()]
        })
    }

    fn constructed(&self) {
        self.parent_constructed();
        let board = self.obj();
        board.set_overflow(gtk::Overflow::Hidden);
        board.set_direction(gtk::TextDirection::Ltr);
        self.field.set_parent(&*board);
        board.listen_to_zooming();
        // A new extent must be laid out from the scrolled window down. If GTK finds a
        // scrollbar coming or going while it lays out the board alone, it stops drawing both.
        board.connect_fit_notify(WidgetExt::queue_resize);
        board.connect_cell_size_notify(WidgetExt::queue_resize);
        toolkit::follow_scale(&*board);
        board.connect_cursor_pinned_notify(WidgetExt::queue_resize);
        board.connect_turns_notify(WidgetExt::queue_resize);
        for (key, property) in [("turn-board", "turns"), ("dim-numbers", "dims-numbers")] {
            Settings::default()
                .bind(key, &*board, property)
                .get_only()
                .no_sensitivity()
                .build();
        }
        shell::settings::watch(&Settings::default(), None, &*board, |board, _| {
            board.restyle()
        });
        toolkit::watch_appearance(&*board, super::Board::restyle);
    }

    fn dispose(&self) {
        self.effect.take();
        self.field.unparent();
    }
}

impl WidgetImpl for Board {
    fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
        self.is_laying_out.set(true);
        let geometry = self.obj().lay_out([width.into(), height.into()]);
        self.is_laying_out.set(false);
        let before = self.geometry.replace(Some(geometry));
        if before.is_some_and(|it| it.turn.is_turned) != geometry.turn.is_turned {
            // Words that name a row change, which they must not while they are being laid out.
            let board = self.obj().clone();
            glib::idle_add_local_once(move || board.refresh());
        }
        let area = |corner: [f64; 2], extent: [f64; 2]| {
            let [x, y, width, height] =
                [corner[0], corner[1], extent[0], extent[1]].map(|length| length.round() as i32);
            gdk::Rectangle::new(x, y, width, height)
        };
        let in_sight = [0, 1].map(|axis| geometry.extent()[axis].min(geometry.viewport[axis]));
        self.field.lay_out(
            area(geometry.origin.map(|origin| origin.max(0.0)), in_sight),
            area(geometry.corner(self.cursor.get()), [geometry.side(); 2]),
        );
        self.obj().queue_draw();
    }

    fn snapshot(&self, snapshot: &gtk::Snapshot) {
        let Some(geometry) = self.obj().geometry() else {
            return;
        };
        let (game, scene) = (self.game(), self.scene.borrow());
        let game = game.borrow();
        let mut look = self.look.borrow_mut();
        let look = look.get_or_insert_with(|| Look::current(game.spec()));
        let mut canvas = self.canvas.borrow_mut();
        canvas.take_if(|canvas| !canvas.suits(look, &geometry));
        let canvas = canvas.get_or_insert_with(|| {
            Canvas::new(
                look.clone(),
                geometry,
                toolkit::is_in_software(&*self.obj()),
            )
        });

        snapshot.save();
        snapshot.translate(&toolkit::on_device_pixel(&*self.obj(), geometry.origin));
        canvas.draw(snapshot, &geometry, |cell| {
            let tile = scene.tile(&game, cell);
            let may_dim = self.dims_numbers.get() && tile.letter.is_none() && scene.past.is_none();
            Tile {
                is_dim: may_dim && has_its_flags(&game, cell),
                ..tile
            }
        });
        let mut effect = self.effect.borrow_mut();
        effect.take_if(|effect| effect.is_over());
        if let Some(effect) = effect.as_mut() {
            effect.draw(snapshot, canvas);
        }
        if let Some(cell) = self.finger.get().and_then(Finger::long_pressed) {
            drawing::halo(snapshot, look, &geometry, cell);
        }
        if self.cursor_shown.get() || self.cursor_pinned.get() {
            drawing::cursor(snapshot, look, &geometry, self.cursor.get());
        }
        snapshot.restore();

        let trail: Vec<_> = self
            .trail
            .borrow()
            .iter()
            .map(|&point| geometry.place_of(point))
            .collect();
        drawing::pointer(snapshot, &trail, scene.hold != Hold::Nothing);
    }

    /// The board is a single stop. By default, Shift+Tab out of it would come to `grab_focus`.
    fn focus(&self, _direction: gtk::DirectionType) -> bool {
        self.obj().focus_child().is_none() && self.grab_focus()
    }

    fn grab_focus(&self) -> bool {
        self.field.grab_focus()
    }
}

impl ScrollableImpl for Board {}

impl Board {
    pub(super) fn game(&self) -> SharedGame {
        let blank = || Rc::new(RefCell::new(Game::new(Level::Easy.spec())));
        self.game.borrow_mut().get_or_insert_with(blank).clone()
    }

    fn adopt(&self, slot: &RefCell<Option<gtk::Adjustment>>, adjustment: Option<gtk::Adjustment>) {
        if let Some(adjustment) = &adjustment {
            adjustment.connect_value_changed(glib::clone!(
                #[weak(rename_to = board)]
                self.obj(),
                move |_| {
                    if !board.imp().is_laying_out.get() {
                        board.note_scrolling();
                        board.queue_allocate();
                    }
                }
            ));
        }
        slot.replace(adjustment);
    }
}
