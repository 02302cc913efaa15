//! What the Help menu opens.

pub(crate) mod bug_report;
pub mod handbook;
mod handbook_window;
pub(crate) mod versions;
pub mod whats_this;
