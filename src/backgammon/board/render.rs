//! Puts the board on screen. The art is drawn once for each size into textures, so that a frame
//! of animation only places pictures.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use backgammon_engine::{BAR, OFF};
use gtk::{gdk, graphene, gsk};
use shell::toolkit;

use super::geometry::{CHECKER, Fit, Geometry, Point, Rect};
use super::image::{image, image_in_bands};
use super::motion::{Motion, Released};
use super::paint::{marks, pieces, table};
use super::theme::Palette;
use super::{Board, CubeFace, DieFace, Scene, now, screen_palette};
use crate::model::look::Numbering;
use crate::model::scene::Slot;

/// While the window is being resized, the table is stretched and drawn afresh only this often.
const TABLE_REST: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, PartialEq)]
enum Sprite {
    Checker(Side),
    Slab(Side),
    Count(Side, u8),
    Die(DieFace),
    Cube(CubeFace),
    Selection,
    Target,
    Playable,
    LeadingDie,
    Vacated(Side),
    Arrived(Side),
}

/// All that the picture of the table depends on, but for its size.
#[derive(Clone, Copy, PartialEq)]
struct TableStyle {
    shape: Geometry,
    palette: Palette,
    numbering: Numbering,
    numbered_for: Side,
    shows_direction: bool,
}

struct TablePicture {
    style: TableStyle,
    size: (Fit, f64),
    drawn: f64,
    /// Kept from frame to frame, so that GTK repaints only what has moved over it.
    node: gsk::RenderNode,
}

/// The pictures made so far.
#[derive(Default)]
pub struct Sprites {
    table: Option<TablePicture>,
    pieces: Vec<(Sprite, gdk::Texture)>,
    /// The palette, and the device pixels to a point width, that the pieces were drawn with.
    pieces_for: Option<(Palette, f64)>,
}

fn bounds(rect: Rect) -> graphene::Rect {
    graphene::Rect::new(
        rect.x as f32,
        rect.y as f32,
        rect.width as f32,
        rect.height as f32,
    )
}

/// One frame in the making.
struct Frame<'a> {
    snapshot: &'a gtk::Snapshot,
    sprites: &'a mut Sprites,
    scene: &'a Scene,
    motion: &'a Motion,
    held: Option<Released>,
    geometry: Geometry,
    palette: Palette,
    fit: Fit,
    scale: f64,
    in_software: bool,
    now: f64,
}

impl Board {
    pub(super) fn render(&self, snapshot: &gtk::Snapshot) {
        let imp = self.imp();
        let look = imp.look.get();
        let scene = imp.scene.borrow();
        // From here on, a whole number of device pixels is one on the screen too.
        snapshot.translate(&toolkit::on_device_pixel(self, [0.0; 2]));
        let mut frame = Frame {
            snapshot,
            sprites: &mut imp.sprites.borrow_mut(),
            scene: &scene,
            motion: &imp.motion.borrow(),
            held: imp.pointer.get().held(),
            geometry: self.geometry(),
            palette: screen_palette(look.theme),
            fit: self.fit(),
            scale: toolkit::scale(self),
            in_software: toolkit::is_in_software(self),
            now: now(),
        };
        let shape = Geometry::new(0.0, scene.near, look.quadrant, look.numbering);
        let (numbering, numbered_for) = (look.numbering, scene.numbered_for);
        if !frame.table(TableStyle {
            shape,
            palette: frame.palette,
            numbering,
            numbered_for,
            shows_direction: scene.shows_direction,
        }) {
            let board = self.downgrade();
            glib::timeout_add_local_once(TABLE_REST, move || {
                board.upgrade().inspect(|board| board.queue_draw());
            });
        }
        frame.vacated();
        frame.stacks();
        frame.marked_checkers();
        frame.dice_and_cube();
        frame.advice();
        frame.selection();
        if let Some(area) = self
            .cursor_spot()
            .and_then(|spot| frame.geometry.rect(&scene, spot))
        {
            frame.vectors(area, |cr, palette| marks::cursor(cr, palette, area));
        }
        frame.airborne();
    }
}

