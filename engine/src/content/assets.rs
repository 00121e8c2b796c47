//! The files that components name by path.

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    sync::Arc,
};

use ledge_script::Library;

use super::languages::language_of_catalogue;
use super::shaders::ShaderFile;
use crate::{
    data::DataAsset,
    files::{Files, asset_kind, find_named, is_catalogue, locale_code},
    media::{Image, Sound},
    pack::FileBytes,
    problem::Problem,
    schema::Link,
    script::Program,
    tiles::Tileset,
    translation::Locale,
    typography::{Font, LayoutCache},
};

/// A project's images, sounds, scripts, shaders, fonts and tilesets, by path.
#[derive(Clone, Debug)]
pub struct Assets {
    /// Shared between versions, as there may be thousands.
    pub(super) images: Arc<BTreeMap<String, Arc<Image>>>,
    pub(super) scripts: BTreeMap<String, Result<Arc<Program>, Problem>>,
    pub(super) fonts: BTreeMap<String, Arc<Font>>,
    pub(super) built_in_font: Arc<Font>,
    /// The texts that have been laid out with these fonts and images.
    pub(super) layouts: Arc<LayoutCache>,
    pub(super) sounds: BTreeMap<String, Arc<Sound>>,
    data: BTreeMap<String, Arc<DataAsset>>,
    /// By their languages' codes.
    locales: BTreeMap<String, Arc<Locale>>,
    pub(super) shaders: BTreeMap<String, ShaderFile>,
    pub(crate) tilesets: BTreeMap<String, Arc<Tileset>>,
}

/// What came of [`Assets::update`].
pub(crate) struct Update {
    /// The paths of the assets that may now make a difference to a component that names them.
    pub stale: Vec<String>,
    /// Whether the scripts may now have other functions.
    pub has_other_functions: bool,
    /// Why some files cannot be used.
    pub problems: Vec<Problem>,
}

impl Default for Assets {
    fn default() -> Self {
        Self::new(Font::built_in().clone())
    }
}

impl Assets {
    pub(super) fn new(built_in_font: Arc<Font>) -> Self {
        Self {
            images: Arc::default(),
            scripts: BTreeMap::new(),
            fonts: BTreeMap::new(),
            built_in_font,
            layouts: Arc::default(),
            sounds: BTreeMap::new(),
            data: BTreeMap::new(),
            locales: BTreeMap::new(),
            shaders: BTreeMap::new(),
            tilesets: BTreeMap::new(),
        }
    }

    /// Loads the files at these paths again, and the scripts that import them. Drops those that are gone.
    pub(crate) fn update(&mut self, files: &Files, paths: &[&str], library: &Library) -> Update {
        let mut paths: BTreeSet<String> = paths.iter().copied().map(String::from).collect();
        if paths.iter().any(|path| asset_kind(path) == Some(Link::Script)) {
            // A script that does not compile may be waiting for any module.
            let is_affected = |script: &Result<Arc<Program>, Problem>| {
                script.as_ref().ok().is_none_or(|program| program.imports().any(|module| paths.contains(module)))
            };
            let importers = self.scripts.iter().filter(|(_, script)| is_affected(script));
            let importers: Vec<_> = importers.map(|(path, _)| path.clone()).collect();
            paths.extend(importers);
        }
        self.layouts = Arc::default();
        let mut update = Update { stale: Vec::new(), has_other_functions: false, problems: Vec::new() };
        for path in paths {
            let old_script = self.scripts.get(&path).cloned();
            self.remove(&path);
            if let Some(Err(cause)) = files.bytes.get(&path).map(|bytes| self.load(&path, bytes, files, library)) {
                update.problems.push(Problem::warning(&path, "", format!("cannot be used: {cause}")));
            }
            update.has_other_functions |=
                function_names(old_script.as_ref()) != function_names(self.scripts.get(&path));
            // A component depends only on the fields that its script declares, which most edits leave alone.
            let makes_no_difference = match (&old_script, self.scripts.get(&path)) {
                (Some(Ok(old)), Some(Ok(new))) => old.fields().eq(new.fields()),
                (Some(Err(_)), Some(Err(_))) => true,
                _ => false,
            };
            if !makes_no_difference {
                update.stale.push(path);
            }
        }
        update
    }

    fn remove(&mut self, path: &str) {
        if self.images.contains_key(path) {
            Arc::make_mut(&mut self.images).remove(path);
        }
        self.sounds.remove(path);
        self.fonts.remove(path);
        self.scripts.remove(path);
        self.data.remove(path);
        self.shaders.remove(path);
        if let Some(code) = locale_code(path) {
            self.locales.remove(code);
        }
    }

    fn load(&mut self, path: &str, bytes: &Arc<[u8]>, files: &Files, library: &Library) -> Result<(), Box<dyn Error>> {
        match asset_kind(path) {
            Some(Link::Image) => {
                let image = Image::from_file(path, bytes.clone())?;
                Arc::make_mut(&mut self.images).insert(path.into(), Arc::new(image));
            }
            Some(Link::Sound) => _ = self.sounds.insert(path.into(), Arc::new(Sound::from_file(path, bytes.clone())?)),
            Some(Link::Script) => {
                _ = self.scripts.insert(path.into(), Program::compile(path, bytes, files, library).map(Arc::new))
            }
            _ => self.load_as_written(path, FileBytes::InMemory(bytes.clone()))?,
        }
        Ok(())
    }

