//! Sparks, dust, smoke and weather.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    START,
    drawing::draw_emission,
    emission::{Births, Emission, EmitterPose},
    released::{blended_particle_clock, particle_clock, release},
};
use crate::{
    color::Color,
    content::Assets,
    draw::{Blend, DrawList},
    schema::Role,
    shader::ShaderValues,
    world::{Component, Handle, World},
};

/// Gives off small pictures, in bursts or in a stream. They touch nothing, and outlive their object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Particles {
    /// The event of its object that sets off a burst, such as landed or collected. start is whenever the object
    /// becomes active. Empty leaves it to scripts.
    #[schemars(extend("format" = "event"))]
    pub burst_on: String,
    /// How many there are in a burst.
    #[schemars(range(max = 1000), extend("slider" = [0, 100]))]
    pub count: u32,
    /// How many stream out each second.
    #[schemars(range(min = 0, max = 1000), extend("unit" = "/s", "slider" = [0, 200]))]
    pub rate: f64,
    /// They stream only for this long after each burst, as for a dash's trail. Unset, they stream all the time.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 2]))]
    pub duration: Option<f64>,
    /// How long each lasts.
    #[schemars(range(min = 0.01, max = 30), extend("unit" = "s", "slider" = [0.1, 4]))]
    pub lifetime: f64,
    /// Where they come from, from the object's position. It turns with the object.
    #[schemars(extend("unit" = "px", "group" = "Motion"))]
    pub offset: [f64; 2],
    /// They appear anywhere in a box of this size around that point. The object's scale stretches both.
    #[schemars(inner(range(min = 0)), extend("unit" = "px"))]
    pub area: [f64; 2],
    /// Which way they fly, clockwise from the right: -90 is up. It turns with the object.
    #[schemars(extend("unit" = "°", "slider" = [-180, 180]))]
    pub direction: f64,
    /// The width of the fan that they fly in. 360 is all round.
    #[schemars(range(min = 0, max = 360), extend("unit" = "°", "slider" = [0, 360]))]
    pub spread: f64,
    /// How fast they set off.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 300]))]
    pub speed: f64,
    /// How much less speed, lifetime and size each may have, as a fraction.
    #[schemars(range(min = 0, max = 1), extend("slider" = [0, 1]))]
    pub variation: f64,
    /// Pulls them down, or if negative up.
    #[schemars(extend("unit" = "px/s²", "slider" = [-300, 900]))]
    pub gravity: f64,
    /// How quickly they slow down.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 10]))]
    pub drag: f64,
    /// The fastest that each turns, one way or the other.
    #[schemars(extend("unit" = "°/s", "slider" = [0, 720]))]
    pub spin: f64,
    /// Their picture. Without one they are squares.
    #[schemars(extend("format" = "image", "group" = "Look"))]
    pub sprite: String,
    /// The part of the image to draw, as x, y, width and height.
    #[schemars(extend("unit" = "px"))]
    pub region: Option<[u32; 4]>,
    /// Cuts the picture into this many frames side by side, which each particle plays through once.
    #[schemars(range(min = 1, max = 256))]
    pub frames: u32,
    /// Their width. Unset, it is the picture's own, or 2 for squares.
    #[schemars(range(min = 0), extend("unit" = "px", "slider" = [1, 32]))]
    pub size: Option<f64>,
    /// What their size has been multiplied by at their end.
    #[schemars(range(min = 0, max = 100), extend("unit" = "×", "slider" = [0, 4]))]
    pub end_scale: f64,
    /// Their tint at first.
    pub color: Color,
    /// Their tint at their end. Unset, they fade away.
    pub end_color: Option<Color>,
    /// Higher is drawn in front. They are in front of sprites with the same value.
    #[schemars(extend("group" = "Depth"))]
    pub z_index: i32,
    /// How much they scroll with the camera: 1 is with the level, 0 is fixed to the screen.
    #[schemars(extend("unit" = "×"))]
    pub parallax: [f64; 2],
    /// How it is mixed with what is behind it.
    #[schemars(extend("group" = "Light and material"))]
    pub blend: Blend,
    /// Ignores lighting, so it stays bright in the dark.
    pub unlit: bool,
    /// A `.wgsl` file that colours it.
    #[schemars(extend("format" = "shader"))]
    pub material: String,
    /// The material's values, where they are not its defaults.
    #[schemars(extend("values_of_shader" = "material"))]
    pub material_values: ShaderValues,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            burst_on: String::new(),
            count: 12,
            rate: 0.0,
            duration: None,
            lifetime: 0.6,
            offset: [0.0; 2],
            area: [0.0; 2],
            direction: -90.0,
            spread: 360.0,
            speed: 50.0,
            variation: 0.4,
            gravity: 0.0,
            drag: 0.0,
            spin: 0.0,
            sprite: String::new(),
            region: None,
            frames: 1,
            size: None,
            end_scale: 1.0,
            color: Color::WHITE,
            end_color: None,
            z_index: 0,
            parallax: [1.0; 2],
            blend: Blend::Normal,
            unlit: false,
            material: String::new(),
            material_values: ShaderValues::new(),
        }
    }
}

