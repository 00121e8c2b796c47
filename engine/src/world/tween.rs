//! Changes a property of an object smoothly.

use std::sync::Arc;

use glam::{DVec2, DVec4, Vec4Swizzles};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Obj, World, chores::Work};
use crate::{
    Color,
    components::{Rigidbody2D, SpriteRenderer, Text},
    math::{LIMIT, point, smoothstep},
    physics::{self, Mover},
    project::json::expected,
    schema::{Field, FieldType, suggest},
};

type Curve = fn(f64) -> f64;

const EASINGS: [(&str, Curve); 6] = [
    ("linear", |t| t),
    ("ease_in", |t| t * t),
    ("ease_out", |t| t * (2.0 - t)),
    ("ease_in_out", smoothstep),
    ("overshoot", |t| 1.0 + (t - 1.0) * (t - 1.0) * (2.7 * (t - 1.0) + 1.7)),
    ("bounce", |t| 1.0 - (1.0 - t) * (1.0 - t) * libm::cos(3.5 * std::f64::consts::PI * t * t).abs()),
];

#[derive(Clone, Debug, Serialize)]
enum Property {
    /// Along x, along y, or both.
    Position([bool; 2]),
    Scale([bool; 2]),
    Rotation,
    Color,
    Opacity,
    /// A component's key, and the name of a field of numbers or a colour.
    Field(Arc<[String; 2]>),
}

const PROPERTIES: [(&str, Property); 9] = [
    ("x", Property::Position([true, false])),
    ("y", Property::Position([false, true])),
    ("position", Property::Position([true; 2])),
    ("scale_x", Property::Scale([true, false])),
    ("scale_y", Property::Scale([false, true])),
    ("scale", Property::Scale([true; 2])),
    ("rotation", Property::Rotation),
    ("color", Property::Color),
    ("opacity", Property::Opacity),
];

#[derive(Clone, Debug, Serialize)]
pub(super) struct Tween {
    property: Property,
    from: DVec4,
    to: DVec4,
    easing: usize,
}

fn channels(color: Color) -> DVec4 {
    color.0.map(f64::from).into()
}

fn color(channels: DVec4) -> Color {
    Color(channels.round().to_array().map(|channel| channel as u8))
}

/// A number, a list of up to four, or a colour.
fn numbers(value: &Value) -> Option<DVec4> {
    let all = match value {
        Value::String(text) => channels(Color::parse(text)?),
        Value::Array(items) if items.len() <= 4 => {
            let parts = items.iter().map(Value::as_f64).chain([Some(0.0); 4]).take(4).collect::<Option<Vec<_>>>()?;
            DVec4::from_slice(&parts)
        }
        _ => DVec4::splat(value.as_f64()?),
    };
    (all.abs().max_element() <= LIMIT).then_some(all)
}

impl World {
    /// The colour of an object's first sprite, or else of its text.
    pub fn color(&self, object: Obj) -> Option<Color> {
        let text = || Some(self.settings(self.get::<Text>(object)?).color);
        self.get::<SpriteRenderer>(object).map(|sprite| self.settings(sprite).color).or_else(text)
    }

    /// Changes the colour of each of an object's sprites and texts.
    pub fn recolor(&mut self, object: Obj, change: impl Fn(Color) -> Color) {
        for sprite in self.all_on::<SpriteRenderer>(object).collect::<Vec<_>>() {
            self.change(sprite, |sprite| sprite.color = change(sprite.color));
        }
        for text in self.all_on::<Text>(object).collect::<Vec<_>>() {
            self.change(text, |text| text.color = change(text.color));
        }
        self.keep_exact_opacity(object, None);
    }

