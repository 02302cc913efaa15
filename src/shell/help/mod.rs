//! What the Help menu opens.

pub(crate) mod bug_report;
pub mod handbook;
pub(crate) mod versions;
pub mod whats_this;
