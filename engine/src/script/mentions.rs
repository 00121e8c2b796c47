//! What a script names, so that a typo is found before the line that has it runs.

use ledge_script::NativeCall;

use crate::{schema::Link, sorting};

/// Something on a line of a script.
#[derive(Clone, Debug)]
pub(crate) enum Mention {
    /// The name of something of the project's.
    Link(Link, String),
    /// A component's type or key, and perhaps one of its fields.
    Component(String, Option<String>),
    /// The name of a clip.
    Clip(String),
    /// The name of a function, for a timer, a task or `invoke`.
    Function(String),
    /// One of the compiler's warnings, which do not depend on the project.
    Warning(String),
}

/// Each with its line. What a module names is found when that is compiled by itself.
pub(super) fn mentions(program: &ledge_script::Program) -> Vec<(usize, Mention)> {
    let warnings = program.warnings().iter().map(|warning| (warning.line, Mention::Warning(warning.kind.to_string())));
    let own_calls = program.calls().iter().filter(|call| call.file == *program.path());
    let mut found: Vec<_> =
        own_calls.flat_map(|call| named_in(call).map(|it| (call.line, it))).chain(warnings).collect();
    sorting::sort_by_key(&mut found, |(line, _)| *line);
    found
}

fn named_in(call: &NativeCall) -> impl Iterator<Item = Mention> {
    let field = || call.named().find(|(kind, _)| *kind == "field").map(|(_, field)| field.into());
    // A declared field's first value is checked with the objects that use it, and an id may be another scene's.
    let named = call.named().filter(|(_, name)| !name.is_empty() && !super::fields::is_declaration(&call.name));
    named.filter_map(move |(kind, name)| match kind {
        "component" => Some(Mention::Component(name.into(), field())),
        "property" => name.rsplit_once('.').map(|(key, field)| Mention::Component(key.into(), Some(field.into()))),
        "clip" => Some(Mention::Clip(name.into())),
        "function" => Some(Mention::Function(name.into())),
        _ => Link::called(kind).filter(|link| *link != Link::Object).map(|link| Mention::Link(link, name.into())),
    })
}
