//! What is to be heard. Stepping a world is silent: a host plays what it finds here.

use std::sync::Arc;

use super::{AudioSource, Cue, Group, Loop, LoopSource};
use crate::{
    game::flow::{self, Mode},
    log::Level,
    schema::{Link, suggest},
    world::{Resource, StateVisitor, World},
};

/// The most sounds that one tick begins.
const MAX_CUES: usize = 32;

/// What is to be heard, besides the loops of audio sources.
#[derive(Clone, Default)]
pub(super) struct Sounds {
    /// The sounds that began in the last tick and play once.
    cues: Vec<Cue>,
    /// The path and volume of the music that code has chosen in place of the scene's.
    chosen_music: Option<(Arc<str>, f64)>,
    /// The music of the last tick, and the tick at which it began.
    last_music: (Arc<str>, u64),
}

impl Resource for Sounds {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { cues: _, chosen_music, last_music } = self;
        visitor.cosmetic(&(chosen_music, last_music));
    }
}

pub(super) fn begin_tick(world: &mut World) {
    let (sounds, (music, _)) = (world.resource::<Sounds>(), music(world));
    let new_music = (music != &*sounds.last_music.0).then(|| (Arc::from(music), world.tick() - 1));
    if !sounds.cues.is_empty() {
        world.resource_mut::<Sounds>().cues.clear();
    }
    if let Some(music) = new_music {
        world.resource_mut::<Sounds>().last_music = music;
    }
}

pub(super) fn forget_chosen_music(world: &mut World) {
    world.resource_mut::<Sounds>().chosen_music = None;
}

/// The path and volume of the music that is to be heard.
fn music(world: &World) -> (&str, f64) {
    let scene = &world.scene().settings;
    let chosen = world.resource::<Sounds>().chosen_music.as_ref().map(|(path, volume)| (&**path, *volume));
    chosen.unwrap_or((&scene.music, scene.music_volume.unwrap_or(1.0)))
}

fn warn_of_missing_sound(world: &mut World, path: &str) {
    if !path.is_empty() {
        let hint = suggest(path, world.content().assets.paths(Link::Sound));
        world.log_once(Level::Warning, "sound", format!("there is no sound {path:?}{hint}"));
    }
}

/// Ten coins taken at once make one chime, and not one that is ten times as loud.
pub(super) fn play_cue(world: &mut World, cue: Cue) {
    let cues = &mut world.resource_mut::<Sounds>().cues;
    match cues.iter().position(|other| other.sound.id == cue.sound.id) {
        Some(same) if cues[same].volume < cue.volume => cues[same] = cue,
        None if cue.volume > 0.0 && cues.len() < MAX_CUES => cues.push(cue),
        _ => {}
    }
}

/// The sounds that began in the last tick and play once.
pub fn cues(world: &World) -> &[Cue] {
    &world.resource::<Sounds>().cues
}

/// The music and the loops that are to be heard now.
pub fn loops(world: &World) -> impl Iterator<Item = Loop> {
    let age = |since: u64| (world.tick() - since) as f64 * world.dt();
    let ((path, volume), (last, since)) = (music(world), &world.resource::<Sounds>().last_music);
    let music = world.content().assets.sound(path).map(|sound| Loop {
        source: LoopSource::Music,
        cue: Cue { volume, ..Cue::plain(sound.clone(), Group::Music) },
        seconds: if path == &**last { age(*since) } else { 0.0 },
    });
    let mode = flow::mode(world);
    let sources = world.running::<AudioSource>().filter_map(move |me| {
        let since = world.state(me).loops_since?;
        let cue = AudioSource::cue(world, me, since)?;
        let runs = mode == Mode::Playing || world.is_paused() && world.runs_while_paused(world.owner(me));
        let is_heard = cue.volume > 0.0 && (cue.group == Group::Music || runs);
        is_heard.then(|| Loop { source: LoopSource::Component(me, since), cue, seconds: age(since) })
    });
    music.into_iter().chain(sources)
}

impl World {
    /// Plays a sound once, the same everywhere. An empty path plays nothing, and a wrong one gives a warning.
    pub fn play_sound(&mut self, path: &str, volume: f64, pitch: f64) {
        match self.content().assets.sound(path).cloned() {
            Some(sound) => play_cue(self, Cue { volume, pitch, ..Cue::plain(sound, Group::Effects) }),
            None => warn_of_missing_sound(self, path),
        }
    }

    /// Fades to other music until a scene is next entered. An empty path is silence.
    pub fn play_music(&mut self, path: &str, volume: f64) {
        if self.content().assets.sound(path).is_none() {
            warn_of_missing_sound(self, path);
        }
        self.resource_mut::<Sounds>().chosen_music = Some((path.into(), volume));
    }
}
