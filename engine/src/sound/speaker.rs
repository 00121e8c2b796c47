//! Makes what is heard match what a world says.

use std::{sync::Arc, time::Duration};

use kira::{Easing, Tween};

use super::{
    library::Library,
    output::{BUFFER_RATE, Output},
    voice::{Voice, VoiceHandle},
};
use crate::{
    game::{
        effects::{Cue, Group, Loop, LoopSource, cues, loops},
        saves::Options,
    },
    media::Sound,
    problem::Problem,
    sorting,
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
    loops: Vec<PlayingLoop>,
    /// The sounds that end by themselves: those played once, and loops that are fading out.
    ending: Vec<VoiceHandle>,
}

struct PlayingLoop {
    source: LoopSource,
    voice: VoiceHandle,
}

impl PlayingLoop {
    fn plays(&self, wanted: &Loop) -> bool {
        self.source == wanted.source && self.voice.sound.id == wanted.cue.sound.id
    }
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
        Self { output, library: Library::default(), loops: Vec::new(), ending: Vec::new() }
    }

    /// Plays the sounds of the tick that the world has just run, and brings the music and loops in line with it.
    pub fn follow(&mut self, world: &World) {
        let adjusted = |cue: &Cue| Cue { volume: cue.volume * group_volume(world.options(), cue.group), ..cue.clone() };
        self.forget_ended();
        for cue in cues(world) {
            self.play_once(&adjusted(cue));
        }
        let mut wanted: Vec<_> = loops(world).map(|it| Loop { cue: adjusted(&it.cue), ..it }).collect();
        let loudness = |it: &Loop| if it.source == LoopSource::Music { f64::INFINITY } else { it.cue.volume };
        sorting::sort_by(&mut wanted, |a, b| loudness(b).total_cmp(&loudness(a)));
        wanted.truncate(MAX_LOOPS);
        for old in self.loops.extract_if(.., |playing| !wanted.iter().any(|it| playing.plays(it))) {
            old.voice.stop(if old.source == LoopSource::Music { fade(Easing::InPowi(3)) } else { Tween::default() });
            self.ending.push(old.voice);
        }
        for wanted in wanted {
            match self.loops.iter_mut().find(|playing| playing.plays(&wanted)) {
                Some(playing) => playing.voice.follow(&wanted.cue),
                None => self.begin_loop(wanted),
            }
        }
    }

    fn begin_loop(&mut self, Loop { source, cue, seconds }: Loop) {
        // Music that was a moment late in arriving must not lose its first notes.
        let is_new = seconds < MUSIC_FADE.as_secs_f64() && source == LoopSource::Music;
        let position = if is_new { 0.0 } else { seconds * cue.pitch };
        let fade_in = if is_new { Some(fade(Easing::OutPowi(3))) } else { (seconds > 0.0).then(Tween::default) };
        let voice = self.play(&cue, Some(position), fade_in);
        self.loops.extend(voice.map(|voice| PlayingLoop { source, voice }));
    }

    fn play_once(&mut self, cue: &Cue) {
        let voice = self.play(cue, None, None);
        self.ending.extend(voice);
    }

    /// When too many sounds are playing already, the new one is dropped.
    fn play(&mut self, cue: &Cue, loop_from_secs: Option<f64>, fade_in: Option<Tween>) -> Option<VoiceHandle> {
        let track = self.output.track().filter(|track| track.num_sounds() < track.sound_capacity())?;
        let source = self.library.open(&cue.sound, cue.group == Group::Music)?;
        let source = match loop_from_secs {
            Some(seconds) => source.looping_from(seconds),
            None => Ok(source),
        };
        let opened = source.and_then(|source| Voice::new(source, cue, fade_in));
        let (voice, handle) = opened.map_err(|cause| self.library.note_damage(&cue.sound, &cause)).ok()?;
        track.play(voice).ok().map(|()| handle)
    }

    /// Notes any damage that the mixer has come upon in a stream.
    fn forget_ended(&mut self) {
        let mut has_ended = |voice: &VoiceHandle| {
            if let Some(Err(cause)) = voice.outcome() {
                self.library.note_damage(&voice.sound, cause);
            }
            voice.outcome().is_some()
        };
        self.ending.retain(|voice| !has_ended(voice));
        self.loops.retain(|playing| !has_ended(&playing.voice));
    }

    /// Plays a file once, outside any game.
    pub fn audition(&mut self, sound: &Arc<Sound>) {
        self.play_once(&Cue::plain(sound.clone(), Group::Effects));
    }

    /// Stops every sound, as for a pause or a rewind. The next [`Self::follow`] takes up the music and the loops from
    /// where its world has them.
    pub fn hush(&mut self) {
        let loops = self.loops.drain(..).map(|playing| playing.voice);
        for voice in loops.chain(self.ending.drain(..)) {
            voice.stop(Tween::default());
        }
    }

    /// Whether anything is playing.
    pub fn is_busy(&self) -> bool {
        !self.loops.is_empty() || self.ending.iter().any(|voice| voice.outcome().is_none())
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
        self.forget_ended();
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
