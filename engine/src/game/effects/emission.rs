//! Where particles are. None is ever stored or stepped: the world keeps only when and where they were given off, and
//! each one's place is a formula of that and the time. So a thousand cost a tick and a clone no more than one does.

use std::{ops::Range, sync::Arc};

use glam::DVec2;
use serde::Serialize;

use super::Particles;
use crate::{
    color::Color,
    math::{decay, noise, rotate, vector},
    world::{Handle, World},
};

/// When the particles of an emission appear, in seconds of the particles' clock.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) enum Births {
    Burst { at: f64 },
    Stream { from: f64, until: f64 },
}

/// Where an emitter is and which way it points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct EmitterPose {
    pub position: DVec2,
    area: DVec2,
    degrees: f64,
    pub is_mirrored: bool,
    pub parallax: DVec2,
}

impl EmitterPose {
    pub fn of(world: &World, me: Handle<Particles>) -> Self {
        let (settings, frame) = (world.settings(me), world.frame(world.owner(me)));
        let is_mirrored = frame.scale.x < 0.0;
        let degrees = frame.rotation + if is_mirrored { 180.0 - settings.direction } else { settings.direction };
        let position = vector(frame.position) + frame.offset(settings.offset.into());
        let area = DVec2::from(settings.area) * frame.scale.abs();
        Self { position, area, degrees, is_mirrored, parallax: world.parallax(world.owner(me), settings.parallax) }
    }
}

/// The particles that one emitter gave off from one place.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Emission {
    #[serde(skip)]
    pub settings: Arc<Particles>,
    pub emitter: EmitterPose,
    pub births: Births,
    seed: u64,
}

/// One particle at one moment.
pub(super) struct Particle {
    pub position: DVec2,
    pub degrees: f64,
    pub scale: f64,
    pub color: Color,
    /// How much of its life has passed, from 0 to 1.
    pub progress: f64,
}

impl Emission {
    pub fn new(world: &World, me: Handle<Particles>, births: Births) -> Self {
        let settings = world.shared_settings(me);
        let moment = if let Births::Burst { at } = births { at.to_bits() } else { 0 };
        Self { settings, emitter: EmitterPose::of(world, me), births, seed: noise(me.slot().into(), moment).to_bits() }
    }

    /// The same stream with an end.
    pub fn ended(mut self, at: f64) -> Self {
        if let Births::Stream { until, .. } = &mut self.births {
            *until = at;
        }
        self
    }

    /// Whether none of its particles is there at this time or later.
    pub fn is_over(&self, now: f64) -> bool {
        let (Births::Burst { at: last } | Births::Stream { until: last, .. }) = self.births;
        now >= last + self.settings.lifetime || last.is_finite() && self.born_between(f64::MIN, last).is_empty()
    }

    /// The numbers of the particles that appear in a span of time. In a stream, number `n` appears at `n / rate`.
    fn born_between(&self, earliest: f64, latest: f64) -> Range<i64> {
        let number = |time: f64| (time * self.settings.rate).floor() as i64 + 1;
        match self.births {
            Births::Burst { at } if (earliest..=latest).contains(&at) => 0..self.settings.count.into(),
            Births::Burst { .. } => 0..0,
            Births::Stream { from, until } => number(from.max(earliest))..number(until.min(latest)),
        }
    }

    /// How far along each axis the middle of a particle can get from the emitter.
    pub fn reach(&self) -> DVec2 {
        let Particles { speed, gravity, lifetime, .. } = *self.settings;
        self.emitter.area / 2.0 + speed * lifetime + DVec2::Y * gravity.abs() * lifetime * lifetime / 2.0
    }

    /// The particles that are there at a time, the oldest first.
    pub fn particles(&self, now: f64) -> impl Iterator<Item = Particle> {
        self.born_between(now - self.settings.lifetime, now).filter_map(move |number| self.particle(number, now))
    }

    fn particle(&self, number: i64, now: f64) -> Option<Particle> {
        let settings = &*self.settings;
        let chance = |which: u64| noise(self.seed.wrapping_add(which), number as u64);
        let (lessened, either_way) = (|which| 1.0 - settings.variation * chance(which), |which| chance(which) - 0.5);
        let age = now - if let Births::Burst { at } = self.births { at } else { number as f64 / settings.rate };
        let progress = Some(age / (settings.lifetime * lessened(0))).filter(|progress| *progress < 1.0)?;
        let start = self.emitter.area * DVec2::new(either_way(1), either_way(2));
        let velocity =
            rotate(DVec2::X * settings.speed * lessened(3), self.emitter.degrees + settings.spread * either_way(4));
        // How far a unit of speed and a unit of acceleration have carried it.
        let (coasted, fallen) = if settings.drag < 1e-3 {
            (age, age * age / 2.0)
        } else {
            let coasted = (1.0 - decay(settings.drag, age)) / settings.drag;
            (coasted, (age - coasted) / settings.drag)
        };
        let color = match settings.end_color {
            Some(end) => settings.color.mixed(end, progress),
            None => settings.color.faded(1.0 - progress * progress),
        };
        Some(Particle {
            position: self.emitter.position + start + velocity * coasted + DVec2::Y * settings.gravity * fallen,
            degrees: 2.0 * settings.spin * either_way(5) * age,
            scale: lessened(6) * (1.0 + (settings.end_scale - 1.0) * progress),
            color,
            progress,
        })
    }
}
