//! The handbook's pages. A game writes them in code, so that they are
//! translated with the rest and their figures are drawn by its own painter.

use adw::prelude::*;

use super::handbook_window::Handbook;
use crate::{SecondaryWindow, a11y, toolkit};

/// A page, built from the top down. All text is translated, and plain.
#[derive(Debug)]
#[must_use]
pub struct Page {
    pub(super) title: String,
    pub(super) body: gtk::Box,
}

impl Page {
    /// A page with only its title.
    pub fn new(title: String) -> Self {
        let body = gtk::Box::new(gtk::Orientation::Vertical, 12);
        body.add_css_class("page-body");
        body.append(&paragraph(&title, "title-1"));
        Self { title, body }
    }

    /// Adds the heading of a section.
    pub fn heading(self, text: String) -> Self {
        let heading = paragraph(&text, "title-3");
        heading.set_margin_top(12);
        self.with(&heading)
    }

    /// Adds a paragraph.
    pub fn text(self, text: String) -> Self {
        self.with(&paragraph(&text, "body"))
    }

    /// Adds a list of terms, each with its explanation.
    pub fn terms(self, terms: impl IntoIterator<Item = (String, String)>) -> Self {
        let list = gtk::ListBox::new();
        list.set_selection_mode(gtk::SelectionMode::None);
        list.add_css_class("boxed-list");
        for (term, explanation) in terms {
            let row = adw::ActionRow::new();
            row.set_use_markup(false);
            row.set_title(&term);
            row.set_subtitle(&explanation);
            a11y::set_description(&row, &explanation);
            list.append(&row);
        }
        self.with(&list)
    }

    /// Adds a drawing of `width` by `height` units, which shrinks to fit a narrow
    /// window. `description` says what it shows to those who cannot see it.
    pub fn figure(
        self,
        description: String,
        (width, height): (i32, i32),
        draw: impl Fn(&cairo::Context) + 'static,
    ) -> Self {
        let area = gtk::DrawingArea::builder()
            .accessible_role(gtk::AccessibleRole::Img)
            .content_height(height)
            .build();
        a11y::set_name(&area, &description);
        let (width, height) = (f64::from(width), f64::from(height));
        area.set_draw_func(move |_, context, room, _| {
            let scale = (f64::from(room) / width).min(1.0);
            let left = (f64::from(room) - width * scale) / 2.0;
            context.translate(left.floor(), (height * (1.0 - scale) / 2.0).floor());
            context.scale(scale, scale);
            draw(context);
        });
        toolkit::watch_appearance(&area, gtk::DrawingArea::queue_draw);
        self.with(&area)
    }

    fn with(self, widget: &impl IsA<gtk::Widget>) -> Self {
        self.body.append(widget);
        self
    }
}

/// Opens the handbook, or raises it if it is open.
pub fn present(parent: &impl IsA<gtk::Widget>, pages: impl FnOnce() -> Vec<Page>) {
    let mut windows = gtk::Window::list_toplevels().into_iter();
    let open = windows.find_map(|window| window.downcast::<Handbook>().ok());
    let handbook = open.unwrap_or_else(|| Handbook::new(pages()));
    handbook.upcast::<SecondaryWindow>().present_above(parent);
}

fn paragraph(text: &str, class: &str) -> gtk::Label {
    let label = gtk::Label::builder().label(text).selectable(true);
    let label = label.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar);
    label.xalign(0.0).css_classes([class]).build()
}
