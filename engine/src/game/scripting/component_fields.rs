//! Components by name, and the state of other scripts, for scripts.

use ledge_script::{Hint, Library, Map};

use super::Script;
use crate::{
    script::Answer,
    value::Value,
    world::{Handle, Obj, World, WorldError},
};

/// Changing one field makes the component's settings anew.
const STEPS_TO_SET: u32 = 300;

/// The one of an object's scripts that has a value of that name in its `this`, and the value.
fn find_in_state<'a>(world: &'a World, me: Obj, name: &str) -> Answer<(Handle<Script>, &'a Value)> {
    let states = || world.all_on::<Script>(me).filter_map(|script| Some((script, world.state(script).this.as_map()?)));
    states().find_map(|(script, state)| Some((script, state.get(name)?))).ok_or_else(|| {
        let known = states().filter(|(_, state)| state.len() <= 100).flat_map(|(_, state)| state.iter());
        let hint = Hint::nearest(name, known.map(|(name, _)| name.as_str()));
        format!("no script on {:?} has {name:?} in its `this`, other than the one running{hint}", world.name(me)).into()
    })
}

/// Sets such a value. A whole number that replaces a decimal becomes one, so that later divisions do not round.
pub(super) fn assign(world: &mut World, me: Obj, name: &str, new: Value) -> Answer {
    let (script, old) = find_in_state(world, me, name)?;
    let new = if let (Value::Float(_), Value::Int(whole)) = (old, &new) { Value::Float(*whole as f64) } else { new };
    if let Some(state) = world.state_mut(script).this.as_map_mut() {
        state.insert(name, new);
    }
    Ok(())
}

fn add(world: &mut World, me: Obj, type_name: &str, fields: &Map) -> Result<String, WorldError> {
    let fields: Vec<_> = fields.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
    world.add_named(me, type_name, &fields)
}

fn set(world: &mut World, me: Obj, key: &str, field: &str, value: &Value) -> Result<(), WorldError> {
    // A field names an object by its id.
    let value = match value {
        Value::Object(target) if world.is_readable(*target) => Value::from(world.id(*target)),
        _ => value.clone(),
    };
    world.set_field(world.find_field(me, key, field)?, value)
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Components", "A component is named by its type, or by its key where an object has several. [Fields](fields.md) lists them.")
        .function("me.has(type)", "Whether it has such a component.", |world: &mut World, me: Obj, kind: &str| world.has(me, kind))
        .names("type", "component")
        .function(
            "me.get(component, field)",
            "Any field, `enabled` included. A new value is checked as in a file, and lasts until the object is reloaded.",
            |world: &mut World, me: Obj, key: &str, field: &str| world.field(world.find_field(me, key, field)?),
        )
        .function("me.set(component, field, value)", "", set)
        .names("component", "component")
        .names("field", "field")
        .costs(STEPS_TO_SET)
        .function("me.add(type)", "Adds a component, with a map of fields, and gives its key.", |world: &mut World, me: Obj, kind: &str| {
            add(world, me, kind, &Map::default())
        })
        .function("me.add(type, fields)", "", add)
        .names("type", "component")
        .costs(STEPS_TO_SET)
        .function("me.remove(component)", "Removes one.", World::remove_named)
        .names("component", "component")
        .function("other.read(name)", "A value in the `this` of another script.", |world: &mut World, me: Obj, name: &str| {
            find_in_state(world, me, name).map(|(_, value)| value.clone())
        })
        .function("other.write(name, value)", "", assign);
}