impl Frame<'_> {
    /// Draws the table, and says whether its picture has the right size.
    fn table(&mut self, style: TableStyle) -> bool {
        let size = (self.fit, self.scale);
        let area = self.fit.to_pixels(self.geometry.bounds());
        let area = Rect {
            x: (area.x * self.scale).round() / self.scale,
            y: (area.y * self.scale).round() / self.scale,
            width: (area.width * self.scale).ceil() / self.scale,
            height: (area.height * self.scale).ceil() / self.scale,
        };
        let usable = self.sprites.table.as_ref().is_some_and(|table| {
            table.style == style
                && (table.size == size || self.now - table.drawn < TABLE_REST.as_secs_f64())
        });
        if !usable {
            let (geometry, palette) = (self.geometry, self.palette);
            let unit = self.fit.unit * self.scale;
            let [width, height] =
                [area.width, area.height].map(|side| (side * self.scale).round() as i32);
            let picture = image_in_bands(width, height, |cr| {
                cr.scale(unit, unit);
                table::draw(cr, &geometry, &palette);
            });
            if let Some(cr) = picture.as_ref().and_then(|it| cairo::Context::new(it).ok()) {
                cr.scale(unit, unit);
                table::numbers(
                    &cr,
                    &geometry,
                    &palette,
                    style.numbering,
                    style.numbered_for,
                );
                if style.shows_direction {
                    marks::direction(&cr, &geometry, &palette, style.numbered_for);
                }
            }
            self.sprites.table = picture
                .and_then(|picture| self.node(picture, area))
                .map(|node| TablePicture {
                    style,
                    size,
                    drawn: now(),
                    node,
                });
        }
        let Some(table) = &self.sprites.table else {
            return true;
        };
        let (drawn, area) = (table.node.bounds(), bounds(area));
        self.snapshot.save();
        self.snapshot
            .translate(&graphene::Point::new(area.x(), area.y()));
        self.snapshot
            .scale(area.width() / drawn.width(), area.height() / drawn.height());
        self.snapshot.append_node(&table.node);
        self.snapshot.restore();
        table.size == size
    }

    /// `picture` at the origin, as large as `area`.
    fn node(&self, picture: cairo::ImageSurface, area: Rect) -> Option<gsk::RenderNode> {
        let area = bounds(Rect::new(0.0, 0.0, area.width, area.height));
        toolkit::picture_node(picture, &area, self.scale, self.in_software)
    }

    fn picture(&mut self, sprite: Sprite) -> Option<gdk::Texture> {
        let (palette, unit) = (self.palette, self.fit.unit * self.scale);
        if self.sprites.pieces_for.replace((palette, unit)) != Some((palette, unit)) {
            self.sprites.pieces.clear();
        }
        if let Some((_, texture)) = self
            .sprites
            .pieces
            .iter()
            .find(|(known, _)| *known == sprite)
        {
            return Some(texture.clone());
        }
        let width = match sprite {
            Sprite::Cube(cube) => self.geometry.cube(cube).width,
            _ => CHECKER,
        };
        let pixels = ((width + 2.0 * pieces::SHADOW) * unit).ceil();
        let picture = image(pixels as i32, pixels as i32, |cr| {
            cr.translate(pixels / 2.0, pixels / 2.0);
            cr.scale(unit, unit);
            let centre = Point::default();
            match sprite {
                Sprite::Checker(side) => pieces::checker(cr, &palette, side, centre),
                Sprite::Slab(side) => pieces::slab(cr, &palette, side, centre),
                Sprite::Count(side, count) => pieces::count(cr, &palette, side, centre, count),
                Sprite::Die(die) => pieces::die(cr, &palette, die, centre),
                Sprite::Cube(cube) => {
                    pieces::cube(cr, &palette, cube, Rect::around(centre, width, width))
                }
                Sprite::Selection => marks::selection(cr, &palette, centre),
                Sprite::Target => marks::target(cr, &palette, centre),
                Sprite::Playable => marks::playable(cr, &palette, centre),
                Sprite::LeadingDie => marks::leading_die(cr, &palette, centre),
                Sprite::Vacated(side) => marks::vacated(cr, &palette, side, centre),
                Sprite::Arrived(side) => marks::arrived(cr, &palette, side, centre),
            }
        })?;
        let texture = toolkit::texture(picture)?;
        self.sprites.pieces.push((sprite, texture.clone()));
        Some(texture)
    }

    /// Places a sprite on whole device pixels.
    fn place(&mut self, sprite: Sprite, centre: Point) {
        let Some(texture) = self.picture(sprite) else {
            return;
        };
        let size = f64::from(texture.width()) / self.scale;
        let middle = self.fit.to_pixels(Rect::around(centre, 0.0, 0.0));
        let snap = |middle: f64| ((middle - size / 2.0) * self.scale).round() / self.scale;
        self.snapshot.append_texture(
            &texture,
            &bounds(Rect::new(snap(middle.x), snap(middle.y), size, size)),
        );
    }

    /// Places a sprite that is `lift` of the way up in the air, turned by `degrees`.
    fn place_lifted(&mut self, sprite: Sprite, centre: Point, lift: f64, degrees: f64) {
        let Some(texture) = self.picture(sprite) else {
            return;
        };
        let size = f64::from(texture.width()) / self.scale * (1.0 + 0.16 * lift);
        let middle = self.fit.to_pixels(Rect::around(centre, 0.0, 0.0));
        self.snapshot.save();
        self.snapshot
            .translate(&graphene::Point::new(middle.x as f32, middle.y as f32));
        self.snapshot.rotate(degrees as f32);
        self.snapshot.append_texture(
            &texture,
            &bounds(Rect::around(Point::default(), size, size)),
        );
        self.snapshot.restore();
    }

    /// Draws straight with cairo, in and just around `area`.
    fn vectors(&self, area: Rect, draw: impl FnOnce(&cairo::Context, &Palette)) {
        let cr = self
            .snapshot
            .append_cairo(&bounds(self.fit.to_pixels(area.grown(0.2))));
        cr.translate(self.fit.origin.x, self.fit.origin.y);
        cr.scale(self.fit.unit, self.fit.unit);
        draw(&cr, &self.palette);
    }

    /// How many checkers lie on a place, leaving out those in the air.
    fn resting(&self, side: Side, place: u8) -> u8 {
        let held = self
            .held
            .is_some_and(|held| (held.side, held.from) == (side, place));
        self.scene
            .count(side, place)
            .saturating_sub(self.motion.awaited(side, place) + u8::from(held))
    }

    fn stacks(&mut self) {
        for (side, place) in Side::BOTH
            .into_iter()
            .flat_map(|side| (OFF..=BAR).map(move |place| (side, place)))
        {
            let (count, capacity) = (self.resting(side, place), Geometry::capacity(place));
            let sprite = if place == OFF {
                Sprite::Slab(side)
            } else {
                Sprite::Checker(side)
            };
            let mut centres: Vec<_> = (0..count.min(capacity))
                .map(|n| self.geometry.slot(side, place, n))
                .collect();
            // Shadows fall downwards, and must not fall on the next checker.
            centres.sort_by(|a, b| a.y.total_cmp(&b.y));
            centres
                .into_iter()
                .for_each(|centre| self.place(sprite, centre));
            if count > capacity {
                self.place(
                    Sprite::Count(side, count),
                    self.geometry.slot(side, place, count),
                );
            }
        }
    }

    /// These lie under the checkers, so that one that comes later covers them.
    fn vacated(&mut self) {
        for &Slot { side, place, below } in &self.scene.vacated {
            let centre = match below.checked_sub(Geometry::capacity(place)) {
                None => self.geometry.slot(side, place, below),
                Some(_) => self.geometry.beyond_tip(side, place, 0.22),
            };
            self.place(Sprite::Vacated(side), centre);
        }
    }

    fn marked_checkers(&mut self) {
        for &Slot { side, place, below } in &self.scene.arrived {
            if place != OFF && below < self.resting(side, place) {
                self.place(
                    Sprite::Arrived(side),
                    self.geometry.slot(side, place, below),
                );
            }
        }
        let side = self.scene.numbered_for;
        for place in self.scene.playable.iter().filter_map(|it| it.place(side)) {
            if let Some(below) = self.resting(side, place).checked_sub(1) {
                self.place(Sprite::Playable, self.geometry.slot(side, place, below));
            }
        }
    }

    fn dice_and_cube(&mut self) {
        let tumble = self.motion.tumble(self.now);
        for (index, &die) in self.scene.dice.iter().enumerate() {
            let Some(centre) = self.geometry.die(self.scene, index).map(Rect::centre) else {
                continue;
            };
            if tumble == 0.0 || die.value == 0 {
                self.place(Sprite::Die(die), centre);
                if self.scene.leading_die == Some(index) {
                    self.place(Sprite::LeadingDie, centre);
                }
                continue;
            }
            let left = tumble * tumble;
            let sway = if index % 2 == 0 { 1.0 } else { -1.0 };
            let outwards = if die.side == self.scene.near {
                -1.0
            } else {
                1.0
            };
            let hand = Point::new(centre.x + 1.4 * outwards, centre.y + 0.7 * sway);
            let value = (die.value - 1 + (left * 7.0) as u8 * (2 * (index as u8 % 2) + 5)) % 6 + 1;
            let face = DieFace {
                value,
                used: false,
                ..die
            };
            self.place_lifted(
                Sprite::Die(face),
                centre.towards(hand, left),
                left,
                300.0 * left * sway,
            );
        }
        if let Some(cube) = self.scene.cube {
            self.place(Sprite::Cube(cube), self.geometry.cube(cube).centre());
        }
    }

    fn selection(&mut self) {
        let Some(spot) = self.scene.selected else {
            return;
        };
        let Some((side, count)) = self.scene.occupant(spot) else {
            return;
        };
        if let Some(place) = spot.place(side).filter(|_| self.held.is_none()) {
            self.place(
                Sprite::Selection,
                self.geometry.slot(side, place, count - 1),
            );
        }
        for place in self
            .scene
            .targets
            .iter()
            .filter_map(|target| target.place(side))
        {
            let centre = match place {
                OFF => self.geometry.area(side, OFF).centre(),
                _ => self
                    .geometry
                    .slot(side, place, self.scene.count(side, place)),
            };
            self.place(Sprite::Target, centre);
        }
    }

    fn advice(&self) {
        if !self.scene.arrows.is_empty() {
            self.vectors(self.geometry.bounds(), |cr, palette| {
                marks::advice(cr, &self.geometry, palette, self.scene)
            });
        }
    }

    fn airborne(&mut self) {
        for flight in self.motion.flights.iter().rev() {
            let (centre, lift) = flight.position(&self.geometry, self.now);
            self.place_lifted(Sprite::Checker(flight.side), centre, lift, 0.0);
        }
        if let Some(held) = self.held {
            self.place_lifted(Sprite::Checker(held.side), held.at, 0.7, 0.0);
        }
    }
}
