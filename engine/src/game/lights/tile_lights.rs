//! Tiles that give off light.

use glam::{DVec2, IVec2};

use super::{Light, occluders::Occluders};
use crate::{
    draw::DrawList,
    game::tilemaps::Tilemap,
    math::{Point, fixed, vector},
    tiles::Cell,
    world::World,
};

pub(crate) fn add_tile_lights(list: &mut DrawList, world: &World) {
    if list.lighting().is_none() {
        return;
    }
    let occluders = Occluders::new(world, list.view().blend);
    for map in world.running::<Tilemap>().filter(|map| world.settings(*map).parallax == [1.0; 2]) {
        let layer = Tilemap::layer(world, map);
        let Some(reach) = layer.tileset.light_reach().map(|reach| Point::splat(fixed(reach))) else { continue };
        let area = list.area_in_view().swept(reach).swept(-reach);
        let mut shine = |at: IVec2, cell: Cell| {
            if let Some(light) = layer.tileset.light(cell) {
                let offset = cell.flip_vector(DVec2::from(light.offset));
                let placement = (vector(layer.cell_rect(at).center()) + offset, DVec2::X * light.radius);
                let seed = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
                Light::from(light).shine(list, &occluders, placement, seed);
            }
        };
        let dressing = Tilemap::dressing(world, map, &layer);
        layer.grid.visit_filled(layer.cells_in(area), |at, cell| shine(at, dressing.picture_of_cell(&layer, cell, at)));
        if layer.tileset.rules.tiles().any(|cell| layer.tileset.light(cell).is_some()) {
            for tile in dressing.placed_tiles(&layer, layer.cells_near(area, dressing.reach(&layer))) {
                shine(tile.at, tile.cell);
            }
        }
    }
}
