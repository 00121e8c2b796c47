//! A project's materials and effects.

use std::sync::Arc;

use super::Assets;
use crate::{
    files::find_named,
    problem::Problem,
    settings::PostEffect,
    shader::{Shader, ShaderValues},
};

/// A `.wgsl` file.
#[derive(Clone, Debug)]
pub(super) struct ShaderFile {
    /// Its latest version that had no error.
    working: Option<Arc<Shader>>,
    /// The error that it has now.
    pub problem: Option<Problem>,
}

impl ShaderFile {
    pub fn load(path: &str, bytes: &[u8]) -> Self {
        match Shader::compile(path, bytes) {
            Ok(shader) => Self { working: Some(Arc::new(shader)), problem: None },
            Err(problem) => Self { working: None, problem: Some(problem) },
        }
    }
}

impl Assets {
    /// Lets each shader that has an error go on drawing as it did in an older version.
    pub(crate) fn keep_working_shaders(&mut self, old: &Self) {
        for (path, file) in self.shaders.iter_mut().filter(|(_, file)| file.working.is_none()) {
            file.working = old.shader(path).cloned();
        }
    }

    /// The shader at a path: its latest version that had no error.
    #[inline]
    pub fn shader(&self, path: &str) -> Option<&Arc<Shader>> {
        if path.is_empty() { None } else { find_named(&self.shaders, path)?.1.working.as_ref() }
    }

    /// The shader that draws an effect.
    pub fn effect_shader(&self, effect: &PostEffect) -> Option<&Arc<Shader>> {
        Shader::stock(effect.effect).or_else(|| self.shader(&effect.shader))
    }

    /// What is wrong with a component's `material` and `material_values`, each as a field and a cause.
    pub fn review_material(&self, path: &str, values: &ShaderValues) -> Vec<(String, String)> {
        match find_named(&self.shaders, path).map(|(_, file)| file) {
            Some(ShaderFile { working: Some(shader), .. }) => shader
                .faults(values)
                .into_iter()
                .map(|(name, cause)| (format!("material_values.{name}"), cause))
                .collect(),
            Some(_) => vec![("material".into(), format!("{path} has an error, so this is drawn without it"))],
            None => Vec::new(),
        }
    }

    /// What is wrong with a list of effects, each as a field and a cause.
    pub(crate) fn review_effects(&self, effects: &[PostEffect]) -> Vec<(String, String)> {
        let mut warnings = Vec::new();
        for (index, effect) in effects.iter().enumerate() {
            let faults = self.effect_shader(effect).map(|shader| shader.faults(&effect.values)).unwrap_or_default();
            warnings.extend(faults.into_iter().map(|(name, cause)| (format!("effects[{index}].values.{name}"), cause)));
        }
        warnings
    }
}