/// An emitter in play. The particles that it is done with are the world's.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ParticlesState {
    /// What has streamed out since the emitter last moved or changed.
    #[serde(rename = "_stream")]
    stream: Option<Emission>,
    /// With a `duration`: when the stream ends, by the particles' clock.
    #[serde(rename = "_streams_until")]
    streams_until: f64,
    /// Whether it has been updated since it last became active.
    #[serde(rename = "_began")]
    began: bool,
}

impl Particles {
    /// Sets off a burst, and the stream if that has a `duration`.
    pub fn burst(world: &mut World, me: Handle<Self>) {
        let (now, duration) = (particle_clock(world), world.settings(me).duration);
        world.state_mut(me).streams_until = now + duration.unwrap_or(0.0);
        release(world, Emission::new(world, me, Births::Burst { at: now }));
    }

    fn end_stream(world: &mut World, me: Handle<Self>, until: f64) {
        if let Some(stream) = world.state_mut(me).stream.take() {
            release(world, stream.ended(until));
        }
    }

    /// What an emitter shows while nothing plays, at a time of the tool's choosing or else at rest.
    fn preview(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        let object = world.owner(me);
        let time = list.particle_preview.iter().find(|(shown, _)| *shown == object).map(|(_, seconds)| *seconds);
        let mut show = |births, now| draw_emission(list, world, object, &Emission::new(world, me, births), now);
        if self.rate > 0.0 && self.duration.is_none() {
            show(Births::Stream { from: -self.lifetime, until: f64::INFINITY }, time.unwrap_or(0.0));
        }
        if let Some(now) = time.filter(|_| self.rate == 0.0 || self.duration.is_some() || !self.burst_on.is_empty()) {
            let duration = self.duration.unwrap_or(0.0);
            let at = now - now % (duration + self.lifetime + 0.3);
            show(Births::Burst { at }, now);
            show(Births::Stream { from: at, until: at + duration }, now);
        }
    }
}

impl Component for Particles {
    type State = ParticlesState;
    const NAME: &'static str = "Particles";
    /// After everything that moves its object.
    const UPDATE_ORDER: i32 = 200;
    const ROLE: Role = Role::COSMETIC;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let fault = assets.image(&self.sprite).zip(self.region).and_then(|(image, region)| image.region_fault(region));
        let mut warnings = assets.review_material(&self.material, &self.material_values);
        warnings.extend(fault.map(|cause| ("region".into(), cause)));
        warnings
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        if !world.is_running(me) {
            Self::end_stream(world, me, particle_clock(world));
            *world.state_mut(me) = ParticlesState::default();
        } else if let Some(stream) = &world.state(me).stream
            && *stream.settings != *self
        {
            // Those in the air change too, so that an edit shows at once in a paused game.
            world.state_mut(me).stream = Some(Emission::new(world, me, stream.births));
        }
    }

    fn updates(&self, _: &ParticlesState) -> bool {
        self.rate > 0.0 || self.burst_on == START
    }

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let is_first = !std::mem::replace(&mut world.state_mut(me).began, true);
        if is_first && self.burst_on == START {
            Self::burst(world, me);
        }
        let (now, state) = (particle_clock(world), world.state(me));
        let streams = self.rate > 0.0 && (self.duration.is_none() || now < state.streams_until);
        if state.stream.as_ref().map(|stream| stream.emitter) == streams.then(|| EmitterPose::of(world, me)) {
            return;
        }
        let last_tick = now - world.dt();
        Self::end_stream(world, me, last_tick);
        if streams {
            // A torch is burning and snow is falling already when a scene begins.
            let is_scenery = is_first && self.duration.is_none() && world.ticks_in_scene() <= 1;
            let from = if is_scenery { now - self.lifetime } else { last_tick };
            world.state_mut(me).stream = Some(Emission::new(world, me, Births::Stream { from, until: f64::INFINITY }));
        }
    }

    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        if !world.is_playing() {
            self.preview(world, me, list);
        } else if let Some(stream) = &world.state(me).stream {
            draw_emission(list, world, world.owner(me), stream, blended_particle_clock(world, list.view().blend));
        }
    }
}
