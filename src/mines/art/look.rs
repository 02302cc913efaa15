//! Themes, and their colours in light, dark and high contrast.

use gio::prelude::*;
use mines_engine::{Level, Spec};
use shell::paint::Color;

use crate::model::Settings;

/// The settings that hold the player's colours, in the order of [`Look::colors_mut`].
pub const COLOR_KEYS: [&str; 13] = [
    "color-1",
    "color-2",
    "color-3",
    "color-4",
    "color-5",
    "color-6",
    "color-7",
    "color-8",
    "color-flag",
    "color-explosion",
    "color-wrong-flag",
    "color-covered",
    "color-open",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Modern,
    Classic,
    ColorBlind,
    Lcd,
}

impl Theme {
    /// The theme that is chosen for a board.
    pub fn chosen_for(spec: Spec) -> Self {
        let key = if spec.level() == Some(Level::Pocket) {
            "pocket-theme"
        } else {
            "theme"
        };
        match Settings::default().string(key).as_str() {
            "classic" => Theme::Classic,
            "color-blind" => Theme::ColorBlind,
            "lcd" => Theme::Lcd,
            _ => Theme::Modern,
        }
    }
}

/// A theme with every colour settled. None comes from the GTK theme, which
/// therefore cannot make a board unreadable.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub high_contrast: bool,
    pub numbers: [Color; 8],
    pub flag: Color,
    pub explosion: Color,
    pub wrong_flag: Color,
    pub covered: Color,
    pub open: Color,
}

/// The numbers 1 to 8, then flag, explosion, wrong flag, covered and open.
type Palette = ([u32; 8], [u32; 5]);

const fn palette(theme: Theme, dark: bool) -> Palette {
    match (theme, dark) {
        (Theme::Modern, false) => (
            [
                0x1a63cc, 0x1a7a45, 0xcc2430, 0x6f35ad, 0xa84a00, 0x08757f, 0x30343d, 0x646875,
            ],
            [0xd81b2a, 0xe01b24, 0xb3131f, 0xa3c4f0, 0xeeeff2],
        ),
        (Theme::Modern, true) => (
            [
                0x7db4ff, 0x6fdb96, 0xff8a85, 0xd0a3ff, 0xffb565, 0x5fd8dc, 0xf2f2f5, 0xadb1bd,
            ],
            [0xff7a70, 0xd42430, 0xffc24d, 0x44608f, 0x303136],
        ),
        (Theme::Classic, false) => (
            [
                0x0000e6, 0x006100, 0xb00000, 0x000070, 0x700000, 0x005e5e, 0x000000, 0x505050,
            ],
            [0xe00000, 0xf01010, 0xc00000, 0xc4c4c4, 0xcecece],
        ),
        (Theme::Classic, true) => (
            [
                0x85b3ff, 0x70d070, 0xff8a8a, 0xd0a0ff, 0xe8b060, 0x60d0d0, 0xf0f0f0, 0xb0b0b0,
            ],
            [0xff6a5e, 0xd01818, 0xffc24d, 0x585d63, 0x35383c],
        ),
        // Neighbouring numbers differ along blue and yellow, or in lightness.
        (Theme::ColorBlind, false) => (
            [
                0x005fa8, 0x9a5700, 0x111111, 0x9c3d7a, 0x00664d, 0x4a3aa8, 0x5c4a00, 0x5e5e5e,
            ],
            [0x003f8a, 0x003f8a, 0x111111, 0xe8b95a, 0xf3f3f3],
        ),
        (Theme::ColorBlind, true) => (
            [
                0x6cbef5, 0xf0b030, 0xffffff, 0xe79cc6, 0x4fd6ae, 0xb0a6ff, 0xf0e442, 0xb0b0b0,
            ],
            [0xffd24d, 0xc25400, 0xffffff, 0x2f6690, 0x2b2b2b],
        ),
        (Theme::Lcd, false) => (
            [0x1c2616; 8],
            [0x1c2616, 0x1c2616, 0x1c2616, 0x66784c, 0xb9c99a],
        ),
        (Theme::Lcd, true) => (
            [0xc4ec96; 8],
            [0xc4ec96, 0xc4ec96, 0xc4ec96, 0x54703c, 0x151d12],
        ),
    }
}

impl Look {
    /// A theme's own colours.
    pub fn new(theme: Theme, dark: bool, high_contrast: bool) -> Self {
        let (numbers, others) = palette(theme, dark);
        let [flag, explosion, wrong_flag, covered, mut open] = others.map(Color::hex);
        let mut numbers = numbers.map(Color::hex);
        if high_contrast {
            let (paper, ink) = if dark {
                (Color::BLACK, Color::WHITE)
            } else {
                (Color::WHITE, Color::BLACK)
            };
            open = open.mix(paper, 0.8);
            numbers = numbers.map(|color| color.mix(ink, 0.25));
        }
        Self {
            theme,
            high_contrast,
            numbers,
            flag,
            explosion,
            wrong_flag,
            covered,
            open,
        }
    }

    /// How a board looks on screen now: its theme, the desktop's style and the player's colours.
    pub fn current(spec: Spec) -> Self {
        let style = adw::StyleManager::default();
        let mut look = Self::new(
            Theme::chosen_for(spec),
            style.is_dark(),
            style.is_high_contrast(),
        );
        for (key, color) in look.colors_mut() {
            if let Some(chosen) = shell::settings::color(&Settings::default(), key) {
                *color = chosen.into();
            }
        }
        look
    }

    /// With the numbers faded towards their cells.
    pub fn dimmed(&self) -> Self {
        let fade = if self.high_contrast { 0.45 } else { 0.65 };
        let numbers = self.numbers.map(|color| color.mix(self.open, fade));
        Self { numbers, ..*self }
    }

    /// The colours that a player can choose, each with its settings key.
    pub fn colors_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut Color)> {
        let others = [
            &mut self.flag,
            &mut self.explosion,
            &mut self.wrong_flag,
            &mut self.covered,
            &mut self.open,
        ];
        COLOR_KEYS
            .into_iter()
            .zip(self.numbers.iter_mut().chain(others))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_readable_in_every_theme() {
        for theme in [Theme::Modern, Theme::Classic, Theme::ColorBlind, Theme::Lcd] {
            for (dark, high_contrast, least) in [
                (false, false, 4.5),
                (true, false, 4.5),
                (false, true, 7.0),
                (true, true, 7.0),
            ] {
                let look = Look::new(theme, dark, high_contrast);
                for (index, number) in look.numbers.iter().enumerate() {
                    let contrast = number.contrast(look.open);
                    assert!(
                        contrast >= least,
                        "{theme:?}, dark {dark}: {} has {contrast}",
                        index + 1
                    );
                }
            }
        }
    }
}
