//! Names for screen readers. To speak unasked, see [`crate::toolkit::announce`].

use gtk::accessible::Property;
use gtk::prelude::*;

use crate::note::Note;

const DESCRIPTION: Note = Note("parlour-description");

/// Sets what a screen reader calls `widget`.
pub fn set_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    // A "labelled by" relation, as buttons have to their child, would win.
    widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
    widget.update_property(&[Property::Label(name)]);
}

/// Like [`set_name`], for a button whose focus goes to a plain button inside it.
pub fn name_menu_button(button: &impl IsA<gtk::Widget>, name: &str) {
    set_name(button.as_ref(), name);
    if let Some(inner) = button.first_child() {
        set_name(&inner, name);
    }
}

/// Sets what a screen reader adds after the name.
pub fn set_description(widget: &impl IsA<gtk::Accessible>, description: &str) {
    widget.update_property(&[Property::Description(description)]);
    DESCRIPTION.set(widget, description);
}

/// What [`set_description`] last gave `widget`. GTK has no getter for it.
pub fn description(widget: &impl IsA<gtk::Accessible>) -> Option<String> {
    DESCRIPTION.get(widget)
}

/// A button with an icon, which has `name` as its tooltip and accessible name.
pub fn icon_button(icon_name: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::from_icon_name(icon_name);
    button.set_tooltip_text(Some(name));
    set_name(&button, name);
    button
}

/// A box that a screen reader presents as a group called `name`.
pub fn group(orientation: gtk::Orientation, name: &str) -> gtk::Box {
    let group = gtk::Box::builder()
        .orientation(orientation)
        .accessible_role(gtk::AccessibleRole::Group)
        .build();
    set_name(&group, name);
    group
}
