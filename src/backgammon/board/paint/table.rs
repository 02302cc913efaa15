//! The parts that never move: frame, fields, points, trays and numbers.

use backgammon_engine::rules::Side;
use backgammon_engine::{BAR, OFF};
use cairo::Context;
use shell::paint::Color;

use super::super::geometry::{Geometry, Point, RAIL, Rect};
use crate::model::look::Numbering;

use super::super::theme::{Material, Palette};
use super::{circle, fill, isolated, rounded, set_color, set_gradient, stroke, text};

/// The radius of the frame's corners.
const CORNER: f64 = 0.3;
const BRASS: Color = Color::hex(0xc9a24b);

pub fn draw(cr: &Context, geometry: &Geometry, palette: &Palette) {
    frame(cr, geometry, palette);
    for field in geometry.fields() {
        surface(cr, palette, field, palette.field);
    }
    for point in 1..BAR {
        triangle(cr, geometry, palette, point);
    }
    let trays = Side::BOTH.map(|side| geometry.area(side, OFF));
    for tray in trays {
        let colour = if palette.is_flat() {
            palette.field
        } else {
            palette.frame.darker(0.42)
        };
        surface(cr, palette, tray, colour);
    }
    if !palette.is_flat() {
        geometry
            .fields()
            .into_iter()
            .chain(trays)
            .for_each(|well| recess(cr, well));
        hinges(cr, geometry.bar());
    }
}

pub fn numbers(
    cr: &Context,
    geometry: &Geometry,
    palette: &Palette,
    numbering: Numbering,
    side: Side,
) {
    // Small boards need larger numbers to stay legible.
    let unit = cr.user_to_device_distance(1.0, 0.0).map_or(1.0, |(x, _)| x);
    let size = (10.5 / unit).clamp(0.3, 0.46);
    for point in 1..BAR {
        let room = Rect::around(geometry.label(side, point), 1.0, RAIL);
        text(
            cr,
            &numbering.label(point).to_string(),
            room,
            size,
            palette.numbers,
        );
    }
}

/// A repeatable run of numbers from 0 to 1, so that the wood looks the same every time.
fn noise(seed: u32) -> impl FnMut() -> f64 {
    let mut state = seed.wrapping_mul(0x9e37_79b9) | 1;
    move || {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        f64::from(state) / f64::from(u32::MAX)
    }
}

/// Streaks of lighter and darker wood along the longer side of `plank`.
fn grain(cr: &Context, plank: Rect, strength: f64) {
    let mut random = noise((plank.x * 64.0 + plank.y * 512.0) as u32 + 7);
    let upright = plank.height > plank.width;
    let (across, along) = if upright {
        (plank.width, plank.height)
    } else {
        (plank.height, plank.width)
    };
    let mut offset = 0.0;
    while offset < across {
        let width = (0.012 + 0.05 * random() * random()).min(across - offset);
        let colour = if random() < 0.7 {
            Color::hex(0x301400)
        } else {
            Color::hex(0xffe2b0)
        };
        // Each streak fades in and out in a few overlapping lengths.
        set_color(cr, colour, strength * (0.2 + random()) / 2.0);
        for _ in 0..3 {
            let start = along * (1.3 * random() - 0.5).max(0.0);
            let length = (along * (0.3 + random())).min(along - start);
            cr.new_path();
            if upright {
                cr.rectangle(plank.x + offset, plank.y + start, width, length);
            } else {
                cr.rectangle(plank.x + start, plank.y + offset, length, width);
            }
            cr.fill().ok();
        }
        offset += width + 0.045 * random();
    }
}

fn frame(cr: &Context, geometry: &Geometry, palette: &Palette) {
    let bounds = geometry.bounds();
    rounded(cr, bounds, CORNER);
    fill(cr, palette.frame, 1.0);
    if palette.is_flat() {
        rounded(cr, bounds.grown(-0.03), CORNER - 0.03);
        stroke(cr, Color::WHITE, 1.0, 0.02);
        return;
    }
    let [left, right] = geometry.fields();
    let beyond = right.x + right.width;
    for (x, width) in [
        (0.0, left.x),
        (geometry.bar().x, geometry.bar().width),
        (beyond, bounds.width - beyond),
    ] {
        grain(cr, Rect::new(x, RAIL, width, left.height), 0.13);
    }
    for y in [0.0, bounds.height - RAIL] {
        grain(
            cr,
            Rect::new(CORNER / 2.0, y + 0.03, bounds.width - CORNER, RAIL - 0.06),
            0.13,
        );
    }
    // A rounded edge: lit from above, in shade below.
    rounded(cr, bounds.grown(-0.045), CORNER - 0.045);
    let edge = [
        (0.0, Color::WHITE, 0.26),
        (0.04, Color::WHITE, 0.08),
        (0.96, Color::BLACK, 0.08),
        (1.0, Color::BLACK, 0.35),
    ];
    set_gradient(cr, Point::default(), Point::new(0.0, bounds.height), &edge);
    cr.set_line_width(0.06);
    cr.stroke().ok();
    rounded(cr, bounds.grown(-0.01), CORNER);
    stroke(cr, palette.frame.darker(0.5), 1.0, 0.02);
}

fn surface(cr: &Context, palette: &Palette, area: Rect, colour: Color) {
    cr.new_path();
    cr.rectangle(area.x, area.y, area.width, area.height);
    fill(cr, colour, 1.0);
    match palette.material {
        Material::Wood => grain(cr, area, 0.05),
        Material::Felt => nap(cr, area),
        Material::Ink => {}
    }
}

