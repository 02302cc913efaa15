//! The grid of a month's days: one stop for Tab, and arrow keys within.

use gtk::DirectionType::{self, TabBackward, TabForward};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use shell::toolkit;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct DayGrid;

    #[glib::object_subclass]
    impl ObjectSubclass for DayGrid {
        const NAME: &str = "MinesDayGrid";
        type Type = super::DayGrid;
        type ParentType = gtk::Grid;
    }

    impl ObjectImpl for DayGrid {}

    impl WidgetImpl for DayGrid {
        fn focus(&self, direction: DirectionType) -> bool {
            let grid = self.obj();
            match direction {
                TabForward | TabBackward if grid.focus_child().is_some() => false,
                TabForward | TabBackward => toolkit::descendants::<gtk::ToggleButton>(&*grid)
                    .find(|day| day.is_active())
                    .is_some_and(|day| day.grab_focus()),
                _ => self.parent_focus(direction),
            }
        }
    }

    impl OrientableImpl for DayGrid {}
    impl GridImpl for DayGrid {}
}

glib::wrapper! {
    pub struct DayGrid(ObjectSubclass<imp::DayGrid>)
        @extends gtk::Grid, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}
