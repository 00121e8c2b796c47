//! Moves that a game variable switches on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{value::Value, world::World};

/// A move works only while its variable is true, or a number other than 0. With no variable it always works.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Abilities {
    /// The variable that dashing needs.
    #[schemars(extend("format" = "variable"))]
    pub dash: String,
    /// The variable that jumping in the air needs.
    #[schemars(extend("format" = "variable"))]
    pub air_jumps: String,
    /// The variable that sliding down walls needs.
    #[schemars(extend("format" = "variable"))]
    pub wall_slide: String,
    /// The variable that jumping off walls needs.
    #[schemars(extend("format" = "variable"))]
    pub wall_jump: String,
    /// The variable that climbing walls needs.
    #[schemars(extend("format" = "variable"))]
    pub wall_climb: String,
}

impl Abilities {
    /// Whether the move that names this variable works now.
    pub fn allows(world: &World, variable: &str) -> bool {
        let is_on = |value: &Value| *value == Value::Bool(true) || value.as_number().is_some_and(|count| count != 0.0);
        variable.is_empty() || world.variable(variable).is_ok_and(is_on)
    }
}
