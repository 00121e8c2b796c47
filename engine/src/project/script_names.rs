//! Checks the components, clips and functions that a script names. Any object may be meant, so a name is taken to be
//! right if anything in the project has it.

use std::{cell::OnceCell, collections::BTreeSet, sync::Arc};

use imbl::{OrdMap, ordmap::DiffItem};

use crate::{
    content::{Content, ObjectTemplate},
    schema::{Link, Role, suggest},
    script::{Mention, Program},
};

/// The words that the objects of all scenes and prefabs give scripts to use.
#[derive(Default)]
pub(super) struct Vocabulary {
    component_keys: BTreeSet<Arc<str>>,
    clips: BTreeSet<Box<str>>,
}

impl Vocabulary {
    fn of(content: &Content) -> Self {
        let mut words = Self::default();
        for component in content.components() {
            words.component_keys.insert(component.key.clone());
            if component.role.has(Role::ANIMATION) {
                words.clips.extend(component.clips().into_iter().map(Box::from));
            }
        }
        words
    }
}

type Objects = OrdMap<Arc<str>, Arc<ObjectTemplate>>;

/// Whether two versions of a scene surely add the same to the vocabulary. Takes time only for the objects that differ.
pub(super) fn have_same_vocabulary(old: &Objects, new: &Objects) -> bool {
    fn words(object: &ObjectTemplate) -> impl Iterator<Item = (&str, Vec<&str>)> {
        object.components.iter().map(|component| (&*component.key, component.clips()))
    }
    old.diff(new).all(|difference| matches!(difference, DiffItem::Update { old, new } if words(old.1).eq(words(new.1))))
}

/// What is wrong with something other than a link that a script names. The vocabulary is gathered if it is needed.
pub(super) fn fault(
    content: &Content,
    vocabulary: &OnceCell<Vocabulary>,
    program: &Program,
    mention: Mention,
) -> Option<String> {
    let words = || vocabulary.get_or_init(|| Vocabulary::of(content));
    match mention {
        // A tween names the values of shaders in the same way.
        Mention::Component(key, _) if key == "material" || key.starts_with("effect") => None,
        Mention::Component(key, field) => {
            unknown_component(content, &key, field.as_deref(), || words().component_keys.contains(key.as_str()))
        }
        Mention::Clip(name) => unknown_clip(content, words(), program, &name),
        Mention::Function(name) => unknown_function(content, program, &name),
        Mention::Warning(cause) => Some(cause),
        Mention::Link(..) => None,
    }
}

fn unknown_component(
    content: &Content,
    key: &str,
    field: Option<&str>,
    is_in_use: impl Fn() -> bool,
) -> Option<String> {
    // The second component of a type has a key such as `Health#2`, unless it was given one of its own.
    let Some(kind) = content.registry.find(key.split('#').next().unwrap_or(key)) else {
        let hint = suggest(key, content.registry.component_types().iter().map(|kind| kind.name));
        return (!is_in_use()).then(|| format!("there is no component {key:?}{hint}"));
    };
    let known = || kind.fields.iter().map(|field| field.name.as_str());
    let field = field.filter(|field| known().all(|known| known != *field))?;
    Some(format!("{key} has no field {field:?}{}", suggest(field, known())))
}

fn unknown_clip(content: &Content, vocabulary: &Vocabulary, program: &Program, name: &str) -> Option<String> {
    let is_animator = |name: &str| content.registry.find(name).is_some_and(|it| it.role.has(Role::ANIMATION));
    let sets_animator =
        |(_, mention): &(usize, Mention)| matches!(mention, Mention::Component(key, _) if is_animator(key));
    let known = || vocabulary.clips.iter().map(|clip| &**clip);
    // A controller plays `walk_up` and its like for `walk`.
    if known().any(|clip| clip.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))) {
        return None;
    }
    let hint = suggest(name, known());
    (!program.mentions().iter().any(sets_animator)).then(|| format!("there is no clip {name:?}{hint}"))
}

fn unknown_function(content: &Content, program: &Program, name: &str) -> Option<String> {
    if program.code().functions().any(|(own, _)| own == name) {
        return None;
    }
    let others = content.assets.paths(Link::Script).into_iter().filter(|path| **path != **program.code().path());
    // One that does not compile may have any function.
    let others: Vec<_> = others.map(|path| content.assets.script(path)?.as_deref().ok()).collect::<Option<_>>()?;
    let known = || others.iter().chain([&program]).flat_map(|script| script.code().functions()).map(|(name, _)| name);
    known().all(|known| known != name).then(|| format!("no script has fn {name}{}", suggest(name, known())))
}
