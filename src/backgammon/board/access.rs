//! The board as a screen reader sees it: an invisible, named widget over every spot. Only the
//! one under the cursor takes the focus, so the board is a single stop for Tab.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use shell::i18n::{gettext, gettext_f, ngettext};

use super::cursor::Cursor;
use super::geometry::{Fit, Geometry};
use super::{Board, CubeFace, DieFace, Numbering, Scene, Spot};

pub struct StandIn {
    pub widget: gtk::Widget,
    spot: Spot,
    name: String,
}

impl Board {
    pub(super) fn add_stand_ins(&self) {
        let stand_in = |spot| {
            let widget = adw::Bin::builder()
                .accessible_role(gtk::AccessibleRole::Button)
                .can_target(false)
                .build();
            widget.set_focusable(spot == Cursor::default().spot);
            widget.set_parent(self);
            StandIn {
                widget: widget.upcast(),
                spot,
                name: String::new(),
            }
        };
        self.imp()
            .stand_ins
            .replace(Geometry::spots().map(stand_in).collect());
    }

    pub(super) fn place_stand_ins(&self, fit: Fit) {
        let (geometry, scene) = (self.geometry_for(fit), self.imp().scene.borrow());
        for StandIn { widget, spot, .. } in self.imp().stand_ins.borrow().iter() {
            if let Some(rect) = geometry.rect(&scene, *spot).map(|rect| fit.to_pixels(rect)) {
                widget.measure(gtk::Orientation::Horizontal, -1);
                let area = gtk::Allocation::new(
                    rect.x as i32,
                    rect.y as i32,
                    rect.width as i32,
                    rect.height as i32,
                );
                widget.size_allocate(&area, -1);
            }
        }
    }

    /// Brings the names up to date, and hides the stand-ins of dice and cube that are gone.
    pub(super) fn describe_spots(&self) {
        let imp = self.imp();
        let name_of = |spot| describe(&imp.scene.borrow(), imp.look.get().numbering, spot);
        if name_of(imp.cursor.get().spot).is_none() {
            imp.cursor.take();
            if self.focus_child().is_some() {
                self.focus_cursor();
            }
        }
        for stand_in in imp.stand_ins.borrow_mut().iter_mut() {
            let name = name_of(stand_in.spot);
            stand_in.widget.set_visible(name.is_some());
            stand_in
                .widget
                .set_focusable(stand_in.spot == imp.cursor.get().spot);
            if let Some(name) = name.filter(|name| *name != stand_in.name) {
                shell::a11y::set_name(&stand_in.widget, &name);
                stand_in.name = name;
            }
        }
    }

    pub(super) fn focus_cursor(&self) -> bool {
        let spot = self.imp().cursor.get().spot;
        let stand_ins = self.imp().stand_ins.borrow();
        let (under, others): (Vec<_>, Vec<_>) =
            stand_ins.iter().partition(|stand_in| stand_in.spot == spot);
        let focused = under.iter().any(|stand_in| {
            stand_in.widget.set_focusable(true);
            stand_in.widget.grab_focus()
        });
        others
            .iter()
            .for_each(|stand_in| stand_in.widget.set_focusable(false));
        self.queue_draw();
        focused
    }
}

fn checkers(side: Side, count: u8) -> String {
    match side {
        // Translators: a place on the board that has no checkers.
        _ if count == 0 => gettext("empty"),
        Side::White => ngettext("{count} white checker", "{count} white checkers", count),
        Side::Black => ngettext("{count} black checker", "{count} black checkers", count),
    }
}

/// What a screen reader says of `spot`; nothing if the scene does not have it.
fn describe(scene: &Scene, numbering: Numbering, spot: Spot) -> Option<String> {
    let (side, count) = scene.occupant(spot).unwrap_or((Side::White, 0));
    let checkers = checkers(side, count);
    let holding = [("checkers", checkers.as_str())];
    let name = match spot {
        Spot::Point(_) => {
            let number = numbering.label(spot.place(scene.numbered_for)?).to_string();
            gettext_f(
                // Translators: one of the 24 triangles, and what stands on it: "Point 6: 5 white checkers".
                "Point {number}: {checkers}",
                &[("number", number.as_str()), holding[0]],
            )
        }
        // Translators: the bar is the ridge in the middle of the board, where hit checkers wait.
        Spot::Bar(Side::White) => gettext_f("White’s bar: {checkers}", &holding),
        Spot::Bar(Side::Black) => gettext_f("Black’s bar: {checkers}", &holding),
        // Translators: the tray holds the checkers that have been borne off.
        Spot::Tray(Side::White) => gettext_f("White’s tray: {checkers}", &holding),
        Spot::Tray(Side::Black) => gettext_f("Black’s tray: {checkers}", &holding),
        Spot::Die(index) => describe_die(*scene.dice.get(index)?),
        Spot::Cube => describe_cube(scene.cube?),
        Spot::Felt => return None,
    };
    Some(if scene.selected == Some(spot) {
        // Translators: added to the name of a place on the board.
        gettext_f("{place}, selected", &[("place", &name)])
    } else if scene.targets.contains(&spot) {
        // Translators: added to the name of a place that the selected checker can move to.
        gettext_f("{place}, legal target", &[("place", &name)])
    } else if scene.playable.contains(&spot) {
        // Translators: added to the name of a place from which a checker can move.
        gettext_f("{place}, can move", &[("place", &name)])
    } else {
        name
    })
}

fn describe_die(die: DieFace) -> String {
    let value = die.value.to_string();
    let value = [("value", value.as_str())];
    match die.value {
        // Translators: one of the dice.
        0 => gettext("Die: not rolled"),
        _ if die.used => gettext_f("Die: {value}, used", &value),
        _ => gettext_f("Die: {value}", &value),
    }
}

pub fn describe_cube(cube: CubeFace) -> String {
    let value = cube.value.to_string();
    let value = [("value", value.as_str())];
    match (cube.offered_to, cube.owner) {
        // Translators: the doubling cube of backgammon.
        (Some(_), _) => gettext_f("Cube: {value}, offered", &value),
        (_, None) => gettext_f("Cube: {value}, centred", &value),
        (_, Some(Side::White)) => gettext_f("Cube: {value}, White’s", &value),
        (_, Some(Side::Black)) => gettext_f("Cube: {value}, Black’s", &value),
    }
}
