//! Moving objects, and giving them another parent.

use std::collections::BTreeMap;

use glam::DVec2;
use ledge_engine::{
    Obj,
    components::Tilemap,
    game::interface,
    log::Level,
    math::{point, vector},
    project::{Address, Edit},
    schema::{number, same},
    tiles::{Cell, blockout},
};
use serde_json::Value;

use super::tiles;
use crate::session::{Id, Session, written};

/// The selected objects that have no selected object above them.
pub fn selected_tops(session: &Session) -> Vec<Obj> {
    let world = session.world();
    session
        .selected()
        .filter(|object| !world.lineage(*object).skip(1).any(|above| session.selection.contains(world.id(above))))
        .collect()
}

/// Puts objects at points of the world, in the level.
pub fn place(session: &mut Session, label: &str, places: impl IntoIterator<Item = (Id, DVec2)>) {
    let places: BTreeMap<Id, DVec2> = places.into_iter().collect();
    let (mut edits, main) = (Vec::new(), tiles::main_layer(session));
    for (id, at) in &places {
        let Some(object) = session.world().find_id(id) else { continue };
        if let Some(reordering) = super::interface::reorder(session, object, *at) {
            edits.extend(reordering);
            continue;
        }
        match spawn_move(session, object, *at, main.as_ref()) {
                // A spawn cell goes with its layer already.
                Some(paint) => edits.extend(paint.filter(|paint| !matches!(paint, Edit::Paint(layer, _) if layer.object.as_ref().is_some_and(|id| places.contains_key(id))))),
                None => {
                    let frame = session.world().outer_frame(object);
                    let local = frame.map_or(*at, |frame| frame.local_offset(*at - vector(frame.position))) - session.anchor_point(id);
                    edits.push(Edit::Set(session.address(id), "position".into(), Some(written(local))));
                }
            }
    }
    session.edit(label, edits);
}

/// Puts an object somewhere for this run only.
pub fn put_for_run(session: &mut Session, id: &str, at: DVec2) {
    if let Some((object, play)) = session.world().find_id(id).zip(session.play.as_mut()) {
        play.put(object, at);
    }
}

/// Moves the selected objects by an offset.
pub fn nudge(session: &mut Session, offset: DVec2) {
    let world = session.world();
    // In a Layout, a nudge is a step past the neighbour.
    let step = |object: Obj| match interface::box_of(world, object).filter(|_| interface::is_flowed(world, object)) {
        Some(rect) => offset.normalize_or_zero() * vector(rect.size()),
        None => offset,
    };
    let places: Vec<_> = selected_tops(session)
        .into_iter()
        .filter(|object| !session.is_marked(&session.locked, *object))
        .map(|object| (world.id(object).into(), world.position(object) + step(object)))
        .collect();
    place(session, "Nudge", places);
}

/// Puts the selected objects under another, or at the top. They stay where they are in the world.
pub fn reparent_selection(session: &mut Session, parent: Option<&str>) {
    let world = session.world_at_rest();
    let frame = parent.and_then(|id| world.find_id(id)).map(|parent| world.frame(parent));
    let (mut edits, tops) = (Vec::new(), selected_tops(session));
    for id in tops.into_iter().map(|object| session.world().id(object)).filter(|id| Some(*id) != parent) {
        let address = session.address(id);
        if session.is_shared(id) || session.document().source(&address.file, id).is_none_or(|source| !source.is_root) {
            return session
                .messages
                .say(Level::Warning, "An object that comes from a prefab keeps the parent that it has there.");
        }
        let Some(own) = world.find_id(id).map(|object| world.transform(object)) else { continue };
        let (at, turn, scale) = frame.map_or((vector(own.position), own.rotation, own.scale), |frame| {
            let turn = (own.rotation - frame.rotation) * (frame.scale.x * frame.scale.y).signum();
            (frame.local_offset(vector(own.position - frame.position)), turn, own.scale / frame.scale)
        });
        edits.push(Edit::Set(address.clone(), "parent".into(), parent.map(Value::from)));
        // On an instance, a value that is written is an override even if it is the prefab's.
        let values = [("position", written(at)), ("rotation", number(turn)), ("scale", written(scale))];
        let changed = values.into_iter().filter(|(field, value)| !same(value, &session.value(&address, field)));
        edits.extend(changed.map(|(field, value)| Edit::Set(address.clone(), field.into(), Some(value))));
    }
    session.edit("Set parent", edits);
}

/// For a player whose start is a spawn cell: the edit that puts that cell under a position, if the cell there is
/// free. One that every scene has is given a spawn cell, since its own position is not this scene's.
fn spawn_move(session: &Session, object: Obj, position: DVec2, main: Option<&Address>) -> Option<Option<Edit>> {
    let world = session.world();
    world.player().filter(|player| *player == object)?;
    let mut maps = world.solid_layers().flat_map(|layer| world.all_on::<Tilemap>(layer.object));
    let marked = maps.find_map(|map| Some((map, world.settings(map).rows.find_terrain(blockout::SPAWN)?)));
    let (address, old) = match marked {
        Some((map, old)) => (session.component_address(world.id(world.owner(map)), world.key(map)), Some(old)),
        None => (main.filter(|_| session.is_shared(world.id(object)))?.clone(), None),
    };
    let layer = tiles::layer(session, &address)?;
    let feet = world.feet(object) + point(position - world.position(object));
    let new = layer.cell_at(feet - layer.cell_size * glam::I64Vec2::Y / 2);
    let cells = old.map(|old| (old, Cell::EMPTY)).into_iter().chain([(new, Cell::terrain(blockout::SPAWN))]);
    Some(layer.grid.get(new).is_empty().then(|| Edit::Paint(address, cells.collect())))
}
