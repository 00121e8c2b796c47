//! The languages that a game has.

use super::Content;
use crate::{
    files::locale_code,
    translation::{known_language, standard_code},
};

/// Why a catalogue is no language of the game.
#[derive(Debug, thiserror::Error)]
pub(super) enum CatalogueNameError {
    #[error("a catalogue must be in locales/ itself, as locales/fr.po is, and not in a folder there")]
    InFolder,
    #[error("a catalogue's name must end in .po, in small letters")]
    Capitals,
    #[error("{0:?} is not a language's code; name a catalogue like fr.po or pt_BR.po, or move it out of locales/")]
    NotACode(String),
}

/// The code of the language that the catalogue at a path is for.
pub(super) fn language_of_catalogue(path: &str) -> Result<&str, CatalogueNameError> {
    let is_in_folder = path.matches('/').count() > 1;
    let code = locale_code(path).ok_or(if is_in_folder {
        CatalogueNameError::InFolder
    } else {
        CatalogueNameError::Capitals
    })?;
    // Gettext writes a script or a dialect as in `sr@latin`.
    let is_code = !code.contains(' ') && standard_code(&code.replace('@', "_")).is_some();
    if is_code { Ok(code) } else { Err(CatalogueNameError::NotACode(code.into())) }
}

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
