//! Turns the outlines that were drawn on a tile into its collision.

use glam::{DVec2, UVec2};
use ledge_engine::tiles::Shape;

use super::{model::Object, outline::box_around, tilesets::LoadedTileset};
use crate::import::{collision::fit, report::Warnings};

impl LoadedTileset {
    /// A tile's shape if it has its own, and its collision box if that is less than a cell of `cell_pixels`.
    pub fn collision(&self, id: u32, cell_pixels: UVec2, notes: &mut Warnings) -> (Option<Shape>, Option<[u32; 4]>) {
        let declared = self.details.get(&id).and_then(|details| details.shape);
        let has_outline = self.outlines(id).next().is_some() && declared.is_none_or(Shape::takes_box);
        let Some((_, [.., width, height])) = self.picture(id).filter(|_| has_outline) else { return (declared, None) };
        // The cell in the tile's own pixels, in which the outlines are.
        let (size, pixels) = (UVec2::new(width, height).as_dvec2(), cell_pixels.as_dvec2());
        let cell = if self.data.tilerendersize == "grid" { size } else { pixels };
        let corner = DVec2::new(0.0, size.y - cell.y) - DVec2::from(self.data.tileoffset);

        let (min, extent) = box_around(self.outlines(id).flat_map(|outline| {
            let (min, extent) = outline.upright_box();
            [min, min + extent].map(|point| outline.position() + point - corner)
        }));
        let sticks_out = min.min(cell - min - extent).min_element() < -1.0;
        let shares = [min, min + extent].map(|point| (point / cell).clamp(DVec2::ZERO, DVec2::ONE));
        let may_slope = declared.is_none_or(|shape| shape == Shape::Solid) && self.outlines(id).any(Object::has_slant);
        let fitted = fit(|at| self.outlines(id).any(|outline| outline.covers(corner + at * cell)), shares, may_slope);
        let has_area = shares[1].cmpgt(shares[0]).all();
        if !fitted.is_same || sticks_out || !has_area {
            let cause = "tiles whose collision became the nearest that one cell can have";
            notes.add(cause, format_args!("{} {id}", self.data.name));
        }
        if !has_area {
            return (declared.or(Some(Shape::None)), None);
        }
        if fitted.shape.is_slope() {
            return (Some(fitted.shape), None);
        }
        // Outlines that were drawn freehand differ by parts of a pixel, and each such step would stop a walker.
        let [min, max] = shares.map(|share| (share * pixels).round().as_uvec2());
        let min = min.min(cell_pixels - 1);
        let extent = max.max(min + 1) - min;
        (declared.or(Some(Shape::Solid)), (extent != cell_pixels).then_some([min.x, min.y, extent.x, extent.y]))
    }
}
