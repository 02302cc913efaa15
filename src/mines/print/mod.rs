//! Printing.

pub fn attach(_window: &crate::window::Window) {}