/// The fine speckle of cloth, one fleck to a device pixel.
fn nap(cr: &Context, area: Rect) {
    const TILE: i32 = 64;
    let mut random = noise(3);
    let flecks: Vec<u8> = (0..TILE * TILE).map(|_| (random() * 22.0) as u8).collect();
    let Ok(tile) =
        cairo::ImageSurface::create_for_data(flecks, cairo::Format::A8, TILE, TILE, TILE)
    else {
        return;
    };
    let pattern = cairo::SurfacePattern::create(&tile);
    pattern.set_extend(cairo::Extend::Repeat);
    isolated(cr, || {
        cr.new_path();
        cr.rectangle(area.x, area.y, area.width, area.height);
        cr.clip();
        cr.identity_matrix();
        set_color(cr, Color::BLACK, 1.0);
        cr.mask(&pattern).ok();
    });
}

fn triangle(cr: &Context, geometry: &Geometry, palette: &Palette, point: u8) {
    let area = geometry.area(Side::White, point);
    let length = (geometry.height / 2.0 - RAIL - 0.85).min(5.3);
    let (base, tip) = if geometry.is_top(Side::White, point) {
        (RAIL, RAIL + length)
    } else {
        (geometry.height - RAIL, geometry.height - RAIL - length)
    };
    let outline = || {
        cr.new_path();
        cr.move_to(area.x + 0.025, base);
        cr.line_to(area.centre().x, tip);
        cr.line_to(area.x + area.width - 0.025, base);
    };
    let colour = palette.points[usize::from(point % 2)];
    outline();
    if !palette.is_flat() {
        fill(cr, colour, 0.92);
        stroke(cr, colour.darker(0.45), 0.55, 0.016);
        return;
    }
    stroke(cr, Color::BLACK, 1.0, 0.03);
    if colour == Color::BLACK {
        // Hatched, not solid, so that black checkers stand out on it.
        isolated(cr, || {
            cr.clip();
            for line in 0..(length / 0.13) as u32 {
                cr.rectangle(
                    area.x,
                    base.min(tip) + 0.13 * f64::from(line),
                    area.width,
                    0.035,
                );
            }
            fill(cr, Color::BLACK, 1.0);
        });
    }
}

/// The shadow that the frame casts into a well, and the light on the well's lip.
fn recess(cr: &Context, well: Rect) {
    let Rect {
        x,
        y,
        width,
        height,
    } = well;
    let shade = |strip: Rect, from: Point, to: Point, alpha: f64| {
        let black = Color::BLACK;
        set_gradient(
            cr,
            from,
            to,
            &[
                (0.0, black, alpha),
                (0.35, black, alpha / 3.0),
                (1.0, black, 0.0),
            ],
        );
        cr.new_path();
        cr.rectangle(strip.x, strip.y, strip.width, strip.height);
        cr.fill().ok();
    };
    let (corner, far) = (Point::new(x, y), Point::new(x + width, y + height));
    shade(
        Rect::new(x, y, width, 0.34),
        corner,
        Point::new(x, y + 0.34),
        0.45,
    );
    shade(
        Rect::new(x, y, 0.24, height),
        corner,
        Point::new(x + 0.24, y),
        0.36,
    );
    shade(
        Rect::new(far.x - 0.14, y, 0.14, height),
        far,
        Point::new(far.x - 0.14, far.y),
        0.22,
    );
    shade(
        Rect::new(x, far.y - 0.1, width, 0.1),
        far,
        Point::new(far.x, far.y - 0.1),
        0.18,
    );
    rounded(cr, well.grown(0.035), 0.05);
    stroke(cr, Color::WHITE, 0.13, 0.025);
    rounded(cr, well.grown(0.005), 0.02);
    stroke(cr, Color::BLACK, 0.5, 0.025);
}

/// The seam where the case folds, and the two brass hinges across it.
fn hinges(cr: &Context, bar: Rect) {
    let middle = bar.centre();
    cr.new_path();
    cr.move_to(middle.x, 0.02);
    cr.line_to(middle.x, 2.0 * middle.y - 0.02);
    stroke(cr, Color::BLACK, 0.45, 0.03);
    for y in [middle.y - bar.height * 0.28, middle.y + bar.height * 0.28] {
        let plate = Rect::around(Point::new(middle.x, y), 0.5, 0.8);
        rounded(cr, plate, 0.05);
        let sheen = [
            (0.0, BRASS.lighter(0.25), 1.0),
            (1.0, BRASS.darker(0.3), 1.0),
        ];
        set_gradient(
            cr,
            Point::new(plate.x, plate.y),
            Point::new(plate.x + 0.5, plate.y + 0.8),
            &sheen,
        );
        cr.fill_preserve().ok();
        stroke(cr, Color::BLACK, 0.4, 0.015);
        rounded(cr, Rect::around(plate.centre(), 0.1, 0.86), 0.04);
        fill(cr, BRASS.lighter(0.3), 1.0);
        stroke(cr, BRASS.darker(0.55), 1.0, 0.015);
        for (dx, dy) in [(-0.15, -0.26), (0.15, -0.26), (-0.15, 0.26), (0.15, 0.26)] {
            circle(cr, Point::new(middle.x + dx, y + dy), 0.035);
            fill(cr, BRASS.darker(0.55), 1.0);
        }
    }
}
