//! The backgammon board. It shows a [`Scene`] and emits `input`, and knows no rules, so the
//! game, the editor and the review all use it. It follows the appearance preferences by itself.

mod access;
mod checker_icon;
mod controllers;
mod cursor;
mod geometry;
mod image;
mod motion;
mod paint;
mod pointer;
mod render;
mod theme;

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::subclass::Signal;
use shell::i18n::gettext;

pub use self::access::describe_cube;
pub use self::checker_icon::CheckerIcon;
use self::cursor::Cursor;
use self::geometry::{Fit, Geometry};
use self::motion::{Motion, Released};
use crate::model::Settings;
use crate::model::look::{Look, Numbering, Theme};
use crate::model::scene::{CubeFace, DieFace, Input, Scene, Spot};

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

/// How long a checker is in the air: not at all when the desktop asks for reduced motion.
pub fn move_time() -> Duration {
    Settings::default().pace() * u32::from(shell::toolkit::is_animated())
}

mod imp {
    use super::*;

    /// The narrowest board, in pixels, on which the numbers can still be read.
    const LEAST_WIDTH: f64 = 280.0;
    /// Only the lowest windows squeeze it to this, rather than lose their buttons.
    const LEAST_HEIGHT: i32 = 100;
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
        pub(super) ticking: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Board {
        const NAME: &'static str = "BackgammonBoard";
        type Type = super::Board;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("backgammon-board");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for Board {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("input")
                    .param_types([Input::static_type()])
                    .build()]
            });
            &*SIGNALS
        }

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
        }
    }

    impl WidgetImpl for Board {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, for_size: i32) -> (i32, i32, i32, i32) {
            let (least, shape) = match orientation {
                gtk::Orientation::Horizontal => (LEAST_WIDTH as i32, 1.0),
                _ => (LEAST_HEIGHT, geometry::LEAST_HEIGHT / geometry::WIDTH),
            };
            let width = match orientation {
                gtk::Orientation::Vertical if for_size > 0 => LEAST_WIDTH.max(for_size.into()),
                _ => NATURAL_WIDTH,
            };
            (least, (width * shape).ceil() as i32, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            self.obj()
                .place_stand_ins(Fit::new(width.into(), height.into()));
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.obj().render(snapshot);
        }

        /// Whoever tabs to the board wants to see the cursor. A window's first focus is no Tab.
        fn focus(&self, _direction: gtk::DirectionType) -> bool {
            let is_tab = self.obj().root().and_then(|root| root.focus()).is_some();
            let entered = self.obj().focus_child().is_none() && self.grab_focus();
            self.cursor_shown.set(entered && is_tab);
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

impl Board {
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

    /// The spot under the keyboard cursor, while the arrow keys are in use.
    pub fn cursor_spot(&self) -> Option<Spot> {
        let imp = self.imp();
        (imp.cursor_shown.get() && self.focus_child().is_some()).then(|| imp.cursor.get().spot)
    }

    /// How long a checker takes to move, in seconds.
    fn move_time(&self) -> f64 {
        if self.is_mapped() {
            move_time().as_secs_f64()
        } else {
            0.0
        }
    }

    fn report(&self, input: Input) {
        self.emit_by_name::<()>("input", &[&input]);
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
        shell::settings::watch(&Settings::default(), None, self, |board, _| {
            board.update_look()
        });
        shell::toolkit::watch_appearance(self, Self::queue_draw);
        shell::toolkit::follow_scale(self);
    }

    fn update_look(&self) {
        self.imp().look.set(Settings::default().look());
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
