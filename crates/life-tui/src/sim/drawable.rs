//! The cells that a frame is drawn from.

use life_core::{Advancing, Bounds, Int, Raster, Universe, Viewport};

/// What a [`Universe`] at rest and the [`Advancing`] of its advance have in common.
pub trait Drawable {
    fn generation(&self) -> Int;
    fn live_population(&self) -> Int;
    fn bounds(&self) -> Option<Bounds>;
    fn draw(&self, viewport: &Viewport) -> Raster;
    fn density(&self, viewport: &Viewport) -> Vec<f32>;
}

macro_rules! drawable {
    ($($type:ty),*) => {$(
        impl Drawable for $type {
            fn generation(&self) -> Int {
                self.generation()
            }
            fn live_population(&self) -> Int {
                self.live_population()
            }
            fn bounds(&self) -> Option<Bounds> {
                self.bounds()
            }
            fn draw(&self, viewport: &Viewport) -> Raster {
                self.draw(viewport)
            }
            fn density(&self, viewport: &Viewport) -> Vec<f32> {
                self.density(viewport)
            }
        }
    )*};
}
drawable!(Universe, Advancing<'_>);
