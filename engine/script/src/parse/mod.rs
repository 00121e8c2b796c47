//! Turns a script's text into its tree, with Rhai's parser. Nothing else in the crate uses Rhai.

mod explain;
mod lower;
mod tokens;

pub use tokens::{Spanned, tokens};

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use rhai::{Engine, OptimizationLevel, ParseErrorType, Position, Token};

use crate::{operations::arithmetic::Operator, syntax::Script, value::Text};

/// Words that Rhai keeps for itself and that a game has good use for as names.
const FREED_WORDS: [&str; 27] = [
    "async",
    "await",
    "case",
    "debug",
    "default",
    "exit",
    "go",
    "goto",
    "is",
    "match",
    "module",
    "new",
    "package",
    "print",
    "protected",
    "public",
    "shared",
    "spawn",
    "static",
    "super",
    "sync",
    "thread",
    "use",
    "with",
    "yield",
    "void",
    "Fn",
];

/// How deep expressions may lie in each other. Rhai's own default differs between debug and release builds.
const MAX_DEPTH: usize = 64;
/// Each assignment that Rhai refuses costs another pass over the file.
const MAX_DISGUISES: usize = 256;

/// A fault in a script's text.
pub(crate) struct SyntaxError {
    pub line: u32,
    pub cause: String,
}

/// An `=`, or an operator such as `+=`.
#[derive(Clone, Copy)]
struct AssignmentSign {
    position: Position,
    operator: Option<Operator>,
}

/// What Rhai's tree does not tell, noted from the tokens as they pass.
#[derive(Default)]
struct Notes {
    /// Rhai refuses to assign to what follows a call, as in `me.child("lid").active = true`. So such a sign is
    /// disguised as `^`, which binds as loosely as any operator, and the assignment is put together again from the tree.
    disguised: Vec<AssignmentSign>,
    /// The other signs.
    signs: Vec<AssignmentSign>,
    /// The keys of the map that begins at each position, in the order of the text.
    keys: BTreeMap<Position, Vec<Text>>,
    /// For each open brace, its position if it begins a map.
    braces: Vec<Option<Position>>,
    /// The last name or text.
    last_word: Text,
}

impl Notes {
    /// Gives the token that the parser is to see.
    fn pass(&mut self, token: Token, position: Position) -> Token {
        let token = match token {
            Token::Reserved(word) if FREED_WORDS.contains(&word.as_str()) => Token::Identifier(word),
            _ if self.disguised.iter().any(|sign| sign.position == position) => Token::XOr,
            other => other,
        };
        match &token {
            Token::Identifier(word) | Token::StringConstant(word) => self.last_word = word.as_str().into(),
            Token::MapStart => self.braces.push(Some(position)),
            Token::LeftBrace => self.braces.push(None),
            Token::RightBrace => _ = self.braces.pop(),
            Token::Colon if let Some(Some(map)) = self.braces.last() => {
                self.keys.entry(*map).or_default().push(self.last_word.clone());
            }
            _ if token == Token::Equals || token.is_op_assignment() => {
                self.signs.push(AssignmentSign { position, operator: assigning_operator(token.literal_syntax()) });
            }
            _ => {}
        }
        token
    }
}

pub(crate) fn parse(text: &str) -> Result<Script, SyntaxError> {
    let notes = Arc::new(Mutex::new(Notes::default()));
    let parser = parser(notes.clone());
    loop {
        let parsed = parser.compile(text);
        let mut notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
        let error = match parsed {
            Ok(ast) => return lower::script(&ast, &notes),
            Err(error) => error,
        };
        let refused = notes.signs.iter().find(|sign| order(sign.position) > order(error.position())).copied();
        match (error.err_type(), refused) {
            (ParseErrorType::AssignmentToInvalidLHS(_), Some(sign)) if notes.disguised.len() < MAX_DISGUISES => {
                *notes = Notes { disguised: [&notes.disguised[..], &[sign]].concat(), ..Notes::default() };
            }
            _ => return Err(explain::explain(&error, text)),
        }
    }
}

fn order(position: Position) -> (Option<usize>, Option<usize>) {
    (position.line(), position.position())
}

fn line_of(position: Position) -> u32 {
    position.line().unwrap_or(1) as u32
}

fn parser(notes: Arc<Mutex<Notes>>) -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(MAX_DEPTH, MAX_DEPTH);
    for symbol in ["**", "**=", "eval", "curry"] {
        engine.disable_symbol(symbol);
    }
    #[expect(deprecated, reason = "Rhai marks its unstable functions so")]
    engine.on_parse_token(move |token, at, _| notes.lock().unwrap_or_else(PoisonError::into_inner).pass(token, at));
    engine
}

/// The operator in a sign such as `-=`.
fn assigning_operator(sign: &str) -> Option<Operator> {
    Operator::from_symbol(sign).or_else(|| Operator::from_symbol(sign.strip_suffix('=')?))
}
