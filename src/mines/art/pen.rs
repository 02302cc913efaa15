//! Drawing in a square of 100 by 100, with outlines written as in SVG.

use std::f64::consts::{FRAC_PI_2, TAU};

use gtk::gdk;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f64; 3]);

impl Color {
    pub const BLACK: Color = Color::hex(0x000000);
    pub const WHITE: Color = Color::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([
            red as f64 / 255.0,
            green as f64 / 255.0,
            blue as f64 / 255.0,
        ])
    }

    /// This colour with a `share` of `other` in it.
    pub fn mix(self, other: Color, share: f64) -> Self {
        Self(
            [0, 1, 2].map(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * share),
        )
    }

    /// Relative luminance, as in WCAG.
    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|value| {
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4)
            }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The contrast ratio of WCAG, from 1 to 21.
    pub fn contrast(self, other: Color) -> f64 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        (one / other).max(other / one)
    }

    /// Near-black or white, whichever reads better on this colour.
    pub fn ink(self) -> Self {
        let dark = Color::hex(0x1e2430);
        if self.contrast(dark) > self.contrast(Color::WHITE) {
            dark
        } else {
            Color::WHITE
        }
    }
}

impl From<gdk::RGBA> for Color {
    fn from(color: gdk::RGBA) -> Self {
        Self([color.red(), color.green(), color.blue()].map(f64::from))
    }
}

impl From<Color> for gdk::RGBA {
    fn from(Color([red, green, blue]): Color) -> Self {
        gdk::RGBA::new(red as f32, green as f32, blue as f32, 1.0)
    }
}

/// Builds a path, then fills or strokes it. A cairo error sticks to the
/// context, where whoever made the context finds it, so none is returned here.
pub struct Pen<'a> {
    pub cr: &'a cairo::Context,
    /// The square's side, in the context's units.
    pub side: f64,
    /// Where (0, 0) of the design lies, and the length of one of its units.
    offset: f64,
    unit: f64,
}

impl<'a> Pen<'a> {
    pub fn new(cr: &'a cairo::Context, side: f64) -> Self {
        cr.set_line_cap(cairo::LineCap::Round);
        cr.set_line_join(cairo::LineJoin::Round);
        Self {
            cr,
            side,
            offset: 0.0,
            unit: side / 100.0,
        }
    }

    /// A pen that draws `factor` times as large, about the centre.
    pub fn scaled(&self, factor: f64) -> Self {
        let unit = self.unit * factor;
        Self {
            offset: self.side / 2.0 - unit * 50.0,
            unit,
            ..*self
        }
    }

    /// A length of the design in whole units of the context, at least one.
    pub fn snap(&self, length: f64) -> f64 {
        (length * self.unit).round().max(1.0)
    }

    fn at(&self, position: f64) -> f64 {
        self.offset + position * self.unit
    }

    /// Adds `outline`: the commands M, L, C and Z, with spaces between all words.
    pub fn path(&self, outline: &str) -> &Self {
        let mut words = outline.split_ascii_whitespace();
        while let Some(command) = words.next() {
            let mut next = || {
                self.at(words
                    .next()
                    .and_then(|word| word.parse().ok())
                    .expect("a number should follow"))
            };
            match command {
                "M" => self.cr.move_to(next(), next()),
                "L" => self.cr.line_to(next(), next()),
                "C" => self
                    .cr
                    .curve_to(next(), next(), next(), next(), next(), next()),
                "Z" => self.cr.close_path(),
                _ => panic!("{command} should be a path command"),
            }
        }
        self
    }

    pub fn circle(&self, x: f64, y: f64, radius: f64) -> &Self {
        self.cr.new_sub_path();
        self.cr
            .arc(self.at(x), self.at(y), radius * self.unit, 0.0, TAU);
        self
    }

    /// Adds a rounded box. Unlike the rest, it is given in the context's units.
    pub fn rounded(&self, [left, top, right, bottom]: [f64; 4], radius: f64) -> &Self {
        let corners = [
            (right - radius, bottom - radius),
            (left + radius, bottom - radius),
            (left + radius, top + radius),
            (right - radius, top + radius),
        ];
        self.cr.new_sub_path();
        for (quarter, (x, y)) in corners.into_iter().enumerate() {
            let angle = quarter as f64 * FRAC_PI_2;
            self.cr.arc(x, y, radius, angle, angle + FRAC_PI_2);
        }
        self.cr.close_path();
        self
    }

    /// Adds a square box that keeps `inset` units of the context from every edge.
    pub fn inset(&self, inset: f64, radius: f64) -> &Self {
        self.rounded([inset, inset, self.side - inset, self.side - inset], radius)
    }

    pub fn use_color(&self, Color([red, green, blue]): Color) {
        self.cr.set_source_rgb(red, green, blue);
    }

    pub fn fill(&self, color: Color) {
        self.use_color(color);
        _ = self.cr.fill();
    }

    pub fn stroke(&self, color: Color, width: f64) {
        self.outline(color, width * self.unit);
    }

    /// Strokes with a width in the context's units.
    pub fn outline(&self, color: Color, width: f64) {
        self.use_color(color);
        self.cr.set_line_width(width);
        _ = self.cr.stroke();
    }

    /// Fills, with the corners rounded off by a stroke of `width`.
    pub fn soft_fill(&self, color: Color, width: f64) {
        self.use_color(color);
        _ = self.cr.fill_preserve();
        self.stroke(color, width);
    }
}
