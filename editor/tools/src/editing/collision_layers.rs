//! The project's collision layers, and which of them meet.

use std::collections::BTreeSet;

use ledge_engine::{
    Content,
    components::{BoxCollider2D, CircleCollider2D, Tilemap},
    content::ComponentTemplate,
    project::{Address, Edit, PROJECT_FILE},
};
use serde_json::json;

use crate::session::Session;

/// A collider's or a tile map's layer, and those that it ignores by itself.
fn layers_of(component: &ComponentTemplate) -> Option<(&String, &[String])> {
    let of_box = component.settings::<BoxCollider2D>().map(|it| (&it.layer, &it.ignores[..]));
    let of_circle = || component.settings::<CircleCollider2D>().map(|it| (&it.layer, &it.ignores[..]));
    of_box.or_else(of_circle).or_else(|| component.settings::<Tilemap>().map(|it| (&it.layer, &[][..])))
}

/// The layers that a project's settings, scenes and prefabs name.
#[derive(Clone, Debug, Default)]
pub struct LayersInUse {
    /// Their names.
    pub names: BTreeSet<String>,
    /// Each layer that has a collider which ignores another by itself, with that other.
    ignored_by_some: BTreeSet<(String, String)>,
}

impl LayersInUse {
    /// Looks through every object, so keep the result for as long as it is shown.
    pub fn of(content: &Content) -> Self {
        let found: BTreeSet<_> = content.components().filter_map(layers_of).collect();
        let declared = content.project.collision_layers.iter().map(|(name, passed)| (name, &passed[..]));
        let names = found.iter().copied().chain(declared).flat_map(|(name, others)| others.iter().chain([name]));
        let usual = [BoxCollider2D::default().layer, Tilemap::default().layer];
        let pairs = found.iter().flat_map(|(name, others)| others.iter().map(|other| ((*name).clone(), other.clone())));
        Self { names: names.cloned().chain(usual).collect(), ignored_by_some: pairs.collect() }
    }

    /// Whether a collider on one of two layers lists the other in its own `ignores`.
    pub fn has_exceptions(&self, a: &str, b: &str) -> bool {
        [(a, b), (b, a)].iter().any(|(a, b)| self.ignored_by_some.contains(&((*a).into(), (*b).into())))
    }
}

/// Says whether two layers meet, in the whole project.
pub fn set_meeting(session: &mut Session, a: &str, b: &str, meet: bool) {
    let mut layers = session.content().project.collision_layers.clone();
    for (layer, other) in [(a, b), (b, a)] {
        if let Some(passed) = layers.get_mut(layer) {
            passed.retain(|name| name != other);
        }
    }
    if !meet {
        layers.entry(a.into()).or_default().push(b.into());
    }
    session.edit("Set which layers meet", [setting(json!(layers))]);
}

/// Adds a layer that meets all others.
pub fn add_layer(session: &mut Session, name: &str) {
    let mut layers = session.content().project.collision_layers.clone();
    layers.entry(name.into()).or_default();
    session.edit("Add a collision layer", [setting(json!(layers))]);
}

fn setting(layers: serde_json::Value) -> Edit {
    Edit::Set(Address::file(PROJECT_FILE), "collision_layers".into(), Some(layers))
}
