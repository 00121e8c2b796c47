//! Clips, for scripts.

use ledge_script::{Library, Text};

use super::{Animator, AnimatorState};
use crate::{
    schema::Role,
    world::{Obj, World, WorldError},
};

/// An object's animation, which from now on matters to the solver.
fn animation(world: &mut World, me: Obj) -> AnimatorState {
    world.note_reads(|reads| reads.add_cosmetic(Role::ANIMATION));
    world.get::<Animator>(me).map(|animator| world.state(animator).clone()).unwrap_or_default()
}

fn play(world: &mut World, me: Obj, clip: &str, looping: bool, reverse: bool) -> Result<(), WorldError> {
    world.require(me).map(|animator| Animator::play(world, animator, clip, looping, reverse))
}

pub(super) fn declare(library: &mut Library) {
    library.section("Looks", "").getter("me.clip", "From its Animator.", |world: &mut World, me: Obj| {
            Text::from(animation(world, me).clip.as_deref().unwrap_or(""))
        })
        .getter("me.frame", "", |world: &mut World, me: Obj| animation(world, me).frame)
        .getter("me.is_playing", "", |world: &mut World, me: Obj| animation(world, me).is_playing)
        .getter("me.looping", "", |world: &mut World, me: Obj| animation(world, me).looping)
        .function(
            "me.play(clip)",
            "A playing clip goes on, a paused one resumes, a finished or stopped one restarts, and an unknown name does nothing.",
            |world: &mut World, me: Obj, clip: &str| play(world, me, clip, true, false),
        )
        .function("me.play(clip, loop)", "", |world: &mut World, me: Obj, clip: &str, looping: bool| play(world, me, clip, looping, false))
        .function("me.play(clip, loop, reverse)", "", play)
        .names("clip", "clip")
        .function("me.play_once(clip)", "Overrides the clip that a player's controller chooses, until it has finished.", |world: &mut World, me: Obj, clip: &str| {
            world.require(me).map(|animator| Animator::play_once(world, animator, clip))
        })
        .names("clip", "clip")
        .function("me.pause_animation()", "Keeps the frame, or returns to the first.", |world: &mut World, me: Obj| {
            world.require(me).map(|animator| Animator::pause(world, animator))
        })
        .function("me.stop_animation()", "", |world: &mut World, me: Obj| {
            world.require(me).map(|animator| Animator::stop(world, animator))
        });
}
