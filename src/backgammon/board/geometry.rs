//! Where everything lies on the board, measured in point widths from its top left corner.

use crate::model::look::{Numbering, Quadrant};
use crate::model::scene::{CubeFace, Scene, Spot};
use backgammon_engine::rules::Side;
use backgammon_engine::{BAR, OFF};

pub const CHECKER: f64 = 0.94;
pub const DIE: f64 = 0.92;
/// The height of the frame's top and bottom, which carry the numbers.
pub const RAIL: f64 = 0.62;
pub const WIDTH: f64 = 2.0 * EDGE + 2.0 * HALF + BAR_WIDTH + DIVIDER + TRAY_WIDTH;
pub const LEAST_HEIGHT: f64 = 12.2;
pub const MOST_HEIGHT: f64 = 14.6;

const EDGE: f64 = 0.36;
const HALF: f64 = 6.0;
const BAR_WIDTH: f64 = 1.16;
const DIVIDER: f64 = 0.26;
const TRAY_WIDTH: f64 = 1.06;
const STACK: f64 = 5.0 * CHECKER;
const DIE_PITCH: f64 = 1.2;
const CUBE: f64 = 0.92;
const OFFERED_CUBE: f64 = 1.25;
/// The thickness of a checker that stands on its edge in the tray.
const SLAB: f64 = STACK / 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point `part` of the way to `other`.
    pub fn towards(self, other: Self, part: f64) -> Self {
        Self::new(
            self.x + (other.x - self.x) * part,
            self.y + (other.y - self.y) * part,
        )
    }

    pub fn distance(self, other: Self) -> f64 {
        (other.x - self.x).hypot(other.y - self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(
            centre.x - width / 2.0,
            centre.y - height / 2.0,
            width,
            height,
        )
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn grown(self, by: f64) -> Self {
        Self::around(self.centre(), self.width + 2.0 * by, self.height + 2.0 * by)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.x)
            && (self.y..self.y + self.height).contains(&point.y)
    }
}

/// The board turned the way the player likes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub height: f64,
    near: Side,
    home_left: bool,
    home_top: bool,
}

impl Geometry {
    /// A board on which the point that `near` sees as number 1 lies in `quadrant`.
    pub fn new(height: f64, near: Side, quadrant: Quadrant, numbering: Numbering) -> Self {
        let top = matches!(quadrant, Quadrant::TopLeft | Quadrant::TopRight);
        Self {
            height: height.clamp(LEAST_HEIGHT, MOST_HEIGHT),
            near,
            home_left: matches!(quadrant, Quadrant::BottomLeft | Quadrant::TopLeft),
            home_top: top != (numbering == Numbering::Up),
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, WIDTH, self.height)
    }

    /// A strip from rail to rail; `x` is measured as if the home boards were on the right.
    fn column(&self, x: f64, width: f64) -> Rect {
        let x = if self.home_left { WIDTH - x - width } else { x };
        Rect::new(x, RAIL, width, self.height - 2.0 * RAIL)
    }

    /// The two playing surfaces, the left one first.
    pub fn fields(&self) -> [Rect; 2] {
        let outer = self.column(EDGE, HALF);
        let home = self.column(EDGE + HALF + BAR_WIDTH, HALF);
        if self.home_left {
            [home, outer]
        } else {
            [outer, home]
        }
    }

    pub fn bar(&self) -> Rect {
        self.column(EDGE + HALF, BAR_WIDTH)
    }

    /// The field that `side` throws its dice into: the left one for the near side.
    pub fn field_of(&self, side: Side) -> Rect {
        self.fields()[usize::from(side != self.near)]
    }

    /// Whether the place of `side` lies along the top rail.
    pub fn is_top(&self, side: Side, place: u8) -> bool {
        (self.home_top != (side != self.near)) != (place > 12)
    }

    /// The area that a full stack on the place covers.
    pub fn area(&self, side: Side, place: u8) -> Rect {
        let column = match place {
            OFF => self.column(WIDTH - EDGE - TRAY_WIDTH, TRAY_WIDTH),
            BAR => self.bar(),
            _ => {
                let from_left = if place > 12 { place - 13 } else { 12 - place };
                let bar = if from_left >= 6 { BAR_WIDTH } else { 0.0 };
                self.column(EDGE + f64::from(from_left) + bar, 1.0)
            }
        };
        let (from_rail, height) = match place {
            BAR => (column.height / 2.0 - 0.7 - 3.0 * CHECKER, 3.0 * CHECKER),
            _ => (0.0, STACK),
        };
        let y = if self.is_top(side, place) {
            RAIL + from_rail
        } else {
            self.height - RAIL - from_rail - height
        };
        Rect::new(column.x, y, column.width, height)
    }

