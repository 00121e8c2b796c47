//! Keys, named by their place on a US keyboard, the mouse's buttons, and pad buttons, named by their place on the pad.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

const KEYBOARD: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown \
    Shift ShiftLeft ShiftRight Control ControlLeft ControlRight Alt AltLeft AltRight \
    Comma Period Slash Backslash Semicolon Quote Backquote Minus Equal BracketLeft BracketRight \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 \
    CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu Super SuperLeft SuperRight NumpadAdd NumpadMultiply \
    IntlBackslash IntlRo IntlYen";

const PAD: &str = "PadSouth PadEast PadWest PadNorth PadL1 PadR1 PadL2 PadR2 PadSelect PadStart \
    PadLeft PadRight PadUp PadDown PadStickLeft PadStickRight PadStickUp PadStickDown";

const MOUSE: &str = "MouseLeft MouseRight MouseMiddle WheelUp WheelDown";

/// What players call the keys whose names are a programmer's.
const SPELT_OUT: [(&str, &str); 5] = [
    ("MouseLeft", "Left click"),
    ("MouseRight", "Right click"),
    ("MouseMiddle", "Middle click"),
    ("WheelUp", "Wheel up"),
    ("WheelDown", "Wheel down"),
];

static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| [KEYBOARD, PAD, MOUSE].iter().flat_map(|names| names.split(' ')).collect());

/// What window libraries and people also call some keys. A key of the numpad counts as the same key of the main block,
/// since the editor's window library cannot tell them apart.
const ALIASES: [(&str, &str); 12] = [
    ("Subtract", "Minus"),
    ("Divide", "Slash"),
    ("Decimal", "Period"),
    ("Plus", "NumpadAdd"),
    ("Menu", "ContextMenu"),
    ("Esc", "Escape"),
    ("Return", "Enter"),
    ("Ctrl", "Control"),
    ("Backtick", "Backquote"),
    ("Equals", "Equal"),
    ("OpenBracket", "BracketLeft"),
    ("CloseBracket", "BracketRight"),
];

/// A physical key, a button of a pad or the mouse, or a notch of the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key {
    index: u8,
    /// The number of the pad that it is on, or 0 for any.
    pad: u8,
}

impl Key {
    /// How many pads can be told apart.
    pub const PADS: u8 = 4;

    /// The name of every key, and of every button on any pad.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        NAMES.iter().copied()
    }

    /// The key of that name, in any case. The web's names (`KeyA`, `Digit1`, `ArrowUp`) are understood too.
    /// `Pad2South` is `PadSouth` on the second pad only.
    pub fn parse(name: &str) -> Option<Self> {
        if let [b'P' | b'p', b'A' | b'a', b'D' | b'd', pad @ b'1'..=b'4', ..] = name.as_bytes() {
            return Some(Self::exact(&format!("Pad{}", &name[4..]))?.on_pad(pad - b'0'));
        }
        if let Some(key) = Self::exact(name) {
            return Some(key);
        }
        let name = ["Key", "Digit", "Numpad", "Arrow"].iter().find_map(|p| name.strip_prefix(p)).unwrap_or(name);
        Self::exact(ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map_or(name, |(_, name)| name))
    }

    fn exact(name: &str) -> Option<Self> {
        Some(Self { index: Self::names().position(|known| known.eq_ignore_ascii_case(name))? as u8, pad: 0 })
    }

    /// Its name in files, without a pad's number.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.index)]
    }

    /// What a player calls it. Pads' buttons go by the letters of the most common pad.
    pub fn label(self) -> String {
        let Some(button) = self.name().strip_prefix("Pad") else {
            let spelt_out = SPELT_OUT.iter().find(|(name, _)| *name == self.name());
            return spelt_out.map_or(self.name(), |(_, label)| label).into();
        };
        let letters = [("South", "A"), ("East", "B"), ("West", "X"), ("North", "Y")];
        match button {
            "Left" | "Right" | "Up" | "Down" => "D-pad".into(),
            _ if button.starts_with("Stick") => "Stick".into(),
            _ => format!(
                "Pad {}",
                letters.iter().find(|(place, _)| *place == button).map_or(button, |(_, letter)| letter)
            ),
        }
    }

    /// Whether it is a pad's.
    pub fn is_on_pad(self) -> bool {
        self.name().starts_with("Pad")
    }

    /// Whether it is a button of the mouse, or a notch of its wheel.
    pub fn is_on_mouse(self) -> bool {
        self.is_mouse_button() || self.name().starts_with("Wheel")
    }

    pub(super) fn is_mouse_button(self) -> bool {
        self.name().starts_with("Mouse")
    }

    /// The number of its pad, from 1, or 0 for any pad and for the keyboard.
    pub fn pad(self) -> u8 {
        self.pad
    }

    /// The same button on the pad of that number, or with 0 on any.
    pub fn on_pad(self, pad: u8) -> Self {
        Self { pad: if self.is_on_pad() { pad } else { 0 }, ..self }
    }

    /// Whether one press can be both this key and the other.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.covers(other) || other.covers(self)
    }

    /// Whether a binding to this key answers to `pressed`: `Shift` answers to both shift keys.
    pub(crate) fn covers(self, pressed: Self) -> bool {
        (self.pad == 0 || self.pad == pressed.pad)
            && matches!(pressed.name().strip_prefix(self.name()), Some("" | "Left" | "Right"))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.pad {
            0 => f.write_str(self.name()),
            pad => write!(f, "Pad{pad}{}", &self.name()[3..]),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

/// A name that no key or button has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no key {0:?}")]
pub struct UnknownKey(pub String);

impl TryFrom<String> for Key {
    type Error = UnknownKey;

    fn try_from(name: String) -> Result<Self, UnknownKey> {
        Self::parse(&name).ok_or(UnknownKey(name))
    }
}
