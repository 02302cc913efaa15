//! The numerals and symbols on a tile.

use super::pen::Pen;
use shell::paint::Color;

const NUMERALS: [&str; 8] = [
    "M 40 37 L 53 28 L 53 72",
    "M 37.5 38 C 39 31.5 44 28 50 28 C 57 28 62 32.5 62 39 C 62 45.5 58 50 53 55 L 37.5 72 L 63.5 72",
    "M 38.5 34 C 41 30 45 28 50 28 C 56.5 28 61.5 32 61.5 38 C 61.5 44.5 56 49 48 49 \
     C 57 49 63 53.5 63 60 C 63 67.5 57 72 49.5 72 C 44 72 39.5 69.5 37 65.5",
    "M 57 72 L 57 28 L 55 28 L 34 61 L 66 61",
    "M 61 28 L 41 28 L 39 48 C 42 46 46 45 50 45 C 58 45 63 50.5 63 58 C 63 66.5 57 72 49.5 72 \
     C 44.5 72 40 70 37.5 66.5",
    "M 59 30 C 56.5 28.5 54.5 28 52 28 C 42 28 36.5 37 36.5 52 C 36.5 66 42 72 50.5 72 \
     C 58 72 63.5 66.5 63.5 59 C 63.5 51.5 58 46.5 51 46.5 C 44 46.5 38 51 37 57",
    "M 37 28 L 63.5 28 L 46 72",
    "M 50 48.5 C 43 48.5 38.5 44 38.5 38.3 C 38.5 32.5 43 28 50 28 C 57 28 61.5 32.5 61.5 38.3 \
     C 61.5 44 57 48.5 50 48.5 C 42 48.5 36.5 53.5 36.5 60.3 C 36.5 67 42 72 50 72 \
     C 58 72 63.5 67 63.5 60.3 C 63.5 53.5 58 48.5 50 48.5",
];

/// `number` is from 1 to 8.
pub fn numeral(pen: &Pen, number: u8, color: Color) {
    pen.path(NUMERALS[usize::from(number) - 1])
        .stroke(color, 10.5);
}

pub fn question_mark(pen: &Pen, color: Color) {
    pen.path("M 39 36 C 40.5 30 45 27 50.5 27 C 57 27 62 31 62 37 C 62 46 50 46 50 55")
        .stroke(color, 10.0);
    pen.circle(50.0, 70.5, 6.3).fill(color);
}

pub fn flag(pen: &Pen, cloth: Color, pole: Color) {
    pen.path("M 39 25 L 72 38.5 L 39 52 Z")
        .soft_fill(cloth, 6.0);
    pen.path("M 37 24 L 37 72 M 28 73 L 50 73")
        .stroke(pole, 7.0);
}

pub fn mine(pen: &Pen, body: Color, shine: Color) {
    pen.path("M 50 20 L 50 80 M 20 50 L 80 50 M 30.5 30.5 L 69.5 69.5 M 69.5 30.5 L 30.5 69.5")
        .stroke(body, 6.0);
    pen.circle(50.0, 50.0, 21.5).fill(body);
    pen.circle(42.5, 42.5, 5.0).fill(shine);
}

pub fn burst(pen: &Pen, color: Color) {
    pen.path(
        "M 50 9 L 58 26 L 75 15 L 73 34 L 91 37 L 78 50 L 90 64 L 72 67 L 74 86 L 58 75 \
         L 49 91 L 41 74 L 24 84 L 27 66 L 9 62 L 22 50 L 10 36 L 28 33 L 26 14 L 42 25 Z",
    )
    .soft_fill(color, 2.0);
}

pub fn cross(pen: &Pen, color: Color) {
    pen.path("M 25 25 L 75 75 M 75 25 L 25 75")
        .stroke(color, 9.0);
}

pub fn tick(pen: &Pen, color: Color) {
    pen.path("M 31 52 L 44 65 L 70 36").stroke(color, 11.0);
}

pub fn target(pen: &Pen, color: Color) {
    pen.circle(50.0, 50.0, 23.0).stroke(color, 7.0);
    pen.circle(50.0, 50.0, 9.0).fill(color);
}
