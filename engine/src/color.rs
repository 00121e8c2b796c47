//! Colours as files write them.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    /// As a tint, changes nothing.
    pub const WHITE: Self = Self([255; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(value: u32) -> Self {
        Self([(value >> 16) as u8, (value >> 8) as u8, value as u8, 255])
    }

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. The `#` may be left out.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
        let digits: Vec<u8> = digits.collect::<Option<_>>()?;
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let mut color = Self::WHITE;
        for (channel, digits) in color.0.iter_mut().zip(digits.chunks(width)) {
            *channel = digits[0] * 16 + digits[width - 1];
        }
        Some(color)
    }

    /// The colour that lies a share of the way to another.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share + 0.5) as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// Red, green, blue and opacity from 0 to 1.
    pub fn shares(self) -> [f32; 4] {
        self.0.map(|part| f32::from(part) / 255.0)
    }

    /// The nearest colour to such shares.
    pub fn from_shares(shares: [f32; 4]) -> Self {
        Self(shares.map(|share| (share * 255.0).round() as u8))
    }

    /// The same colour with its opacity multiplied.
    pub fn faded(mut self, opacity: f64) -> Self {
        self.0[3] = (f64::from(self.0[3]) * opacity).round() as u8;
        self
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b, a] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")?;
        if a == 255 { Ok(()) } else { write!(f, "{a:02x}") }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

/// A text that is no colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour such as \"#c83232\"")]
pub struct NotAColor(pub String);

impl TryFrom<String> for Color {
    type Error = NotAColor;

    fn try_from(text: String) -> Result<Self, NotAColor> {
        Self::parse(&text).ok_or(NotAColor(text))
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color" })
    }
}
