//! What a script declares. Each thing is given by the index of the token that names it.

use std::collections::BTreeSet;

use super::{Script, TokenKind};

impl Script {
    /// The names that follow a keyword.
    fn declared_with(&self, keyword: &str) -> impl Iterator<Item = usize> {
        (0..self.tokens.len())
            .filter(move |index| self.before(*index, 1) == keyword && self.is(*index, TokenKind::Name))
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = usize> {
        self.declared_with("fn")
    }

    pub(super) fn function_named(&self, name: &str) -> Option<usize> {
        self.functions().find(|function| self.word(*function) == name)
    }

    /// A function's name with its parameters.
    pub(super) fn heading(&self, function: usize) -> &str {
        let last = self.partner(function + 1).filter(|last| *last > function).unwrap_or(function);
        &self.text[self.tokens[function].span.start..self.tokens[last].span.end]
    }

    /// Those that stand outside functions.
    pub(super) fn constants(&self) -> impl Iterator<Item = usize> {
        self.declared_with("const").filter(|name| self.bracket_around(*name).is_none())
    }

    pub(super) fn is_exported(&self, constant: usize) -> bool {
        self.before(constant, 2) == "export"
            || self.declared_with("export").any(|name| self.word(name) == self.word(constant))
    }

    /// The name that each module is given, and its path.
    pub(super) fn imports(&self) -> impl Iterator<Item = (usize, &str)> {
        let names = self.declared_with("as").filter(|name| self.before(*name, 3) == "import");
        names.filter_map(|name| Some((name, self.string(name - 2)?)))
    }

    /// The first place that gives each field of `this` a value: in `fields()`, or else in an assignment.
    pub(super) fn fields(&self) -> Vec<usize> {
        let body = self.function_named("fields").and_then(|name| self.partner(name + 1)).map(|closing| closing + 1);
        let is_declared = |index: &usize| {
            let map = self.bracket_around(*index).filter(|map| self.word(*map) == "#{");
            self.word(index + 1) == ":" && body.is_some() && map.and_then(|map| self.bracket_around(map)) == body
        };
        let is_assigned =
            |index: &usize| self.before(*index, 2) == "this" && self.follows_dot(*index) && self.word(index + 1) == "=";
        let names = || (0..self.tokens.len()).filter(|index| self.is(*index, TokenKind::Name));
        let mut seen = BTreeSet::new();
        let places = names().filter(is_declared).chain(names().filter(is_assigned));
        places.filter(|index| seen.insert(self.word(*index))).collect()
    }

    /// The last token of the value in `name = value` or `name: value`.
    pub(super) fn end_of_value(&self, name: usize) -> Option<usize> {
        let mut end = matches!(self.word(name + 1), "=" | ":").then_some(name + 2)?;
        while !matches!(self.word(end), ";" | "," | "}" | ")" | "") {
            end = self.partner(end).unwrap_or(end).max(end) + 1;
        }
        Some(end - 1).filter(|last| *last > name + 1)
    }

    /// The variables and parameters that can be used at a token, the nearest first.
    pub(super) fn locals(&self, at: usize) -> Vec<usize> {
        let mut found = Vec::new();
        let mut index = at;
        // Whether the walk is in a statement that holds the token. Only there do a loop's and a closure's names count.
        let mut is_in_statement = true;
        while index > 0 {
            index -= 1;
            match self.word(index) {
                ")" | "]" | "}" => {
                    is_in_statement &= self.word(index) != "}" || self.word(index + 1) == "else";
                    index = self.partner(index).unwrap_or(index);
                }
                "(" | "[" | "{" | "#{" | "${" => is_in_statement = true,
                ";" => is_in_statement = false,
                // A variable does not exist yet in its own value.
                "let" | "const" if is_in_statement && index + 1 != at => {}
                "let" | "const" if self.is_word(index + 1) && self.bracket_around(index).is_some() => {
                    found.push(index + 1)
                }
                "for" | "catch" if is_in_statement => found.extend(self.listed_names(index + 1)),
                "|" if is_in_statement && self.begins_closure(index) => found.extend(self.listed_names(index + 1)),
                "fn" => {
                    found.extend(self.listed_names(index + 2).filter(|_| is_in_statement));
                    break;
                }
                _ => {}
            }
        }
        found
    }

    /// Whether the `|` at a token comes before a closure's parameters.
    pub(super) fn begins_closure(&self, bar: usize) -> bool {
        matches!(self.before(bar, 1), "(" | "," | "=" | ":" | "[" | "return")
    }

    /// The names in `a`, `a, b` or `(a, b)`.
    fn listed_names(&self, first: usize) -> impl Iterator<Item = usize> {
        let first = first + usize::from(self.word(first) == "(");
        let is_listed = move |index: &usize| self.is_word(*index) && (*index == first || self.before(*index, 1) == ",");
        (first..).step_by(2).take_while(is_listed)
    }
}
