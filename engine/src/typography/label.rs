//! A block of text, with all that decides how it looks.

use glam::DVec2;

use super::{Fonts, TextLayout, cache::Request};
use crate::{color::Color, controls::Device, math::Anchor};

/// A block of text to draw or to measure.
///
/// ```
/// use ledge_engine::typography::{Fonts, Label};
///
/// let label = Label { width: Some(60.0), ..Label::new("one two three", Fonts::built_in(), 16.0) };
/// assert_eq!(label.layout().line_count(), 2);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// What it says.
    pub text: &'a str,
    /// Its font, and those that stand in for letters which that lacks.
    pub fonts: Fonts<'a>,
    /// Whether the text is read as [markup](super::markup).
    pub markup: bool,
    /// How many of its [letters](TextLayout::letter_count) are drawn, if not all. The rest keep their room.
    pub letters_shown: Option<usize>,
    /// Where its anchor is in the world.
    pub position: DVec2,
    /// The height of a line.
    pub size: f64,
    /// The width at which lines wrap.
    pub width: Option<f64>,
    /// The point of the block that sits at the position. Lines are aligned to the same side, except that
    /// right-to-left lines of a block that is anchored at its left are aligned to the right of its width.
    pub anchor: Anchor,
    /// The colour of the letters.
    pub color: Color,
    /// The colour of the line around them, which fades with them.
    pub outline: Option<Color>,
    /// How much it scrolls with the camera.
    pub parallax: DVec2,
}

impl<'a> Label<'a> {
    /// Plain white text that does not wrap, with its top-left at the origin of the level.
    pub fn new(text: &'a str, fonts: Fonts<'a>, size: f64) -> Self {
        Self {
            text,
            fonts,
            markup: false,
            letters_shown: None,
            position: DVec2::ZERO,
            size,
            width: None,
            anchor: Anchor::TopLeft,
            color: Color::WHITE,
            outline: None,
            parallax: DVec2::ONE,
        }
    }

    /// A distance from its position that no letter lies beyond. It is generous, and needs no layout.
    pub(crate) fn reach(&self) -> f64 {
        2.0 * self.size * (self.text.len() + 1) as f64 + self.width.unwrap_or(0.0)
    }

    /// Its lines and their measures. A prompt takes the room of its widest name, so that the result is the same
    /// whatever device the player uses, and what is drawn always fits in it.
    pub fn layout(&self) -> TextLayout {
        self.layout_for(None)
    }

    /// The same with the prompts of one device.
    pub(crate) fn layout_for(&self, device: Option<Device>) -> TextLayout {
        let width_in_lines = self.width.map(|width| width / self.size);
        let request = Request::new(self.text, self.markup, width_in_lines, device);
        TextLayout::new(self.fonts.block(request), self)
    }
}
