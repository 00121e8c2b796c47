//! Changes a property of an object smoothly.

use glam::{DVec2, DVec4, Vec4Swizzles};
use serde::Serialize;

use super::{
    TimerError,
    timer::{TimerKind, start_timer},
};
use crate::{
    color::Color,
    game::{
        physics::{Mover, Rigidbody2D, drive},
        shaders::is_shader_value,
    },
    json,
    math::{LIMIT, Transform, point, smoothstep},
    schema::{Field, FieldType, Range, suggest},
    value::Value,
    world::{FieldId, Obj, World},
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
    /// A field of numbers, or a colour.
    Field(FieldId),
    /// A value of a material or an effect, by its path.
    Shader(String),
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

/// The name of each easing.
pub fn easing_names() -> impl Iterator<Item = &'static str> {
    EASINGS.into_iter().map(|(name, _)| name)
}

/// The name of each property that a tween can change, apart from the fields of components.
pub fn tween_property_names() -> impl Iterator<Item = &'static str> {
    PROPERTIES.into_iter().map(|(name, _)| name)
}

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

/// The form of a property's value.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Number,
    Numbers(usize),
    Color,
}

/// A number, a list of up to four, or a colour.
fn numbers(value: &Value) -> Option<(Form, DVec4)> {
    let (form, all) = match value {
        Value::Text(text) => (Form::Color, channels(Color::parse(text)?)),
        Value::Vector(vector) => (Form::Numbers(2), vector.extend(0.0).extend(0.0)),
        Value::List(items) if items.len() <= 4 => {
            let mut all = DVec4::ZERO;
            for (index, item) in items.iter().enumerate() {
                all[index] = item.as_number()?;
            }
            (Form::Numbers(items.len()), all)
        }
        _ => (Form::Number, DVec4::splat(value.as_number()?)),
    };
    (all.is_finite() && all.abs().max_element() <= LIMIT).then_some((form, all))
}

impl World {
    /// Takes a property from its value now to another, and then gives [`TWEEN_FINISHED`](super::TWEEN_FINISHED). The
    /// property is `x`, `y`, `position`, `rotation`, `scale`, `scale_x`, `scale_y`, `color`, `opacity`,
    /// `COMPONENT.FIELD`, `material.NAME` or `effect.EFFECT.NAME`.
    pub fn tween(&mut self, object: Obj, name: &str, to: &Value, seconds: f64, easing: &str) -> Result<(), TimerError> {
        let easings = EASINGS.map(|(name, _)| name);
        let easing = easings.iter().position(|known| *known == easing);
        let easing = easing.ok_or_else(|| TimerError::UnknownEasing(easings.join(", ")))?;
        let property = Property::find(self, object, name)?;
        let current = property.value(self, object)?;
        let (form, from) =
            numbers(&current).ok_or_else(|| TimerError::NotTweenable { name: name.into(), value: current.clone() })?;
        let fits = |given: Form| given == form || matches!(property, Property::Scale(_)) && given == Form::Number;
        let Some((_, to)) = numbers(to).filter(|(given, _)| fits(*given)) else {
            return Err(TimerError::WrongTarget(json::expected(&format!("a value like {current:?} for {name}"), to)));
        };
        start_timer(self, object, name, seconds, TimerKind::Tween(Box::new(Tween { property, from, to, easing })))
    }
}

impl Property {
    fn find(world: &World, object: Obj, name: &str) -> Result<Self, TimerError> {
        if let Some((_, property)) = PROPERTIES.into_iter().find(|(known, _)| *known == name) {
            return Ok(property);
        }
        if is_shader_value(name) {
            return Ok(Self::Shader(name.into()));
        }
        let hint = || suggest(name, PROPERTIES.map(|(name, _)| name));
        let (key, field) =
            name.rsplit_once('.').ok_or_else(|| TimerError::UnknownProperty { name: name.into(), hint: hint() })?;
        Ok(Self::Field(world.find_field(object, key, field)?))
    }

    fn value(&self, world: &World, object: Obj) -> Result<Value, TimerError> {
        let no_picture = || TimerError::NoPicture(world.name(object).into());
        let on_axes = |both: DVec2, axes: [bool; 2]| match axes {
            [true, true] => Value::from(both),
            [_, is_y] => both[usize::from(is_y)].into(),
        };
        Ok(match *self {
            Self::Position(axes) => on_axes(world.position(object), axes),
            Self::Scale(axes) => on_axes(world.local_transform(object).scale, axes),
            Self::Rotation => world.local_transform(object).rotation.into(),
            Self::Color => world.color(object).ok_or_else(no_picture)?.to_string().into(),
            Self::Opacity => world.opacity(object).ok_or_else(no_picture)?.into(),
            Self::Field(field) => world.field(field)?,
            Self::Shader(ref path) => world.shader_value(object, path)?.1,
        })
    }
}

impl Tween {
    /// Sets the property as it is after this share of the time. Tells whether the object still has it.
    pub fn apply(&self, world: &mut World, object: Obj, share: f64) -> bool {
        let now = if share < 1.0 { self.from.lerp(self.to, EASINGS[self.easing].1(share)) } else { self.to };
        let local = world.local_transform(object);
        match self.property {
            Property::Position(axes) => {
                move_to(world, object, DVec2::select(axes.into(), now.xy(), world.position(object)))
            }
            Property::Scale(axes) => {
                let scale = DVec2::select(axes.into(), now.xy(), local.scale);
                world.set_local_transform(object, Transform { scale, ..local });
            }
            Property::Rotation => world.set_local_transform(object, Transform { rotation: now.x, ..local }),
            Property::Color => world.recolor(object, |_| color(now)),
            Property::Opacity => world.set_opacity(object, now.x),
            Property::Field(field) => {
                let value = world.field_declaration(field).and_then(|declared| field_value(declared, now));
                return value.is_some_and(|value| world.set_field(field, value).is_ok());
            }
            Property::Shader(ref path) => {
                let value = world.shader_value(object, path).ok().and_then(|(declared, _)| field_value(&declared, now));
                return value.is_some_and(|value| world.set_shader_value(object, path, &value).is_ok());
            }
        }
        true
    }
}

/// A kinematic body carries and pushes on its way, as it does with a velocity.
fn move_to(world: &mut World, object: Obj, goal: DVec2) {
    let body = world.enabled::<Rigidbody2D>(object);
    match body.filter(|body| world.is_running(*body) && world.settings(*body).is_kinematic) {
        Some(body) => drive(world, &Mover::new(world, body), point(goal) - world.transform(object).position),
        None => world.set_position(object, goal),
    }
}

/// The nearest value that a field can hold.
fn field_value(field: &Field, now: DVec4) -> Option<Value> {
    let within =
        |range: &Range, value: f64| if range.whole { value.round() } else { value }.clamp(range.min, range.max);
    match &field.kind {
        FieldType::Number(range) => Some(within(range, now.x).into()),
        FieldType::Numbers(count, range) => {
            Some(Value::List(now.to_array().iter().take(*count).map(|part| within(range, *part)).collect()))
        }
        FieldType::Color => Some(color(now).to_string().into()),
        _ => None,
    }
}
