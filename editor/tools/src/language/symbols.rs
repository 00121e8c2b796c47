//! The names that can stand at a place. Completion lists them; hovers and definitions pick the one that is written.

use std::{collections::BTreeSet, ops::Range};

use ledge_engine::{
    Document,
    project::PROJECT_FILE,
    script::{Item, ItemKind, Kinds},
};

use super::{Script, TokenKind, file_text, kinds::Inference, lexer::KEYWORDS, strings};

/// What a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A function of the library's or of a script's.
    Function,
    /// A function that the engine calls if a script has it.
    Callback,
    /// A property of a value, or a field of `this` or of a component.
    Property,
    /// A local variable, a parameter or one of the game's variables.
    Variable,
    /// A constant.
    Constant,
    /// An imported script.
    Module,
    /// A word of the language's.
    Keyword,
    /// The path of a file.
    File,
    /// Another name that is written in quotes, such as a clip's.
    Name,
}

/// A place in one of a project's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's path.
    pub path: String,
    /// Bytes of its [text](file_text). Empty for the file as a whole.
    pub span: Range<usize>,
}

/// Something that a script can name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// What is typed.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// How it is written or declared, such as `me.play(clip)`.
    pub signature: String,
    /// What it means, in Markdown.
    pub doc: String,
    /// Where it is declared, unless it is the engine's.
    pub location: Option<Location>,
}

impl Symbol {
    pub(super) fn new(name: &str, kind: SymbolKind, signature: impl Into<String>) -> Self {
        Self { name: name.into(), kind, signature: signature.into(), doc: String::new(), location: None }
    }

    pub(super) fn with_doc(self, doc: &str) -> Self {
        Self { doc: doc.into(), ..self }
    }

    pub(super) fn at(self, path: &str, span: Range<usize>) -> Self {
        Self { location: Some(Location { path: path.into(), span }), ..self }
    }
}

/// One symbol for each name, with all its ways of being written.
fn library_symbols<'a>(items: impl Iterator<Item = &'a Item<'a>>) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = Vec::new();
    for item in items {
        if let Some(known) = symbols.iter_mut().find(|known| known.name == item.name) {
            known.signature += &format!(", {}", item.written);
            if !known.doc.contains(item.doc) {
                known.doc += &format!(" {}", item.doc);
            }
            continue;
        }
        let kind = match item.kind {
            ItemKind::Callback => SymbolKind::Callback,
            ItemKind::Function => SymbolKind::Function,
            ItemKind::Property => SymbolKind::Property,
        };
        symbols.push(Symbol::new(item.name, kind, item.written).with_doc(item.doc));
    }
    symbols
}

pub(super) fn game_variables(document: &Document) -> Vec<Symbol> {
    let settings = file_text(document, PROJECT_FILE).unwrap_or_default();
    let section = settings.find("\"variables\"").unwrap_or(0);
    let symbol = |(name, value): (&String, _)| {
        let key = settings[section..].find(&format!("\"{name}\"")).map(|at| section + at + 1);
        Symbol::new(name, SymbolKind::Variable, format!("game.{name}"))
            .with_doc(&format!("A variable of the game, at first `{}`.", serde_json::json!(value)))
            .at(PROJECT_FILE, key.map_or(0..0, |start| start..start + name.len()))
    };
    document.content().project.variables.iter().map(symbol).collect()
}

impl Script {
    /// What the name or the string at a place means, and the bytes that it takes.
    pub fn symbol_at(&self, document: &Document, at: usize) -> Option<(Range<usize>, Symbol)> {
        let (span, symbols) = self.symbols_at(document, at)?;
        let symbol = symbols.into_iter().find(|symbol| symbol.name == self.text[span.clone()])?;
        Some((span, symbol)).filter(|(_, symbol)| symbol.kind != SymbolKind::Keyword)
    }

    /// Where the name at a place is declared, or the file that the string there names.
    pub fn definition(&self, document: &Document, at: usize) -> Option<Location> {
        self.symbol_at(document, at)?.1.location
    }

    /// The function whose brackets a place is in.
    pub fn called_at(&self, document: &Document, at: usize) -> Option<Symbol> {
        let call = self.call_around(self.token_before(at)? + 1)?;
        self.symbol_at(document, self.tokens[call.name].span.start).map(|(_, symbol)| symbol)
    }

