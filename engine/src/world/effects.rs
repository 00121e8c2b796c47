//! Sounds, music and particles. They are part of the world, so that they rewind, but gameplay never reads them.

use std::sync::Arc;

use super::{Event, EventKind, Mode, Obj, Phase, World};
use crate::{
    components::{AudioSource, Particles},
    log::Level,
    particles::{Births, Emission},
    playtest,
    schema::{Link, suggest},
    sound::{Cue, Group, Loop, Player},
};

/// The event of an object's becoming active, as sounds and particles name it.
pub(crate) const START: &str = "start";

/// The event of a player's entering an object's trigger, likewise.
const TOUCHED: &str = "touched";

/// The events that sounds and particles can answer, beside those that scripts and animation frames emit.
pub const EFFECT_EVENTS: [&str; 17] = [
    START,
    "jumped",
    "landed",
    "dashed",
    "hurt",
    "died",
    "respawned",
    "stomped",
    "crushed",
    "stuck",
    "collected",
    "checkpoint",
    TOUCHED,
    "trigger_enter",
    "trigger_exit",
    "animation_finished",
    "scene_changed",
];

/// The most sounds that one tick begins.
const MOST_CUES: usize = 32;

/// The most emissions that the world keeps. Past it the oldest go.
const MOST_RELEASED: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct Effects {
    cues: Vec<Cue>,
    /// The path and volume of the music that code has chosen in place of the scene's.
    chosen_music: Option<(Arc<str>, f64)>,
    /// The music of the last tick, and the tick at which it began.
    last_music: (Arc<str>, u64),
    /// The seconds that have passed for particles, and how many of them in the last tick.
    clock: (f64, f64),
    pub released: Arc<Vec<Emission>>,
}

impl Effects {
    /// After a death the room is built again, and the burst that marked it must still be seen.
    pub fn enter_scene(&mut self, is_same: bool) {
        self.chosen_music = None;
        Arc::make_mut(&mut self.released).retain(|emission| is_same && matches!(emission.births, Births::Burst { .. }));
    }
}

impl World {
    pub(super) fn begin_effects(&mut self) {
        self.effects.cues.clear();
        let (music, _) = self.music();
        if music != &*self.effects.last_music.0 {
            self.effects.last_music = (music.into(), self.tick - 1);
        }
        // Frames are drawn between the last tick and this one.
        let before = self.effects.clock.0;
        let passed = if matches!(self.flow.mode, Mode::Paused(Some(_))) { 0.0 } else { self.dt };
        self.effects.clock = (before + passed, passed);
        if self.effects.released.iter().any(|emission| emission.is_over(before)) {
            Arc::make_mut(&mut self.effects.released).retain(|emission| !emission.is_over(before));
        }
    }

    /// Plays the sounds and bursts that wait for an event. They are not listeners, since an object that has been
    /// destroyed hears of nothing, and a coin that is gone must still chime.
    pub(super) fn set_off_effects(&mut self, event: &Event) {
        let Some(object) =
            event.object.filter(|it| event.kind != EventKind::Trigger(Phase::Stay) && self.is_readable(*it))
        else {
            return;
        };
        self.set_off(object, event.kind.name());
        if playtest::touched(self, event).is_some() {
            self.set_off(object, TOUCHED);
        }
    }

    fn set_off(&mut self, object: Obj, event: &str) {
        let sources = self.all_on::<AudioSource>(object);
        let sources: Vec<_> =
            sources.filter(|it| self.is_enabled(*it) && self.settings(*it).play_on == event).collect();
        sources.into_iter().for_each(|source| AudioSource::play(self, source));
        let emitters = self.all_on::<Particles>(object);
        let emitters: Vec<_> =
            emitters.filter(|it| self.is_enabled(*it) && self.settings(*it).burst_on == event).collect();
        emitters.into_iter().for_each(|emitter| Particles::burst(self, emitter));
    }

