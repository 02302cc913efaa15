//! The screen's own pixels, for widgets that draw themselves.

use gtk::graphene;
use gtk::prelude::*;

/// Device pixels to a logical pixel where `widget` is shown, which may be fractional.
pub fn scale(widget: &impl IsA<gtk::Widget>) -> f64 {
    #[cfg(feature = "modern")]
    if let Some(surface) = widget.native().and_then(|native| native.surface()) {
        return surface.scale();
    }
    widget.scale_factor().into()
}

/// Lays `widget` out and draws it again whenever its [`scale`] changes. GTK's own
/// `scale-factor` is rounded up, and so is the same at 125% and at 150%.
pub fn follow_scale(widget: &impl IsA<gtk::Widget>) {
    fn renew(widget: &gtk::Widget) {
        widget.queue_resize();
        widget.queue_draw();
    }
    widget.as_ref().connect_scale_factor_notify(renew);
    #[cfg(feature = "modern")]
    widget.as_ref().connect_realize(|widget| {
        if let Some(surface) = widget.native().and_then(|native| native.surface()) {
            let handler = surface.connect_scale_notify(glib::clone!(
                #[weak]
                widget,
                move |_| renew(&widget)
            ));
            let connection = std::cell::Cell::new(Some((surface, handler)));
            widget.connect_unrealize(move |_| {
                if let Some((surface, handler)) = connection.take() {
                    surface.disconnect(handler);
                }
            });
        }
    });
}

/// The corner of a device pixel that is nearest to a `place` in `widget`. At a
/// fractional scale the widget itself may begin between two of them.
pub fn on_device_pixel(widget: &impl IsA<gtk::Widget>, place: [f64; 2]) -> graphene::Point {
    let offset = widget.native().and_then(|native| {
        let corner = widget.compute_point(&native, &graphene::Point::zero())?;
        let (left, top) = native.surface_transform();
        Some([f64::from(corner.x()) + left, f64::from(corner.y()) + top])
    });
    let (offset, scale) = (offset.unwrap_or_default(), scale(widget));
    let [x, y] = [0, 1]
        .map(|axis| (((place[axis] + offset[axis]) * scale).round() / scale - offset[axis]) as f32);
    graphene::Point::new(x, y)
}
