//! The language that a game is played in. Whatever shows a designer's text calls [`World::translate`] on it first.
//!
//! `ledge translate` finds those texts by marks: `extend("translate" = true)` on a component's field,
//! `.names(parameter, WORDS)` on a script function, and [`Registry::with_texts`] for words that are written in Rust.

mod notice;
mod script_functions;

pub use notice::Notice;

use std::sync::Arc;

use crate::{
    content::Content,
    game::saves::Options,
    translation::{Translation, best_match},
    world::{Registry, Resource, StateVisitor, World},
};

/// The game has no such language.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the game has no language {code:?}; it has {available}")]
pub struct UnknownLanguage {
    code: String,
    available: String,
}

/// The code of the language in use, unless that is the one that the game is written in.
#[derive(Clone, Default)]
struct Language(Option<Arc<str>>);

impl Resource for Language {
    /// It affects play, since it decides how many pages a line has.
    fn visit_state(&self, visitor: &mut StateVisitor) {
        if let Some(code) = &self.0 {
            visitor.gameplay(code);
        }
    }
}

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_resource::<Language>()
        .with_texts(|_| Notice::TEXTS.map(String::from).into())
        .with_script_functions(script_functions::declare)
}

/// The one of a game's languages that serves someone who asks for this code.
pub fn find_language<'a>(content: &'a Content, code: &str) -> Result<&'a str, UnknownLanguage> {
    let exact = content.languages().find(|own| *own == code);
    exact.or_else(|| best_match(code, content.languages())).ok_or_else(|| UnknownLanguage {
        code: code.into(),
        available: content.languages().collect::<Vec<_>>().join(", "),
    })
}

/// The language to start a player in: the one that they chose, or else the first of their system's that the game has.
pub fn players_language(
    content: &Content,
    options: &Options,
    system: impl IntoIterator<Item = String>,
) -> Option<String> {
    let mut wanted = options.language.clone().into_iter().chain(system);
    let found = wanted.find_map(|code| find_language(content, &code).ok())?;
    (found != content.project.language).then(|| found.into())
}

/// Changes to the game's next language or the one before, as a menu's button does.
pub fn step_language(world: &mut World, goes_back: bool) {
    let content = world.content().clone();
    let codes: Vec<_> = content.languages().collect();
    let current = codes.iter().position(|code| *code == world.language()).unwrap_or(0);
    let step = if goes_back { codes.len() - 1 } else { 1 };
    world.set_language(codes[(current + step) % codes.len()]).expect("it is one of the game's");
}

impl World {
    /// The code of the language in use.
    pub fn language(&self) -> &str {
        self.resource::<Language>().0.as_deref().unwrap_or(&self.content().project.language)
    }

    /// Changes the language for this run.
    pub fn use_language(&mut self, code: &str) -> Result<(), UnknownLanguage> {
        let content = self.content().clone();
        let code = find_language(&content, code)?;
        *self.resource_mut() = Language((code != content.project.language).then(|| code.into()));
        // Texts have other lengths now.
        self.rebuild_culling_index();
        if let Some(Err(problem)) = content.assets.locale(code).map(|locale| locale.translation()) {
            self.log_once(problem.level, &problem.file, problem.message().text);
        }
        Ok(())
    }

    /// Changes the language, and saves it with the player's options.
    pub fn set_language(&mut self, code: &str) -> Result<(), UnknownLanguage> {
        self.use_language(code)?;
        let chosen = Some(self.language().to_owned());
        self.change_options(|options| options.language = chosen);
        Ok(())
    }

    /// The translations of the language in use.
    pub fn translation(&self) -> Option<&Translation> {
        self.content().assets.locale(self.language())?.translation().ok()
    }

    /// A text in the language in use, or as it is if it has no translation. Its placeholders are still to be filled in.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.translation().and_then(|translation| translation.get(None, text, None)).unwrap_or(text)
    }

    /// The same with each `{name}` replaced by its value, as in `translate_with("Slot {n}", &[("n", "2")])`.
    pub fn translate_with(&self, text: &str, values: &[(&str, &str)]) -> String {
        let value = |name: &str| values.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).into());
        replace_placeholders(self.translate(text), &value)
    }
}

/// A text with each `{name}` that has a value replaced by it. The values are not searched for more.
pub fn replace_placeholders(text: &str, value: &dyn Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, after)| Some((value(name)?, after))) {
            Some((value, after)) => filled.extend([&value, after]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}
