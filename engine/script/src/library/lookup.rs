//! Finding what a name means in the library, and saying why it means nothing.

use std::sync::Arc;

use super::{Form, Library, Native, Overloads, Role};
use crate::{
    error::{ErrorKind, Hint},
    value::{Kinds, Text},
};

/// What other languages and engines call things, each with the name that it has here.
const OTHER_NAMES: [(&[&str], &str); 12] = [
    (&["size", "length", "count"], "len"),
    (&["add", "push_back"], "push"),
    (&["str", "String", "tostring"], "to_string"),
    (&["has", "includes"], "contains"),
    (&["spawn", "instantiate"], "create"),
    (&["delete", "despawn", "free", "queue_free"], "destroy"),
    (&["sleep", "delay"], "wait"),
    (&["console", "println"], "print"),
    (&["self"], "me"),
    (&["True"], "true"),
    (&["False"], "false"),
    (&["None", "undefined"], "()"),
];

/// The name here of what is called so elsewhere.
pub(crate) fn usual_name(name: &str) -> Option<&'static str> {
    OTHER_NAMES.iter().find(|(others, _)| others.contains(&name)).map(|(_, usual)| *usual)
}

/// The usual name for it if that is `known`, and otherwise the nearest.
fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Hint {
    let known: Vec<&str> = known.collect();
    match usual_name(name).filter(|usual| known.contains(usual)) {
        Some(usual) => Hint(Some(usual.into())),
        None => Hint::nearest(name, known),
    }
}

impl Library {
    /// The kind of thing that a function [names](Self::names) with the argument at a position in its brackets.
    pub fn named_by(&self, function: &str, argument: usize) -> Option<&'static str> {
        self.named(&function.into(), Role::Function).find_map(|native| {
            let position = argument + usize::from(native.form.written.split('(').next()?.contains('.'));
            native.names.iter().find(|(named, _)| *named == position).map(|(_, kind)| *kind)
        })
    }

    /// The library's own copy of a kind of thing that something in it names.
    pub(crate) fn kind_of_thing(&self, kind: &str) -> Option<&'static str> {
        let named = self.0.natives.values().flatten().flat_map(|native| &native.names).map(|(_, kind)| *kind);
        named.chain(self.0.variables.as_ref().map(|(_, kind)| *kind)).find(|known| *known == kind)
    }

    /// The functions, getters or setters of one name.
    pub(crate) fn named(&self, name: &Text, role: Role) -> impl Iterator<Item = &Arc<Native>> + use<'_> {
        self.0.natives.get(name).into_iter().flatten().filter(move |native| native.role == role)
    }

    /// Those of them that take so many arguments.
    pub(crate) fn overloads(&self, name: &Text, role: Role, count: usize) -> Overloads {
        Overloads(self.named(name, role).filter(|native| native.takes_count(count)).cloned().collect())
    }

    pub(crate) fn callbacks(&self) -> &[Form] {
        &self.0.callbacks
    }

    /// The kind of thing that the host's variables are, if this is the word before them.
    pub(crate) fn variables_behind(&self, word: &Text) -> Option<&'static str> {
        self.0.variables.as_ref().filter(|(known, _)| known == word).map(|(_, kind)| *kind)
    }

    /// The names in one role, of those whose first argument can be of these kinds.
    fn names_for(&self, role: Role, first: Kinds) -> impl Iterator<Item = &str> {
        let fits =
            move |native: &&Arc<Native>| native.role == role && (first == Kinds::ANY || native.applies_to(first));
        self.0.natives.values().flatten().filter(fits).map(|native| native.form.name.as_str())
    }

    /// The ways of writing a function, preferring those for a first argument of these kinds.
    fn forms(&self, name: &Text, first: Kinds) -> Vec<&str> {
        let is_known = first != Kinds::ANY && self.named(name, Role::Function).any(|native| native.applies_to(first));
        let natives = self.named(name, Role::Function).filter(|native| !is_known || native.applies_to(first));
        let mut forms: Vec<_> = natives.map(|native| native.form.written.as_str()).collect();
        forms.dedup();
        forms
    }

    /// Why a call that was `given` so many arguments in its brackets finds nothing. `own` has the script's functions.
    pub(crate) fn no_function(&self, name: &Text, given: usize, first: Kinds, own: &[Form]) -> ErrorKind {
        let own_forms = own.iter().filter(|form| form.name == *name).map(|form| form.written.as_str());
        let forms: Vec<_> = own_forms.chain(self.forms(name, first)).collect();
        if !forms.is_empty() {
            return ErrorKind::ArgumentCount { name: name.clone(), given, forms: forms.join(" or ") };
        }
        if let Some(getter) = self.named(name, Role::Getter).next() {
            return ErrorKind::NotAFunction { name: name.clone(), form: getter.form.written.clone() };
        }
        let known = self.names_for(Role::Function, first).chain(own.iter().map(|form| form.name.as_str()));
        ErrorKind::NoFunction { name: name.clone(), hint: suggest(name, known) }
    }

    /// Why a value of these kinds cannot be the first argument of any function of that name.
    pub(crate) fn no_method(&self, name: &Text, owner: Kinds) -> ErrorKind {
        match self.named(name, Role::Getter).find(|getter| getter.applies_to(owner)) {
            Some(getter) => ErrorKind::NotAFunction { name: name.clone(), form: getter.form.written.clone() },
            None => {
                let hint = suggest(name, self.names_for(Role::Function, owner));
                ErrorKind::NoMethod { owner, name: name.clone(), hint }
            }
        }
    }

    /// How a bare word is written, if it is a property of objects or a function that takes nothing.
    pub(crate) fn written_in_full(&self, word: &Text) -> Option<String> {
        let property = self.named(word, Role::Getter).find(|getter| getter.applies_to(Kinds::OBJECT));
        let function = || self.named(word, Role::Function).find(|function| function.takes_count(0));
        property.or_else(function).map(|native| native.form.written.clone())
    }

    /// Why a value of these kinds has no such property.
    pub(crate) fn no_property(&self, name: &Text, owner: Kinds) -> ErrorKind {
        if owner == Kinds::UNIT {
            return ErrorKind::OnUnit { access: format!(".{name}") };
        }
        let owner = owner.without(Kinds::UNIT);
        if self.named(name, Role::Getter).any(|getter| getter.applies_to(owner)) {
            ErrorKind::ReadOnly { name: name.clone() }
        } else if self.named(name, Role::Function).any(|function| function.applies_to(owner)) {
            ErrorKind::NotAProperty { name: name.clone(), forms: self.forms(name, owner).join(" or ") }
        } else {
            match suggest(name, self.names_for(Role::Getter, owner)) {
                Hint(None) if owner == Kinds::OBJECT => ErrorKind::NoObjectProperty { name: name.clone() },
                hint => ErrorKind::NoProperty { owner, name: name.clone(), hint },
            }
        }
    }
}
