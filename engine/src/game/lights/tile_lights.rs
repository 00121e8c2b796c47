//! Tiles that give off light.

use glam::DVec2;

use super::{Light, occluders::Occluders};
use crate::{
    draw::DrawList,
    game::tilemaps::Tilemap,
    math::{Point, fixed, vector},
};

pub(super) fn add_tile_lights(list: &mut DrawList, occluders: &Occluders) {
    let world = occluders.world;
    for map in world.running::<Tilemap>().filter(|map| world.settings(*map).parallax == [1.0; 2]) {
        let layer = Tilemap::layer(world, map);
        let Some(reach) = layer.tileset.light_reach().map(|reach| Point::splat(fixed(reach))) else { continue };
        layer.grid.visit_filled(layer.cells_in(list.area_in_view().swept(reach).swept(-reach)), |at, cell| {
            if let Some(light) = layer.tileset.light(layer.tileset.dress(&layer.grid, at)) {
                let ([diagonal, horizontal, vertical], [x, y]) = (cell.flips(), light.offset);
                let offset = if diagonal { DVec2::new(y, x) } else { DVec2::new(x, y) };
                let offset = DVec2::select([horizontal, vertical].into(), -offset, offset);
                let placement = (vector(layer.cell_rect(at).center()) + offset, DVec2::X * light.radius);
                let seed = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
                Light::from(light).shine(list, occluders, placement, seed);
            }
        });
    }
}
