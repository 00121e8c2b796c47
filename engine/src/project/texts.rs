//! Checks the texts that players read: their markup, and that the fonts have their letters.

use serde_json::{Map, Value};

use super::{Document, compile::Compiler};
use crate::{
    controls::Player,
    files::NameKey,
    json,
    log::Level,
    problem::Problem,
    schema::{Field, FieldContext, FieldType, Link},
    script::Literals,
    typography::markup::{self, Token},
};

/// What a text that needs more than the built-in font links to, so that it is checked again when the fonts change.
pub(super) const ALL_FONTS: &str = "<fonts>";

/// How a text is shown, as far as that is known.
#[derive(Clone, Copy, Default)]
struct Display<'a> {
    font: &'a str,
    /// Unless this is known, a text that has a tag is taken for markup.
    is_markup: Option<bool>,
}

impl Compiler<'_> {
    /// Checks the texts among some fields. Fields `font` and `markup` beside them say how they are shown.
    pub fn review_texts(&mut self, declared: &[Field], values: &Map<String, Value>, place: &dyn Fn() -> String) {
        let value_of = |name: &str| values.get(name).or(Some(&declared.iter().find(|it| it.name == name)?.default));
        let text_of = |name: &str| value_of(name).and_then(Value::as_str).unwrap_or_default();
        let display = Display { font: text_of("font"), is_markup: value_of("markup").and_then(Value::as_bool) };
        for field in declared {
            let Some(value) = values.get(&field.name) else { continue };
            let place = || place() + field.name.as_str();
            if let Some(FieldContext::FieldsOfScript(script)) = &field.context {
                self.review_script_fields(text_of(script), value, &place);
            } else {
                self.review_value(&field.kind, value, field.is_translated.then_some(display), &place);
            }
        }
    }

    /// `display` is set if players read the value's own texts.
    fn review_value(&mut self, kind: &FieldType, value: &Value, display: Option<Display>, place: &dyn Fn() -> String) {
        match (kind, value) {
            (FieldType::Text { .. }, Value::String(text)) if let Some(display) = display => {
                self.review_text(text, display, place);
            }
            (FieldType::List(item), Value::Array(items)) => {
                for (index, value) in items.iter().enumerate() {
                    self.review_value(&item.kind, value, display, &|| format!("{}[{index}]", place()));
                }
            }
            (FieldType::Struct(fields), Value::Object(values)) => self.review_texts(fields, values, &|| place() + "."),
            (FieldType::Either(forms), _) if let Some(form) = forms.iter().find(|form| form.kind.fits(value)) => {
                self.review_value(&form.kind, value, display, place);
            }
            _ => {}
        }
    }

    /// A script's field that holds plain text, as a sign's does, is taken to be shown.
    fn review_script_fields(&mut self, script: &str, values: &Value, place: &dyn Fn() -> String) {
        let Some(Ok(program)) = self.content.assets.script(script).cloned() else { return };
        for field in program.fields() {
            let place = || format!("{}.{}", place(), field.name);
            self.review_value(&field.kind, &values[&field.name], Some(Display::default()), &place);
        }
    }

    /// Checks the strings that scripts show.
    pub fn review_texts_of_scripts(&mut self, document: &Document) {
        for path in document.content.assets.paths(Link::Script) {
            let source = document.asset(path).and_then(|bytes| json::text(path, bytes).ok()).unwrap_or_default();
            // Most scripts have nothing to check, and need not be read again.
            if source.is_ascii() && !markup::has_tags(source) {
                continue;
            }
            self.path = path.into();
            let literals = Literals::read(source, document.content.registry.game_functions());
            for literal in literals.strings.iter().filter(|literal| literal.is_shown) {
                // A tag may begin in one part of a text and end in another.
                let display = Display { is_markup: literal.is_part.then_some(false), ..Display::default() };
                self.review_text(&literal.text, display, &|| format!("line {}", literal.line));
            }
        }
    }

    fn review_text(&mut self, text: &str, display: Display, place: &dyn Fn() -> String) {
        if !text.is_ascii() {
            self.names.push(NameKey::of(ALL_FONTS));
        }
        let is_markup = display.is_markup.unwrap_or_else(|| markup::has_tags(text));
        // An icon's path is not drawn, and nor is the name of a variable.
        let words = if is_markup { markup::plain_text(text) } else { text.into() };
        let is_variable =
            |inside: &str| self.content.project.variables.contains_key(inside.split(':').next().unwrap_or(inside));
        let drawn: String = words.split(['{', '}']).filter(|piece| !is_variable(piece)).collect();
        if let Some(cause) = self.content.fonts(display.font).missing_letters_warning(&drawn) {
            self.report(Level::Warning, place(), cause);
        }
        if is_markup {
            self.review_markup(text, place);
        }
    }

    fn review_markup(&mut self, text: &str, place: &dyn Fn() -> String) {
        for fault in markup::faults(text) {
            self.report(Level::Warning, place(), fault.to_string());
        }
        for (_, token) in markup::tokens(text) {
            match token {
                Token::Icon(path) => self.follow_link(place(), Link::Image, path.into()),
                // Another player's action, such as `2:jump`, need have no keys of its own.
                Token::Key(action) => self.follow_link(place(), Link::Action, Player::split_name(action).1.into()),
                _ => {}
            }
        }
    }
}

impl Document {
    /// For each language, a warning if the fonts lack letters of its translations or of its name.
    pub(super) fn missing_letters_in_translations(&self) -> Vec<Problem> {
        let fonts = self.content.fonts("");
        let mut warnings = Vec::new();
        for (code, locale) in self.content.assets.locales() {
            let letters = locale.translation().map_or("", |translation| translation.letters());
            if let Some(cause) = fonts.missing_letters_warning(&(self.content.language_name(code) + letters)) {
                let mut entries = locale.file().unwrap_or_default().entries.into_iter().filter(|it| it.is_in_use());
                let first = entries.find(|entry| !fonts.missing_letters(&entry.translations.concat()).is_empty());
                warnings.push(Problem::warning(
                    locale.path(),
                    format!("line {}", first.map_or(1, |it| it.line)),
                    cause,
                ));
            }
        }
        warnings
    }
}