    /// The bytes of the name at a place, and all that could be written there, the likeliest first.
    pub(super) fn symbols_at(&self, document: &Document, at: usize) -> Option<(Range<usize>, Vec<Symbol>)> {
        // A shader has none of a script's names.
        if ledge_engine::content::asset_kind(&self.path) == Some(ledge_engine::schema::Link::Shader) {
            return None;
        }
        if self.is_in_comment(at) {
            return None;
        }
        let library = document.content().registry.script_library().items();
        let inference = Inference { script: self, library: &library };
        if let Some(string) = self.token_before(at).filter(|index| self.is(*index, TokenKind::String)) {
            match self.string_span(string) {
                Some(span) if at <= span.end => return Some((span, strings::symbols(document, &inference, string))),
                _ if at <= self.tokens[string].span.end => return None,
                _ => {}
            }
        }
        let span = self.word_span(at);
        // The token that the name is, or would be.
        let index = self.token_before(span.start).map_or(0, |before| before + 1);
        let callbacks = || library_symbols(library.iter().filter(|item| item.kind == ItemKind::Callback));
        let symbols = match (self.before(index, 2), self.before(index, 1)) {
            (_, "fn") => callbacks().into_iter().chain(self.function_symbols()).collect(),
            ("global", "::") => self.constants().map(|name| self.declared(name, SymbolKind::Constant)).collect(),
            (module, "::") => self.module(document, module).map(|module| module.exports()).unwrap_or_default(),
            ("this", "." | "?.") => self.field_symbols(),
            ("game", "." | "?.") => game_variables(document),
            (_, "." | "?.") => self.members(document, &library, inference.owner_of(index)),
            _ => self.in_scope(&library, index),
        };
        Some((span, symbols))
    }

    fn module(&self, document: &Document, name: &str) -> Option<Self> {
        Self::of(document, self.imports().find(|(alias, _)| self.word(*alias) == name)?.1)
    }

    fn exports(&self) -> Vec<Symbol> {
        let functions = self.functions().filter(|name| self.before(*name, 2) != "private");
        let constants = self.constants().filter(|name| self.is_exported(*name));
        let functions = functions.map(|name| self.declared(name, SymbolKind::Function));
        functions.chain(constants.map(|name| self.declared(name, SymbolKind::Constant))).collect()
    }

    /// The symbol that is declared at a token.
    fn declared(&self, name: usize, kind: SymbolKind) -> Symbol {
        let span = self.tokens[name].span.clone();
        let line = &self.text[self.trimmed_line_span(self.line_at(span.start))];
        let signature = match (kind, self.end_of_value(name)) {
            (SymbolKind::Function, _) => self.heading(name).into(),
            (SymbolKind::Property, Some(last)) => {
                let value = &self.text[self.tokens[name + 2].span.start..self.tokens[last].span.end];
                format!("this.{} = {}", self.word(name), value.lines().next().unwrap_or_default())
            }
            _ => line.to_owned(),
        };
        // The comment above a function is not about its parameters, nor about what else is on its first line.
        let has_comment = kind == SymbolKind::Function || !line.starts_with("fn ");
        let doc = if has_comment { self.comment_above(name) } else { String::new() };
        Symbol::new(self.word(name), kind, signature).with_doc(&doc).at(&self.path, span)
    }

    pub(super) fn function_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.functions().map(|name| self.declared(name, SymbolKind::Function))
    }

    fn field_symbols(&self) -> Vec<Symbol> {
        self.fields().into_iter().map(|name| self.declared(name, SymbolKind::Property)).collect()
    }

    /// The script's functions, without those that only the engine calls.
    fn helpers(&self, library: &[Item]) -> impl Iterator<Item = Symbol> {
        let is_callback = |name: &str| library.iter().any(|item| item.kind == ItemKind::Callback && item.name == name);
        self.function_symbols().filter(move |function| !is_callback(&function.name))
    }

    /// What can follow a dot.
    fn members(&self, document: &Document, library: &[Item], owner: Kinds) -> Vec<Symbol> {
        // Any function can be called on its first argument. `x.abs()` is usual, but nobody means `x.wait()`.
        let of_game: BTreeSet<_> = document.content().registry.game_functions().words().collect();
        let is_usual =
            |item: &Item| item.is_member || item.first_argument != Kinds::ANY && !of_game.contains(item.name);
        let fits = |item: &&Item| match owner {
            Kinds::ANY => item.is_member,
            _ => item.first_argument.overlaps(owner.without(Kinds::UNIT)) && is_usual(item),
        };
        let mut symbols = library_symbols(library.iter().filter(fits));
        symbols.extend(self.helpers(library));
        symbols
    }

    /// What can begin an expression or a statement at a token.
    fn in_scope(&self, library: &[Item], index: usize) -> Vec<Symbol> {
        if self.word(index + 1) == ":" && self.fields().contains(&index) {
            return self.field_symbols();
        }
        let locals = self.locals(index).into_iter().map(|name| self.declared(name, SymbolKind::Variable));
        let constants = self.constants().map(|name| self.declared(name, SymbolKind::Constant));
        let modules = self.imports().map(|(name, path)| self.declared(name, SymbolKind::Module).at(path, 0..0));
        let functions = library.iter().filter(|item| item.kind == ItemKind::Function && !item.is_member);
        let keywords = KEYWORDS.into_iter().map(|word| Symbol::new(word, SymbolKind::Keyword, ""));
        let own = locals.chain(constants).chain(modules).chain(self.helpers(library));
        own.chain(keywords).chain(library_symbols(functions)).collect()
    }
}
