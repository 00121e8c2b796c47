//! The language service: what is known of a script while it is typed. The Code panel and [`lsp`](crate::lsp) both ask it.
//!
//! Problems come from the compiler. Everything else works on tokens, since a half-typed script does not compile.
//! Places are byte offsets in a text whose lines end in `\n`.

mod completion;
mod diagnostics;
mod kinds;
mod lexer;
mod outline;
mod script;
mod search;
mod strings;
mod symbols;

pub use completion::Completions;
pub use diagnostics::Diagnostic;
pub use lexer::{Token, TokenKind, is_word_letter, tokens};
pub use script::{Script, file_text};
pub use search::{Match, Query};
pub use symbols::{Location, Symbol, SymbolKind};
