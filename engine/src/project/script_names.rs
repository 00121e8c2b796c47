//! Checks the components, clips and functions that a script names. Any object may be meant, so a name is taken to be
//! right if anything in the project has it.

use crate::{
    content::{ComponentTemplate, Content},
    schema::{Link, Role, suggest},
    script::{Mention, Program},
};

/// What is wrong with something other than a link that a script names.
pub(super) fn fault(content: &Content, program: &Program, mention: Mention) -> Option<String> {
    match mention {
        // A tween names the values of shaders in the same way.
        Mention::Component(key, _) if key == "material" || key.starts_with("effect") => None,
        Mention::Component(key, field) => unknown_component(content, &key, field.as_deref()),
        Mention::Clip(name) => unknown_clip(content, program, &name),
        Mention::Function(name) => unknown_function(content, program, &name),
        Mention::Warning(cause) => Some(cause),
        Mention::Link(..) => None,
    }
}

/// Those of every scene and prefab.
fn components(content: &Content) -> impl Iterator<Item = &ComponentTemplate> {
    let scenes = content.scenes.values().flatten().chain(content.prefabs.values().map(|prefab| &prefab.scene));
    scenes.flat_map(|scene| scene.objects.values()).flat_map(|object| &object.components)
}

fn unknown_component(content: &Content, key: &str, field: Option<&str>) -> Option<String> {
    // The second component of a type has a key such as `Health#2`, unless it was given one of its own.
    let Some(kind) = content.registry.find(key.split('#').next().unwrap_or(key)) else {
        let hint = suggest(key, content.registry.component_types().iter().map(|kind| kind.name));
        return components(content).all(|it| *it.key != *key).then(|| format!("there is no component {key:?}{hint}"));
    };
    let known = || kind.fields.iter().map(|field| field.name.as_str());
    let field = field.filter(|field| known().all(|known| known != *field))?;
    Some(format!("{key} has no field {field:?}{}", suggest(field, known())))
}

fn unknown_clip(content: &Content, program: &Program, name: &str) -> Option<String> {
    let is_animator = |name: &str| content.registry.find(name).is_some_and(|it| it.role.has(Role::ANIMATION));
    let sets_animator =
        |(_, mention): &(usize, Mention)| matches!(mention, Mention::Component(key, _) if is_animator(key));
    let mut known = Vec::new();
    for animator in components(content).filter(|component| component.role.has(Role::ANIMATION)) {
        known.extend(animator.clips());
        // A controller plays `walk_up` and its like for `walk`.
        if known.iter().any(|clip| clip.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('_')))
        {
            return None;
        }
        known.sort();
        known.dedup();
    }
    let hint = suggest(name, known);
    (!program.mentions().iter().any(sets_animator)).then(|| format!("there is no clip {name:?}{hint}"))
}

fn unknown_function(content: &Content, program: &Program, name: &str) -> Option<String> {
    let others = content.assets.paths(Link::Script).into_iter().filter(|path| **path != **program.code().path());
    // One that does not compile may have any function.
    let others: Vec<_> = others.map(|path| content.assets.script(path)?.as_deref().ok()).collect::<Option<_>>()?;
    let known = || others.iter().chain([&program]).flat_map(|script| script.code().functions()).map(|(name, _)| name);
    known().all(|known| known != name).then(|| format!("no script has fn {name}{}", suggest(name, known())))
}
