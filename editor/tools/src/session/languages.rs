//! The language that the editor shows a game in, and edits to its catalogues.

use ledge_engine::{
    game::{
        interface,
        language::{UnknownLanguage, find_language},
    },
    log::Level,
};

use super::Session;
use crate::translate::{self, TranslateError};

impl Session {
    /// The language that runs start in, unless it is the one that the game is written in.
    pub fn starting_language(&self) -> Option<String> {
        let content = self.content();
        self.language.clone().filter(|code| *code != content.project.language && content.assets.locale(code).is_some())
    }

    /// Shows the scene and the running game in a language, and starts later runs in it.
    pub fn show_in_language(&mut self, code: &str) -> Result<(), UnknownLanguage> {
        let code = find_language(self.content(), code)?.to_owned();
        if let Some(play) = self.play.as_mut().filter(|play| play.world().language() != code) {
            play.use_language(&code);
        }
        self.language = Some(code);
        self.translate_preview();
        Ok(())
    }

    pub(super) fn translate_preview(&mut self) {
        let code = self.starting_language().unwrap_or_else(|| self.content().project.language.clone());
        // A scene with an error is shown from an older version of the project, which may lack the language.
        if self.preview.language() != code && self.preview.use_language(&code).is_ok() {
            interface::arrange(&mut self.preview);
        }
    }

    /// Brings the catalogues of some languages up to date with the game's texts, making those that are new. It is
    /// one step that can be undone.
    pub fn extract_texts(&mut self, label: &str, codes: &[String]) -> Result<(), TranslateError> {
        let texts = translate::extract(self.document())?;
        let edit = |code: &String| Ok(translate::store(code, &translate::updated(self.document(), code, &texts)?));
        let edits: Vec<_> = codes.iter().map(edit).collect::<Result<_, TranslateError>>()?;
        self.edit(label, edits);
        self.end_gesture();
        for warning in &texts.warnings {
            self.messages.tell(warning.message());
        }
        if texts.warnings.is_empty() {
            self.messages.say(Level::Info, format!("The game has {} texts to translate.", texts.entries.len()));
        }
        Ok(())
    }
}
