//! Pictures in memory, for cairo to paint.

use std::num::NonZero;
use std::thread;

use cairo::{Context, Format, ImageSurface};

/// A band of fewer pixels is not worth a thread.
const LEAST_BAND: usize = 100_000;

/// A picture of `width` by `height` device pixels.
pub fn image(width: i32, height: i32, draw: impl FnOnce(&Context)) -> Option<ImageSurface> {
    let surface = ImageSurface::create(Format::ARgb32, width, height).ok()?;
    draw(&Context::new(&surface).ok()?);
    Some(surface)
}

/// Like [`image`], with a band of it drawn on each core.
pub fn image_in_bands(
    width: i32,
    height: i32,
    draw: impl Fn(&Context) + Sync,
) -> Option<ImageSurface> {
    if width <= 0 || height <= 0 {
        return None;
    }
    let mut surface = ImageSurface::create(Format::ARgb32, width, height).ok()?;
    let (stride, rows) = (surface.stride(), height as usize);
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let bands = (width as usize * rows / LEAST_BAND).clamp(1, cores);
    let band_rows = rows.div_ceil(bands);
    let draw_band = |(index, pixels): (usize, &mut [u8])| {
        let height = pixels.len() as i32 / stride;
        let start = pixels.as_mut_ptr();
        // SAFETY: `pixels` holds that many rows, and outlives the band.
        let band = unsafe {
            ImageSurface::create_for_data_unsafe(start, Format::ARgb32, width, height, stride)
        };
        if let Ok(cr) = band.and_then(Context::new) {
            cr.translate(0.0, -((index * band_rows) as f64));
            draw(&cr);
        }
    };
    let mut pixels = surface.data().ok()?;
    thread::scope(|scope| {
        let mut bands = pixels.chunks_mut(band_rows * stride as usize).enumerate();
        let first = bands.next();
        for band in bands {
            scope.spawn(|| draw_band(band));
        }
        first.into_iter().for_each(draw_band);
    });
    drop(pixels);
    Some(surface)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_join_into_the_same_picture() {
        let draw = |cr: &Context| {
            cr.rectangle(20.5, 30.5, 500.0, 600.0);
            cr.fill().unwrap();
        };
        let pixels = |image: Option<ImageSurface>| image.unwrap().take_data().unwrap().to_vec();
        assert!(pixels(image_in_bands(601, 701, draw)) == pixels(image(601, 701, draw)));
        assert!(image_in_bands(0, 0, draw).is_none());
    }
}
