//! How the arrow keys walk over the board: the top row, the dice and cube, and the bottom row.

use super::geometry::Geometry;
use crate::model::scene::{Scene, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
    /// To the left end of the row.
    First,
    /// To the right end of the row.
    Last,
}

/// The three rows from the top, each a list of spots from the left with their centres.
fn rows(geometry: &Geometry, scene: &Scene) -> [Vec<(Spot, f64)>; 3] {
    let mut rows = [Vec::new(), Vec::new(), Vec::new()];
    for spot in Geometry::spots() {
        let Some(centre) = geometry.rect(scene, spot).map(|rect| rect.centre()) else {
            continue;
        };
        let row = match spot {
            Spot::Die(_) | Spot::Cube => 1,
            _ if centre.y < geometry.height / 2.0 => 0,
            _ => 2,
        };
        rows[row].push((spot, centre.x));
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    rows
}

/// The keyboard cursor. It remembers its column while it crosses the middle row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub spot: Spot,
    column: Option<f64>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self::at(Spot::Point(13))
    }
}

impl Cursor {
    pub fn at(spot: Spot) -> Self {
        Self { spot, column: None }
    }

    /// The cursor after an arrow key; it stops at the edges.
    pub fn moved(self, geometry: &Geometry, scene: &Scene, direction: Direction) -> Self {
        let rows = rows(geometry, scene);
        let Some((row, index)) = rows.iter().enumerate().find_map(|(row, spots)| {
            Some((row, spots.iter().position(|(spot, _)| *spot == self.spot)?))
        }) else {
            return Self::default();
        };
        let last = rows[row].len() - 1;
        let along = |index: usize| Self::at(rows[row][index].0);
        let column = self.column.unwrap_or(rows[row][index].1);
        let nearest = |spots: &Vec<(Spot, f64)>| {
            let gap = |entry: &&(Spot, f64)| (entry.1 - column).abs();
            let (spot, _) = spots.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            Some(Self {
                spot: *spot,
                column: Some(column),
            })
        };
        match direction {
            Direction::Left => along(index.saturating_sub(1)),
            Direction::Right => along(last.min(index + 1)),
            Direction::First => along(0),
            Direction::Last => along(last),
            Direction::Up => rows[..row].iter().rev().find_map(nearest).unwrap_or(self),
            Direction::Down => rows[row + 1..].iter().find_map(nearest).unwrap_or(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use backgammon_engine::rules::Side;

    use super::Direction::*;
    use super::*;
    use crate::model::look::{Numbering, Quadrant};
    use crate::model::scene::DieFace;

    fn walk(keys: &[Direction]) -> Spot {
        let geometry = Geometry::new(13.0, Side::White, Quadrant::BottomRight, Numbering::Down);
        let die = DieFace {
            value: 3,
            used: false,
            side: Side::White,
        };
        let scene = Scene {
            dice: vec![die; 2],
            ..Scene::default()
        };
        keys.iter()
            .fold(Cursor::default(), |cursor, key| {
                cursor.moved(&geometry, &scene, *key)
            })
            .spot
    }

    #[test]
    fn arrows_reach_points_dice_bar_and_tray() {
        assert_eq!(walk(&[Left, Up]), Spot::Point(13));
        assert_eq!(walk(&[Down]), Spot::Die(0));
        assert_eq!(walk(&[Down, Right]), Spot::Die(1));
        assert_eq!(walk(&[Down, Down]), Spot::Point(12));
        assert_eq!(walk(&[Right; 6]), Spot::Bar(Side::White));
        assert_eq!(walk(&[Last, Down, Down]), Spot::Tray(Side::White));
    }
}
