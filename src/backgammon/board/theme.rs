//! The board's colour schemes.

use backgammon_engine::rules::{PerSide, Side};
use shell::i18n::pgettext;

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const WHITE: Self = Self(0xffffff);

    /// Red, green and blue, from 0 to 1.
    pub fn channels(self) -> [f64; 3] {
        [16, 8, 0].map(|shift| f64::from((self.0 >> shift) & 0xff) / 255.0)
    }

    fn mixed(self, other: Self, part: f64) -> Self {
        let mix = |(a, b): (f64, f64)| ((a + (b - a) * part) * 255.0).round() as u32;
        let channels = self.channels().into_iter().zip(other.channels()).map(mix);
        Self(channels.fold(0, |colour, channel| colour << 8 | channel))
    }

    pub fn lighter(self, part: f64) -> Self {
        self.mixed(Self::WHITE, part)
    }

    pub fn darker(self, part: f64) -> Self {
        self.mixed(Self::BLACK, part)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Walnut,
    Club,
    Ocean,
    Slate,
    Monochrome,
}

/// What the playing surface is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Wood,
    Felt,
    /// Black on white, with no shades at all.
    Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub material: Material,
    pub frame: Colour,
    pub field: Colour,
    pub points: [Colour; 2],
    pub numbers: Colour,
    /// Selection, targets and arrows.
    pub accent: Colour,
    checkers: PerSide<Colour>,
}

impl Palette {
    /// The colour of a side's checkers, dice and cube.
    pub fn piece(&self, side: Side) -> Colour {
        self.checkers[side]
    }

    /// The colour of what is written on a side's pieces.
    pub fn on_piece(&self, side: Side) -> Colour {
        match (self.material, side) {
            (Material::Ink, Side::White) => Colour::BLACK,
            (Material::Ink, Side::Black) => Colour::WHITE,
            (_, Side::White) => Colour(0x2a1c12),
            (_, Side::Black) => Colour(0xfff7e8),
        }
    }

    pub fn is_flat(&self) -> bool {
        self.material == Material::Ink
    }
}

impl Theme {
    pub const ALL: [Self; 5] = [
        Self::Walnut,
        Self::Club,
        Self::Ocean,
        Self::Slate,
        Self::Monochrome,
    ];

    /// The name in the settings and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Walnut => "walnut",
            Self::Club => "club",
            Self::Ocean => "ocean",
            Self::Slate => "slate",
            Self::Monochrome => "monochrome",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|theme| theme.id().eq_ignore_ascii_case(id.trim()))
    }

    pub fn title(self) -> String {
        match self {
            Self::Walnut => pgettext("board theme", "Walnut"),
            Self::Club => pgettext("board theme", "Club"),
            Self::Ocean => pgettext("board theme", "Ocean"),
            Self::Slate => pgettext("board theme", "Slate"),
            Self::Monochrome => pgettext("board theme", "Monochrome"),
        }
    }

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
        let [frame, field, odd, even, numbers, accent, white, black] = colours.map(Colour);
        let dim = |colour: Colour| colour.darker(if dark && material != Ink { 0.14 } else { 0.0 });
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
