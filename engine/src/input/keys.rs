//! Keys, named by their place on a US keyboard.

const NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown \
    Shift ShiftLeft ShiftRight Control ControlLeft ControlRight Alt AltLeft AltRight \
    Comma Period Slash Backslash Semicolon Quote Backquote Minus Equal BracketLeft BracketRight \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// What window libraries and people also call some keys.
const ALIASES: [(&str, &str); 7] = [
    ("Esc", "Escape"),
    ("Return", "Enter"),
    ("Ctrl", "Control"),
    ("Backtick", "Backquote"),
    ("Equals", "Equal"),
    ("OpenBracket", "BracketLeft"),
    ("CloseBracket", "BracketRight"),
];

/// A physical key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(&'static str);

impl Key {
    /// The name of every key.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        NAMES.split(' ')
    }

    /// The key of that name, in any case. The web's names (`KeyA`, `Digit1`, `ArrowUp`) are understood too.
    pub fn parse(name: &str) -> Option<Self> {
        let name = ["Key", "Digit", "Numpad", "Arrow"].iter().find_map(|p| name.strip_prefix(p)).unwrap_or(name);
        let name = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map_or(name, |(_, name)| name);
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    /// Its name in files.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether a binding to this key answers to `pressed`: `Shift` answers to both shift keys.
    pub(super) fn covers(self, pressed: Self) -> bool {
        matches!(pressed.0.strip_prefix(self.0), Some("" | "Left" | "Right"))
    }
}
