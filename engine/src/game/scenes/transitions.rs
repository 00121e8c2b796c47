//! Asking for another scene, and the fade that leads there.

use super::{Respawn, SCENE_CHANGED, enter};
use crate::{
    game::flow::{self, Arrival, Entrance, Flow, Mode, Reason, Transition, TransitionStyle},
    problem::Problem,
    value::Value,
    world::{Event, Resource, StateVisitor, World},
};

const FADE_SECS: f64 = 0.15;

/// The second half of a transition, which uncovers the new scene.
#[derive(Clone, Default)]
pub(super) struct FadeIn {
    ticks_left: u32,
    style: TransitionStyle,
}

impl Resource for FadeIn {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { ticks_left, style: _ } = self;
        visitor.cosmetic(ticks_left);
    }
}

impl World {
    /// Goes to a scene at the end of this tick, or after a transition. An unknown scene logs an error and changes nothing.
    pub fn switch_scene(&mut self, scene: &str, arrival: Arrival, style: TransitionStyle) {
        // A player who dies in the doorway does not get through it, but a death may itself lead somewhere.
        if !has_player_died(self) || self.is_delivering_events() {
            leave_for(self, scene, arrival, style);
        }
    }

    /// Builds this scene afresh at the end of the tick, persistent objects included. What is remembered stays, and so
    /// does whoever came from another scene and has no counterpart in this one.
    pub fn restart_scene(&mut self) {
        let arrival = self.resource::<Respawn>().guest_start.map_or(Arrival::Start, Arrival::Feet);
        let entrance = Entrance { scene: self.scene_name().into(), arrival };
        self.resource_mut::<Flow>().transition =
            Some(Transition { entrance, reason: Reason::Restart, style: TransitionStyle::None });
    }

    /// Builds the room of the last checkpoint or entrance afresh at the end of the tick, and puts the player there.
    pub fn retry(&mut self) {
        let entrance = self.resource::<Respawn>().entrance.clone();
        self.resource_mut::<Flow>().transition =
            Some(Transition { entrance, reason: Reason::Retry, style: TransitionStyle::Fade });
    }
}

fn has_player_died(world: &World) -> bool {
    let flow = world.resource::<Flow>();
    flow.mode == Mode::Dead || flow.transition.as_ref().is_some_and(|transition| transition.reason == Reason::Retry)
}

/// Like [`World::switch_scene`], but also from the death screen.
pub(crate) fn leave_for(world: &mut World, scene: &str, arrival: Arrival, style: TransitionStyle) {
    if let Err(problem) = world.content().scene(scene) {
        return world.log_message(problem.message());
    }
    let reason = match &world.resource::<Flow>().transition {
        _ if has_player_died(world) => Reason::TravelAfterDeath,
        None => Reason::Travel,
        Some(_) => return,
    };
    begin_transition(world, Entrance { scene: scene.into(), arrival }, reason, style);
}

/// Replaces any change of scene that is under way.
pub(crate) fn begin_transition(world: &mut World, entrance: Entrance, reason: Reason, style: TransitionStyle) {
    let mode = if style == TransitionStyle::None { Mode::Playing } else { Mode::FadingOut(fade_ticks(world)) };
    let flow = world.resource_mut::<Flow>();
    flow.transition = Some(Transition { entrance, reason, style });
    flow.mode = mode;
}

/// The other scene that the game is about to go to.
pub fn next_scene(world: &World) -> Option<&str> {
    let transition = world.resource::<Flow>().transition.as_ref()?;
    (!matches!(transition.reason, Reason::Retry | Reason::Restart)).then_some(&*transition.entrance.scene)
}

fn fade_ticks(world: &World) -> u32 {
    world.ticks(FADE_SECS).max(1)
}

/// The style of the transition that covers [some](fade) of the picture.
pub fn transition_style(world: &World) -> TransitionStyle {
    let leaving = world.resource::<Flow>().transition.as_ref();
    leaving.map_or(world.resource::<FadeIn>().style, |transition| transition.style)
}

/// How much of the picture a transition covers, from 0 to 1.
pub fn fade(world: &World) -> f64 {
    let share = |ticks: u32| f64::from(ticks) / f64::from(fade_ticks(world));
    match flow::mode(world) {
        Mode::FadingOut(ticks_left) => 1.0 - share(ticks_left),
        _ => share(world.resource::<FadeIn>().ticks_left),
    }
}

pub(super) fn advance_fade_in(world: &mut World) {
    if world.resource::<FadeIn>().ticks_left > 0 {
        world.resource_mut::<FadeIn>().ticks_left -= 1;
    }
}

/// The reason for the change of scene that is due in this tick.
pub(crate) fn due_transition(world: &World) -> Option<Reason> {
    let flow = world.resource::<Flow>();
    flow.transition.as_ref().filter(|_| !matches!(flow.mode, Mode::FadingOut(1..))).map(|it| it.reason)
}

pub(super) fn change_scene_if_due(world: &mut World) {
    // Only the saved game knows where to continue.
    if let Some(reason) = due_transition(world).filter(|reason| *reason != Reason::Continue) {
        complete_transition(world, |world, entrance| enter(world, entrance, reason));
    }
}

/// Carries out the change of scene that is due, with `enter` to build the new scene.
pub(crate) fn complete_transition(world: &mut World, enter: impl FnOnce(&mut World, &Entrance) -> Result<(), Problem>) {
    let flow = world.resource_mut::<Flow>();
    let Some(Transition { entrance, reason, style }) = flow.transition.take() else { return };
    let fades_in = reason == Reason::Retry || flow.mode != Mode::Playing;
    flow.mode = Mode::Playing;
    flow.hit_stop = None;
    if let Err(problem) = enter(world, &entrance) {
        return world.log_message(problem.message());
    }
    if matches!(reason, Reason::Travel | Reason::TravelAfterDeath | Reason::NewGame) {
        flow::request_save(world);
    }
    *world.resource_mut() = FadeIn { ticks_left: if fades_in { fade_ticks(world) } else { 0 }, style };
    let object = world.player();
    world.emit_event(Event { kind: (&SCENE_CHANGED).into(), object, other: None, value: Value::Unit });
    world.deliver_events();
}
