//! The strings that are written in a script, and what the code around each says that it names.

use std::{collections::BTreeMap, ops::Range};

use ledge_script::{Library, Spanned, Token, tokens};

use super::{OBJECT_NAME, WORDS};
use crate::schema::Link;

/// What a string is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// The path, name or id of something of this kind.
    Link(Link),
    /// The name of an object.
    ObjectName,
    /// A word that names no file, scene or object, such as a tag, a clip or a line of the log.
    Word,
    /// It is only compared with something, or is a key of a map.
    Compared,
    /// The code does not say.
    Unknown,
}

/// A string in a script. A template has one for each stretch between its gaps.
#[derive(Clone, Debug)]
pub struct Literal {
    /// Its value.
    pub text: String,
    /// Its line.
    pub line: usize,
    /// What it is used as.
    pub usage: Usage,
    /// Whether it is a part of a template or of a sum.
    pub is_part: bool,
    /// Whether it is put in a variable or a field, from where the script may use it in other ways too.
    pub is_stored: bool,
    /// Whether it goes to players to read: to `me.text`, or to a function such as `tr` or `draw_text`.
    pub is_shown: bool,
    /// The scene that is named before it in the same call, as in `switch_scene("cave", "door")`.
    pub scene: Option<String>,
    /// The bytes of its value in the script, unless it is written with escapes.
    pub span: Option<Range<usize>>,
}

/// All the strings in a script.
#[derive(Clone, Debug, Default)]
pub struct Literals {
    /// The strings, in order.
    pub strings: Vec<Literal>,
    /// The variables and fields that hold links, going by how they are declared or by the functions that get them.
    pub links: BTreeMap<String, Link>,
}

/// The place of a token in the brackets around it.
#[derive(Clone, Copy, Default)]
struct Enclosure<'a> {
    /// The index of the opening bracket.
    start: usize,
    /// The engine's function, if the brackets hold the arguments of one.
    function: Option<&'a str>,
    /// How many commas have gone before.
    argument: usize,
}

struct Code<'a> {
    tokens: &'a [Spanned],
    game_functions: &'a Library,
}

impl Literals {
    /// Finds the strings in a script, which need not compile.
    pub fn read(text: &str, game_functions: &Library) -> Self {
        let tokens = tokens(text);
        let code = Code { tokens: &tokens, game_functions };
        let enclosures = code.enclosures();
        let mut links = BTreeMap::new();
        for (index, enclosure) in enclosures.iter().enumerate() {
            if let Some((name, link)) = code.name(index).zip(code.link_held(index, *enclosure)) {
                links.insert(name.to_owned(), link);
            }
        }
        let mut strings = Vec::new();
        let mut statement_shows_text = false;
        for (index, enclosure) in enclosures.into_iter().enumerate() {
            statement_shows_text = match code.token(index) {
                Token::SemiColon | Token::Fn => false,
                _ => statement_shows_text || code.shows_text(index, enclosure),
            };
            let Some(value) = code.string(index) else { continue };
            let usage = code.usage(index, enclosure, &links);
            let names_scene = enclosure.function == Some("switch_scene") && index == enclosure.start + 3;
            strings.push(Literal {
                line: tokens[index].line,
                usage,
                is_shown: statement_shows_text && matches!(usage, Usage::Word | Usage::Unknown),
                is_part: code.is_part(index),
                is_stored: matches!(code.before(index, 1), Token::Equals | Token::Colon)
                    || enclosure.function.is_some_and(|function| function.ends_with("_field")),
                scene: code.string(enclosure.start + 1).filter(|_| names_scene),
                span: value_span(text, tokens[index].span.clone(), &value),
                text: value,
            });
        }
        Self { strings, links }
    }
}

/// Where a string's value lies among the bytes of its token: just before the closing quote.
fn value_span(text: &str, token: Range<usize>, value: &str) -> Option<Range<usize>> {
    let unclosed = text[token.clone()].trim_end_matches('#').strip_suffix(['"', '`'])?;
    let end = token.start + unclosed.len();
    unclosed.ends_with(value).then(|| end - value.len()..end)
}

/// What one of the engine's functions takes an argument for.
fn argument_usage(game_functions: &Library, function: &str, argument: usize) -> Usage {
    match game_functions.named_by(function, argument) {
        Some(OBJECT_NAME) => Usage::ObjectName,
        Some(kind) if let Some(link) = Link::called(kind).filter(|link| *link != Link::Event) => Usage::Link(link),
        _ if argument == 0 => Usage::Word,
        // Later arguments are mostly values that are passed on, as in `send` and `remember`.
        _ => Usage::Unknown,
    }
}