    /// Loads a file if it is of a kind that an export does not prepare.
    pub(super) fn load_as_written(&mut self, path: &str, file: FileBytes) -> Result<(), Box<dyn Error>> {
        match asset_kind(path) {
            Some(Link::Font) => _ = self.fonts.insert(path.into(), Arc::new(Font::from_file(file.read()?)?)),
            Some(Link::Data) => _ = self.data.insert(path.into(), Arc::new(DataAsset::new(path, file))),
            Some(Link::Shader) => _ = self.shaders.insert(path.into(), ShaderFile::load(path, &file.read()?)),
            None if is_catalogue(path) => {
                let code = language_of_catalogue(path)?;
                self.locales.insert(code.into(), Arc::new(Locale::new(code, file)));
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether no image has changed between two versions.
    pub fn has_images_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.images, &other.images)
    }

    /// Every image, in the order of its path.
    pub fn images(&self) -> impl Iterator<Item = &Arc<Image>> {
        self.images.values()
    }

    /// The image at a path.
    pub fn image(&self, path: &str) -> Option<&Arc<Image>> {
        find_named(&*self.images, path).map(|(_, asset)| asset)
    }

    /// The script at a path, or the reason that it did not compile.
    pub fn script(&self, path: &str) -> Option<&Result<Arc<Program>, Problem>> {
        find_named(&self.scripts, path).map(|(_, asset)| asset)
    }

    /// The font at a path.
    pub fn font(&self, path: &str) -> Option<&Arc<Font>> {
        find_named(&self.fonts, path).map(|(_, asset)| asset)
    }

    /// The sound at a path.
    pub fn sound(&self, path: &str) -> Option<&Arc<Sound>> {
        find_named(&self.sounds, path).map(|(_, asset)| asset)
    }

    /// The data file at a path.
    pub fn data(&self, path: &str) -> Option<&Arc<DataAsset>> {
        find_named(&self.data, path).map(|(_, asset)| asset)
    }

    /// The translations into the language with a code.
    pub fn locale(&self, code: &str) -> Option<&Arc<Locale>> {
        self.locales.get(code)
    }

    /// Those of every language, each with its code.
    pub fn locales(&self) -> impl Iterator<Item = (&str, &Arc<Locale>)> {
        self.locales.iter().map(|(code, locale)| (code.as_str(), locale))
    }

    /// The tileset at a path.
    pub fn tileset(&self, path: &str) -> Option<&Arc<Tileset>> {
        find_named(&self.tilesets, path).map(|(_, asset)| asset)
    }

    /// Why scripts and shaders did not compile. A game reports a script's error itself, when it comes to start it.
    pub fn script_problems(&self) -> impl Iterator<Item = &Problem> {
        let shaders = self.shaders.values().filter_map(|shader| shader.problem.as_ref());
        self.scripts.values().filter_map(|script| script.as_ref().err()).chain(shaders)
    }

    /// Whether no script has an error.
    pub fn all_scripts_compile(&self) -> bool {
        self.scripts.values().all(Result::is_ok)
    }

    /// Every script that compiles.
    pub fn programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        self.scripts.values().flatten()
    }

    /// Whether there is an asset of that kind at a path.
    pub fn has(&self, kind: Link, path: &str) -> bool {
        match kind {
            Link::Image => self.image(path).is_some(),
            Link::Script => self.script(path).is_some(),
            Link::Font => self.font(path).is_some(),
            Link::Sound => self.sound(path).is_some(),
            Link::Tileset => self.tileset(path).is_some(),
            Link::Data => self.data(path).is_some(),
            Link::Shader => find_named(&self.shaders, path).is_some(),
            _ => false,
        }
    }

    /// The paths of the assets of one kind.
    pub fn paths(&self, kind: Link) -> Vec<&str> {
        fn keys<T>(map: &BTreeMap<String, T>) -> Vec<&str> {
            map.keys().map(String::as_str).collect()
        }
        match kind {
            Link::Image => keys(&self.images),
            Link::Script => keys(&self.scripts),
            Link::Font => keys(&self.fonts),
            Link::Sound => keys(&self.sounds),
            Link::Tileset => keys(&self.tilesets),
            Link::Data => keys(&self.data),
            Link::Shader => keys(&self.shaders),
            _ => Vec::new(),
        }
    }
}

/// The names of a script's functions, which are none if it is not there, and unknown if it does not compile.
fn function_names(script: Option<&Result<Arc<Program>, Problem>>) -> Option<Vec<&str>> {
    let Some(script) = script else { return Some(Vec::new()) };
    Some(script.as_ref().ok()?.code().functions().map(|(name, _)| name).collect())
}
