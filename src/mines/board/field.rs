//! The board as a screen reader meets it.
//!
//! GTK 4.8 has no virtual children, and a widget a cell does not scale. Two
//! empty children stand for the cell under the cursor and take turns holding
//! the focus, because Orca speaks a change of focus but not a change of name.

use std::cell::Cell;

use gtk::gdk;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use shell::a11y;
use shell::i18n::gettext;

mod imp {
    use super::*;

    pub struct Field {
        pub stand_ins: [adw::Bin; 2],
        pub turn: Cell<usize>,
        pub cursor_area: Cell<Option<gdk::Rectangle>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Field {
        const NAME: &'static str = "MinesField";
        type Type = super::Field;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn new() -> Self {
            let stand_in = |focusable| {
                // Orca would read labels out as a part of the group's name too.
                adw::Bin::builder()
                    .accessible_role(gtk::AccessibleRole::GridCell)
                    .focusable(focusable)
                    .build()
            };
            Self {
                stand_ins: [true, false].map(stand_in),
                turn: Cell::new(0),
                cursor_area: Cell::new(None),
            }
        }
    }

    impl ObjectImpl for Field {
        fn constructed(&self) {
            self.parent_constructed();
            a11y::set_name(&*self.obj(), &gettext("Minefield"));
            self.stand_ins
                .iter()
                .for_each(|child| child.set_parent(&*self.obj()));
        }

        fn dispose(&self) {
            self.stand_ins.iter().for_each(WidgetExt::unparent);
        }
    }

    impl WidgetImpl for Field {
        fn size_allocate(&self, _width: i32, _height: i32, _baseline: i32) {
            if let Some(area) = self.cursor_area.get() {
                // Orca takes two widgets with the same name and extents for one.
                let [first, second] = &self.stand_ins;
                super::place(first, &area);
                let shorter =
                    gdk::Rectangle::new(area.x(), area.y(), area.width(), area.height() - 1);
                super::place(second, &shorter);
            }
        }

        fn grab_focus(&self) -> bool {
            self.stand_ins[self.turn.get()].grab_focus()
        }
    }
}

glib::wrapper! {
    /// Lies exactly over the cells in sight, and draws nothing.
    pub struct Field(ObjectSubclass<imp::Field>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for Field {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Field {
    /// Both areas are in the parent's coordinates. Magnifiers follow the cursor's.
    pub fn lay_out(&self, area: gdk::Rectangle, cursor: gdk::Rectangle) {
        let cursor = gdk::Rectangle::new(
            cursor.x() - area.x(),
            cursor.y() - area.y(),
            cursor.width(),
            cursor.height(),
        );
        self.imp().cursor_area.set(Some(cursor));
        place(self, &area);
        self.imp().size_allocate(area.width(), area.height(), -1);
    }

    /// Names the cell under the cursor, without a word from the screen reader.
    pub fn name_cursor(&self, name: &str) {
        self.imp()
            .stand_ins
            .iter()
            .for_each(|child| a11y::set_name(child, name));
    }

    /// Names the cell under the cursor, and has it spoken if the board has the focus.
    pub fn speak_cursor(&self, name: &str) {
        let imp = self.imp();
        let (old, new) = (
            &imp.stand_ins[imp.turn.get()],
            &imp.stand_ins[1 - imp.turn.get()],
        );
        if old.is_focus() {
            a11y::set_name(new, name);
            new.set_focusable(true);
            new.grab_focus();
            old.set_focusable(false);
            imp.turn.set(1 - imp.turn.get());
        }
        self.name_cursor(name);
    }
}

fn place(widget: &impl IsA<gtk::Widget>, area: &gdk::Rectangle) {
    // GTK wants every widget measured before it is placed.
    widget.measure(gtk::Orientation::Horizontal, -1);
    widget.size_allocate(area, -1);
}
