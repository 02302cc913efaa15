//! Tells clicks from drags, for the mouse and for touch alike.

use backgammon_engine::rules::Side;

use super::Input;
use super::geometry::{Geometry, Point};
use super::motion::Released;
use crate::model::scene::{Scene, Spot};

/// How far, in point widths, a pressed pointer may wander and still click.
const SLACK: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pointer {
    #[default]
    Idle,
    Pressed {
        spot: Spot,
        at: Point,
        /// Whether a finger has rested there. It may still begin to drag.
        is_long: bool,
    },
    Dragging(Released),
}

impl Pointer {
    pub fn press(geometry: &Geometry, scene: &Scene, at: Point) -> Self {
        geometry
            .spot_at(scene, at)
            .map_or(Self::Idle, |spot| Self::Pressed {
                spot,
                at,
                is_long: false,
            })
    }

    pub fn rested(mut self) -> Self {
        if let Self::Pressed { is_long, .. } = &mut self {
            *is_long = true;
        }
        self
    }

    pub fn moved(self, scene: &Scene, to: Point) -> (Self, Option<Input>) {
        match self {
            Self::Pressed { spot, at, .. } if at.distance(to) > SLACK => match movable(scene, spot)
            {
                Some((side, from)) => (
                    Self::Dragging(Released { side, from, at: to }),
                    Some(Input::Lift(spot)),
                ),
                None => (self, None),
            },
            Self::Dragging(held) => (Self::Dragging(Released { at: to, ..held }), None),
            _ => (self, None),
        }
    }

    pub fn release(self, geometry: &Geometry, scene: &Scene, at: Point) -> Option<Input> {
        match self {
            Self::Idle => None,
            Self::Pressed { spot, is_long, .. } => {
                let click = if is_long {
                    Input::SecondaryClick
                } else {
                    Input::Click
                };
                (geometry.spot_at(scene, at) == Some(spot)).then_some(click(spot))
            }
            Self::Dragging(held) => {
                let from = Spot::at(held.side, held.from);
                Some(Input::Drop {
                    from,
                    to: geometry.landing_at(held.side, at).unwrap_or(from),
                })
            }
        }
    }

    pub fn held(self) -> Option<Released> {
        match self {
            Self::Dragging(held) => Some(held),
            _ => None,
        }
    }
}

fn movable(scene: &Scene, spot: Spot) -> Option<(Side, u8)> {
    let (side, _) = scene
        .occupant(spot)
        .filter(|(side, _)| scene.movable.contains(side))?;
    Some((side, spot.place(side)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::look::{Numbering, Quadrant};

    /// Presses on White's 13 point, and lets go `right` point widths away.
    fn gesture(movable: Side, right: f64) -> Vec<Input> {
        gesture_after(|pointer| pointer, movable, right)
    }

    fn gesture_after(wait: fn(Pointer) -> Pointer, movable: Side, right: f64) -> Vec<Input> {
        let geometry = Geometry::new(13.0, Side::White, Quadrant::BottomRight, Numbering::Down);
        let mut scene = Scene {
            movable: vec![movable],
            ..Scene::default()
        };
        scene.checkers.white[13] = 2;
        let start = geometry.slot(Side::White, 13, 0);
        let end = Point::new(start.x + right, start.y);
        let (pointer, lifted) = wait(Pointer::press(&geometry, &scene, start)).moved(&scene, end);
        lifted
            .into_iter()
            .chain(pointer.release(&geometry, &scene, end))
            .collect()
    }

    #[test]
    fn a_shaky_click_is_a_click_and_a_longer_way_is_a_drag() {
        let from = Spot::Point(13);
        assert_eq!(gesture(Side::White, 0.2), [Input::Click(from)]);
        assert_eq!(
            gesture(Side::White, 2.0),
            [
                Input::Lift(from),
                Input::Drop {
                    from,
                    to: Spot::Point(15)
                }
            ]
        );
        assert_eq!(
            gesture(Side::White, -5.0),
            [Input::Lift(from), Input::Drop { from, to: from }]
        );
    }

    #[test]
    fn a_finger_that_has_rested_clicks_the_other_way_or_still_drags() {
        let rested = |right| gesture_after(Pointer::rested, Side::White, right);
        assert_eq!(rested(0.2), [Input::SecondaryClick(Spot::Point(13))]);
        assert_eq!(rested(2.0), gesture(Side::White, 2.0));
    }

    #[test]
    fn the_other_side_cannot_be_dragged() {
        assert_eq!(gesture(Side::Black, 2.0), []);
    }
}
