//! The replay viewer.

pub fn attach(_window: &crate::window::Window) {}
