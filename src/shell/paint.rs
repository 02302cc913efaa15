//! Colours and shapes for what the games draw with cairo.
//!
//! A cairo context keeps its first error and then draws nothing, so single calls are not checked.

use std::f64::consts::{FRAC_PI_2, TAU};

use cairo::Context;
use gtk::gdk;

/// An opaque colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f64; 3]);

impl Color {
    /// Pure black.
    pub const BLACK: Color = Color::hex(0x000000);
    /// Pure white.
    pub const WHITE: Color = Color::hex(0xffffff);

    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([
            red as f64 / 255.0,
            green as f64 / 255.0,
            blue as f64 / 255.0,
        ])
    }

    /// Red, green and blue, from 0 to 1.
    pub fn channels(self) -> [f64; 3] {
        self.0
    }

    /// This colour with a `share` of `other` in it.
    pub fn mix(self, other: Color, share: f64) -> Self {
        Self([0, 1, 2].map(|at| self.0[at] + (other.0[at] - self.0[at]) * share))
    }

    /// This colour with a `share` of white in it.
    pub fn lighter(self, share: f64) -> Self {
        self.mix(Self::WHITE, share)
    }

    /// This colour with a `share` of black in it.
    pub fn darker(self, share: f64) -> Self {
        self.mix(Self::BLACK, share)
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

    /// Relative luminance, as in WCAG.
    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|value| match value {
            ..=0.04045 => value / 12.92,
            _ => ((value + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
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

/// Makes `color` the source.
pub fn set_color(cr: &Context, Color([red, green, blue]): Color, alpha: f64) {
    cr.set_source_rgba(red, green, blue, alpha);
}

/// Fills the path and keeps it.
pub fn fill(cr: &Context, color: Color, alpha: f64) {
    set_color(cr, color, alpha);
    cr.fill_preserve().ok();
}

/// Strokes the path and keeps it.
pub fn stroke(cr: &Context, color: Color, alpha: f64, width: f64) {
    set_color(cr, color, alpha);
    cr.set_line_width(width);
    cr.stroke_preserve().ok();
}

/// Adds a circle to the path.
pub fn circle(cr: &Context, x: f64, y: f64, radius: f64) {
    cr.new_sub_path();
    cr.arc(x, y, radius, 0.0, TAU);
}

/// Adds a box with round corners to the path.
pub fn rounded(cr: &Context, [left, top, right, bottom]: [f64; 4], radius: f64) {
    let corners = [
        (right - radius, bottom - radius),
        (left + radius, bottom - radius),
        (left + radius, top + radius),
        (right - radius, top + radius),
    ];
    cr.new_sub_path();
    for (quarter, (x, y)) in corners.into_iter().enumerate() {
        let angle = quarter as f64 * FRAC_PI_2;
        cr.arc(x, y, radius, angle, angle + FRAC_PI_2);
    }
    cr.close_path();
}

/// Runs `draw`, and then undoes its clip and transformation.
pub fn isolated(cr: &Context, draw: impl FnOnce()) {
    cr.save().ok();
    draw();
    cr.restore().ok();
}
