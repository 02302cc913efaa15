//! Containers that Tab can get past.
//!
//! A scrolled window with nothing to focus inside claims the key, even if it is not focusable
//! itself. The focus then stays where it was, and nothing further on can be reached.

use adw::prelude::*;
use adw::subclass::prelude::*;

/// Moves the focus on within `scroller`, which is a stop of its own only if it has text to scroll.
pub(crate) fn focus_within(scroller: &gtk::ScrolledWindow, direction: gtk::DirectionType) -> bool {
    let rows = scroller.vadjustment();
    let overflows = rows.upper() > rows.page_size() + 1.0;
    scroller.set_focusable(overflows);
    match overflows {
        true => scroller.child_focus(direction),
        false => scroller.child().is_some_and(|it| it.child_focus(direction)),
    }
}

/// The `focus` of a bin that has its own `grab_focus`. With libadwaita 1.2, Tab would otherwise
/// come to that, and skip whatever lies before its target.
pub fn focus_in_bin(bin: &impl IsA<adw::Bin>, direction: gtk::DirectionType) -> bool {
    bin.child().is_some_and(|it| it.child_focus(direction))
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Passage;

    #[glib::object_subclass]
    impl ObjectSubclass for Passage {
        const NAME: &str = "ParlourPassage";
        type Type = super::Passage;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for Passage {}

    impl WidgetImpl for Passage {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            let scroller = self.obj().child().and_downcast();
            scroller.is_some_and(|it| focus_within(&it, direction))
        }
    }

    impl BinImpl for Passage {}
}

glib::wrapper! {
    /// Holds a scrolled window whose content may be text alone.
    pub struct Passage(ObjectSubclass<imp::Passage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
