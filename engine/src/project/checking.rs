//! Lists what is wrong with a project. Each result is kept for as long as what it follows from is unchanged.

use std::sync::{Arc, OnceLock};

use super::{Document, compile::Compiler, notes, rooms::BorderCache};
use crate::{
    files::asset_kind, log::Level, media::Image, problem::Problem, schema::Link, script::Program, shader::Shader,
};

/// Results that are worked out when they are first asked for, and shared by the versions that they hold for.
#[derive(Clone, Debug, Default)]
pub(super) struct Checks {
    pub problems: Arc<OnceLock<Vec<Problem>>>,
    pub name_warnings: Arc<OnceLock<Vec<Problem>>>,
    pub script_warnings: Arc<OnceLock<Vec<Problem>>>,
    pub borders: Arc<BorderCache>,
}

impl Document {
    /// What loading the project would find, with its unsaved edits. [`Self::check`] finds more.
    pub fn problems(&self) -> &[Problem] {
        self.checks.problems.get_or_init(|| {
            let mut problems: Vec<_> = self.disk.unreadable.iter().chain(self.unparsed.values()).cloned().collect();
            notes::add_problems(&self.notes, &mut problems);
            problems.dedup();
            problems
        })
    }

    /// Every error and warning in the project as it is now.
    pub fn check(&self) -> Vec<Problem> {
        for image in self.content.assets.images() {
            image.examine();
        }
        self.check_without_decoding()
    }

    /// [`Self::check`], but for the damage in images that have yet to be [examined](Image::examine).
    pub fn check_without_decoding(&self) -> Vec<Problem> {
        let (content, assets) = (&self.content, &self.content.assets);
        let damaged =
            |image: &Image| Some(Problem::warning(&image.path, "", format!("cannot be drawn: {}", image.damage()?)));
        let damaged_images = assets.images().filter_map(|image| damaged(image));
        #[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
        let damaged_sounds = assets.paths(Link::Sound).into_iter().filter_map(|path| {
            let sound = assets.sound(path)?;
            Some(sound.unplayable(sound.header_fault.get_or_init(|| sound.seconds().err()).as_ref()?))
        });
        #[cfg(not(all(feature = "sound", not(target_arch = "wasm32"))))]
        let damaged_sounds = [];
        let data = assets.paths(Link::Data).into_iter().filter_map(|path| assets.data(path));
        // Only a warning, since the game may not use the file.
        let damaged_data =
            data.filter_map(|file| Some(Problem { level: Level::Warning, ..file.value().err()?.clone() }));
        let script_warnings = self.checks.script_warnings.get_or_init(|| {
            let mut compiler = Compiler::new(self);
            compiler.script_texts();
            compiler.review_texts_of_scripts(self);
            compiler.problems
        });
        let mut problems: Vec<_> = self
            .problems()
            .iter()
            .chain(assets.script_problems())
            .chain(script_warnings)
            .cloned()
            .chain(damaged_images)
            .chain(damaged_sounds)
            .chain(damaged_data)
            .chain(assets.locales().flat_map(|(_, locale)| locale.problems()).cloned())
            .chain(self.missing_letters_in_translations())
            .chain(self.checks.name_warnings.get_or_init(|| self.name_warnings()).iter().cloned())
            .chain(self.room_warnings())
            .collect();
        problems
            .extend(content.scene(&content.project.start_scene).err().filter(|problem| !problems.contains(problem)));
        problems
    }

    /// What would be wrong with a script or a shader if it had this text: the error that stops it compiling, or every
    /// warning.
    pub fn script_problems(&self, path: &str, text: &str) -> Vec<Problem> {
        if asset_kind(path) == Some(Link::Shader) {
            return Vec::from_iter(Shader::compile(path, text.as_bytes()).err());
        }
        let library = self.content.registry.script_library();
        let program = match Program::compile(path, text.as_bytes(), &self.with_asset_changes(), library) {
            Ok(program) => program,
            Err(error) => return vec![error],
        };
        let mut compiler = Compiler::new(self);
        compiler.script_text(path, &program);
        compiler.problems
    }
}
