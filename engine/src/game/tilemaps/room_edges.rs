//! Finds what lies past the edges of a map's room: an adjoining room's map, or more of the same.

use glam::BVec2;

use super::Tilemap;
use crate::{
    content::{ObjectTemplate, SceneTemplate},
    math::{Point, Rect, point},
    schema::Role,
    tiles::{AdjoiningRoom, CellRect, Surroundings, TileLayer},
    world::{Handle, World},
};

/// The room around a map, unless the map moves or scrolls and so has no fixed place in it.
pub(super) fn surroundings(world: &World, me: Handle<Tilemap>, layer: &TileLayer) -> Option<Surroundings> {
    let (map, scene) = (world.settings(me), world.scene());
    let placed = scene.objects.get(world.id(layer.object))?;
    let is_fixed = placed.parent.is_none() && point(placed.position) == layer.origin && !placed.has_role(Role::BODY);
    if !is_fixed || map.parallax != [1.0; 2] {
        return None;
    }
    let bounds = world.room_bounds().filter(|bounds| bounds.size().min_element() > 0)?;
    let room = CellRect::spanning(layer.cell_at(bounds.min), layer.cell_at(bounds.max - 1));
    // The camera shows what is around a room that is smaller than the view, and there the terrain does end.
    let project = &world.content().project;
    let fills_view = bounds.size().cmpge(point(project.view_size().as_dvec2()));
    // From the side, a room that has no bounds of its own ends at its highest platform, which must keep its top.
    let top_corners = [room.min, room.min.with_x(room.max.x - 1)];
    let has_a_top = scene.settings.bounds.is_some()
        || project.top_down
        || top_corners.iter().all(|corner| !layer.grid.get(*corner).is_empty());
    let world_position = point(scene.settings.world_position.unwrap_or_default().into());
    Some(Surroundings {
        room,
        world_position: world_position.div_euclid(layer.cell_size).as_ivec2(),
        continues_before: fills_view & BVec2::new(true, has_a_top),
        continues_after: fills_view,
        adjoining: adjoining_rooms(world, bounds, (placed, map), layer),
    })
}

fn adjoining_rooms(
    world: &World,
    bounds: Rect,
    own: (&ObjectTemplate, &Tilemap),
    layer: &TileLayer,
) -> Vec<AdjoiningRoom> {
    let Some(origin) = world.scene().settings.world_position else { return Vec::new() };
    let touching = Rect { min: bounds.min - 1, max: bounds.max + 1 };
    // Rooms need not lie on one grid, so a cell counts as in the room that its middle is in.
    let nearest_cell = |length: Point| (length + layer.cell_size / 2).div_euclid(layer.cell_size).as_ivec2();
    let others = world.content().rooms().filter(|(name, _)| name[..] != world.scene_name()[..]);
    let adjoining = others.filter_map(|(name, place)| {
        let shift = place.origin - point(origin.into());
        let theirs = Some(place.bounds.moved(shift)).filter(|theirs| theirs.overlaps(touching))?;
        let (object, map) = counterpart(world.content().scene(name).ok()?, own, layer.cell_size)?;
        Some(AdjoiningRoom {
            cells: CellRect {
                min: nearest_cell(theirs.min - layer.origin),
                max: nearest_cell(theirs.max - layer.origin),
            },
            grid: map.rows.clone(),
            offset: -nearest_cell(point(object.position) + shift - layer.origin),
        })
    });
    adjoining.collect()
}

/// The map of another room that continues one of this room: that of the same name, or else of the same tileset. For a
/// map that collides, any other that does will do.
fn counterpart<'a>(
    scene: &'a SceneTemplate,
    (own_object, own): (&ObjectTemplate, &Tilemap),
    cell_size: Point,
) -> Option<(&'a ObjectTemplate, &'a Tilemap)> {
    let objects = scene.tilemaps().filter_map(|id| scene.objects.get(id)).filter(|object| object.parent.is_none());
    let maps = objects.flat_map(|object| {
        object.components.iter().filter_map(|component| Some((&**object, component.settings::<Tilemap>()?)))
    });
    let differences = |(object, map): &(&ObjectTemplate, &Tilemap)| {
        [object.name != own_object.name, map.tileset != own.tileset, !own.collides]
    };
    maps.filter(|(object, map)| {
        map.cell_size(object.scale) == cell_size && map.collides == own.collides && map.parallax == own.parallax
    })
    .filter(|candidate| differences(candidate) != [true; 3])
    .min_by_key(differences)
}
