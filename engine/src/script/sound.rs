//! Sounds, music and particles, for scripts. Nothing here gives a value back, so gameplay cannot depend on them.

use std::ops::RangeInclusive;

use rhai::Dynamic;

use super::{
    Answer, Api,
    lending::{with_object, with_world},
    number,
    objects::with_part,
};
use crate::{
    Component, Handle, Obj, World,
    components::{AudioSource, Particles},
};

fn within(name: &str, value: &Dynamic, range: RangeInclusive<f64>) -> Answer<f64> {
    match number(value)? {
        value if range.contains(&value) => Ok(value),
        value => Err(format!("expected a {name} from {} to {}, found {value}", range.start(), range.end()).into()),
    }
}

fn play_sound(path: &str, volume: Dynamic, pitch: Dynamic) -> Answer {
    let (volume, pitch) = (within("volume", &volume, 0.0..=4.0)?, within("pitch", &pitch, 0.1..=8.0)?);
    with_world(|world| Ok(world.play_sound(path, volume, pitch)))
}

fn play_music(path: &str, volume: Dynamic) -> Answer {
    let volume = within("volume", &volume, 0.0..=4.0)?;
    with_world(|world| Ok(world.play_music(path, volume)))
}

/// Acts on each of an object's enabled components of a type that `chosen` accepts, or failing any on them all.
/// It is an error to have none of the type.
fn on_each<C: Component>(me: Obj, chosen: fn(&C) -> bool, act: fn(&mut World, Handle<C>)) -> Answer {
    with_part::<C, _>(me, |_, _| ())?;
    with_object(me, |world| {
        let all: Vec<_> = world.all_on::<C>(me).filter(|it| world.is_enabled(*it)).collect();
        let some: Vec<_> = all.iter().copied().filter(|it| chosen(world.settings(*it))).collect();
        Ok(if some.is_empty() { all } else { some }.into_iter().for_each(|part| act(world, part)))
    })
}

pub(super) fn register(api: &mut Api) {
    let one = || Dynamic::from(1.0);
    api.section(
        "Sound and particles",
        "`me.emit(name)` also sets off those that wait for that event: see [Sound and particles](sound.md).",
    )
    .function(
        "play_sound(path)",
        "Plays a file once. Volume is 0 to 4 and pitch 0.1 to 8; both are usually 1.",
        move |path: &str| play_sound(path, one(), one()),
    )
    .function("play_sound(path, volume)", "", move |path: &str, volume: Dynamic| play_sound(path, volume, one()))
    .function("play_sound(path, volume, pitch)", "", play_sound)
    .function(
        "play_music(path)",
        "Fades to other music until a scene is next entered. `\"\"` is silence.",
        move |path: &str| play_music(path, one()),
    )
    .function("play_music(path, volume)", "", play_music)
    .function("me.play_sound()", "Plays its AudioSources that wait for no event, or if all do, them all.", |me: Obj| {
        on_each(me, |it: &AudioSource| it.play_on.is_empty(), AudioSource::play)
    })
    .function("me.stop_sound()", "Ends its loops.", |me: Obj| on_each(me, |_| true, AudioSource::stop))
    .function("me.burst()", "Sets off its Particles that wait for no event, or if all do, them all.", |me: Obj| {
        on_each(me, |it: &Particles| it.burst_on.is_empty(), Particles::burst)
    });
}
