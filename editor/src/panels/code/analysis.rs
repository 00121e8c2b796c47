//! The language service's answers about one version of a script, kept from frame to frame.

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use ledge_engine::{Content, log::Level};
use ledge_tools::{
    language::{Diagnostic, Script, Symbol},
    session::Session,
};

use crate::extensions::script::failure_in_play;

pub(super) struct Analysis {
    pub script: Script,
    /// The version of the project that the answers hold for.
    content: Arc<Content>,
    diagnostics: Vec<Diagnostic>,
    /// What has been looked up, by its place.
    symbols: RefCell<BTreeMap<usize, Option<Symbol>>>,
    calls: RefCell<BTreeMap<usize, Option<Symbol>>>,
}

impl Analysis {
    pub fn new(session: &Session, path: &str, text: &str) -> Self {
        let script = Script::new(path, text);
        let diagnostics = script.diagnostics(session.document());
        let (symbols, calls) = (RefCell::default(), RefCell::default());
        Self { script, content: session.content().clone(), diagnostics, symbols, calls }
    }

    pub fn is_of(&self, session: &Session, path: &str, text: &str) -> bool {
        self.script.path() == path && self.script.text() == text && Arc::ptr_eq(&self.content, session.content())
    }

    /// What is wrong with the text, and last how it failed in play.
    pub fn diagnostics(&self, session: &Session) -> Vec<Diagnostic> {
        self.diagnostics.iter().cloned().chain(self.failure_in_play(session)).collect()
    }

    pub fn failure_in_play(&self, session: &Session) -> Option<Diagnostic> {
        let message = failure_in_play(session, self.script.path()).filter(|_| session.draft().is_none())?;
        let line = self.script.line_named(message);
        let cause = message.split_once(": ").filter(|_| line.is_some()).map_or(message, |(_, cause)| cause);
        Some(self.script.diagnostic(Level::Error, line.unwrap_or(1), cause.into()))
    }

    /// What the name at a place means.
    pub fn symbol(&self, session: &Session, at: usize) -> Option<Symbol> {
        let look_up = || self.script.symbol_at(session.document(), at).map(|(_, symbol)| symbol);
        self.symbols.borrow_mut().entry(at).or_insert_with(look_up).clone()
    }

    /// The function whose brackets a place is in.
    pub fn called(&self, session: &Session, at: usize) -> Option<Symbol> {
        self.calls.borrow_mut().entry(at).or_insert_with(|| self.script.called_at(session.document(), at)).clone()
    }
}

/// How a symbol is written and what it means, as plain text.
pub(super) fn reference_line(symbol: &Symbol) -> String {
    let separator = if symbol.doc.is_empty() { "" } else { ": " };
    format!("{}{separator}{}", symbol.signature, symbol.doc.replace('`', ""))
}
