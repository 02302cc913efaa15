//! Turns the cells in sight into render nodes.
//!
//! Each kind of tile is painted once. Blocks of cells are copied together from
//! those into pictures, and a block keeps its node until one of its tiles
//! changes, so GSK repaints only what a move touched, and has few nodes to
//! visit however many cells there are.

use std::collections::HashMap;

use gtk::prelude::*;
use gtk::{gdk, graphene, gsk};
use mines_engine::Cell;
use shell::toolkit;

use super::geometry::Geometry;
use crate::art::{self, Look, Theme, Tile};
use shell::paint::Color;

/// About how wide a block is, in device pixels.
const BLOCK_PIXELS: usize = 128;
const BYTES_PER_PIXEL: usize = 4;

struct Block {
    tiles: Vec<Tile>,
    node: gsk::RenderNode,
}

/// What has been painted in one look, for one size of board and of cell.
pub struct Canvas {
    look: Look,
    geometry: Geometry,
    /// Whether GSK draws with cairo rather than on a GPU.
    in_software: bool,
    pictures: HashMap<Tile, Vec<u8>>,
    /// By their top left cell.
    blocks: HashMap<Cell, Block>,
    /// The nodes that the last drawing replaced.
    replaced: Vec<gsk::RenderNode>,
}

impl Canvas {
    pub fn new(look: Look, geometry: Geometry, in_software: bool) -> Self {
        Self {
            look,
            geometry,
            in_software,
            pictures: HashMap::new(),
            blocks: HashMap::new(),
            replaced: Vec::new(),
        }
    }

    pub fn suits(&self, look: &Look, geometry: &Geometry) -> bool {
        let grain = |geometry: &Geometry| (geometry.turn, geometry.cell_pixels, geometry.scale);
        self.look == *look && grain(&self.geometry) == grain(geometry)
    }

    /// Draws the cells in sight, with the board's corner at (0, 0).
    pub fn draw(
        &mut self,
        snapshot: &gtk::Snapshot,
        geometry: &Geometry,
        tile_at: impl Fn(Cell) -> Tile,
    ) {
        let span = (BLOCK_PIXELS / geometry.cell_pixels).max(1) as u16;
        let [columns, rows] = geometry
            .visible()
            .map(|cells| (cells.start / span * span..cells.end).step_by(span.into()));
        let mut old = std::mem::take(&mut self.blocks);
        self.replaced.clear();
        for corner in rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))) {
            let xs = corner.x..(corner.x + span).min(geometry.size.width());
            let ys = corner.y..(corner.y + span).min(geometry.size.height());
            let tiles: Vec<Tile> = ys
                .flat_map(|y| xs.clone().map(move |x| Cell::new(x, y)))
                .map(|shown| tile_at(geometry.turn.in_game(shown)))
                .collect();
            let block = match old.remove(&corner) {
                Some(block) if block.tiles == tiles => block,
                stale => {
                    self.replaced.extend(stale.map(|block| block.node));
                    Block {
                        node: self.compose(corner, &tiles, xs.len()),
                        tiles,
                    }
                }
            };
            snapshot.append_node(&block.node);
            self.blocks.insert(corner, block);
        }
    }

    /// The blocks that the last drawing changed, as they were before.
    pub fn before(&self) -> gsk::RenderNode {
        gsk::ContainerNode::new(&self.replaced).upcast()
    }

    fn compose(&mut self, corner: Cell, tiles: &[Tile], columns: usize) -> gsk::RenderNode {
        let side = self.geometry.cell_pixels;
        let (tile_stride, rows) = (side * BYTES_PER_PIXEL, tiles.len() / columns);
        let stride = columns * tile_stride;
        let mut pixels = vec![0; stride * rows * side];
        for (index, &tile) in tiles.iter().enumerate() {
            let picture = self
                .pictures
                .entry(tile)
                .or_insert_with(|| picture(&self.look, tile, side));
            let start = index / columns * side * stride + index % columns * tile_stride;
            for (target, line) in pixels[start..]
                .chunks_mut(stride)
                .zip(picture.chunks(tile_stride))
            {
                target[..tile_stride].copy_from_slice(line);
            }
        }
        let [x, y, width, height] = [corner.x.into(), corner.y.into(), columns, rows]
            .map(|cells: usize| (cells as f64 * self.geometry.side()) as f32);
        let bounds = graphene::Rect::new(x, y, width, height);
        let [width, height] = [columns, rows].map(|cells| (cells * side) as i32);
        cairo::ImageSurface::create_for_data(
            pixels,
            cairo::Format::ARgb32,
            width,
            height,
            stride as i32,
        )
        .ok()
        .and_then(|image| {
            toolkit::picture_node(image, &bounds, self.geometry.scale, self.in_software)
        })
        .expect("a block should fit in memory")
    }
}

