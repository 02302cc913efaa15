//! World-wide high scores.

pub fn attach(_window: &crate::window::Window) {}
