//! Hints, the odds and the verdict on a loss.

pub fn attach(_window: &crate::window::Window) {}