    /// Takes a property from its value now to another, and then gives [`EventKind::TweenFinished`]. The property is
    /// `x`, `y`, `position`, `rotation`, `scale`, `scale_x`, `scale_y`, `color`, `opacity` or `COMPONENT.FIELD`.
    ///
    /// [`EventKind::TweenFinished`]: super::EventKind::TweenFinished
    pub fn tween(&mut self, object: Obj, name: &str, to: &Value, seconds: f64, easing: &str) -> Result<(), String> {
        let easings = EASINGS.map(|(name, _)| name);
        let easing = easings.iter().position(|known| *known == easing);
        let easing = easing.ok_or_else(|| format!("expected one of the easings {}", easings.join(", ")))?;
        let named = PROPERTIES.into_iter().find(|(known, _)| *known == name).map(|(_, property)| property);
        let field = || name.rsplit_once('.').map(|(key, field)| Property::Field(Arc::new([key.into(), field.into()])));
        let unknown = || format!("{name:?} cannot be tweened{}", suggest(name, PROPERTIES.map(|(name, _)| name)));
        let property = named.or_else(field).ok_or_else(unknown)?;
        let unseen = || format!("{:?} has no sprite or text", self.name(object));
        let pair = |pair: DVec2, axes: [bool; 2]| {
            if axes == [true; 2] { json!(pair) } else { pair[usize::from(axes[1])].into() }
        };
        let from = match &property {
            Property::Position(axes) => pair(self.position(object), *axes),
            Property::Scale(axes) => pair(self.local_transform(object).scale, *axes),
            Property::Rotation => self.local_transform(object).rotation.into(),
            Property::Color => self.color(object).ok_or_else(unseen)?.to_string().into(),
            Property::Opacity => self.opacity(object).ok_or_else(unseen)?.into(),
            Property::Field(path) => self.field(object, &path[0], &path[1])?,
        };
        let shape = |value: &Value| (value.is_string(), value.as_array().map(Vec::len));
        let fits = shape(to) == shape(&from) || matches!(property, Property::Scale(_)) && to.is_number();
        let to =
            numbers(to).filter(|_| fits).ok_or_else(|| expected(&format!("a value like {from} for {name}"), to))?;
        let from = numbers(&from).ok_or_else(|| format!("{name} is {from}, which cannot be tweened"))?;
        self.add_chore(object, name, seconds, Work::Tween(Box::new(Tween { property, from, to, easing })))
    }
}

impl Tween {
    /// Sets the property as it is after this share of the time. Tells whether the object still has it.
    pub fn apply(&self, world: &mut World, object: Obj, share: f64) -> bool {
        let now = if share < 1.0 { self.from.lerp(self.to, EASINGS[self.easing].1(share)) } else { self.to };
        let mut local = world.local_transform(object);
        match &self.property {
            Property::Position(axes) => {
                travel(world, object, DVec2::select((*axes).into(), now.xy(), world.position(object)))
            }
            Property::Scale(axes) => {
                local.scale = DVec2::select((*axes).into(), now.xy(), local.scale);
                world.set_local_transform(object, local);
            }
            Property::Rotation => world.set_local_transform(object, super::Transform { rotation: now.x, ..local }),
            Property::Color => world.recolor(object, |_| color(now)),
            Property::Opacity => world.set_opacity(object, now.x),
            Property::Field(path) => {
                let value = world.declared(object, &path[0], &path[1]).ok().and_then(|(_, field)| typed(field, now));
                return value.is_some_and(|value| world.set_field(object, &path[0], &path[1], value).is_ok());
            }
        }
        true
    }
}

/// A kinematic body carries and pushes on its way, as it does with a velocity.
fn travel(world: &mut World, object: Obj, goal: DVec2) {
    match world
        .enabled::<Rigidbody2D>(object)
        .filter(|body| world.is_running(*body) && world.settings(*body).is_kinematic)
    {
        Some(body) => physics::drive(world, &Mover::new(world, body), point(goal) - world.transform(object).position),
        None => world.set_position(object, goal),
    }
}

fn typed(field: &Field, now: DVec4) -> Option<Value> {
    let within = |range: &crate::schema::Range, value: f64| {
        Value::from(if range.whole { value.round() } else { value }.clamp(range.min, range.max))
    };
    match &field.kind {
        FieldType::Number(range) => Some(within(range, now.x)),
        FieldType::Numbers(count, range) => {
            Some(now.to_array().iter().take(*count).map(|it| within(range, *it)).collect())
        }
        FieldType::Color => Some(color(now).to_string().into()),
        _ => None,
    }
}
