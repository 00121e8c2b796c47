//! The component that follows an object.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::framing::Framing;
use crate::{
    math::{Rect, decay, vector},
    schema::Role,
    world::{Component, Handle, Obj, StateVisitor, World},
};

/// Follows an object. With no target, the view's top-left is the world's (0, 0).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Camera {
    /// The object to keep in the middle of the view. If it is a player, the other players are kept in view too.
    #[schemars(extend("format" = "object"))]
    pub target: String,
    /// More objects to keep in view, by zooming out as they part.
    #[schemars(extend("items" = { "type": "string", "format": "object" }))]
    pub targets: Vec<String>,
    /// How quickly it closes the gap to its target.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 20]))]
    pub follow_speed: f64,
    /// Off, it closes the whole gap in every tick.
    pub smooth_follow: bool,
    /// Added to the target's position.
    #[schemars(extend("unit" = "px"))]
    pub offset: [f64; 2],
    /// Above 1 it shows less of the level, larger.
    #[schemars(range(min = 0.01, max = 100), extend("unit" = "×", "slider" = [0.25, 4]))]
    pub zoom: f64,
    /// The furthest that it zooms out to show several targets.
    #[schemars(range(min = 0.01, max = 100), extend("unit" = "×", "slider" = [0.1, 1]))]
    pub min_zoom: f64,
    /// The space that it keeps between several targets and the edge of the view.
    #[schemars(range(min = 0), extend("unit" = "px", "slider" = [0, 200]))]
    pub margin: f64,
    /// The size of a box in the middle of the view, inside which the target moves without being followed.
    #[schemars(inner(range(min = 0)), extend("unit" = "px"))]
    pub dead_zone: [f64; 2],
    /// How far it looks ahead of the target in the direction that the target last moved.
    #[schemars(extend("unit" = "px"))]
    pub look_ahead: [f64; 2],
    /// How quickly the look-ahead swings round.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 10]))]
    pub look_ahead_speed: f64,
    /// Keeps the view inside the room: the scene's bounds, or the edges of its tiles. A smaller room is centred.
    pub stay_in_room: bool,
    /// Keeps the view inside this box instead, as x, y, width and height.
    #[schemars(extend("unit" = "px"))]
    pub bounds: Option<[f64; 4]>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            target: String::new(),
            targets: Vec::new(),
            follow_speed: 5.0,
            smooth_follow: true,
            offset: [0.0; 2],
            zoom: 1.0,
            min_zoom: 0.5,
            margin: 48.0,
            dead_zone: [0.0; 2],
            look_ahead: [0.0; 2],
            look_ahead_speed: 2.0,
            stay_in_room: false,
            bounds: None,
        }
    }
}

/// A camera in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CameraState {
    /// The middle of the view. Unset until it has had a target.
    pub position: Option<DVec2>,
    /// What its zoom is multiplied by to show several targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoom_out: Option<f64>,
    #[serde(skip)]
    pub(super) zoom_out_before: Option<f64>,
    /// The position before the tick `moved_at`.
    #[serde(skip)]
    pub(super) before: DVec2,
    #[serde(skip)]
    pub(super) moved_at: u64,
    /// Where the target was then, which tells a teleport from a move.
    #[serde(rename = "_target_at")]
    target_at: DVec2,
    /// The middle of the dead zone.
    #[serde(rename = "_focus")]
    focus: DVec2,
    #[serde(rename = "_heading")]
    heading: DVec2,
    #[serde(rename = "_lead")]
    lead: DVec2,
    /// The shake's reach in pixels, and how much of it goes with each tick.
    #[serde(rename = "_shake")]
    pub(super) shake: (f64, f64),
}

impl Camera {
    /// Follows another object, or none. With `snap` it is there at once.
    pub fn set_target(world: &mut World, me: Handle<Self>, target: Option<Obj>, snap: bool) {
        let id = target.map_or(String::new(), |target| world.id(target).to_string());
        world.change(me, |camera| camera.target = id);
        if snap {
            Self::snap(world, me);
        }
    }

    /// Goes to its target at once.
    pub fn snap(world: &mut World, me: Handle<Self>) {
        let settings = world.settings(me);
        let framing = settings.framing(world);
        let (focus, zoom_out) = (framing.as_ref().map(|it| it.middle), framing.and_then(|it| it.zoom_out));
        let position = focus.map(|focus| settings.confine(world, focus + DVec2::from(settings.offset), zoom_out));
        let (before, focus, shake) = (position.unwrap_or_default(), focus.unwrap_or_default(), world.state(me).shake);
        *world.state_mut(me) = CameraState {
            position,
            before,
            focus,
            target_at: focus,
            shake,
            zoom_out,
            zoom_out_before: zoom_out,
            ..CameraState::default()
        };
        if let Some(position) = position.filter(|_| Self::owns_its_object(world, me)) {
            world.teleport(world.owner(me), position);
        }
    }

