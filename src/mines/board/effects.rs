//! The fade of what a move changed. It lies over a board that already shows the move.

use adw::prelude::*;
use glib::clone;
use gtk::gsk;
use gtk::subclass::prelude::*;

use super::Board;
use super::drawing::Canvas;

const FADE_MS: u32 = 160;

#[derive(Debug)]
pub struct Fade {
    /// The tiles from before the move, which are known at the next drawing.
    before: Option<gsk::RenderNode>,
    animation: adw::TimedAnimation,
}

impl Board {
    /// Lets the tiles that the last move changed fade into their new look.
    pub fn fade(&self) {
        if !shell::toolkit::is_animated() {
            return;
        }
        let redraw = adw::CallbackAnimationTarget::new(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.queue_draw()
        ));
        let animation = adw::TimedAnimation::new(self, 0.6, 0.0, FADE_MS, redraw);
        animation.play();
        self.imp().effect.replace(Some(Fade {
            before: None,
            animation,
        }));
    }
}

impl Fade {
    pub fn is_over(&self) -> bool {
        self.animation.state() != adw::AnimationState::Playing
    }

    /// Draws with the board's corner at (0, 0).
    pub fn draw(&mut self, snapshot: &gtk::Snapshot, canvas: &Canvas) {
        snapshot.push_opacity(self.animation.value());
        snapshot.append_node(self.before.get_or_insert_with(|| canvas.before()));
        snapshot.pop();
    }
}
