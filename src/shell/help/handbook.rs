//! The handbook's window. A game writes its pages in code, so that they are
//! translated with the rest and their figures are drawn by its own painter.

use adw::prelude::*;

use crate::i18n::gettext;
use crate::{SecondaryWindow, a11y, toolkit};

/// Below this width, a drop-down list replaces the sidebar.
const NARROW_WIDTH: i32 = 620;
const TEXT_WIDTH: i32 = 640;

/// A page, built from the top down. All text is translated, and plain.
#[derive(Debug)]
#[must_use]
pub struct Page {
    title: String,
    body: gtk::Box,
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
    SecondaryWindow::present_unique("handbook", || window(parent.as_ref(), pages()));
}

fn window(parent: &gtk::Widget, pages: Vec<Page>) -> SecondaryWindow {
    // Paragraphs are selectable so that a screen reader can visit them.
    parent.settings().set_gtk_label_select_on_focus(false);
    let titles: Vec<_> = pages.iter().map(|page| page.title.as_str()).collect();
    let chooser = gtk::DropDown::from_strings(&titles);
    chooser.set_visible(false);
    chooser.add_css_class("page-chooser");
    a11y::set_name(&chooser, &gettext("Contents"));
    let sidebar = sidebar(&titles, &chooser);

    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&chooser);
    column.append(&reader(pages, &chooser));
    let body = gtk::Box::new(gtk::Orientation::Horizontal, 0);
    body.append(&sidebar);
    body.append(&column);

    let window = SecondaryWindow::new(parent, &gettext("Handbook"), 860, 680);
    window.set_body(&toolkit::breakpoint(&body, NARROW_WIDTH, move |narrow| {
        sidebar.set_visible(!narrow);
        chooser.set_visible(narrow);
    }));
    window
}

/// The list of pages, kept in step with `chooser`.
fn sidebar(titles: &[&str], chooser: &gtk::DropDown) -> gtk::ScrolledWindow {
    let list = gtk::ListBox::new();
    list.set_selection_mode(gtk::SelectionMode::Browse);
    list.add_css_class("navigation-sidebar");
    a11y::set_name(&list, &gettext("Contents"));
    for title in titles {
        let label = gtk::Label::builder().label(*title).xalign(0.0).wrap(true);
        let row = gtk::ListBoxRow::builder().child(&label.build()).build();
        a11y::set_name(&row, title);
        list.append(&row);
    }
    list.select_row(list.row_at_index(0).as_ref());
    let (weak_chooser, weak_list) = (chooser.downgrade(), list.downgrade());
    list.connect_row_selected(move |_, row| {
        if let Some((row, chooser)) = row.zip(weak_chooser.upgrade()) {
            chooser.set_selected(row.index().unsigned_abs());
        }
    });
    chooser.connect_selected_notify(move |chooser| {
        if let Some(list) = weak_list.upgrade() {
            list.select_row(list.row_at_index(chooser.selected() as i32).as_ref());
        }
    });
    gtk::ScrolledWindow::builder()
        .child(&list)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .width_request(200)
        .css_classes(["contents-sidebar"])
        .build()
}

/// Shows the page that `chooser` has selected.
fn reader(pages: Vec<Page>, chooser: &gtk::DropDown) -> gtk::ScrolledWindow {
    let clamp = adw::Clamp::builder().maximum_size(TEXT_WIDTH).build();
    let viewport = gtk::Viewport::builder().child(&clamp).scroll_to_focus(true);
    let scroller = gtk::ScrolledWindow::builder()
        .child(&viewport.build())
        .hscrollbar_policy(gtk::PolicyType::Never)
        .hexpand(true)
        .vexpand(true)
        .build();
    let position = scroller.vadjustment();
    let turn = move |chooser: &gtk::DropDown| {
        let page = pages.get(chooser.selected() as usize);
        clamp.set_child(page.map(|page| &page.body));
        position.set_value(0.0);
    };
    turn(chooser);
    chooser.connect_selected_notify(turn);
    scroller
}

fn paragraph(text: &str, class: &str) -> gtk::Label {
    let label = gtk::Label::builder().label(text).selectable(true);
    let label = label.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar);
    label.xalign(0.0).css_classes([class]).build()
}
