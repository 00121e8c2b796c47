//! Works out what kind of value stands before a dot, so that a list is not offered the functions of an object.

use ledge_engine::script::{Item, ItemKind, Kinds};

use super::{Script, TokenKind};

/// How many names and calls are followed back. A field can be given in terms of itself.
const MAX_DEPTH: usize = 24;

/// Follows a script's expressions back to something whose kind is known.
pub(super) struct Inference<'a> {
    pub script: &'a Script,
    pub library: &'a [Item<'a>],
}

impl Inference<'_> {
    /// The kinds that the owner of a property or a method may have.
    pub fn owner_of(&self, member: usize) -> Kinds {
        self.chain_ending_at(member.wrapping_sub(2), 0).1
    }

    /// The first token and the kinds of a chain such as `find("Door").position`, given its last token.
    fn chain_ending_at(&self, last: usize, depth: usize) -> (usize, Kinds) {
        let script = self.script;
        let opening = script.partner(last).filter(|opening| *opening < last);
        match (script.word(last), opening) {
            _ if depth > MAX_DEPTH => (last, Kinds::ANY),
            (")", Some(opening)) if script.is(opening.wrapping_sub(1), TokenKind::Name) => {
                self.library_result(opening - 1, ItemKind::Function, depth)
            }
            ("]", Some(opening)) => {
                let is_index = script.is(opening.wrapping_sub(1), TokenKind::Name)
                    || matches!(script.before(opening, 1), ")" | "]" | "this");
                (opening, if is_index { Kinds::ANY } else { Kinds::LIST })
            }
            ("}", Some(opening)) if script.word(opening) == "#{" => (opening, Kinds::MAP),
            _ if script.is(last, TokenKind::String) => (last, Kinds::TEXT),
            _ if script.is(last, TokenKind::Number) => (last, Kinds::NUMBER),
            (name, _) if script.follows_dot(last) && script.before(last, 2) == "this" => {
                let field = script.fields().into_iter().find(|field| script.word(*field) == name);
                (last - 2, field.map_or(Kinds::ANY, |field| self.first_value(field, depth)))
            }
            _ if script.follows_dot(last) => self.library_result(last, ItemKind::Property, depth),
            ("me" | "other", _) => (last, Kinds::OBJECT),
            (name, _) if script.is_word(last) => {
                let mut variables = script.locals(last).into_iter().chain(script.constants());
                let variable = variables.find(|variable| script.word(*variable) == name);
                (last, variable.map_or(Kinds::ANY, |variable| self.first_value(variable, depth)))
            }
            _ => (last, Kinds::ANY),
        }
    }

    /// What the function or property that is named at a token gives.
    fn library_result(&self, name: usize, kind: ItemKind, depth: usize) -> (usize, Kinds) {
        let script = self.script;
        let owner = script.follows_dot(name).then(|| self.chain_ending_at(name.wrapping_sub(2), depth + 1));
        let first = owner.map_or(name, |(first, _)| first);
        let word = script.word(name);
        let kinds = match word {
            // These give declarations, and `this` holds what they declare.
            "object_field" => Kinds::OBJECT,
            "slider_field" => Kinds::NUMBER,
            _ if word.ends_with("_field") => Kinds::TEXT,
            _ if script.function_named(word).is_some() || script.before(name, 1) == "::" => Kinds::ANY,
            _ => {
                let fits = |item: &&Item| match owner {
                    Some((_, owner)) => item.first_argument.overlaps(owner),
                    None => !item.is_member,
                };
                let named = self.library.iter().filter(|item| item.kind == kind && item.name == word);
                named.filter(fits).map(|item| item.gives).reduce(Kinds::or).unwrap_or(Kinds::ANY)
            }
        };
        (first, kinds)
    }

    /// The kinds of the value in `name = value` or `name: value`, if that is one chain.
    fn first_value(&self, name: usize, depth: usize) -> Kinds {
        let Some(last) = self.script.end_of_value(name) else { return Kinds::ANY };
        match self.chain_ending_at(last, depth + 1) {
            (first, kinds) if first == name + 2 => kinds,
            _ => Kinds::ANY,
        }
    }
}
