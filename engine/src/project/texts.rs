//! Checks the texts that players read: their markup, and that the fonts have their letters.

use serde_json::{Map, Value};

use super::compile::Compiler;
use crate::{
    files::NameKey,
    log::Level,
    schema::{Field, FieldType, Link},
    typography::markup::{self, Token},
};

/// What a text that needs more than the built-in font links to, so that it is checked again when the fonts change.
pub(super) const ALL_FONTS: &str = "<fonts>";

impl Compiler<'_> {
    /// Checks the texts among some fields. The fields `font` and `markup` beside them say how they are shown.
    pub fn review_texts(&mut self, declared: &[Field], values: &Map<String, Value>, place: &dyn Fn() -> String) {
        let value_of = |name: &str| values.get(name).or(Some(&declared.iter().find(|it| it.name == name)?.default));
        for field in declared.iter().filter(|field| matches!(field.kind, FieldType::Text { multiline: true })) {
            if let Some(text) = values.get(&field.name).and_then(Value::as_str) {
                let font = value_of("font").and_then(Value::as_str).unwrap_or_default();
                let is_markup = value_of("markup").and_then(Value::as_bool).unwrap_or_default();
                self.review_text(text, font, is_markup, &|| place() + field.name.as_str());
            }
        }
    }

    fn review_text(&mut self, text: &str, font: &str, is_markup: bool, place: &dyn Fn() -> String) {
        if !text.is_ascii() {
            self.names.push(NameKey::of(ALL_FONTS));
        }
        if let Some(cause) = self.content.fonts(font).missing_letters_warning(text) {
            self.report(Level::Warning, place(), cause);
        }
        if !is_markup {
            return;
        }
        for fault in markup::faults(text) {
            self.report(Level::Warning, place(), fault.to_string());
        }
        for (_, token) in markup::tokens(text) {
            match token {
                Token::Icon(path) => self.follow_link(place(), Link::Image, path.into()),
                Token::Key(names) if !names.contains('|') && self.content.actions.find(names).is_none() => {
                    self.follow_link(place(), Link::Action, names.into());
                }
                _ => {}
            }
        }
    }
}
