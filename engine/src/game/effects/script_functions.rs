//! Sounds, music and particles, for scripts. Nothing here gives a value back, so gameplay cannot depend on them.

use std::ops::RangeInclusive;

use ledge_script::Library;

use super::{AudioSource, Particles, enabled_where};
use crate::{
    script::Answer,
    world::{Component, Handle, Obj, World},
};

fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Answer<f64> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("expected a {name} from {} to {}, found {value}", range.start(), range.end()).into())
    }
}

fn play_sound(world: &mut World, path: &str, volume: f64, pitch: f64) -> Answer {
    world.play_sound(path, within("volume", volume, 0.0..=4.0)?, within("pitch", pitch, 0.1..=8.0)?);
    Ok(())
}

fn play_music(world: &mut World, path: &str, volume: f64) -> Answer {
    within("volume", volume, 0.0..=4.0).map(|volume| world.play_music(path, volume))
}

/// Acts on each of an object's enabled components of a type that `chosen` accepts, or failing any on them all.
/// It is an error to have none of the type.
fn on_each<C: Component>(world: &mut World, me: Obj, chosen: fn(&C) -> bool, act: fn(&mut World, Handle<C>)) -> Answer {
    world.require::<C>(me)?;
    let all = enabled_where(world, me, |_: &C| true);
    let some = enabled_where(world, me, chosen);
    for component in if some.is_empty() { all } else { some } {
        act(world, component);
    }
    Ok(())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section(
            "Sound and particles",
            "`me.emit(name)` also sets off those that wait for that event: see [Sound and particles](sound.md).",
        )
        .function(
            "play_sound(path)",
            "Plays a file once. Volume is 0 to 4 and pitch 0.1 to 8; both are usually 1.",
            |world: &mut World, path: &str| play_sound(world, path, 1.0, 1.0),
        )
        .function("play_sound(path, volume)", "", |world: &mut World, path: &str, volume: f64| {
            play_sound(world, path, volume, 1.0)
        })
        .function("play_sound(path, volume, pitch)", "", play_sound)
        .names("path", "sound")
        .costs(200)
        .function(
            "play_music(path)",
            "Fades to other music until a scene is next entered. `\"\"` is silence.",
            |world: &mut World, path: &str| play_music(world, path, 1.0),
        )
        .function("play_music(path, volume)", "", play_music)
        .names("path", "sound")
        .costs(200)
        .function(
            "me.play_sound()",
            "Plays its AudioSources that wait for no event, or if all do, them all.",
            |world: &mut World, me: Obj| {
                on_each(world, me, |it: &AudioSource| it.play_on.is_empty(), AudioSource::play)
            },
        )
        .costs(200)
        .function("me.stop_sound()", "Ends its loops.", |world: &mut World, me: Obj| {
            on_each(world, me, |_| true, AudioSource::stop)
        })
        .function(
            "me.burst()",
            "Sets off its Particles that wait for no event, or if all do, them all.",
            |world: &mut World, me: Obj| on_each(world, me, |it: &Particles| it.burst_on.is_empty(), Particles::burst),
        )
        .costs(200);
}
