//! A small picture of a checker, in the current theme.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;

use super::geometry::Point;
use super::{paint, screen_palette};
use crate::model::{Settings, words};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct CheckerIcon {}

    #[glib::object_subclass]
    impl ObjectSubclass for CheckerIcon {
        const NAME: &str = "BackgammonCheckerIcon";
        type Type = super::CheckerIcon;
        type ParentType = gtk::DrawingArea;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    impl ObjectImpl for CheckerIcon {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_valign(gtk::Align::Center);
            shell::settings::watch(
                &Settings::default(),
                Some("theme"),
                &*self.obj(),
                |icon, _| icon.queue_draw(),
            );
        }
    }

    impl WidgetImpl for CheckerIcon {}
    impl DrawingAreaImpl for CheckerIcon {}
}

glib::wrapper! {
    pub struct CheckerIcon(ObjectSubclass<imp::CheckerIcon>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl CheckerIcon {
    pub fn set_side(&self, side: Side) {
        shell::a11y::set_name(self, &words::colour(side));
        self.set_draw_func(move |_, cr, width, height| {
            let unit = f64::from(width.min(height)) / 1.15;
            cr.translate(f64::from(width) / 2.0, f64::from(height) / 2.0);
            cr.scale(unit, unit);
            paint::pieces::checker(
                cr,
                &screen_palette(Settings::default().look().theme),
                side,
                Point::default(),
            );
            if adw::StyleManager::default().is_dark() {
                paint::marks::rim(cr, 1.0 / unit);
            }
        });
    }
}
