//! The tile maps that have surfaces, whether or not they collide.

use super::CollisionIndex;
use crate::tiles::TileLayer;

/// A map whose tileset has surfaces.
#[derive(Clone, Debug)]
pub(crate) struct SurfaceLayer {
    pub slot: u32,
    pub class: usize,
    pub z_index: i32,
    pub is_solid: bool,
    pub tiles: TileLayer,
}

impl CollisionIndex {
    /// Adds, changes or with `None` removes the map in a slot.
    pub fn set_surface_layer(&mut self, slot: u32, new: Option<SurfaceLayer>) {
        self.surface_layers.retain(|layer| layer.slot != slot);
        self.surface_layers.extend(new);
        crate::sorting::sort_by_key(&mut self.surface_layers, |layer| std::cmp::Reverse((layer.z_index, layer.slot)));
    }

    /// Whether any map has surfaces. Until one does, nothing looks for them.
    #[inline]
    pub fn has_surfaces(&self) -> bool {
        !self.surface_layers.is_empty()
    }

    /// The maps with surfaces that colliders of a class meet, from front to back.
    pub fn surface_layers_met(&self, class: usize) -> impl Iterator<Item = &SurfaceLayer> {
        self.surface_layers.iter().filter(move |layer| self.meets(class, layer.class))
    }
}
