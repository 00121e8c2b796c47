//! The library as a list, for completions and hover texts.

use super::{Form, Library, Role};
use crate::value::Kinds;

/// What an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// A function that scripts may define for the host to call.
    Callback,
    /// A function that scripts can call.
    Function,
    /// A property.
    Property,
}

/// One way of writing a callback, a function or a property.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it is.
    pub kind: ItemKind,
    /// Such as `me.play(clip)`.
    pub written: &'a str,
    /// Its line of the reference.
    pub doc: &'static str,
    /// Whether it is written after a dot.
    pub is_member: bool,
    /// The kinds that its first argument can have, which for a member is what stands before the dot.
    pub first_argument: Kinds,
    /// The kinds that its result can have.
    pub gives: Kinds,
}

impl<'a> Item<'a> {
    /// The names in its brackets.
    pub fn parameters(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let inside = self.written.split(['(', ')']).nth(1).unwrap_or_default();
        inside.split(',').map(str::trim).filter(|name| !name.is_empty())
    }
}

impl Library {
    /// Everything in the reference, in its order, apart from the host's variables.
    pub fn items(&self) -> Vec<Item<'_>> {
        let entries = self.0.sections.iter().flat_map(|section| &section.entries);
        let forms = entries.flat_map(|entry| entry.forms.iter().map(|form| (form, entry.doc)));
        let is_variable = |form: &Form| form.parameters.first().and_then(|it| self.variables_behind(it)).is_some();
        forms.filter(|(form, _)| !is_variable(form)).map(|(form, doc)| self.item(form, doc)).collect()
    }

    fn item<'a>(&self, form: &'a Form, doc: &'static str) -> Item<'a> {
        let written = form.written.trim_end_matches(" =");
        let (kind, role) = match written.contains('(') {
            true if self.callbacks().iter().any(|it| it.written == written) => (ItemKind::Callback, Role::Function),
            true => (ItemKind::Function, Role::Function),
            false => (ItemKind::Property, Role::Getter),
        };
        let natives = || self.named(&form.name, role).filter(|native| native.form.written == written);
        let first_arguments = natives().filter_map(|native| native.signature.parameters.first().copied());
        Item {
            name: form.name.as_str(),
            kind,
            written,
            doc,
            is_member: written.split('(').next().is_some_and(|head| head.contains('.')),
            first_argument: first_arguments.fold(Kinds::NONE, Kinds::or),
            gives: natives().map(|native| native.signature.gives).reduce(Kinds::or).unwrap_or(Kinds::ANY),
        }
    }
}
