//! Values that a designer attaches to an object.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::world::{Component, Handle, Reads, Registry, World};

/// Named values with no effect of their own, such as an imported object's custom properties. A script reads them
/// with `me.get("Properties", "values")`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Properties {
    /// The values by name.
    pub values: Map<String, Value>,
}

impl Component for Properties {
    type State = ();
    const NAME: &'static str = "Properties";
    const HEARS_TRIGGERS: bool = false;

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}

    fn updates(&self, (): &()) -> bool {
        false
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry.with::<Properties>()
}
