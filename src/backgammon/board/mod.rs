//! The backgammon board. It shows a [`Scene`] and reports [`Input`], and knows no rules, so the
//! game, the editor and the review all use it. It follows the appearance preferences by itself.

mod access;
mod controllers;
mod cursor;
mod geometry;
mod image;
mod motion;
mod paint;
mod pointer;
mod render;
mod scene;
mod theme;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use shell::i18n::gettext;

pub use self::access::describe_cube;
use self::cursor::Cursor;
use self::geometry::{Fit, Geometry};
pub use self::geometry::{Numbering, Quadrant};
use self::motion::{Motion, Released};
pub use self::scene::{Arrow, Caption, CubeFace, DieFace, Scene, Spot};
pub use self::theme::Theme;
use crate::settings;

/// What the player did on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A click, a tap, or Space or Enter on the cursor.
    Click(Spot),
    /// A right click, a long press, or the Menu key on the cursor.
    SecondaryClick(Spot),
    /// The top checker of a spot has been picked up.
    Lift(Spot),
    /// The lifted checker was let go; over `from` when it was taken off the board or back. It
    /// returns there unless the handler sets a scene in which it has moved.
    Drop { from: Spot, to: Spot },
}

/// The preferences that shape the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub quadrant: Quadrant,
    pub numbering: Numbering,
}

/// Draws `scene` as vectors, as large as fits in `width` by `height` from the origin of `cr`.
pub fn draw(cr: &cairo::Context, scene: &Scene, look: Look, width: f64, height: f64) {
    let fit = Fit::new(width, height);
    let geometry = Geometry::new(fit.height, scene.near, look.quadrant, look.numbering);
    cr.save().ok();
    cr.translate(fit.origin.x, fit.origin.y);
    cr.scale(fit.unit, fit.unit);
    paint::scene(
        cr,
        &geometry,
        &look.theme.palette(false),
        look.numbering,
        scene,
    );
    cr.restore().ok();
}

/// A small picture of one of `side`'s checkers, `size` pixels wide, in the current theme.
pub fn checker_icon(side: Side, size: i32) -> gtk::Widget {
    let icon = gtk::DrawingArea::builder()
        .accessible_role(gtk::AccessibleRole::Img)
        .content_width(size)
        .content_height(size)
        .valign(gtk::Align::Center)
        .build();
    shell::a11y::set_name(&icon, &crate::words::colour(side));
    icon.set_draw_func(move |_, cr, _, _| {
        let unit = f64::from(size) / 1.15;
        cr.translate(f64::from(size) / 2.0, f64::from(size) / 2.0);
        cr.scale(unit, unit);
        let palette = screen_palette(settings::look().theme);
        paint::pieces::checker(cr, &palette, side, geometry::Point::default());
        if adw::StyleManager::default().is_dark() {
            paint::marks::rim(cr, 1.0 / unit);
        }
    });
    shell::settings::watch(&settings::store(), Some("theme"), &icon, |icon, _| {
        icon.queue_draw()
    });
    icon.upcast()
}

/// The colours of `theme` on this desktop, which may ask for dark or for high contrast.
fn screen_palette(theme: Theme) -> theme::Palette {
    let style = adw::StyleManager::default();
    let theme = if style.is_high_contrast() {
        Theme::Monochrome
    } else {
        theme
    };
    theme.palette(style.is_dark())
}

type Handler = Rc<dyn Fn(Input)>;

mod imp {
    use super::*;

    /// The narrowest board, in pixels, on which the numbers can still be read.
    const LEAST_WIDTH: f64 = 280.0;
    const NATURAL_WIDTH: f64 = 760.0;

    #[derive(Default)]
    pub struct Board {
        pub(super) scene: RefCell<Scene>,
        pub(super) look: Cell<Look>,
        pub(super) motion: RefCell<Motion>,
        pub(super) pointer: Cell<pointer::Pointer>,
        pub(super) released: Cell<Option<Released>>,
        pub(super) cursor: Cell<Cursor>,
        pub(super) cursor_shown: Cell<bool>,
        pub(super) stand_ins: RefCell<Vec<access::StandIn>>,
        pub(super) sprites: RefCell<render::Sprites>,
        pub(super) handler: RefCell<Option<Handler>>,
        pub(super) ticking: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Board {
        const NAME: &'static str = "ParlourBackgammonBoard";
        type Type = super::Board;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("backgammon-board");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for Board {
        fn constructed(&self) {
            self.parent_constructed();
            let board = self.obj();
            board.set_direction(gtk::TextDirection::Ltr);
            shell::a11y::set_name(&*board, &gettext("Backgammon board"));
            board.add_stand_ins();
            board.add_controllers();
            board.watch_appearance();
        }

        fn dispose(&self) {
            for stand_in in self.stand_ins.take() {
                stand_in.widget.unparent();
            }
            self.handler.take();
        }
    }

    impl WidgetImpl for Board {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, for_size: i32) -> (i32, i32, i32, i32) {
            let shape = match orientation {
                gtk::Orientation::Horizontal => 1.0,
                _ => geometry::LEAST_HEIGHT / geometry::WIDTH,
            };
            let width = match orientation {
                gtk::Orientation::Vertical if for_size > 0 => LEAST_WIDTH.max(for_size.into()),
                _ => NATURAL_WIDTH,
            };
            (
                (LEAST_WIDTH * shape) as i32,
                (width * shape).ceil() as i32,
                -1,
                -1,
            )
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            self.obj()
                .place_stand_ins(Fit::new(width.into(), height.into()));
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.obj().render(snapshot);
        }

        /// Whoever tabs to the board wants to see the cursor.
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            let entered = self.parent_focus(direction);
            self.cursor_shown.set(entered);
            self.obj().queue_draw();
            entered
        }

