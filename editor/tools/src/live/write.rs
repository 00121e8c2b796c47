//! Changes a value of a running game.

use ledge_engine::{
    Value, World,
    components::{Health, Rigidbody2D},
    math::in_limits,
    world::WorldError,
};

use super::{Key, Place, Root};

/// Why a live value cannot be changed.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// It is not there at this tick.
    #[error("it does not exist at the beginning of this tick")]
    Gone,
    /// See [`Place::can_change`].
    #[error("only the game can change it")]
    ReadOnly,
    /// The new value is of the wrong kind.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A component has refused it.
    #[error(transparent)]
    Setting(#[from] WorldError),
    /// A variable has.
    #[error(transparent)]
    Variable(#[from] ledge_engine::game::variables::VariableError),
}

fn number(value: &Value) -> Result<f64, WriteError> {
    value.as_number().filter(|number| number.is_finite()).ok_or(WriteError::Expected("a number"))
}

fn vector(value: &Value) -> Result<glam::DVec2, WriteError> {
    match value {
        Value::Vector(vector) if in_limits(*vector) => Ok(*vector),
        _ => Err(WriteError::Expected("a vector within the world's limits, such as vec2(16, 0)")),
    }
}

/// Replaces the part of `whole` at the end of a path.
fn replace(whole: &mut Value, path: &[Key], new: Value) -> Result<(), WriteError> {
    match (path, whole) {
        ([], whole) => *whole = new,
        ([Key::Field(axis)], Value::Vector(vector)) => vector[usize::from(*axis != "x")] = number(&new)?,
        ([Key::Field(name), rest @ ..], Value::Map(map)) => {
            replace(map.get_mut(name).ok_or(WriteError::Gone)?, rest, new)?
        }
        ([Key::Index(index), rest @ ..], Value::List(items)) => {
            replace(items.make_mut().get_mut(*index).ok_or(WriteError::Gone)?, rest, new)?;
        }
        _ => return Err(WriteError::Gone),
    }
    Ok(())
}

impl Place {
    /// Whether it can be set from outside. Of the components' state that is health and velocity: the rest is worked
    /// out from other things, and would no longer agree with them.
    pub fn can_change(&self) -> bool {
        match &self.root {
            Root::State(_, key) => {
                matches!((key.as_str(), self.field()), ("Health", "current") | ("Rigidbody2D", "velocity"))
            }
            Root::Locals(_) => false,
            _ => true,
        }
    }

    /// Sets it in a world that is between two ticks.
    pub fn write(&self, world: &mut World, new: Value) -> Result<(), WriteError> {
        if !self.can_change() {
            return Err(WriteError::ReadOnly);
        }
        let (field, mut value) = (self.field(), self.read_field(world).ok_or(WriteError::Gone)?);
        replace(&mut value, &self.path[1..], new)?;
        let (Root::Object(id) | Root::State(id, _) | Root::Settings(id, _) | Root::This(id, _)) = &self.root else {
            return Ok(world.set_variable(field, value)?);
        };
        let object = world.find_id(id).ok_or(WriteError::Gone)?;
        match (&self.root, field) {
            (Root::Settings(_, key), _) => world.set_field(world.find_field(object, key, field)?, value)?,
            (Root::This(..), _) => {
                let script = self.script(world).ok_or(WriteError::Gone)?;
                world.state_mut(script).this.as_map_mut().ok_or(WriteError::Gone)?.insert(field, value);
            }
            (_, "position") => world.teleport(object, vector(&value)?),
            (_, "rotation") => {
                let mut local = world.local_transform(object);
                local.rotation += number(&value)? - world.rotation(object);
                world.set_local_transform(object, local);
            }
            (_, "velocity") => Rigidbody2D::set_velocity(world, world.require(object)?, vector(&value)?),
            (_, "current") => world.state_mut(world.require::<Health>(object)?).current = number(&value)?.max(0.0),
            _ => {
                let Value::Bool(is_active) = value else { return Err(WriteError::Expected("true or false")) };
                world.set_active(object, is_active);
            }
        }
        Ok(())
    }
}
