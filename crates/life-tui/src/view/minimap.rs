//! A small picture of the whole pattern.

use life_core::{Bounds, Raster, Viewport};

use super::{Canvas, Picture, Projection, View, Zoom};

#[derive(Debug, Clone)]
pub struct Minimap {
    pub projection: Projection,
    pub picture: Picture,
}

impl Minimap {
    /// None if the view has no minimap, or there are no cells.
    pub fn drawn(view: &View, bounds: Option<&Bounds>, draw: impl FnOnce(&Viewport) -> Raster) -> Option<Self> {
        let mut whole = View::new(Canvas { size: view.minimap?, limit: None, ..view.canvas });
        whole.is_hexagonal = view.is_hexagonal;
        whole.fit(bounds?, Zoom::BLOCKS.out(1));
        let projection = whole.projection();
        Some(Self { picture: projection.picture(draw), projection })
    }
}
