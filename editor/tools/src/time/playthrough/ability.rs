//! What the player has gained, as the game's variables tell it.

use std::{collections::BTreeMap, fmt};

use ledge_engine::{World, schema::same};
use serde_json::Value;

/// A number that grows past this is a score, and no ability.
const MAX_ABILITY_COUNT: i64 = 9;

/// One of the game's variables with a value, such as `has_dash` being true.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    /// The variable's name.
    pub variable: String,
    /// Its value. A greater number does as well.
    pub value: Value,
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Value::Bool(true) => f.write_str(&self.variable),
            value => write!(f, "{} = {value}", self.variable),
        }
    }
}

/// A variable's value, unless it is a collection, which could be large.
pub(super) fn simple_value(world: &World, variable: &str) -> Option<Value> {
    world.variable(variable).ok().filter(|value| value.as_list().is_none() && value.as_map().is_none())?.to_json().ok()
}

/// Whether a variable has exactly this value.
pub(super) fn has_value(world: &World, variable: &str, value: &Value) -> bool {
    world.variable(variable).is_ok_and(|now| now.to_json().is_ok_and(|now| same(&now, value)))
}

fn is_enough(value: &Value, wanted: &Value) -> bool {
    value.as_f64().zip(wanted.as_f64()).map_or_else(|| same(value, wanted), |(value, wanted)| value >= wanted)
}

/// Whether a value is that of a score or a clock.
pub(super) fn is_score(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() != 0.0 || number.abs() > MAX_ABILITY_COUNT as f64)
}

impl Ability {
    /// Whether the player has it now.
    pub(super) fn is_held(&self, world: &World) -> bool {
        simple_value(world, &self.variable).is_some_and(|value| is_enough(&value, &self.value))
    }
}

/// The values that each variable has had in a run, with its first value first. Of numbers, only new highs are kept.
#[derive(Clone, Default)]
pub(super) struct PastValues(BTreeMap<String, Vec<Value>>);

impl PastValues {
    /// Takes in a tick.
    pub fn observe(&mut self, world: &World) {
        for name in world.content().project.variables.keys() {
            let Some(value) = simple_value(world, name) else { continue };
            match self.0.get_mut(name) {
                None => _ = self.0.insert(name.clone(), vec![value]),
                Some(values) if values.iter().any(|old| is_enough(old, &value)) => {}
                // A clock would add a value in every tick.
                Some(values) if values.len() > MAX_ABILITY_COUNT as usize => {
                    values.pop();
                    values.push(value);
                }
                Some(values) => values.push(value),
            }
        }
    }

    /// Whether the player has ever had an ability. A key that has been used up still counts.
    pub fn include(&self, ability: &Ability) -> bool {
        self.0.get(&ability.variable).is_some_and(|values| values.iter().any(|it| is_enough(it, &ability.value)))
    }

    /// The variables that have behaved like scores.
    pub fn scores(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|(_, values)| values.iter().any(is_score)).map(|(name, _)| name)
    }

    /// The values that have been gained.
    pub fn gains(&self) -> impl Iterator<Item = Ability> {
        self.0.iter().flat_map(|(name, values)| {
            values[1..].iter().map(|value| Ability { variable: name.clone(), value: value.clone() })
        })
    }
}
