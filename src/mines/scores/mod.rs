//! High scores.

pub fn attach(_window: &crate::window::Window) {}