    /// How many checkers are drawn on a place; the top one of a taller stack shows the count.
    pub fn capacity(place: u8) -> u8 {
        match place {
            OFF => 15,
            BAR => 3,
            _ => 5,
        }
    }

    /// The centre of the checker that has `below` others under it.
    pub fn slot(&self, side: Side, place: u8, below: u8) -> Point {
        let area = self.area(side, place);
        let pitch = if place == OFF { SLAB } else { CHECKER };
        let along = pitch * (f64::from(below.min(Self::capacity(place) - 1)) + 0.5);
        // Stacks grow away from the rail, but on the bar away from the middle.
        let downwards = self.is_top(side, place) != (place == BAR);
        let y = if downwards {
            area.y + along
        } else {
            area.y + area.height - along
        };
        Point::new(area.centre().x, y)
    }

    /// So far past a full stack on the place.
    pub fn beyond_tip(&self, side: Side, place: u8, gap: f64) -> Point {
        let [first, last] = [0, u8::MAX].map(|below| self.slot(side, place, below));
        first.towards(last, 1.0 + (CHECKER / 2.0 + gap) / first.distance(last))
    }

    /// A checker standing on its edge at `centre`.
    pub fn slab(centre: Point) -> Rect {
        Rect::around(centre, CHECKER, SLAB * 0.92)
    }

    /// The centre of the number that belongs to a point.
    pub fn label(&self, side: Side, point: u8) -> Point {
        let y = if self.is_top(side, point) {
            RAIL / 2.0
        } else {
            self.height - RAIL / 2.0
        };
        Point::new(self.area(side, point).centre().x, y)
    }

    pub fn die(&self, scene: &Scene, index: usize) -> Option<Rect> {
        let side = scene.dice.get(index)?.side;
        let among = |dice: &[super::DieFace]| dice.iter().filter(|die| die.side == side).count();
        let offset = among(&scene.dice[..index]) as f64 - (among(&scene.dice) - 1) as f64 / 2.0;
        let middle = self.field_of(side).centre();
        Some(Rect::around(
            Point::new(middle.x + offset * DIE_PITCH, middle.y),
            DIE,
            DIE,
        ))
    }

    pub fn cube(&self, cube: CubeFace) -> Rect {
        if let Some(side) = cube.offered_to {
            return Rect::around(self.field_of(side).centre(), OFFERED_CUBE, OFFERED_CUBE);
        }
        let middle = self.bar().centre();
        let from_edge = RAIL + CUBE / 2.0 + 0.05;
        let y = match cube.owner {
            None => middle.y,
            Some(side) if self.is_top(side, OFF) => from_edge,
            Some(_) => self.height - from_edge,
        };
        Rect::around(Point::new(middle.x, y), CUBE, CUBE)
    }

    /// Where `spot` lies, if the scene has it.
    pub fn rect(&self, scene: &Scene, spot: Spot) -> Option<Rect> {
        match spot {
            Spot::Point(point) => Some(self.area(Side::White, point)),
            Spot::Bar(side) => Some(self.area(side, BAR)),
            Spot::Tray(side) => Some(self.area(side, OFF)),
            Spot::Die(index) => self.die(scene, index),
            Spot::Cube => scene.cube.map(|cube| self.cube(cube)),
            Spot::Felt => None,
        }
    }

    /// Every spot that can be on a board, the small ones first.
    pub fn spots() -> impl Iterator<Item = Spot> {
        (0..4)
            .map(Spot::Die)
            .chain([Spot::Cube])
            .chain((1..BAR).map(Spot::Point))
            .chain(Side::BOTH.map(Spot::Bar))
            .chain(Side::BOTH.map(Spot::Tray))
    }

