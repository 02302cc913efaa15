//! Handing a picture that cairo has painted to GSK.

use gtk::prelude::*;
use gtk::{gdk, graphene, gsk};

/// The layout of cairo's ARGB32.
const FORMAT: gdk::MemoryFormat = if cfg!(target_endian = "little") {
    gdk::MemoryFormat::B8g8r8a8Premultiplied
} else {
    gdk::MemoryFormat::A8r8g8b8Premultiplied
};

/// Whether `widget` is drawn with cairo rather than on a GPU.
pub fn is_in_software(widget: &impl IsA<gtk::Widget>) -> bool {
    let renderer = widget.native().and_then(|native| native.renderer());
    renderer.is_some_and(|renderer| renderer.is::<gsk::CairoRenderer>())
}

/// An ARGB32 image as a texture. `None` if something else still holds the image.
pub fn texture(image: cairo::ImageSurface) -> Option<gdk::Texture> {
    let (width, height, stride) = (image.width(), image.height(), image.stride() as usize);
    let bytes = glib::Bytes::from(&*image.take_data().ok()?);
    Some(gdk::MemoryTexture::new(width, height, FORMAT, &bytes, stride).upcast())
}

/// A node that shows an ARGB32 image in `bounds`, at `scale` of its pixels to a unit.
///
/// GTK 4.8's software renderer converts every pixel of every texture at every
/// frame, damaged or not, but copies only what it needs from a cairo node.
pub fn picture_node(
    image: cairo::ImageSurface,
    bounds: &graphene::Rect,
    scale: f64,
    in_software: bool,
) -> Option<gsk::RenderNode> {
    if !in_software {
        return Some(gsk::TextureNode::new(&texture(image)?, bounds).upcast());
    }
    image.set_device_scale(scale, scale);
    let node = gsk::CairoNode::new(bounds);
    let cr = node.draw_context();
    cr.set_source_surface(&image, bounds.x().into(), bounds.y().into())
        .ok()?;
    cr.paint().ok()?;
    Some(node.upcast())
}
