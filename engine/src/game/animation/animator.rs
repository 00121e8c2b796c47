//! Plays clips on a sprite.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ANIMATION_FINISHED;
use crate::{
    content::Assets,
    game::physics::BoxCollider2D,
    media::Clip,
    schema::{Role, suggest},
    world::{Batch, Component, EventKind, Handle, Reads, World},
};

/// How many animators whose frame is over are found before they go on to their next.
const MAX_DUE: usize = 32;

/// Plays named clips on the object's sprite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Animator {
    /// An Aseprite file whose tags are clips too. They follow the file when it is saved.
    #[schemars(extend("format" = "image"))]
    pub source: String,
    /// The clips by name. Each is a list of frames, or a strip of a sheet.
    pub animations: BTreeMap<String, Clip>,
    /// The clip that plays from the start.
    pub default_animation: String,
    /// How long a frame shows, unless it says otherwise.
    #[schemars(range(min = 0.001), extend("unit" = "s", "slider" = [0.02, 0.5]))]
    pub frame_duration: f64,
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            source: String::new(),
            animations: BTreeMap::new(),
            default_animation: String::new(),
            frame_duration: 0.1,
        }
    }
}

/// An animator in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct AnimatorState {
    /// The clip that shows.
    pub clip: Option<Arc<str>>,
    /// The frame that shows, from 0.
    pub frame: usize,
    /// Whether time passes for the clip.
    pub is_playing: bool,
    /// Whether the clip starts again after its last frame.
    pub looping: bool,
    #[serde(rename = "_reverse")]
    reverse: bool,
    #[serde(rename = "_finished")]
    finished: bool,
    /// Whether the clip came from `play_once`, and so outranks the controller.
    #[serde(rename = "_once")]
    pub(crate) once: bool,
    #[serde(rename = "_elapsed")]
    elapsed: f64,
    /// Whether the clip is drawn facing left, so that turning left must not mirror it.
    #[serde(rename = "_art_faces_left")]
    pub(crate) art_faces_left: bool,
    /// The colliders that any frame names.
    #[serde(skip)]
    pub(crate) hitboxes: Arc<[String]>,
    /// How long the frame shows, or 0 until that has been looked up.
    #[serde(skip)]
    frame_secs: f64,
    /// What a controller has chosen the clip for, unless something else has had a say since. It saves choosing again.
    #[serde(skip)]
    pub(crate) chosen_for: Option<[u8; 2]>,
}

impl AnimatorState {
    #[inline]
    fn is_frame_over(&self) -> bool {
        // Six ticks of 1/60 s must end a frame of 0.1 s although their sum falls a rounding error short.
        self.elapsed + 1e-9 >= self.frame_secs
    }
}

/// What a frame sets off when it comes up.
#[derive(Default)]
struct Cues {
    event: String,
    hitbox: String,
}

impl Cues {
    #[inline]
    fn of(clip: &Clip, frame: usize) -> Option<Self> {
        let details = clip.details(frame).filter(|it| !it.event.is_empty() || !it.collider.is_empty())?;
        Some(Self { event: details.event.clone(), hitbox: details.collider.clone() })
    }
}

impl Animator {
    /// Whether there is a clip of that name with any frames.
    pub fn has(&self, name: &str) -> bool {
        self.animations.get(name).is_some_and(|clip| clip.count() > 0)
    }

    pub(crate) fn resting_picture(&self) -> Option<(&str, Option<[u32; 4]>)> {
        let named = self.animations.get(&self.default_animation).or(self.animations.get("idle"));
        named.or(self.animations.values().next())?.picture(0)
    }

    /// The image and the part of it that show now.
    pub fn picture(world: &World, me: Handle<Self>) -> Option<(&str, Option<[u32; 4]>)> {
        world.settings(me).picture_in(world, world.state(me))
    }

    pub(crate) fn picture_in(&self, world: &World, state: &AnimatorState) -> Option<(&str, Option<[u32; 4]>)> {
        match &state.clip {
            Some(name) => self.animations.get(&**name)?.picture(state.frame),
            None if world.is_playing() => None,
            None => self.animations.get(&self.default_animation)?.picture(0),
        }
    }

