//! Sounds that objects make.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cue, Group, START, sounds::play_cue};
use crate::{
    math::noise,
    schema::Role,
    world::{Component, Handle, World},
};

/// How far to one side a sound is heard at the edge of the view. All the way is tiring on headphones.
const WIDEST_PAN: f64 = 0.6;

/// Plays a sound when something happens to its object, or all the time. An object can have one for each event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AudioSource {
    /// A WAV, Ogg Vorbis or MP3 file.
    #[schemars(extend("format" = "sound"))]
    pub sound: String,
    /// The event of its object that plays it, such as jumped or collected. start is whenever the object becomes
    /// active. Empty leaves it to scripts.
    #[schemars(extend("format" = "event"))]
    pub play_on: String,
    /// Repeats until it is stopped or its object is no longer active. A sound that does not loop always plays to its
    /// end.
    #[serde(rename = "loop")]
    pub looping: bool,
    /// 1 is as loud as the file.
    #[schemars(range(min = 0, max = 4), extend("unit" = "×", "slider" = [0, 1]))]
    pub volume: f64,
    /// 2 is an octave higher, and twice as fast.
    #[schemars(range(min = 0.1, max = 8), extend("unit" = "×", "slider" = [0.5, 2]))]
    pub pitch: f64,
    /// How much the pitch varies at random, as a fraction of it. 0.1 keeps footsteps from sounding repetitive.
    #[schemars(range(min = 0, max = 0.9), extend("slider" = [0, 0.5]))]
    pub pitch_variation: f64,
    /// Which of the player's volume settings it follows.
    pub group: Group,
    /// It fades to nothing at this distance from the middle of the view, and is heard from its side. Unset, it is
    /// the same everywhere.
    #[schemars(range(min = 1), extend("unit" = "px"))]
    pub range: Option<f64>,
}

impl Default for AudioSource {
    fn default() -> Self {
        Self {
            sound: String::new(),
            play_on: START.into(),
            looping: false,
            volume: 1.0,
            pitch: 1.0,
            pitch_variation: 0.0,
            group: Group::Effects,
            range: None,
        }
    }
}

/// An audio source in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct AudioState {
    /// The tick at which its loop began, while that goes on.
    pub loops_since: Option<u64>,
    /// Whether it has had its `start` since it last became active.
    #[serde(rename = "_began")]
    began: bool,
}

impl AudioSource {
    /// Plays it once, or begins its loop unless that is going on.
    pub fn play(world: &mut World, me: Handle<Self>) {
        let tick = world.tick();
        if !world.settings(me).looping {
            if let Some(cue) = Self::cue(world, me, tick) {
                play_cue(world, cue);
            }
        } else if world.is_running(me) {
            world.state_mut(me).loops_since.get_or_insert(tick);
        }
    }

    /// Ends its loop.
    pub fn stop(world: &mut World, me: Handle<Self>) {
        world.state_mut(me).loops_since = None;
    }

    /// How the playing that began at a tick sounds now.
    pub(super) fn cue(world: &World, me: Handle<Self>, since: u64) -> Option<Cue> {
        let (source, object) = (world.settings(me), world.owner(me));
        let sound = world.content().assets.sound(&source.sound)?.clone();
        let stray = 2.0 * noise(me.slot().into(), since) - 1.0;
        let (nearness, pan) = source.range.map_or((1.0, 0.0), |range| {
            let view = world.camera_view(1.0);
            let half = world.content().project.view_size().as_dvec2() / view.zoom / 2.0;
            let away = world.position(object) - (view.top_left + half);
            ((1.0 - away.length() / range).max(0.0), (away.x / half.x).clamp(-1.0, 1.0) * WIDEST_PAN)
        });
        let pitch = source.pitch * (1.0 + source.pitch_variation * stray);
        Some(Cue { sound, volume: source.volume * nearness, pitch, pan, group: source.group })
    }
}

impl Component for AudioSource {
    type State = AudioState;
    const NAME: &'static str = "AudioSource";
    /// After the cameras, which its range is measured from.
    const UPDATE_ORDER: i32 = 200;
    const ROLE: Role = Role::COSMETIC;

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if !world.is_running(me) {
            *world.state_mut(me) = AudioState::default();
        }
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        if (self.looping, &self.play_on) != (old.looping, &old.play_on) {
            *world.state_mut(me) = AudioState::default();
        }
    }

    fn updates(&self, _: &AudioState) -> bool {
        self.play_on == START
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        if !std::mem::replace(&mut world.state_mut(me).began, true) {
            Self::play(world, me);
        }
    }
}
