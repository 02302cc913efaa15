//! Released ways to build a window in code, on top of those that replaced them.
//! The games use none of this.
#![allow(deprecated)]

pub mod preferences;
mod windows;

use std::sync::atomic::AtomicBool;

use gtk::prelude::*;
use records::{Records, Schema};

use crate::print::{self, Document};
use crate::task::{self, Job};
use crate::{StatusLine, notices};
pub use windows::{breakpoint, toolbar_view};

/// Work under way. Dropping it cancels the work.
#[deprecated = "start a `Job` that awaits `task::run_cancellable`"]
#[derive(Debug)]
#[must_use = "dropping a task cancels it"]
pub struct Task {
    _job: Job,
}

impl Task {
    /// Runs `work` on another thread, then `done` on the main loop.
    pub fn spawn<T: Send + 'static>(
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) -> Self {
        let _job = Job::spawn(async { done(task::run_cancellable(work).await) });
        Self { _job }
    }
}

impl StatusLine {
    /// The widget to put in the window.
    #[deprecated = "the line is a widget itself"]
    pub fn widget(&self) -> &gtk::Widget {
        self.upcast_ref()
    }

    /// Shows plain `text`.
    #[deprecated = "set the `text` property"]
    pub fn set(&self, text: &str) {
        self.set_text(text);
    }
}

/// Shows each notice of `records` in `window`.
#[deprecated = "use `notices::forward` and `toast::show_notice`"]
pub fn show_notices<S: Schema>(window: &impl IsA<gtk::Widget>, records: Records<S>) {
    notices::forward(records, window.as_ref(), crate::toast::show_notice);
}

/// Adds `win.print` and `win.export-pdf`.
#[deprecated = "install actions that call `print::print`"]
pub fn add_print_actions<W, D>(window: &W, document: fn(&W) -> Option<D>)
where
    W: IsA<gio::ActionMap> + IsA<gtk::Widget>,
    D: Document,
{
    let actions = [
        ("print", None),
        ("export-pdf", Some(glib::VariantTy::STRING)),
    ];
    window.add_action_entries(actions.map(|(name, parameter)| {
        let entry = gio::ActionEntry::builder(name).parameter_type(parameter);
        let run = move |window: &W, _: &_, path: Option<&glib::Variant>| {
            if let Some(document) = document(window) {
                print::print(window, document, path.and_then(glib::Variant::str));
            }
        };
        entry.activate(run).build()
    }));
}