    /// Plays a clip. One that is playing goes on, a paused one resumes, and a finished one restarts. An unknown name
    /// does nothing.
    pub fn play(world: &mut World, me: Handle<Self>, name: &str, looping: bool, reverse: bool) {
        let Some(clip) = world.settings(me).animations.get(name).filter(|clip| clip.count() > 0) else { return };
        let first = if reverse { clip.count() - 1 } else { 0 };
        let restarts = world.state(me).clip.as_deref() != Some(name) || world.state(me).finished;
        let cues = if restarts { Cues::of(clip, first) } else { None };
        let state = world.state_mut(me);
        (state.is_playing, state.looping, state.reverse) = (true, looping, reverse);
        state.chosen_for = None;
        // A clip that never finishes would keep the controller out for good.
        state.once &= !looping;
        if restarts {
            (state.clip, state.finished, state.once, state.elapsed) = (Some(name.into()), false, false, 0.0);
            state.art_faces_left = false;
            Self::show(world, me, first, cues);
        }
    }

    /// Plays a clip once. A controller leaves it alone until it has finished.
    pub fn play_once(world: &mut World, me: Handle<Self>, name: &str) {
        if world.settings(me).has(name) {
            Self::play(world, me, name, false, false);
            world.state_mut(me).once = true;
        }
    }

    /// Keeps the frame until the clip is played again.
    pub fn pause(world: &mut World, me: Handle<Self>) {
        let state = world.state_mut(me);
        (state.is_playing, state.chosen_for) = (false, None);
    }

    /// Goes back to frame 0 and stays there. Playing the clip again begins it afresh.
    pub fn stop(world: &mut World, me: Handle<Self>) {
        let state = world.state_mut(me);
        (state.is_playing, state.finished, state.once, state.elapsed, state.frame) = (false, true, false, 0.0, 0);
        (state.frame_secs, state.chosen_for) = (0.0, None);
        Self::switch_hitboxes(world, me, "");
    }

    /// Goes on to the frame whose time has come.
    fn advance(&self, world: &mut World, me: Handle<Self>) {
        let Some(clip) = world.state(me).clip.as_ref().and_then(|name| self.animations.get(&**name)) else { return };
        loop {
            let state = world.state_mut(me);
            state.frame_secs = clip.duration(state.frame).unwrap_or(self.frame_duration).max(0.001);
            if !state.is_frame_over() {
                return;
            }
            state.elapsed -= state.frame_secs;
            let (count, frame) = (clip.count(), state.frame);
            let (next, is_last) =
                if state.reverse { (frame + count - 1, frame == 0) } else { (frame + 1, frame + 1 == count) };
            if is_last && !state.looping {
                (state.is_playing, state.finished, state.once, state.elapsed) = (false, true, false, 0.0);
                Self::switch_hitboxes(world, me, "");
                return world.emit(&ANIMATION_FINISHED, world.owner(me), None);
            }
            Self::show(world, me, next % count, Cues::of(clip, next % count));
        }
    }

    fn show(world: &mut World, me: Handle<Self>, frame: usize, cues: Option<Cues>) {
        let state = world.state_mut(me);
        (state.frame, state.frame_secs) = (frame, 0.0);
        if cues.is_none() && state.hitboxes.is_empty() {
            return;
        }
        let Cues { event, hitbox } = cues.unwrap_or_default();
        if !event.is_empty() {
            world.emit(EventKind::Custom(event.into()), world.owner(me), None);
        }
        Self::switch_hitboxes(world, me, &hitbox);
    }

    fn switch_hitboxes(world: &mut World, me: Handle<Self>, on: &str) {
        if world.state(me).hitboxes.is_empty() {
            return;
        }
        let object = world.owner(me);
        for name in world.state(me).hitboxes.clone().iter() {
            let own = world.all_on::<BoxCollider2D>(object).filter(|collider| world.key(*collider) == name);
            let children = world.family(object).into_iter().skip(1).filter(|child| world.name(*child) == name);
            for collider in own.chain(children.flat_map(|child| world.all_on(child))).collect::<Vec<_>>() {
                world.set_enabled(collider, name == on);
            }
        }
    }
}

