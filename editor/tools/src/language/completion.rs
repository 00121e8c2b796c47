//! The names that what has been typed may be the start of.

use std::{collections::BTreeSet, ops::Range};

use ledge_engine::Document;

use super::{Script, Symbol, SymbolKind, TokenKind};

/// What can be put at a place.
#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// The bytes that a choice replaces: the part of the name that is before the place.
    pub span: Range<usize>,
    /// The likeliest first.
    pub symbols: Vec<Symbol>,
}

impl Completions {
    /// The characters, other than a name's own, after which an editor should offer completions unasked.
    pub const TRIGGERS: &str = ".:\"/";
}

/// How well a name fits what is typed, where less is better. `imp` fits `add_impulse`, and `coin` a path that has it.
fn rank(name: &str, typed: &str) -> Option<u8> {
    let (lower_name, lower_typed) = (name.to_lowercase(), typed.to_lowercase());
    let begins_part = |(at, _): (usize, &str)| lower_name[..at].ends_with(['_', '/', '.', ' ', '-']);
    let ranks = [
        name == typed,
        name.starts_with(typed),
        lower_name.starts_with(&lower_typed),
        typed.len() > 1 && lower_name.match_indices(&lower_typed).any(begins_part),
    ];
    (0..).zip(ranks).find(|(_, fits)| *fits).map(|(rank, _)| rank)
}

impl Script {
    /// What the name that is typed up to a place can become.
    pub fn completions(&self, document: &Document, at: usize) -> Completions {
        let Some((name, mut symbols)) = self.symbols_at(document, at) else { return Completions::default() };
        let typed = &self.text[name.start..at];
        // As triggers, a colon and a slash are meant for `module::` and for paths. A dot may be a number's or a range's.
        let before = &self.text[..at];
        let last = self.token_before(at).unwrap_or(0);
        let is_in_number = typed.is_empty()
            && before.ends_with('.')
            && (self.word(last) == ".." || self.is(last.wrapping_sub(1), TokenKind::Number));
        if typed.is_empty() && before.ends_with([':', '/']) && !before.ends_with("::") || is_in_number {
            return Completions::default();
        }
        let index = self.token_before(name.start).map_or(0, |before| before + 1);
        if self.before(index, 1) == "fn" {
            let is_missing = |symbol: &Symbol| self.function_named(&symbol.name).is_none_or(|known| known == index);
            symbols.retain(|symbol| symbol.kind == SymbolKind::Callback && is_missing(symbol));
        } else if self.is_declaring(index) {
            symbols.clear();
        }
        let mut seen = BTreeSet::new();
        // A name that is only declared by the very letters being typed is no help.
        let is_itself =
            |symbol: &Symbol| symbol.location.as_ref().is_some_and(|it| it.path == self.path && it.span == name);
        symbols.retain(|it| rank(&it.name, typed).is_some() && !is_itself(it) && seen.insert(it.name.clone()));
        symbols.sort_by_cached_key(|symbol| rank(&symbol.name, typed));
        Completions { span: name.start..at, symbols }
    }

    /// Whether a name at a token is a new one, which its writer is making up.
    fn is_declaring(&self, index: usize) -> bool {
        let is_parameter = self.call_around(index).is_some_and(|call| self.before(call.name, 1) == "fn");
        let is_in_map = self.bracket_around(index).is_some_and(|bracket| self.word(bracket) == "#{");
        match self.before(index, 1) {
            "let" | "const" | "for" | "as" => true,
            "|" => self.begins_closure(index - 1),
            "#{" | "," if is_in_map => true,
            _ => is_parameter,
        }
    }

    /// The text that choosing a symbol at a place puts in. A new callback gets its parameters.
    pub fn insertion<'a>(&self, symbol: &'a Symbol, at: usize) -> &'a str {
        let lacks_parameters = symbol.kind == SymbolKind::Callback && !self.text[at..].starts_with('(');
        if lacks_parameters { &symbol.signature } else { &symbol.name }
    }
}
