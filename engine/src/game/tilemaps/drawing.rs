//! Adds a map to a frame, with the tiles that its rules place on it and on other layers.

use super::{Tilemap, room_edges};
use crate::{
    draw::{Depth, DrawList, Style},
    tiles::{Dressing, Pictures, TileGrid, TileLayer},
    world::{Handle, World},
};

impl Tilemap {
    /// What decides a map's pictures, if all that its rules place is drawn with the map itself.
    pub fn dressing(world: &World, me: Handle<Self>, layer: &TileLayer) -> Dressing {
        let has_rules = world.settings(me).uses_rules && !layer.tileset.rules.is_empty();
        let looks_around = has_rules || layer.tileset.terrains.has_any_pictures();
        Dressing {
            pictures: if has_rules { Pictures::CellsAndRules { other_layers: Vec::new() } } else { Pictures::Cells },
            surroundings: if looks_around { room_edges::surroundings(world, me, layer) } else { None },
        }
    }
}

pub(super) fn draw(world: &World, me: Handle<Tilemap>, list: &mut DrawList) {
    let (object, mut layer) = (world.owner(me), Tilemap::layer(world, me));
    let mut dressing = Tilemap::dressing(world, me, &layer);
    let grid_in_world = (layer.origin, layer.cell_size);
    layer.origin = world.blended(object, world.transform(object), list.view().blend).position;
    let parallax = world.settings(me).parallax;
    let mut shares = Vec::new();
    if let Pictures::CellsAndRules { other_layers } = &mut dressing.pictures {
        for (index, name) in layer.tileset.rules.layers().iter().enumerate() {
            let named = world.named(name).find_map(|object| world.get::<Tilemap>(object));
            let Some(other) = named.filter(|other| *other != me) else { continue };
            let TileLayer { origin, cell_size, grid, .. } = Tilemap::layer(world, other);
            let painted = if (origin, cell_size) == grid_in_world { grid } else { TileGrid::default() };
            other_layers.push(index);
            shares.push((other, Pictures::RulesOnLayer { layer: index, painted }));
        }
    }
    for (other, pictures) in shares.into_iter().filter(|(other, _)| world.is_running(*other)) {
        let dressing = Dressing { pictures, surroundings: dressing.surroundings.clone() };
        draw_with_looks_of(world, other, list, (layer.clone(), dressing), parallax);
    }
    draw_with_looks_of(world, me, list, (layer, dressing), parallax);
}

/// Adds tiles with the depth, the tint and the material of a map.
fn draw_with_looks_of(
    world: &World,
    map: Handle<Tilemap>,
    list: &mut DrawList,
    (layer, dressing): (TileLayer, Dressing),
    parallax: [f64; 2],
) {
    let (looks, object) = (world.settings(map), world.owner(map));
    if looks.editor_only && !list.view().shows_hidden {
        return;
    }
    let color = if looks.editor_only { looks.color.faded(0.5) } else { looks.color };
    let depth = Depth { z_index: looks.z_index, y: f64::NEG_INFINITY, object };
    let style = Style {
        blend: looks.blend,
        unlit: looks.unlit,
        material: list.material(object, world.content().assets.shader(&looks.material), &looks.material_values),
        ..Style::default()
    };
    list.with_style(style, |list| list.tiles(depth, layer, dressing, parallax.into(), color));
}