impl Component for Animator {
    type State = AnimatorState;
    const NAME: &'static str = "Animator";
    const HEARS_TRIGGERS: bool = false;
    const IS_STATE_SHARED: bool = false;
    const ROLE: Role = Role::ANIMATION.with(Role::COSMETIC);

    fn complete(&mut self, assets: &Assets) {
        let Some(sprite_file) = assets.image(&self.source).and_then(|image| image.sprite_sheet.as_ref()) else {
            return;
        };
        // Its own clips outrank the file's of the same name.
        for (name, clip) in sprite_file.clips(&self.source) {
            self.animations.entry(name).or_insert(clip);
        }
    }

    fn clips(&self) -> Vec<&str> {
        self.animations.keys().map(String::as_str).collect()
    }

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let mut faults = Vec::new();
        if assets.image(&self.source).is_some_and(|image| image.sprite_sheet.is_none()) {
            faults.push(("source".into(), "only an Aseprite file has tags".into()));
        }
        if !self.default_animation.is_empty() && !self.animations.contains_key(&self.default_animation) {
            let hint = suggest(&self.default_animation, self.animations.keys().map(String::as_str));
            faults.push(("default_animation".into(), format!("there is no clip {:?}{hint}", self.default_animation)));
        }
        for (name, clip) in &self.animations {
            let mut pictures = (0..clip.count()).filter_map(|frame| clip.picture(frame));
            let fault = pictures.find_map(|(path, region)| assets.image(path)?.region_fault(region?));
            faults.extend(fault.map(|cause| (format!("animations.{name}"), cause)));
        }
        faults
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        let frames = self.animations.values().filter(|clip| matches!(clip, Clip::Frames(_)));
        let frames = frames.flat_map(|clip| (0..clip.count()).filter_map(|frame| clip.details(frame)));
        let mut hitboxes: Vec<_> = frames.map(|frame| frame.collider.clone()).filter(|name| !name.is_empty()).collect();
        crate::sorting::sort(&mut hitboxes);
        hitboxes.dedup();
        let state = world.state_mut(me);
        (state.hitboxes, state.frame_secs, state.chosen_for) = (hitboxes.into(), 0.0, None);
        // An edit may have shortened the clip, or taken it away.
        match state.clip.as_ref().and_then(|name| self.animations.get(&**name)?.count().checked_sub(1)) {
            Some(last) => state.frame = state.frame.min(last),
            None => (state.clip, state.frame, state.is_playing, state.once) = (None, 0, false, false),
        }
    }

    fn start(&self, world: &mut World, me: Handle<Self>) {
        if world.state(me).clip.is_none() {
            Self::switch_hitboxes(world, me, "");
            Self::play(world, me, &self.default_animation, true, false);
        }
    }

    fn update_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        let mut due = SmallVec::<[Handle<Self>; MAX_DUE]>::new();
        while !batch.is_over() {
            world.with_states::<Self, _>(|world, mut states| {
                while due.len() < MAX_DUE
                    && let Some((me, _)) = batch.next(world)
                {
                    let state = &mut states[me];
                    if state.is_playing && state.clip.is_some() {
                        state.elapsed += world.dt();
                        if state.is_frame_over() {
                            due.push(me);
                        }
                    }
                }
            });
            due.drain(..).for_each(|me| self.advance(world, me));
        }
    }

    fn reads(&self, world: &World, me: Handle<Self>, reads: &mut Reads) {
        if world.is_changed_in_play(me) || !world.state(me).hitboxes.is_empty() {
            reads.add_cosmetic(Role::ANIMATION);
        }
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        if world.is_playing() && (self.default_animation != old.default_animation || world.state(me).clip.is_none()) {
            Self::play(world, me, &self.default_animation, true, false);
        }
    }
}
