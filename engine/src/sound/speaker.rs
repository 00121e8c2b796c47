//! Makes what is heard match what a world says.

use std::{sync::Arc, time::Duration};

use kira::{
    Decibels, Easing, Panning, Tween,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
};

use super::{
    library::Library,
    output::{BUFFER_RATE, Output},
};
use crate::{
    game::{
        effects::{Cue, Group, Loop, LoopSource, cues, loops},
        saves::Options,
    },
    media::Sound,
    problem::Problem,
    world::World,
};

/// How long one piece of music takes to give way to the next.
const MUSIC_FADE: Duration = Duration::from_secs(1);

/// The most loops that are heard at once. The loudest are chosen.
const MAX_LOOPS: usize = 32;

/// Plays a game's sounds.
pub struct Speaker {
    output: Output,
    library: Library,
    loops: Vec<Voice>,
    /// The sounds that end by themselves: those played once, and loops that are fading out.
    ending: Vec<StaticSoundHandle>,
    /// Sounds to play once, as soon as they are decoded.
    waiting: Vec<Cue>,
}

struct Voice {
    source: LoopSource,
    cue: Cue,
    handle: StaticSoundHandle,
}

impl Voice {
    fn plays(&self, wanted: &Loop) -> bool {
        self.source == wanted.source && self.cue.sound.id == wanted.cue.sound.id
    }
}

fn decibels(volume: f64) -> Decibels {
    Decibels(((20.0 * libm::log10(volume.min(4.0))) as f32).max(Decibels::SILENCE.0))
}

/// Fades are in decibels, where a straight line would leave a silent gap between two pieces of music.
fn fade(easing: Easing) -> Tween {
    Tween { duration: MUSIC_FADE, easing, ..Tween::default() }
}

impl Speaker {
    /// The frames in a second of what [`Self::render`] gives.
    pub const BUFFER_RATE: u32 = BUFFER_RATE;

    /// Plays on the sound card, which it opens for the first sound. While there is none it is silent.
    pub fn open() -> Self {
        Self::on(Output::Unopened)
    }

    /// Plays into memory, for [`Self::render`].
    pub fn buffered() -> Self {
        Self::on(Output::buffer())
    }

    fn on(output: Output) -> Self {
        Self { output, library: Library::default(), loops: Vec::new(), ending: Vec::new(), waiting: Vec::new() }
    }

    /// Plays the sounds of the tick that the world has just run, and brings the music and loops in line with it.
    pub fn follow(&mut self, world: &World) {
        let adjusted = |cue: &Cue| Cue { volume: cue.volume * group_volume(world.options(), cue.group), ..cue.clone() };
        for cue in cues(world) {
            self.queue(adjusted(cue));
        }
        self.play_waiting();
        let mut wanted: Vec<_> = loops(world).map(|it| Loop { cue: adjusted(&it.cue), ..it }).collect();
        let loudness = |it: &Loop| if it.source == LoopSource::Music { f64::INFINITY } else { it.cue.volume };
        wanted.sort_by(|a, b| loudness(b).total_cmp(&loudness(a)));
        wanted.truncate(MAX_LOOPS);
        for mut voice in self.loops.extract_if(.., |voice| !wanted.iter().any(|it| voice.plays(it))) {
            voice.handle.stop(if voice.source == LoopSource::Music {
                fade(Easing::InPowi(3))
            } else {
                Tween::default()
            });
            self.ending.push(voice.handle);
        }
        for wanted in wanted {
            self.update_loop(wanted);
        }
    }

    fn update_loop(&mut self, wanted: Loop) {
        let Some(voice) = self.loops.iter_mut().find(|voice| voice.plays(&wanted)) else {
            return self.begin_loop(wanted);
        };
        let (old, new) = (&voice.cue, wanted.cue);
        if (old.volume, old.pitch, old.pan) != (new.volume, new.pitch, new.pan) {
            voice.handle.set_volume(decibels(new.volume), Tween::default());
            voice.handle.set_playback_rate(new.pitch, Tween::default());
            voice.handle.set_panning(Panning(new.pan as f32), Tween::default());
            voice.cue = new;
        }
    }

