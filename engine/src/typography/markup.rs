//! The tags that a text may hold.
//!
//! | Written | Means |
//! |---|---|
//! | `[color=#f00]`, `[wave]`, `[shake]` | Applies up to `[/color]`, `[/wave]` or `[/shake]`, or to the text's end |
//! | `[icon=PATH]` | That image, as high as a line |
//! | `[key=NAMES]`, `[prompt=NAMES]` | The name of a key or button, on a key cap or as plain words |
//! | `[[` | A bracket |
//!
//! `NAMES` has a name for each [`Device`], with `|` between. [`game::text`](crate::game::text) writes them in place
//! of an action's name.

use std::{borrow::Cow, ops::Range};

use crate::{color::Color, controls::Device};

/// Keeps the bracket or brace before it from beginning a tag or a placeholder. As a control character, it is never shown.
pub const LITERAL_MARK: char = '\u{10}';

/// The longest tag, in bytes. It keeps a text that is full of brackets from taking long to read.
const LONGEST_TAG: usize = 512;

/// The most effects that are open at once. It does the same for one that is full of tags which never end.
const MAX_OPEN: usize = 64;

/// What a tag does to the letters between it and its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Colours them.
    Color(Color),
    /// Moves them up and down in turn.
    Wave,
    /// Makes them tremble.
    Shake,
}

impl Effect {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Color(_) => "color",
            Self::Wave => "wave",
            Self::Shake => "shake",
        }
    }
}

/// A piece of markup.
#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// Letters to show.
    Text(&'a str),
    /// The start of an effect.
    Open(Effect),
    /// The end of the latest effect of that name.
    Close(&'a str),
    /// The path of an image.
    Icon(&'a str),
    /// What to show on a key cap.
    Key(&'a str),
    /// The same as plain words.
    Prompt(&'a str),
    /// A bracket that begins no tag, and why. It is shown as it is.
    Fault(MarkupError),
}

/// What is wrong with a tag.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MarkupError {
    /// A bracket has no partner.
    #[error("a [ has no ]; write [[ to show a bracket")]
    Unfinished,
    /// There is no such tag.
    #[error("[{0}] is not [color=#f00], [wave], [shake], [icon=PATH] or [key=ACTION]; write [[ to show a bracket")]
    UnknownTag(String),
    /// The value of `[color]` cannot be read.
    #[error("[color={0}] needs a colour such as #f00 or #ff0000")]
    NotAColor(String),
    /// An effect is ended that was not begun.
    #[error("[/{0}] has no [{0}] before it")]
    NotOpen(String),
}

/// The pieces of a text, each with its bytes.
pub fn tokens(text: &str) -> impl Iterator<Item = (Range<usize>, Token<'_>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (length, token) = first_token(&text[start..])?;
        start += length;
        Some((start - length..start, token))
    })
}

fn first_token(text: &str) -> Option<(usize, Token<'_>)> {
    let Some(rest) = text.strip_prefix('[') else {
        let length = text.find('[').unwrap_or(text.len());
        return (length > 0).then(|| (length, Token::Text(&text[..length])));
    };
    if rest.starts_with('[') {
        return Some((2, Token::Text("[")));
    }
    let end = rest.bytes().take(LONGEST_TAG).take_while(|byte| *byte != b'\n').position(|byte| byte == b']');
    let tag = end.ok_or(MarkupError::Unfinished).and_then(|end| Ok((end + 2, tag(&rest[..end])?)));
    Some(tag.unwrap_or_else(|error| (1, Token::Fault(error))))
}

fn tag(inside: &str) -> Result<Token<'_>, MarkupError> {
    let (name, value) = inside.split_once('=').unwrap_or((inside, ""));
    let value = value.trim();
    Ok(match (name.trim(), value.is_empty()) {
        ("color", _) => Token::Open(Effect::Color(Color::parse(value).ok_or(MarkupError::NotAColor(value.into()))?)),
        ("wave", true) => Token::Open(Effect::Wave),
        ("shake", true) => Token::Open(Effect::Shake),
        (name @ ("/color" | "/wave" | "/shake"), true) => Token::Close(&name[1..]),
        ("icon", false) => Token::Icon(value),
        ("key", false) => Token::Key(value),
        ("prompt", false) => Token::Prompt(value),
        _ => return Err(MarkupError::UnknownTag(inside.into())),
    })
}

/// Begins an effect, with whatever the caller keeps for it.
pub(super) fn begin<T>(open: &mut Vec<(Effect, T)>, effect: Effect, kept: T) {
    if open.len() == MAX_OPEN {
        open.remove(0);
    }
    open.push((effect, kept));
}

/// Ends the latest of some open effects that has a name. Gives whether there was one.
pub(super) fn close<T>(open: &mut Vec<(Effect, T)>, name: &str) -> bool {
    let latest = open.iter().rposition(|(effect, _)| effect.name() == name);
    latest.map(|index| open.remove(index)).is_some()
}

/// The tags that are still open at the end of a text, as they are written.
pub(super) fn open_tags(text: &str) -> Vec<&str> {
    let mut open = Vec::new();
    for (bytes, token) in tokens(text) {
        match token {
            Token::Open(effect) => begin(&mut open, effect, &text[bytes]),
            Token::Close(name) => _ = close(&mut open, name),
            _ => {}
        }
    }
    open.into_iter().map(|(_, tag)| tag).collect()
}

/// Whether a text has any tag that is written rightly.
pub fn has_tags(text: &str) -> bool {
    tokens(text).any(|(_, token)| !matches!(token, Token::Text(_) | Token::Fault(_)))
}

/// All that is wrong with a text's tags.
pub fn faults(text: &str) -> Vec<MarkupError> {
    let (mut open, mut faults) = (Vec::new(), Vec::new());
    for (_, token) in tokens(text) {
        match token {
            Token::Open(effect) => begin(&mut open, effect, ()),
            Token::Close(name) if !close(&mut open, name) => faults.push(MarkupError::NotOpen(name.into())),
            Token::Fault(fault) => faults.push(fault),
            _ => {}
        }
    }
    faults
}

/// Markup that shows a text as it is.
pub fn escape(text: &str) -> Cow<'_, str> {
    if text.contains('[') { text.replace('[', "[[").into() } else { text.into() }
}

/// The paths of the images that a text shows.
pub fn icons(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|(_, token)| if let Token::Icon(path) = token { Some(path) } else { None })
}

/// A text with other paths for its icons, if `new_path` has one for any.
pub fn with_moved_icons(text: &str, new_path: impl Fn(&str) -> Option<String>) -> Option<String> {
    icons(text).find_map(&new_path)?;
    let pieces = tokens(text).map(|(bytes, token)| match token {
        Token::Icon(path) if let Some(path) = new_path(path) => Cow::Owned(format!("[icon={path}]")),
        _ => Cow::Borrowed(&text[bytes]),
    });
    Some(pieces.collect())
}

/// The one of a prompt's names that is for a device.
pub(super) fn name_for(names: &str, device: Device) -> &str {
    names.split('|').nth(device as usize).unwrap_or(names)
}

/// The words of some markup, without tags and icons. Prompts are the keyboard's.
pub fn plain_text(text: &str) -> String {
    let words = tokens(text).map(|(_, token)| match token {
        Token::Text(words) => words,
        Token::Key(names) | Token::Prompt(names) => name_for(names, Device::Keyboard),
        Token::Fault(_) => "[",
        Token::Open(_) | Token::Close(_) | Token::Icon(_) => "",
    });
    words.flat_map(|words| words.split(LITERAL_MARK)).collect()
}