    /// What lies under `point`. A point's number on the rail counts as the point.
    pub fn spot_at(&self, scene: &Scene, point: Point) -> Option<Spot> {
        if !self.bounds().contains(point) {
            return None;
        }
        let inside = Point::new(
            point.x,
            point.y.clamp(RAIL + 0.01, self.height - RAIL - 0.01),
        );
        let reach = |spot| {
            if matches!(spot, Spot::Die(_)) {
                (DIE_PITCH - DIE) / 2.0
            } else {
                0.0
            }
        };
        let hit = |&spot: &Spot| {
            self.rect(scene, spot)
                .is_some_and(|rect| rect.grown(reach(spot)).contains(inside))
        };
        Some(Self::spots().find(hit).unwrap_or(Spot::Felt))
    }

    /// Where a checker let go at `point` lands: anywhere in a point's half of its column will do.
    pub fn landing_at(&self, side: Side, point: Point) -> Option<Spot> {
        if !self.bounds().grown(1.0).contains(point) {
            return None;
        }
        let top = point.y < self.height / 2.0;
        let gap = |place: &u8| (self.area(side, *place).centre().x - point.x).abs();
        (OFF..=BAR)
            .filter(|&place| matches!(place, OFF | BAR) || self.is_top(side, place) == top)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .map(|place| Spot::at(side, place))
    }
}

/// How the board is fitted into a widget or a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// The width of a point.
    pub unit: f64,
    pub origin: Point,
    /// The board's height in point widths.
    pub height: f64,
}

impl Fit {
    /// The largest board that fits, centred on whole pixels.
    pub fn new(width: f64, height: f64) -> Self {
        let unit = (width / WIDTH).min(height / LEAST_HEIGHT).max(1.0);
        let tall = (height / unit).clamp(LEAST_HEIGHT, MOST_HEIGHT);
        let margin = |room: f64, size: f64| ((room - size * unit) / 2.0).round();
        Self {
            unit,
            origin: Point::new(margin(width, WIDTH), margin(height, tall)),
            height: tall,
        }
    }

    pub fn to_board(self, x: f64, y: f64) -> Point {
        Point::new(
            (x - self.origin.x) / self.unit,
            (y - self.origin.y) / self.unit,
        )
    }

    pub fn to_pixels(self, rect: Rect) -> Rect {
        Rect::new(
            self.origin.x + rect.x * self.unit,
            self.origin.y + rect.y * self.unit,
            rect.width * self.unit,
            rect.height * self.unit,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUADRANTS: [(Quadrant, bool, bool); 4] = [
        (Quadrant::BottomRight, false, false),
        (Quadrant::BottomLeft, true, false),
        (Quadrant::TopLeft, true, true),
        (Quadrant::TopRight, false, true),
    ];

    #[test]
    fn the_point_numbered_one_lies_in_the_chosen_quadrant() {
        for (quadrant, left, top) in QUADRANTS {
            for numbering in [Numbering::Down, Numbering::Up] {
                for near in Side::BOTH {
                    let geometry = Geometry::new(13.0, near, quadrant, numbering);
                    let one = geometry.area(near, numbering.label(1)).centre();
                    assert_eq!(
                        (one.x < WIDTH / 4.0, one.y < 6.5),
                        (left, top),
                        "{quadrant:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn every_checker_is_found_and_dropped_where_it_is_drawn() {
        let scene = Scene::default();
        for (quadrant, ..) in QUADRANTS {
            let geometry = Geometry::new(LEAST_HEIGHT, Side::White, quadrant, Numbering::Down);
            for side in Side::BOTH {
                for (place, below) in (OFF..=BAR).flat_map(|place| (0..15).map(move |n| (place, n)))
                {
                    let centre = geometry.slot(side, place, below);
                    assert_eq!(
                        geometry.spot_at(&scene, centre),
                        Some(Spot::at(side, place))
                    );
                    assert_eq!(
                        geometry.landing_at(side, centre),
                        Some(Spot::at(side, place))
                    );
                }
            }
        }
    }

    #[test]
    fn the_board_stays_inside_any_window() {
        for (width, height) in [(360.0, 640.0), (3840.0, 2000.0), (900.0, 300.0)] {
            let fit = Fit::new(width, height);
            let board = fit.to_pixels(Rect::new(0.0, 0.0, WIDTH, fit.height));
            assert!(board.x >= 0.0 && board.x + board.width <= width + 1.0);
            assert!(board.y >= 0.0 && board.y + board.height <= height + 1.0);
        }
    }
}
