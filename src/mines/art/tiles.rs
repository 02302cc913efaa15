//! Tiles of the flat themes and of the bevelled one.

use mines_engine::Face;

use super::pen::Pen;
use super::{Contact, Look, Theme, Tile, glyphs};
use shell::paint::Color;

/// Below this side, in pixels, tiles lose their corners and symbols fill them.
const TINY: f64 = 14.0;

pub fn paint(pen: &Pen, look: &Look, tile: Tile) {
    let raised = matches!(
        tile.face,
        Face::Covered | Face::Flag | Face::Question | Face::WrongFlag
    ) && tile.contact != Contact::Pressed;
    let ground = match (tile.face, tile.contact) {
        (Face::Exploded, _) => look.explosion,
        (Face::Mine, _) | (_, Contact::Pressed) => look.open.mix(look.covered, 0.35),
        (Face::Open(_), _) => look.open,
        (_, Contact::Hovered) => look.covered.mix(Color::WHITE, 0.16),
        _ => look.covered,
    };
    match look.theme {
        Theme::Classic => bevelled(pen, ground, raised),
        _ => flat(pen, look, ground, raised),
    }
    let magnified = if pen.side < TINY { 1.25 } else { 1.0 };
    symbol(&pen.scaled(magnified), look, tile.face, ground);
}

/// The box of a flat tile. An odd gap leaves its last pixel on the far side.
pub fn plate(pen: &Pen) -> ([f64; 4], f64) {
    let gap = pen.snap(6.0);
    let near = (gap / 2.0).floor();
    let far = pen.side - (gap - near);
    (
        [near, near, far, far],
        if pen.side < TINY {
            0.0
        } else {
            pen.side * 0.15
        },
    )
}

fn flat(pen: &Pen, look: &Look, ground: Color, raised: bool) {
    let ([left, top, right, bottom], radius) = plate(pen);
    let has_lip = raised && pen.side >= TINY;
    if has_lip {
        pen.rounded([left, top + 1.0, right, bottom], radius)
            .fill(ground.mix(Color::hex(0x0a1a40), 0.2));
    }
    let lip = if has_lip { pen.snap(5.5) } else { 0.0 };
    pen.rounded([left, top, right, bottom - lip], radius)
        .fill(ground);
    if look.high_contrast && pen.side >= TINY {
        let width = pen.snap(if raised { 5.0 } else { 2.0 });
        let half = width / 2.0;
        let edge = look.open.ink().mix(ground, if raised { 0.0 } else { 0.55 });
        pen.rounded(
            [left + half, top + half, right - half, bottom - half],
            radius - half,
        )
        .outline(edge, width);
    }
}

fn bevelled(pen: &Pen, ground: Color, raised: bool) {
    let shade = ground.mix(Color::BLACK, 0.38);
    pen.inset(0.0, 0.0).fill(shade);
    if raised {
        pen.path("M 0 0 L 100 0 L 0 100 Z").fill(ground.mix(
            Color::WHITE,
            if ground.ink() == Color::WHITE {
                0.3
            } else {
                0.9
            },
        ));
        pen.inset(pen.snap(10.0), 0.0).fill(ground);
    } else {
        let line = pen.snap(3.0);
        pen.rounded([line, line, pen.side, pen.side], 0.0)
            .fill(ground);
    }
}

fn symbol(pen: &Pen, look: &Look, face: Face, ground: Color) {
    let ink = ground.ink();
    match face {
        Face::Covered | Face::Open(0) => {}
        Face::Open(number) => glyphs::numeral(pen, number, look.numbers[usize::from(number) - 1]),
        Face::Question => glyphs::question_mark(pen, ink),
        Face::Flag => glyphs::flag(pen, look.flag, ink),
        Face::Mine => glyphs::mine(pen, ink.mix(ground, 0.1), ground),
        Face::Exploded => {
            let flash = Color::hex(0xffe28a);
            glyphs::burst(pen, flash);
            glyphs::mine(&pen.scaled(0.72), flash.ink(), flash);
        }
        Face::WrongFlag => {
            let faded = ink.mix(ground, 0.55);
            glyphs::flag(pen, faded, faded);
            glyphs::cross(pen, look.wrong_flag);
        }
    }
}