    /// Plays a sound once, the same everywhere. An empty path plays nothing, and a wrong one gives a warning.
    pub fn play_sound(&mut self, path: &str, volume: f64, pitch: f64) {
        match self.content.assets.sound(path).cloned() {
            Some(sound) => self.play_cue(Cue { volume, pitch, ..Cue::plain(sound, Group::Effects) }),
            None => self.warn_of_missing_sound(path),
        }
    }

    /// Fades to other music until a scene is next entered. An empty path is silence.
    pub fn play_music(&mut self, path: &str, volume: f64) {
        if self.content.assets.sound(path).is_none() {
            self.warn_of_missing_sound(path);
        }
        self.effects.chosen_music = Some((path.into(), volume));
    }

    fn warn_of_missing_sound(&mut self, path: &str) {
        if path.is_empty() {
            return;
        }
        let hint = suggest(path, self.content.assets.paths(Link::Sound));
        self.log_once(Level::Warning, "sound", format!("there is no sound {path:?}{hint}"));
    }

    /// Ten coins taken at once make one chime, and not one that is ten times as loud.
    pub(crate) fn play_cue(&mut self, cue: Cue) {
        let cues = &mut self.effects.cues;
        match cues.iter().position(|other| other.sound.id == cue.sound.id) {
            Some(twin) if cues[twin].volume < cue.volume => cues[twin] = cue,
            None if cue.volume > 0.0 && cues.len() < MOST_CUES => cues.push(cue),
            _ => {}
        }
    }

    /// The sounds that began in the last tick and play once.
    pub fn cues(&self) -> &[Cue] {
        &self.effects.cues
    }

    fn music(&self) -> (&str, f64) {
        let scene = &self.scene().settings;
        let chosen = self.effects.chosen_music.as_ref().map(|(path, volume)| (&**path, *volume));
        chosen.unwrap_or((&scene.music, scene.music_volume.unwrap_or(1.0)))
    }

    /// The music and the loops that are to be heard now.
    pub fn loops(&self) -> impl Iterator<Item = Loop> {
        let age = |since: u64| (self.tick - since) as f64 * self.dt;
        let ((path, volume), (last, since)) = (self.music(), &self.effects.last_music);
        let music = self.content.assets.sound(path).map(|sound| Loop {
            player: Player::Music,
            cue: Cue { volume, ..Cue::plain(sound.clone(), Group::Music) },
            seconds: if path == &**last { age(*since) } else { 0.0 },
        });
        let sources = self.running::<AudioSource>().filter_map(move |me| {
            let since = self.state(me).loops_since?;
            let cue = AudioSource::cue(self, me, since)?;
            let runs = self.flow.mode == Mode::Playing || self.is_paused() && self.goes_on(self.owner(me));
            let is_heard = cue.volume > 0.0 && (cue.group == Group::Music || runs);
            is_heard.then(|| Loop { player: Player::Source(me, since), cue, seconds: age(since) })
        });
        music.into_iter().chain(sources)
    }

    /// What the player's settings multiply a group's sounds by.
    pub fn group_volume(&self, group: Group) -> f64 {
        self.options().volume("master") * self.options().volume(if group == Group::Music { "music" } else { "effects" })
    }

    /// The seconds that have passed for particles.
    pub(crate) fn particle_clock(&self) -> f64 {
        self.effects.clock.0
    }

    /// The same as it was `1 - blend` of a tick ago.
    pub(crate) fn blended_particle_clock(&self, blend: f64) -> f64 {
        self.effects.clock.0 - self.effects.clock.1 * (1.0 - blend)
    }

    /// Takes over particles from their emitter. The solver's worlds, which nobody sees, keep none.
    pub(crate) fn release(&mut self, emission: Emission) {
        if self.reads.is_none() && !emission.is_over(self.particle_clock()) {
            let released = Arc::make_mut(&mut self.effects.released);
            if released.len() == MOST_RELEASED {
                released.drain(..MOST_RELEASED / 8);
            }
            released.push(emission);
        }
    }

    pub(crate) fn released(&self) -> &[Emission] {
        &self.effects.released
    }
}
