//! The preferences window.

pub fn attach(_window: &crate::window::Window) {}
