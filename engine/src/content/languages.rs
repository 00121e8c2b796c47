//! The languages that a game has.

use super::Content;
use crate::translation::{known_language, standard_code};

impl Content {
    /// Their codes: first the one that it is written in, and then those in `locales/`.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        let source = self.project.language.as_str();
        std::iter::once(source).chain(self.assets.locales().map(|(code, _)| code).filter(move |code| *code != source))
    }

    /// What a language's speakers call it. The code is added where two of the game's would have the same name.
    pub fn language_name(&self, code: &str) -> String {
        let Some(known) = known_language(code) else { return code.into() };
        let is_exact = standard_code(code).is_some_and(|code| code == known.code);
        let has_same_name =
            |other: &str| other != code && known_language(other).is_some_and(|it| it.code == known.code);
        if is_exact || !self.languages().any(has_same_name) {
            known.own_name.into()
        } else {
            format!("{} ({code})", known.own_name)
        }
    }
}