fn picture(look: &Look, tile: Tile, side: usize) -> Vec<u8> {
    let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, side as i32, side as i32)
        .expect("a tile should fit in memory");
    if let Ok(cr) = cairo::Context::new(&surface) {
        art::paint_tile(&cr, look, tile, side as f64);
    }
    surface
        .take_data()
        .expect("nothing else should hold the tile")
        .to_vec()
}

/// The keyboard's cursor: a dark ring around a light one, or the other way round, so that
/// it shows on any colour. In high contrast every covered cell has such a ring, so the
/// cursor's is three times as wide, with a bright band, and reaches over its neighbours.
pub fn cursor(snapshot: &gtk::Snapshot, look: &Look, geometry: &Geometry, cell: Cell) {
    let (side, cell) = (geometry.side() as f32, geometry.turn.shown(cell));
    let width = (side / 14.0).round().max(1.0);
    let (ink, thin) = (look.open.ink(), (width / 2.0).floor().max(1.0));
    let band = Color::hex(0xffc400);
    let (reach, rings): (_, &[_]) = match look.high_contrast {
        true => (
            width,
            &[
                (Color::BLACK, thin),
                (band, width + thin),
                (Color::BLACK, width),
            ],
        ),
        false => (0.0, &[(ink, width), (ink.ink(), thin)]),
    };
    let [x, y] = [cell.x, cell.y].map(|cells| f32::from(cells) * side);
    let bounds = graphene::Rect::new(x, y, side, side).inset_r(-reach, -reach);
    let is_square = matches!(look.theme, Theme::Classic | Theme::Lcd);
    let mut ring = gsk::RoundedRect::from_rect(bounds, if is_square { 0.0 } else { side * 0.18 });
    for &(color, width) in rings {
        snapshot.append_border(&ring, &[width; 4], &[color.into(); 4]);
        ring.shrink(width, width, width, width);
    }
}

/// A ring around a cell, wide enough to show around the finger that is on it.
pub fn halo(snapshot: &gtk::Snapshot, look: &Look, geometry: &Geometry, cell: Cell) {
    const WIDTH: f32 = 6.0;
    let side = geometry.side() as f32;
    let cell = geometry.turn.shown(cell);
    let radius = (side * 0.8).max(44.0);
    let [x, y] = [cell.x, cell.y].map(|cells| (f32::from(cells) + 0.5) * side - radius);
    let bounds = graphene::Rect::new(x, y, 2.0 * radius, 2.0 * radius);
    let ring = gsk::RoundedRect::from_rect(bounds, radius);
    snapshot.append_border(&ring, &[WIDTH; 4], &[look.flag.into(); 4]);
}

/// A recorded pointer: a dot at the last of `places`, with the others as its trail.
pub fn pointer(snapshot: &gtk::Snapshot, places: &[[f64; 2]], is_held: bool) {
    const RADIUS: f64 = 6.0;
    let Some(&[x, y]) = places.last() else {
        return;
    };
    let around = |&[x, y]: &[f64; 2]| {
        graphene::Rect::new(x as f32, y as f32, 1.0, 1.0).inset_r(-12.0, -12.0)
    };
    let bounds = places.iter().fold(around(&[x, y]), |bounds, place| {
        bounds.union(&around(place))
    });
    let cr = snapshot.append_cairo(&bounds);
    let color = gdk::RGBA::from(Color::hex(0xe66100));
    places.iter().for_each(|&[x, y]| cr.line_to(x, y));
    cr.set_line_join(cairo::LineJoin::Round);
    cr.set_source_color(&color.with_alpha(0.6));
    _ = cr.stroke();
    cr.arc(
        x,
        y,
        if is_held { RADIUS * 1.5 } else { RADIUS },
        0.0,
        std::f64::consts::TAU,
    );
    cr.set_source_color(&color);
    _ = cr.fill_preserve();
    cr.set_source_color(&gdk::RGBA::WHITE);
    _ = cr.stroke();
}
