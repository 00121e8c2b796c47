//! Time, and stopping it, for scripts.

use ledge_script::Library;

use crate::{script::READS_UNKNOWN, world::World};

pub(super) fn declare(library: &mut Library) {
    library
        .section("Stopping time", "")
        .function("time()", "The seconds since the scene was entered, pauses included.", |world: &mut World| {
            world.ticks_in_scene() as f64 * world.dt()
        })
        .reads(READS_UNKNOWN)
        .function(
            "hit_stop(seconds)",
            "Freezes everything for a moment, 5 s at most. Presses in that time act when it ends.",
            World::hit_stop,
        )
        .function(
            "set_time_scale(scale)",
            "Slow motion below 1, until a scene is next entered. It is from 0.01 to 8. The ticks stay the same and only come less often, so a jump is as high and `wait` slows down too.",
            World::set_time_scale,
        )
        .function("time_scale()", "", |world: &mut World| world.time_scale())
        .function("pause_game()", "Stops all but the objects that run `while_paused`, with no menu.", World::pause)
        .function("resume_game()", "", World::resume)
        .function("is_paused()", "", |world: &mut World| world.is_paused());
}
