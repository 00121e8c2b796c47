//! Places levels side by side, so that the player walks from each into its neighbours.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};
use ledge_engine::project::{FileKind, Files};
use serde::Deserialize;

use super::model::World;
use crate::import::{ImportedFiles, source};

/// A project has one plane of rooms, so each world, and each depth of one, gets a square of this side to itself.
const PLOT: f64 = 400_000.0;

/// The number of plots from the middle to the edge of what coordinates can reach.
const REACH: i32 = 19;

/// Where the top-left of each of a world's levels lies among the project's rooms.
pub fn positions(world: &World, imported: &mut ImportedFiles) -> Vec<Option<DVec2>> {
    let mut end = DVec2::ZERO;
    let depths: BTreeSet<i64> = world.levels.iter().map(|level| level.world_depth).collect();
    let positions = world.levels.iter().map(|level| {
        if depths.first() != Some(&level.world_depth) {
            imported
                .notes
                .add("levels at another depth of their world, which need a SceneExit to lead there", &level.identifier);
        }
        let place = match world.world_layout.as_deref() {
            Some("LinearHorizontal") => end * DVec2::X,
            Some("LinearVertical") => end * DVec2::Y,
            _ => DVec2::new(level.world_x, level.world_y),
        };
        end += level.size();
        let is_alone = world.levels.len() == 1;
        Some(place + plot(format!("{} {}", world.iid, level.world_depth), imported).filter(|_| !is_alone)?)
    });
    positions.collect()
}

/// The middle of the plot that the record calls `key`, which is the first free one when it is first asked for.
fn plot(key: String, imported: &mut ImportedFiles) -> Option<DVec2> {
    if let Some(known) = imported.record.worlds.get(&key) {
        return Some((*known).into());
    }
    #[derive(Deserialize)]
    struct Placed {
        world_position: [f64; 2],
    }
    let files = Files::read(imported.project).unwrap_or_default();
    let scenes = files.iter().filter(|(path, _)| matches!(FileKind::of(path), Some((FileKind::Scene, _))));
    let rooms = scenes.filter_map(|(_, bytes)| Some(source::from_json::<Placed>(bytes).ok()?.world_position));
    let places = rooms.chain(imported.record.worlds.values().copied());
    let taken: Vec<IVec2> = places.map(|place| (DVec2::from(place) / PLOT).round().as_ivec2()).collect();
    let mut plots = (0..REACH * REACH).map(|index| IVec2::new(index / REACH, index % REACH));
    let middle = plots.find(|plot| !taken.contains(plot))?.as_dvec2() * PLOT;
    imported.record.worlds.insert(key, middle.into());
    Some(middle)
}
