//! The handbook.

pub fn attach(_window: &crate::window::Window) {}
