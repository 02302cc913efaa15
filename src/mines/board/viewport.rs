//! Scrolling and zooming.

use std::cell::Cell as Slot;
use std::rc::Rc;

use glib::clone;
use gtk::gdk;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use mines_engine::Cell;

use super::Board;
use super::geometry::{CELL_SIDES, Geometry};
use super::turn::best_turn;
use crate::art::ROOMY;
use crate::model::Turn;

const ZOOM_STEP: f64 = 1.2;

/// Cells that would fit only below the first side are shown at the second, to be studied.
const SMALLEST_STUDIED: f64 = 28.0;
const STUDIED_SIDE: i32 = 36;
/// A fitted board grows to this side while a hint has letters beside its numbers.
const LETTERED_SIDE: i32 = 20;

/// A spot of the board, in cells, that the next layout keeps at a place in the widget.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    spot: [f64; 2],
    place: [f64; 2],
}

impl Board {
    pub(super) fn listen_to_zooming(&self) {
        let wheel = gtk::EventControllerScroll::new(
            gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE,
        );
        // A discrete controller swallows a touchpad's partial steps, so it only listens under Ctrl.
        let gate = gtk::EventControllerLegacy::builder()
            .propagation_phase(gtk::PropagationPhase::Capture)
            .build();
        gate.connect_event(clone!(
            #[strong]
            wheel,
            move |_, event| {
                if event.event_type() == gdk::EventType::Scroll {
                    let zooms = event
                        .modifier_state()
                        .contains(gdk::ModifierType::CONTROL_MASK);
                    wheel.set_propagation_phase(if zooms {
                        gtk::PropagationPhase::Bubble
                    } else {
                        gtk::PropagationPhase::None
                    });
                }
                glib::Propagation::Proceed
            }
        ));
        wheel.connect_scroll(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, _, steps| {
                board.zoom_about(-steps, board.imp().pointer_place.get());
                glib::Propagation::Stop
            }
        ));
        self.add_controller(gate);
        self.add_controller(wheel);

        let pinch = gtk::GestureZoom::new();
        let side_before = Rc::new(Slot::new(0.0));
        pinch.connect_begin(clone!(
            #[weak(rename_to = board)]
            self,
            #[strong]
            side_before,
            move |pinch, _| {
                board.let_go();
                side_before.set(board.side());
                pinch.set_state(gtk::EventSequenceState::Claimed);
            }
        ));
        pinch.connect_scale_changed(clone!(
            #[weak(rename_to = board)]
            self,
            move |pinch, scale| {
                board.resize_cells(
                    side_before.get() * scale,
                    pinch.bounding_box_center().map(Into::into),
                );
            }
        ));
        self.add_controller(pinch);
    }

    /// Zooms in by `steps`, or out when they are negative.
    pub fn zoom(&self, steps: f64) {
        self.zoom_about(steps, None);
    }

    fn zoom_about(&self, steps: f64, place: Option<[f64; 2]>) {
        self.resize_cells(self.side() * ZOOM_STEP.powf(steps), place);
    }

    /// The side that cells have, or are about to get.
    fn side(&self) -> f64 {
        let fitted = self
            .geometry()
            .filter(|_| self.fit())
            .map(|geometry| geometry.side());
        fitted.unwrap_or(self.cell_size().into())
    }

    /// Keeps what is at `place`, or else in the middle, where it is.
    fn resize_cells(&self, side: f64, place: Option<[f64; 2]>) {
        if let Some(geometry) = self.geometry() {
            let place = place.unwrap_or(geometry.viewport.map(|length| length / 2.0));
            self.imp().anchor.set(Some(Anchor {
                spot: geometry.in_cells(place),
                place,
            }));
        }
        self.set_cell_size((side.round() as i32).clamp(*CELL_SIDES.start(), *CELL_SIDES.end()));
        self.set_fit(false);
    }

    /// Puts the cursor on `cell`. If the whole board leaves small cells, zooms in around it.
    pub fn close_in_on(&self, cell: Cell) {
        self.imp().cursor.set(cell);
        self.refresh();
        let game = self.imp().game();
        self.add_tick_callback(move |board, _| {
            if !Rc::ptr_eq(&game, &board.imp().game()) {
                return glib::ControlFlow::Break;
            }
            let Some(Geometry { viewport, turn, .. }) = board.geometry() else {
                return glib::ControlFlow::Continue;
            };
            if Geometry::new(turn, viewport, 1.0, None).side() < SMALLEST_STUDIED {
                board.imp().centred.set(Some(cell));
                board.set_cell_size(STUDIED_SIDE);
                board.set_fit(false);
            }
            glib::ControlFlow::Break
        });
    }

    /// Scrolls as little as brings `cell` and its neighbours into sight.
    pub fn scroll_to(&self, cell: Cell) {
        self.imp().sought.set(Some(cell));
        self.queue_allocate();
    }

    /// Pocket, whose cursor is pinned, keeps the shape of a handheld game's screen.
    fn turn_for(&self, viewport: [f64; 2]) -> Turn {
        let size = self.imp().game().borrow().size();
        match self.turns() && !self.cursor_pinned() {
            true => best_turn(size, viewport),
            false => Turn::none(size),
        }
    }

    /// The geometry for a new allocation, with the scrollbars brought in line.
    pub(super) fn lay_out(&self, viewport: [f64; 2]) -> Geometry {
        let imp = self.imp();
        let (turn, scale) = (self.turn_for(viewport), shell::toolkit::scale(self));
        let with_side = |side| Geometry::new(turn, viewport, scale, side);
        let mut geometry = with_side((!self.fit()).then(|| self.cell_size()));
        if self.fit() && imp.scene.borrow().is_lettered && geometry.side() < ROOMY {
            geometry = with_side(Some(LETTERED_SIDE));
        }
        let centred = imp.centred.take().filter(|&cell| turn.size.contains(cell));
        let middle = centred.map(|cell| turn.shown(cell)).map(|shown| Anchor {
            spot: [shown.x, shown.y].map(|at| f64::from(at) + 0.5),
            place: viewport.map(|length| length / 2.0),
        });
        let (anchor, sought, side) = (
            imp.anchor.take().or(middle),
            imp.sought.take(),
            geometry.side(),
        );
        let adjustments = [self.hadjustment(), self.vadjustment()];
        geometry.scrolled([0, 1].map(|axis| {
            let (Some(adjustment), page) = (&adjustments[axis], viewport[axis]) else {
                return 0.0;
            };
            let mut offset = anchor.map_or(adjustment.value(), |anchor| {
                anchor.spot[axis] * side - anchor.place[axis]
            });
            if let Some(cell) = sought.map(|cell| geometry.turn.shown(cell)) {
                let start = f64::from([cell.x, cell.y][axis]) * side;
                let margin = side.min((page - side) / 2.0);
                offset = offset.max(start + side + margin - page).min(start - margin);
            }
            adjustment.configure(
                offset,
                0.0,
                geometry.extent()[axis].max(page),
                side,
                page * 0.9,
                page,
            );
            adjustment.value()
        }))
    }
}
