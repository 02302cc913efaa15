//! The board's colour schemes.

use backgammon_engine::rules::{PerSide, Side};
use shell::paint::Color;

use crate::model::look::Theme;

/// What the playing surface is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Wood,
    Felt,
    /// Black on white, with no shades at all.
    Ink,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub material: Material,
    pub frame: Color,
    pub field: Color,
    pub points: [Color; 2],
    pub numbers: Color,
    /// Selection, targets and arrows.
    pub accent: Color,
    checkers: PerSide<Color>,
}

impl Palette {
    /// The colour of a side's checkers, dice and cube.
    pub fn piece(&self, side: Side) -> Color {
        self.checkers[side]
    }

    /// The colour of what is written on a side's pieces.
    pub fn on_piece(&self, side: Side) -> Color {
        match (self.material, side) {
            (Material::Ink, Side::White) => Color::BLACK,
            (Material::Ink, Side::Black) => Color::WHITE,
            (_, Side::White) => Color::hex(0x2a1c12),
            (_, Side::Black) => Color::hex(0xfff7e8),
        }
    }

    pub fn is_flat(&self) -> bool {
        self.material == Material::Ink
    }
}

impl Theme {
    /// The colours; the surfaces are dimmed for a `dark` desktop.
    pub fn palette(self, dark: bool) -> Palette {
        use Material::{Felt, Ink, Wood};
        // Frame, field, two kinds of point, numbers, accent, White, Black.
        let (material, colours) = match self {
            Self::Walnut => (
                Wood,
                [
                    0x63391f, 0xdcb57c, 0x9c3a28, 0x5c4028, 0xf3dcb0, 0x1c71d8, 0xf8f0dc, 0x2e211c,
                ],
            ),
            Self::Club => (
                Felt,
                [
                    0x4a2418, 0x226644, 0xdcc590, 0xb8632c, 0xf0d9a8, 0xffd93b, 0xfaf5e6, 0x361418,
                ],
            ),
            Self::Ocean => (
                Felt,
                [
                    0xc29a63, 0x35718f, 0xd9d3bd, 0xe0905a, 0x3a2610, 0xffe14d, 0xffffff, 0x131e38,
                ],
            ),
            Self::Slate => (
                Felt,
                [
                    0x484b54, 0x7c808a, 0xc3c6cc, 0xd9822b, 0xd8dae0, 0x5ce1ff, 0xf6f6f4, 0x1b1c21,
                ],
            ),
            Self::Monochrome => (
                Ink,
                [
                    0x000000, 0xffffff, 0x000000, 0xffffff, 0xffffff, 0x000000, 0xffffff, 0x000000,
                ],
            ),
        };
        let [frame, field, odd, even, numbers, accent, white, black] = colours.map(Color::hex);
        let dim = |colour: Color| colour.darker(if dark && material != Ink { 0.14 } else { 0.0 });
        Palette {
            material,
            frame: dim(frame),
            field: dim(field),
            points: [dim(odd), dim(even)],
            numbers,
            accent,
            checkers: PerSide::new(white, black),
        }
    }
}
