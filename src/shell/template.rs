//! What `.ui` templates can name besides the widgets of GTK and libadwaita.

use gtk::Orientation;
use gtk::prelude::*;

use crate::preferences::{ChoiceRow, EntryRow, NumberRow, SliderRow, SwitchRow};
use crate::{Dialog, StatusLine, Yielding, toast, toolkit};

pub(crate) fn register_types() {
    ChoiceRow::ensure_type();
    EntryRow::ensure_type();
    NumberRow::ensure_type();
    SliderRow::ensure_type();
    StatusLine::ensure_type();
    SwitchRow::ensure_type();
    Yielding::ensure_type();
    toast::Shelf::ensure_type();
    toolkit::Passage::ensure_type();
    toolkit::ToolbarView::ensure_type();
}

/// Functions for a template's bindings and signals. Its `class_init` calls
/// `Functions::bind_template_callbacks`.
pub struct Functions;

#[gtk::template_callbacks(functions)]
impl Functions {
    #[template_callback]
    fn not(condition: bool) -> bool {
        !condition
    }

    #[template_callback]
    fn both(first: bool, second: bool) -> bool {
        first && second
    }

    #[template_callback]
    fn is_set(text: Option<&str>) -> bool {
        text.is_some_and(|text| !text.is_empty())
    }

    #[template_callback]
    fn pick(condition: bool, if_true: i32, if_false: i32) -> i32 {
        if condition { if_true } else { if_false }
    }

    #[template_callback]
    fn vertical_if(condition: bool) -> Orientation {
        Self::horizontal_if(!condition)
    }

    #[template_callback]
    fn horizontal_if(condition: bool) -> Orientation {
        match condition {
            true => Orientation::Horizontal,
            false => Orientation::Vertical,
        }
    }

    /// For `stop-search` of an entry that is always shown, which would swallow Escape.
    #[template_callback(function = false)]
    fn clear_or_close(search: &gtk::SearchEntry) {
        let dialog = search.ancestor(Dialog::static_type());
        match dialog.and_downcast::<Dialog>() {
            _ if !search.text().is_empty() => search.set_text(""),
            Some(dialog) => dialog.close(),
            None => _ = search.activate_action("window.close", None),
        }
    }

    #[template_callback]
    fn switcher_policy(narrow: bool) -> adw::ViewSwitcherPolicy {
        match narrow {
            true => adw::ViewSwitcherPolicy::Narrow,
            false => adw::ViewSwitcherPolicy::Wide,
        }
    }
}