        fn grab_focus(&self) -> bool {
            self.obj().focus_cursor()
        }
    }
}

glib::wrapper! {
    pub struct Board(ObjectSubclass<imp::Board>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for Board {
    fn default() -> Self {
        Self::new()
    }
}

impl Board {
    pub fn new() -> Self {
        glib::Object::builder()
            .property("hexpand", true)
            .property("vexpand", true)
            .build()
    }

    /// Shows `scene`; checkers that stand elsewhere now move there.
    pub fn set_scene(&self, scene: Scene) {
        let imp = self.imp();
        if *imp.scene.borrow() == scene {
            return;
        }
        let old = imp.scene.replace(scene);
        let scene = imp.scene.borrow();
        if old.checkers != scene.checkers {
            imp.pointer.take();
            let mut motion = imp.motion.borrow_mut();
            motion.length = self.move_time();
            motion.follow(&self.geometry(), (&old, &scene), imp.released.take(), now());
        }
        drop(scene);
        self.describe_spots();
        self.queue_allocate();
        self.animate();
    }

    /// Lets the dice of the current scene tumble onto the board.
    pub fn throw_dice(&self) {
        let mut motion = self.imp().motion.borrow_mut();
        motion.length = self.move_time();
        motion.throw_dice(now());
        drop(motion);
        self.animate();
    }

    /// Sets the one handler of the player's input.
    pub fn connect_input(&self, handler: impl Fn(Input) + 'static) {
        self.imp().handler.replace(Some(Rc::new(handler)));
    }

    /// The spot under the keyboard cursor, while the arrow keys are in use.
    pub fn cursor_spot(&self) -> Option<Spot> {
        let imp = self.imp();
        (imp.cursor_shown.get() && self.focus_child().is_some()).then(|| imp.cursor.get().spot)
    }

    /// How long a checker takes to move, in seconds.
    fn move_time(&self) -> f64 {
        if self.is_mapped() {
            settings::move_time().as_secs_f64()
        } else {
            0.0
        }
    }

    fn report(&self, input: Input) {
        let handler = self.imp().handler.borrow().clone();
        if let Some(handler) = handler {
            handler(input);
        }
    }

    fn fit(&self) -> Fit {
        Fit::new(self.width().into(), self.height().into())
    }

    fn geometry(&self) -> Geometry {
        self.geometry_for(self.fit())
    }

    fn geometry_for(&self, fit: Fit) -> Geometry {
        let look = self.imp().look.get();
        Geometry::new(
            fit.height,
            self.imp().scene.borrow().near,
            look.quadrant,
            look.numbering,
        )
    }

    /// Draws again, and keeps drawing for as long as something moves.
    fn animate(&self) {
        self.queue_draw();
        let imp = self.imp();
        if !imp.motion.borrow_mut().advance(now()) || imp.ticking.replace(true) {
            return;
        }
        self.add_tick_callback(|board, _| {
            let moving = board.imp().motion.borrow_mut().advance(now());
            board.imp().ticking.set(moving);
            board.queue_draw();
            moving.into()
        });
    }

    fn watch_appearance(&self) {
        shell::settings::watch(&settings::store(), None, self, |board, _| {
            board.update_look()
        });
        shell::toolkit::watch_appearance(self, Self::queue_draw);
    }

    fn update_look(&self) {
        self.imp().look.set(settings::look());
        self.describe_spots();
        self.queue_allocate();
        self.queue_draw();
    }

    /// Forgets everything that was drawn and draws it afresh.
    pub fn redraw(&self) {
        self.imp().sprites.take();
        self.update_look();
    }
}

fn now() -> f64 {
    glib::monotonic_time() as f64 / 1e6
}
