//! Drawing in a square of 100 by 100, with outlines written as in SVG.

use shell::paint::{self, Color};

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
        paint::circle(self.cr, self.at(x), self.at(y), radius * self.unit);
        self
    }

    /// Adds a rounded box. Unlike the rest, it is given in the context's units.
    pub fn rounded(&self, edges: [f64; 4], radius: f64) -> &Self {
        paint::rounded(self.cr, edges, radius);
        self
    }

    /// Adds a square box that keeps `inset` units of the context from every edge.
    pub fn inset(&self, inset: f64, radius: f64) -> &Self {
        self.rounded([inset, inset, self.side - inset, self.side - inset], radius)
    }

    pub fn use_color(&self, color: Color) {
        paint::set_color(self.cr, color, 1.0);
    }

    pub fn fill(&self, color: Color) {
        paint::fill(self.cr, color, 1.0);
        self.cr.new_path();
    }

    pub fn stroke(&self, color: Color, width: f64) {
        self.outline(color, width * self.unit);
    }

    /// Strokes with a width in the context's units.
    pub fn outline(&self, color: Color, width: f64) {
        paint::stroke(self.cr, color, 1.0, width);
        self.cr.new_path();
    }

    /// Fills, with the corners rounded off by a stroke of `width`.
    pub fn soft_fill(&self, color: Color, width: f64) {
        paint::fill(self.cr, color, 1.0);
        self.stroke(color, width);
    }
}
