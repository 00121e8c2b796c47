//! Shaders' values by name: `material.NAME` of an object, and `effect.EFFECT.NAME`.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;

use crate::{
    color::Color,
    draw::{DrawList, Material, SetValues},
    game::{effects::Particles, sprites::SpriteRenderer, text::Text, tilemaps::Tilemap},
    json,
    schema::{Field, FieldType, suggest},
    settings::PostEffect,
    shader::{Shader, ShaderValues},
    value::Value,
    world::{Obj, Resource, StateVisitor, World},
};

/// A shader's value cannot be found or set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum ShaderValueError {
    #[error("{0:?} has no material")]
    NoMaterial(String),
    #[error("neither this scene nor the project has an effect {name:?}{hint}")]
    UnknownEffect { name: String, hint: String },
    #[error("the shader declares no value {name:?}{hint}")]
    UnknownValue { name: String, hint: String },
    #[error("{0}")]
    WrongType(String),
}

impl From<ShaderValueError> for ledge_script::Error {
    fn from(error: ShaderValueError) -> Self {
        error.to_string().into()
    }
}

/// The values that have been set in play.
#[derive(Clone, Default)]
pub(super) struct SetInPlay {
    materials: BTreeMap<Obj, SetValues>,
    /// By the effect's name. They last until the scene is left.
    effects: BTreeMap<String, SetValues>,
}

impl Resource for SetInPlay {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        let Self { materials, effects } = self;
        if !materials.is_empty() || !effects.is_empty() {
            visitor.cosmetic(&(materials, effects));
        }
    }
}

/// Whether a tween's property is a shader's value.
pub fn is_shader_value(path: &str) -> bool {
    path.starts_with("material.") || path.starts_with("effect.")
}

/// The scene's effects and then the project's.
pub(super) fn post_effects(world: &World) -> impl Iterator<Item = &PostEffect> {
    world.scene().settings.effects.iter().chain(&world.content().project.effects)
}

/// An effect's shader with the values that it has now.
pub(super) fn effect_material(world: &World, effect: &PostEffect) -> Option<Material> {
    let set = world.resource::<SetInPlay>().effects.get(effect.name());
    Some(Material::new(world.content().assets.effect_shader(effect)?, &effect.values, set.map_or(&[], Vec::as_slice)))
}

/// The materials of an object's components, with the values that they have now.
fn materials(world: &World, object: Obj) -> Vec<Material> {
    let mut named: Vec<(&str, &ShaderValues)> = Vec::new();
    macro_rules! add {
        ($($component:ty),*) => {$(
            let all = world.all_on::<$component>(object).map(|handle| world.settings(handle));
            named.extend(all.map(|settings| (settings.material.as_str(), &settings.material_values)));
        )*};
    }
    add!(SpriteRenderer, Text, Tilemap, Particles);
    let set = world.resource::<SetInPlay>().materials.get(&object).map_or(&[][..], Vec::as_slice);
    let material = |(path, given)| Some(Material::new(world.content().assets.shader(path)?, given, set));
    named.into_iter().filter_map(material).collect()
}

/// The effect that a path names, if any, and the value's own name.
fn split(path: &str) -> (Option<&str>, &str) {
    match path.strip_prefix("effect.") {
        Some(rest) => rest.rsplit_once('.').map_or((Some(rest), ""), |(effect, name)| (Some(effect), name)),
        None => (None, path.strip_prefix("material.").unwrap_or(path)),
    }
}

impl World {
    /// How a shader's value is declared, and what it is now. The path is `material.NAME` for that of the object's
    /// material, or `effect.EFFECT.NAME`.
    pub fn shader_value(&self, object: Obj, path: &str) -> Result<(Field, Value), ShaderValueError> {
        let (effect, name) = split(path);
        let materials: Vec<Material> = match effect {
            Some(effect) => {
                post_effects(self).filter(|it| it.name() == effect).filter_map(|it| effect_material(self, it)).collect()
            }
            None => materials(self, object),
        };
        let found = materials.iter().find_map(|material| Some((material, material.shader.index_of(name)?)));
        let (material, index) = found.ok_or_else(|| match effect {
            _ if !materials.is_empty() => {
                let known = materials.iter().flat_map(|it| &it.shader.fields).map(|field| field.name.as_str());
                ShaderValueError::UnknownValue { name: name.into(), hint: suggest(name, known) }
            }
            Some(effect) => {
                let hint = suggest(effect, post_effects(self).map(PostEffect::name));
                ShaderValueError::UnknownEffect { name: effect.into(), hint }
            }
            None => ShaderValueError::NoMaterial(self.name(object).into()),
        })?;
        let (field, numbers) = (&material.shader.fields[index], material.values[index]);
        let value = match field.kind {
            FieldType::Bool => (numbers[0] != 0.0).into(),
            FieldType::Color => Color::from_shares(numbers).to_string().into(),
            FieldType::Numbers(..) => DVec2::new(numbers[0].into(), numbers[1].into()).into(),
            _ => f64::from(numbers[0]).into(),
        };
        Ok((field.clone(), value))
    }

    /// Sets such a value.
    pub fn set_shader_value(&mut self, object: Obj, path: &str, value: &Value) -> Result<(), ShaderValueError> {
        let (field, _) = self.shader_value(object, path)?;
        let numbers = Shader::numbers(&field, value)
            .ok_or_else(|| ShaderValueError::WrongType(json::expected(&field.kind.describe(), value)))?;
        let mut all = std::mem::take(self.resource_mut::<SetInPlay>());
        let values = match split(path).0 {
            Some(effect) => all.effects.entry(effect.into()).or_default(),
            None => {
                // Looking for those of destroyed objects only now and then keeps this cheap.
                if all.materials.len().is_power_of_two() && !all.materials.contains_key(&object) {
                    all.materials.retain(|object, _| self.exists(*object));
                }
                all.materials.entry(object).or_default()
            }
        };
        values.retain(|(name, _)| **name != *field.name);
        values.push((Arc::from(field.name), numbers));
        *self.resource_mut() = all;
        Ok(())
    }
}

pub(super) fn forget_those_of_the_last_scene(world: &mut World) {
    if !world.resource::<SetInPlay>().effects.is_empty() {
        world.resource_mut::<SetInPlay>().effects.clear();
    }
}

/// Notes the values that have been set on materials in a frame, for components to look up.
pub(crate) fn note_material_values(list: &mut DrawList, world: &World) {
    list.material_values.clone_from(&world.resource::<SetInPlay>().materials);
}