impl<'a> Code<'a> {
    fn token(&self, index: usize) -> &'a Token {
        self.tokens.get(index).map_or(&Token::EOF, |spanned| &spanned.token)
    }

    /// The token so many places before another.
    fn before(&self, index: usize, places: usize) -> &'a Token {
        self.token(index.wrapping_sub(places))
    }

    fn name(&self, index: usize) -> Option<&'a str> {
        match self.token(index) {
            // `print` is a reserved word.
            Token::Identifier(name) | Token::Reserved(name) => Some(name.as_str()),
            _ => None,
        }
    }

    fn string(&self, index: usize) -> Option<String> {
        match self.token(index) {
            Token::StringConstant(text) | Token::InterpolatedString(text) => Some(text.to_string()),
            Token::CharConstant(letter) => Some(letter.to_string()),
            _ => None,
        }
    }

    /// The variable, property or call without arguments that ends at a token.
    fn name_ending_at(&self, index: usize) -> Option<&'a str> {
        self.name(if *self.token(index) == Token::Unit { index.wrapping_sub(1) } else { index })
    }

    /// The last name of the chain `a.b.c` that begins at a token.
    fn name_beginning_at(&self, mut index: usize) -> Option<&'a str> {
        while *self.token(index + 1) == Token::Period {
            index += 2;
        }
        self.name(index)
    }

    fn enclosures(&self) -> Vec<Enclosure<'a>> {
        let own: Vec<_> = (0..self.tokens.len())
            .filter(|at| *self.token(*at) == Token::Fn)
            .filter_map(|at| self.name(at + 1))
            .collect();
        let is_engines = |name: &&str| !own.contains(name) && self.game_functions.words().any(|known| known == *name);
        let mut open: Vec<Enclosure> = Vec::new();
        let mut found = Vec::new();
        for (start, spanned) in self.tokens.iter().enumerate() {
            found.push(open.last().copied().unwrap_or_default());
            match spanned.token {
                Token::LeftParen => {
                    let is_of_module = *self.before(start, 2) == Token::DoubleColon;
                    let function = self.name(start.wrapping_sub(1)).filter(|name| !is_of_module && is_engines(name));
                    open.push(Enclosure { start, function, argument: 0 });
                }
                Token::LeftBrace | Token::MapStart | Token::LeftBracket | Token::QuestionBracket => {
                    open.push(Enclosure { start, ..Enclosure::default() });
                }
                Token::RightParen | Token::RightBrace | Token::RightBracket => _ = open.pop(),
                Token::Comma => {
                    if let Some(enclosure) = open.last_mut() {
                        enclosure.argument += 1;
                    }
                }
                _ => {}
            }
        }
        found
    }

    /// The kind of link that the name at a token holds, as in `switch_scene(this.next)` or `next: scene_field("")`.
    fn link_held(&self, index: usize, enclosure: Enclosure) -> Option<Link> {
        let usage = match self.token(index + 1) {
            Token::Comma | Token::RightParen => {
                argument_usage(self.game_functions, enclosure.function?, enclosure.argument)
            }
            Token::Colon => {
                argument_usage(self.game_functions, self.name(index + 2).filter(|name| name.ends_with("_field"))?, 0)
            }
            _ => return None,
        };
        if let Usage::Link(link) = usage { Some(link) } else { None }
    }

    /// Whether a token is the `=` of `me.text =`, or lies in the arguments of a function that shows words.
    fn shows_text(&self, index: usize, enclosure: Enclosure) -> bool {
        let is_assignment = matches!(self.token(index), Token::Equals | Token::PlusAssign);
        let takes_words = |name| (0..2).any(|argument| self.game_functions.named_by(name, argument) == Some(WORDS));
        is_assignment && self.name(index.wrapping_sub(1)) == Some("text") && *self.before(index, 2) == Token::Period
            || enclosure.function.is_some_and(|name| name == "draw_text" || takes_words(name))
    }

    fn is_part(&self, index: usize) -> bool {
        self.tokens[index].follows_gap
            || matches!(self.token(index), Token::InterpolatedString(_))
            || matches!(self.before(index, 1), Token::Plus | Token::PlusAssign)
            || *self.token(index + 1) == Token::Plus
    }

    fn usage(&self, index: usize, enclosure: Enclosure, links: &BTreeMap<String, Link>) -> Usage {
        let held_by = |name: Option<&str>, otherwise: Usage| match name {
            Some("scene" | "scene_name") => Usage::Link(Link::Scene),
            Some("id") => Usage::Link(Link::Object),
            Some(name) => links.get(name).map_or(otherwise, |link| Usage::Link(*link)),
            None => otherwise,
        };
        let left_side = self.name_ending_at(index.wrapping_sub(2));
        let as_argument =
            enclosure.function.map(|function| argument_usage(self.game_functions, function, enclosure.argument));
        match (self.before(index, 1), self.token(index + 1)) {
            _ if self.is_part(index) => as_argument.unwrap_or(Usage::Unknown),
            (Token::Import, _) => Usage::Link(Link::Script),
            (Token::EqualsTo | Token::NotEqualsTo, _) if left_side == Some("name") => Usage::ObjectName,
            (Token::EqualsTo | Token::NotEqualsTo, _) => held_by(left_side, Usage::Compared),
            (_, Token::EqualsTo | Token::NotEqualsTo) => held_by(self.name_beginning_at(index + 2), Usage::Compared),
            (_, Token::DoubleArrow | Token::Pipe) => {
                held_by(self.name_ending_at(enclosure.start.wrapping_sub(1)), Usage::Compared)
            }
            (_, Token::Colon) => Usage::Compared,
            (Token::Equals, _) if left_side == Some("text") && *self.before(index, 3) == Token::Period => Usage::Word,
            (Token::Equals | Token::Colon, _) => held_by(left_side, Usage::Unknown),
            // In `me.set(component, field, value)`, the field says what the value is.
            (Token::Comma, _) if enclosure.function == Some("set") && enclosure.argument == 2 => {
                held_by(self.string(index.wrapping_sub(2)).as_deref(), Usage::Unknown)
            }
            _ => as_argument.unwrap_or(Usage::Unknown),
        }
    }
}
