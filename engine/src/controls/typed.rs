//! What the keyboard gives while the player types in a text field.

use serde::{Deserialize, Serialize};

/// A letter as the player's keyboard layout gives it, or a key that edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[expect(missing_docs, reason = "the names are those of the keys")]
pub enum Typed {
    Letter(char),
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    Up,
    Down,
    Enter,
    Escape,
}

const KEYS: [(&str, Typed); 11] = [
    ("Backspace", Typed::Backspace),
    ("Delete", Typed::Delete),
    ("Left", Typed::Left),
    ("Right", Typed::Right),
    ("Home", Typed::Home),
    ("End", Typed::End),
    ("Up", Typed::Up),
    ("Down", Typed::Down),
    ("Tab", Typed::Down),
    ("Enter", Typed::Enter),
    ("Escape", Typed::Escape),
];

impl Typed {
    /// The editing key of this name, such as `Backspace` or `ArrowLeft`.
    pub fn key(name: &str) -> Option<Self> {
        let name = name.strip_prefix("Arrow").unwrap_or(name);
        KEYS.iter().find(|(known, _)| *known == name).map(|(_, key)| *key)
    }
}

impl From<Typed> for String {
    fn from(typed: Typed) -> Self {
        match typed {
            Typed::Letter(letter) => letter.into(),
            key => format!("{key:?}"),
        }
    }
}

/// A text that is neither one letter nor an editing key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one letter, or a key such as \"Backspace\" or \"Enter\", found {0:?}")]
pub struct NotTyped(pub String);

impl TryFrom<String> for Typed {
    type Error = NotTyped;

    fn try_from(text: String) -> Result<Self, NotTyped> {
        text.parse().ok().map(Self::Letter).or(Self::key(&text)).ok_or(NotTyped(text))
    }
}
