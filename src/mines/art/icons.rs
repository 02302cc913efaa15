//! Button icons that no icon theme has. They are drawn rather than loaded,
//! because the SVG loader alone would add a twentieth to the time to start.

use gtk::prelude::*;

use super::glyphs;
use super::pen::Pen;
use shell::paint::Color;

const SIDE: i32 = 16;

pub fn flag() -> gtk::DrawingArea {
    icon(|pen, ink| glyphs::flag(&pen.scaled(1.65), ink, ink))
}

pub fn mine() -> gtk::DrawingArea {
    icon(|pen, ink| {
        glyphs::mine(&pen.scaled(1.5), ink, ink);
        pen.cr.set_operator(cairo::Operator::Clear);
        pen.circle(39.0, 39.0, 9.0).fill(ink);
        pen.cr.set_operator(cairo::Operator::Over);
    })
}

pub fn light_bulb() -> gtk::DrawingArea {
    icon(|pen, ink| {
        pen.path("M 37 69 L 37 60 C 10 44 20 7 50 7 C 80 7 90 44 63 60 L 63 69 Z")
            .stroke(ink, 12.5);
        pen.path("M 43 88 L 57 88").stroke(ink, 12.5);
    })
}

/// Like a symbolic icon, it takes the colour of the text around it.
fn icon(paint: fn(&Pen, Color)) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .content_width(SIDE)
        .content_height(SIDE)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    area.set_draw_func(move |area, cr, _, _| {
        let color = shell::toolkit::foreground_color(area);
        cr.push_group();
        paint(&Pen::new(cr, SIDE.into()), color.into());
        _ = cr
            .pop_group_to_source()
            .and_then(|()| cr.paint_with_alpha(color.alpha().into()));
    });
    area
}
