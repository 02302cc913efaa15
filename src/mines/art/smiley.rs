//! The face above the board.

use super::pen::Pen;
use shell::paint::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Calm,
    /// A cell is held down.
    Tense,
    Asleep,
    Sad,
    Proud,
}

const INK: Color = Color::hex(0x4a3306);

/// Paints the face in the square from (0, 0) to (`side`, `side`).
pub fn paint(cr: &cairo::Context, mood: Mood, side: f64) {
    let pen = Pen::new(cr, side);
    let skin = Color::hex(if mood == Mood::Sad {
        0xffb35c
    } else {
        0xffd84a
    });
    pen.circle(50.0, 51.5, 47.0)
        .fill(skin.mix(Color::hex(0xc26a00), 0.5));
    pen.circle(50.0, 48.5, 46.0).fill(skin);
    let eyes = |radius| {
        pen.circle(35.0, 40.0, radius)
            .circle(65.0, 40.0, radius)
            .fill(INK)
    };
    match mood {
        Mood::Calm => {
            eyes(6.0);
            pen.path("M 30 60 C 39 75 61 75 70 60").stroke(INK, 6.0);
        }
        Mood::Tense => {
            eyes(7.5);
            pen.circle(50.0, 68.0, 9.5).fill(INK);
        }
        Mood::Asleep => {
            pen.path("M 26 43 C 30 50 39 50 43 43 M 57 43 C 61 50 70 50 74 43 M 43 69 L 57 69")
                .stroke(INK, 5.5);
        }
        Mood::Sad => {
            pen.path("M 28 33 L 41 46 M 41 33 L 28 46 M 59 33 L 72 46 M 72 33 L 59 46")
                .stroke(INK, 5.5);
            pen.path("M 33 72 C 41 60 59 60 67 72").stroke(INK, 6.0);
        }
        Mood::Proud => {
            pen.path("M 19 33 L 45 33 C 45 55 19 55 19 33 Z M 55 33 L 81 33 C 81 55 55 55 55 33 Z")
                .soft_fill(INK, 4.0);
            pen.path("M 9 34 L 91 34").stroke(INK, 4.5);
            pen.path("M 31 62 L 69 62 C 65 83 35 83 31 62 Z")
                .soft_fill(INK, 3.0);
            pen.path("M 35 64 L 65 64 L 63 69 L 37 69 Z")
                .fill(Color::WHITE);
        }
    }
}
