//! Printing through the GTK print dialog, on as many pages as it takes.

use std::cell::Cell;
use std::rc::Rc;

use gtk::pango;
use gtk::prelude::*;

#[allow(deprecated)]
pub use crate::deprecated::add_print_actions as add_actions;
use crate::i18n::gettext;
use crate::toolkit;

/// The printable part of a page, in points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    /// From left to right.
    pub width: f64,
    /// From top to bottom.
    pub height: f64,
}

/// Something to print. It holds its own copy of what it shows, since the game
/// goes on while the dialog is open.
pub trait Document: 'static {
    /// The name of the print job.
    fn title(&self) -> String;

    /// Whether the dialog should propose the paper on its side.
    fn prefers_landscape(&self) -> bool {
        false
    }

    /// How many pages it takes on `paper`.
    fn page_count(&self, paper: Paper) -> usize;

    /// Draws a page, counted from 0, in points from the top left.
    fn draw_page(&self, context: &cairo::Context, paper: Paper, page: usize);
}

/// Prints `document` through the print dialog. Given a path, it writes the same pages
/// there as a PDF instead, which scripts ask for with `win.export-pdf`.
pub fn print(parent: &impl IsA<gtk::Widget>, document: impl Document, pdf: Option<&str>) {
    use gtk::PrintOperationAction::{Export, PrintDialog};
    let operation = operation(document);
    pdf.inspect(|path| operation.set_export_filename(path));
    run(
        parent.as_ref(),
        &operation,
        pdf.map_or(PrintDialog, |_| Export),
    );
}

/// Plain `text`, `size` points high, wrapped to `width`. Draw it at the current
/// point with `pangocairo::functions::show_layout`.
pub fn text_layout(context: &cairo::Context, text: &str, size: f64, width: f64) -> pango::Layout {
    let mut font = pango::FontDescription::from_string("Sans");
    font.set_absolute_size(size * f64::from(pango::SCALE));
    let layout = pangocairo::functions::create_layout(context);
    layout.set_font_description(Some(&font));
    layout.set_width(pango::units_from_double(width));
    layout.set_text(text);
    layout
}

fn operation(document: impl Document) -> gtk::PrintOperation {
    let setup = gtk::PageSetup::new();
    if document.prefers_landscape() {
        setup.set_orientation(gtk::PageOrientation::Landscape);
    }
    let operation = gtk::PrintOperation::builder()
        .job_name(document.title())
        .default_page_setup(&setup)
        .embed_page_setup(true)
        .unit(gtk::Unit::Points)
        .allow_async(true)
        .show_progress(true)
        .build();
    let paper = |context: &gtk::PrintContext| Paper {
        width: context.width(),
        height: context.height(),
    };
    let document = Rc::new(document);
    let counted = document.clone();
    operation.connect_begin_print(move |operation, context| {
        let pages = counted.page_count(paper(context)).max(1);
        operation.set_n_pages(pages.try_into().unwrap_or(i32::MAX));
    });
    operation.connect_draw_page(move |_, context, page| {
        document.draw_page(&context.cairo_context(), paper(context), page as usize);
    });
    operation
}

fn run(parent: &gtk::Widget, operation: &gtk::PrintOperation, action: gtk::PrintOperationAction) {
    let failed = |parent: &gtk::Widget, cause: &str| {
        toolkit::show_error(parent, &gettext("Could Not Print"), cause);
    };
    // The operation must outlive this call, until it is done.
    let running = Rc::new(Cell::new(Some(operation.clone())));
    let (until_done, widget) = (running.clone(), parent.clone());
    operation.connect_done(move |operation, result| {
        if until_done.take().is_some() && result == gtk::PrintOperationResult::Error {
            let cause = operation.error().map(|error| error.to_string());
            failed(&widget, &cause.unwrap_or_default());
        }
    });
    if let Err(error) = operation.run(action, toolkit::window_of(parent).as_ref())
        && running.take().is_some()
    {
        failed(parent, error.message());
    }
}
