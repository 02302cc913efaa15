//! Short animations. They lie over a board that already shows the move, and
//! libadwaita skips them when the desktop asks for reduced motion.

use adw::prelude::*;
use glib::clone;
use gtk::subclass::prelude::*;
use gtk::{gdk, graphene, gsk};
use mines_engine::Cell;

use super::Board;
use super::drawing::Canvas;
use crate::art::Look;

const FADE_MS: u32 = 160;
const RIPPLE_MS: u32 = 300;

#[derive(Debug)]
pub enum Effect {
    /// The tiles from before a move fade away. They are known at the next drawing.
    Fade(Option<gsk::RenderNode>),
    /// A ring grows out from under the finger.
    Ripple(Cell),
}

#[derive(Debug)]
pub struct Running {
    effect: Effect,
    animation: adw::TimedAnimation,
}

impl Board {
    /// Lets the tiles that the last move changed fade into their new look.
    pub fn fade(&self) {
        self.animate(Effect::Fade(None), FADE_MS);
    }

    pub(super) fn ripple(&self, cell: Cell) {
        self.animate(Effect::Ripple(cell), RIPPLE_MS);
    }

    fn animate(&self, effect: Effect, duration_ms: u32) {
        let redraw = adw::CallbackAnimationTarget::new(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.queue_draw()
        ));
        let animation = adw::TimedAnimation::new(self, 0.0, 1.0, duration_ms, redraw);
        animation.play();
        self.imp()
            .effect
            .replace(Some(Running { effect, animation }));
    }
}

impl Running {
    pub fn is_over(&self) -> bool {
        self.animation.state() != adw::AnimationState::Playing
    }

    /// Draws with the board's corner at (0, 0) and cells of `side`.
    pub fn draw(&mut self, snapshot: &gtk::Snapshot, canvas: &Canvas, look: &Look, side: f32) {
        let left = 1.0 - self.animation.value() as f32;
        match &mut self.effect {
            Effect::Fade(before) => {
                snapshot.push_opacity((0.6 * left).into());
                snapshot.append_node(before.get_or_insert_with(|| canvas.before()));
                snapshot.pop();
            }
            Effect::Ripple(cell) => {
                let radius = side / 2.0 + 48.0 * (1.0 - left);
                let [x, y] = [cell.x, cell.y].map(|cells| (f32::from(cells) + 0.5) * side - radius);
                let ring = gsk::RoundedRect::from_rect(
                    graphene::Rect::new(x, y, 2.0 * radius, 2.0 * radius),
                    radius,
                );
                snapshot.append_border(
                    &ring,
                    &[6.0; 4],
                    &[gdk::RGBA::from(look.flag).with_alpha(left); 4],
                );
            }
        }
    }
}