    /// Shakes the view by up to `reach` pixels, fading over `seconds`.
    pub fn shake(world: &mut World, me: Handle<Self>, reach: f64, seconds: f64) {
        if world.accepts(world.owner(me), "shake", DVec2::new(reach, seconds)) && reach >= world.state(me).shake.0 {
            world.state_mut(me).shake = (reach, reach / f64::from(world.ticks(seconds).max(1)));
        }
    }

    /// Whether the object is there only to be the camera, so that moving it to the view's middle disturbs nothing.
    fn owns_its_object(world: &World, me: Handle<Self>) -> bool {
        let object = world.owner(me);
        let settings = world.settings(me);
        let target = std::iter::once(&settings.target).chain(&settings.targets).find_map(|id| world.find_id(id));
        world.is_playing()
            && world.parent(object).is_none()
            && !world.has_role(object, Role::BODY)
            && target.is_some_and(|target| world.lineage(target).all(|above| above != object))
    }

    pub(super) fn half_view(&self, world: &World, zoom_out: f64) -> DVec2 {
        world.content().project.view_size().as_dvec2() / (2.0 * self.zoom * zoom_out)
    }

    fn confine(&self, world: &World, middle: DVec2, zoom_out: Option<f64>) -> DVec2 {
        let room = || self.stay_in_room.then(|| world.room_bounds()).flatten();
        let Some(bounds) = self.bounds.map(Rect::from_pixels).or_else(room) else { return middle };
        let slack =
            (vector(bounds.size()).abs() / 2.0 - self.half_view(world, zoom_out.unwrap_or(1.0))).max(DVec2::ZERO);
        middle.clamp(vector(bounds.center()) - slack, vector(bounds.center()) + slack)
    }
}

impl Component for Camera {
    type State = CameraState;
    const NAME: &'static str = "Camera";
    const UPDATE_ORDER: i32 = 100;
    const ROLE: Role = Role::CAMERA.with(Role::COSMETIC);

    fn start(&self, world: &mut World, me: Handle<Self>) {
        Self::snap(world, me);
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let shake = &mut world.state_mut(me).shake;
        *shake = if shake.0 > shake.1 { (shake.0 - shake.1, shake.1) } else { (0.0, 0.0) };
        // When the target has been destroyed, the view stays where it was.
        let Some(Framing { middle: at, travel, zoom_out }) = self.framing(world) else { return };
        let Some(before) = world.state(me).position else { return Self::snap(world, me) };
        let (dt, tick) = (world.dt(), world.tick());
        let closing = if self.smooth_follow { 1.0 - decay(self.follow_speed, dt) } else { 1.0 };
        let state = world.state_mut(me);
        state.zoom_out_before = state.zoom_out;
        let old_zoom_out = state.zoom_out.unwrap_or(1.0);
        let zoom_out = zoom_out.map(|goal| old_zoom_out + (goal - old_zoom_out) * closing);
        state.zoom_out = zoom_out;
        let zone = DVec2::from(self.dead_zone) / 2.0;
        state.focus = state.focus.clamp(at - zone, at + zone);
        state.heading = DVec2::select(travel.cmpeq(DVec2::ZERO), state.heading, travel.signum());
        state.lead +=
            (state.heading * DVec2::from(self.look_ahead) - state.lead) * (1.0 - decay(self.look_ahead_speed, dt));
        let wanted = state.focus + state.lead + DVec2::from(self.offset);
        let goal = self.confine(world, wanted, zoom_out);
        let eased = if self.smooth_follow { before + (goal - before) * closing } else { goal };
        let position = self.confine(world, eased, zoom_out);
        let state = world.state_mut(me);
        // A camera that is fixed to its target cuts when that teleports, so that no frame shows the way between.
        let cuts = std::mem::replace(&mut state.target_at, at) != at - travel && !self.smooth_follow;
        (state.position, state.before, state.moved_at) = (Some(position), if cuts { position } else { before }, tick);
        if Self::owns_its_object(world, me) {
            let put = if cuts { World::teleport } else { World::set_position };
            put(world, world.owner(me), position);
        }
    }

    fn visit_state(&self, world: &World, me: Handle<Self>, visitor: &mut StateVisitor) {
        let state = world.state(me);
        visitor.gameplay(state);
        visitor.cosmetic(&(state.before, state.zoom_out_before, state.moved_at));
    }

    fn edited(&self, world: &mut World, me: Handle<Self>, old: &Self) {
        if self.target.is_empty() && !old.target.is_empty() {
            Self::snap(world, me);
        }
    }
}
