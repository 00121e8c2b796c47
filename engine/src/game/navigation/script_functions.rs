//! Paths, for scripts.

use glam::DVec2;
use ledge_script::{Context, Library};

use super::obstacles::counted_path;
use crate::{
    math::{in_limits, point, vector},
    script::Answer,
    world::{Obj, World},
};

/// The script steps that a unit of a search's work counts for.
const STEPS_PER_UNIT: usize = 16;

fn find_path(cx: &mut Context, me: Obj, to: DVec2) -> Answer<Option<Vec<DVec2>>> {
    if !in_limits(to) {
        return Err(format!("{to} lies outside the world").into());
    }
    let (path, work) = counted_path(cx.host::<World>()?, me, point(to));
    cx.meter.spend(work * STEPS_PER_UNIT);
    Ok(path.map_err(|cause| cause.to_string())?.map(|path| path.into_iter().map(vector).collect()))
}

pub(super) fn declare(library: &mut Library) {
    library.section("Paths", "").function(
        "me.find_path(point)",
        "A list of the points that the middle of its collider can go through in straight lines, seen from above, to end there. It leads around tiles and solids that stand still. `()` if there is no way, or no room at the end.",
        find_path,
    );
}
