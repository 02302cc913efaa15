//! Names for screen readers. To speak unasked, see [`crate::toolkit::announce`].

use adw::prelude::*;
use gtk::accessible::Property;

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

/// Sets a subtitle that changes, in plain text. GTK does not tell screen readers when the label
/// that describes a row changes, so they would go on reading the first one.
pub fn set_subtitle(row: &impl IsA<adw::ActionRow>, subtitle: &str) {
    let row = row.as_ref();
    row.set_subtitle(subtitle);
    row.reset_relation(gtk::AccessibleRelation::DescribedBy);
    set_description(row, subtitle);
}

/// What [`set_description`] last gave `widget`. GTK has no getter for it.
pub fn description(widget: &impl IsA<gtk::Accessible>) -> Option<String> {
    DESCRIPTION.get(widget)
}

/// A button with an icon, which has `name` as its tooltip and accessible name.
pub fn icon_button(icon_name: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::from_icon_name(icon_name);
    set_tooltip(&button, name);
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

/// Makes `name` both the tooltip and the accessible name of a control that shows no text.
pub fn set_tooltip(widget: &impl IsA<gtk::Widget>, name: &str) {
    widget.set_tooltip_text(Some(name));
    set_name(widget.as_ref(), name);
}