    fn begin_loop(&mut self, Loop { source, cue, seconds }: Loop) {
        let Some(data) = self.prepare(&cue) else { return };
        // Music that was a moment late in being decoded must not lose its first notes.
        let is_new = seconds < MUSIC_FADE.as_secs_f64() && source == LoopSource::Music;
        let position = if is_new { 0.0 } else { seconds * cue.pitch % data.duration().as_secs_f64() };
        let fade_in = if is_new { Some(fade(Easing::OutPowi(3))) } else { (seconds > 0.0).then(Tween::default) };
        let handle = self.play(data.loop_region(..).start_position(position).fade_in_tween(fade_in));
        self.loops.extend(handle.map(|handle| Voice { source, cue, handle }));
    }

    fn queue(&mut self, cue: Cue) {
        self.waiting.retain(|other| other.sound.id != cue.sound.id);
        self.waiting.push(cue);
    }

    /// Plays the sounds that have been decoded since they were asked for. [`Self::follow`] does this too.
    pub fn play_waiting(&mut self) {
        self.ending.retain(|handle| handle.state() != PlaybackState::Stopped);
        for cue in std::mem::take(&mut self.waiting) {
            if let Some(data) = self.prepare(&cue) {
                let handle = self.play(data);
                self.ending.extend(handle);
            } else if self.library.is_decoding(&cue.sound) {
                self.waiting.push(cue);
            }
        }
    }

    fn prepare(&mut self, cue: &Cue) -> Option<StaticSoundData> {
        self.output.track()?;
        let data = self.library.samples(&cue.sound)?;
        Some(data.volume(decibels(cue.volume)).playback_rate(cue.pitch).panning(Panning(cue.pan as f32)))
    }

    /// When too many sounds are playing already, the new one is dropped.
    fn play(&mut self, data: StaticSoundData) -> Option<StaticSoundHandle> {
        self.output.track()?.play(data).ok()
    }

    /// Plays a file once, outside any game. A long one begins at a later [`Self::play_waiting`].
    pub fn audition(&mut self, sound: &Arc<Sound>) {
        self.queue(Cue::plain(sound.clone(), Group::Effects));
        self.play_waiting();
    }

    /// Stops every sound, as for a pause or a rewind. The next [`Self::follow`] takes up the music and the loops from
    /// where its world has them.
    pub fn hush(&mut self) {
        let loops = self.loops.drain(..).map(|voice| voice.handle);
        for mut handle in loops.chain(self.ending.drain(..)) {
            handle.stop(Tween::default());
        }
        self.waiting.clear();
    }

    /// Whether anything is playing or about to.
    pub fn is_busy(&self) -> bool {
        let plays = |handle: &StaticSoundHandle| handle.state() != PlaybackState::Stopped;
        !self.waiting.is_empty() || !self.loops.is_empty() || self.ending.iter().any(plays)
    }

    /// Whether there is no sound card to play on now. It opens one to find out.
    pub fn lacks_card(&mut self) -> bool {
        self.output.card().is_some_and(|card| !card.is_connected())
    }

    /// Opens the sound card, and has a browser start or go on playing. Browsers allow that only during a key press or
    /// a tap, and stop again for a phone call or a locked screen, so a web host calls this for every one.
    pub fn resume_output(&mut self) {
        if let Some(card) = self.output.card() {
            card.resume();
        }
    }

    /// Takes the warnings about files that could not be played. Each is given once.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.library.problems)
    }

    /// The next stretch of the mix of a [buffered](Self::buffered) speaker, as left and right samples.
    pub fn render(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(BUFFER_RATE)).round() as usize];
        self.output.render(&mut frames);
        frames
    }
}

/// What the player's volume options multiply a group's sounds by.
fn group_volume(options: &Options, group: Group) -> f64 {
    options.volume("master") * options.volume(if group == Group::Music { "music" } else { "effects" })
}
