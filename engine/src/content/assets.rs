//! The files that components name by path.

use std::{collections::BTreeMap, sync::Arc};

use ab_glyph::FontArc;
use ledge_script::Library;

use super::shaders::ShaderFile;
use crate::{
    data::DataAsset,
    files::{Files, asset_kind, find_named},
    media::{Image, Sound},
    problem::Problem,
    schema::Link,
    script::Program,
    tiles::Tileset,
};

/// A project's images, sounds, scripts, shaders, fonts and tilesets, by path.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    images: BTreeMap<String, Arc<Image>>,
    scripts: BTreeMap<String, Result<Arc<Program>, Problem>>,
    fonts: BTreeMap<String, FontArc>,
    sounds: BTreeMap<String, Arc<Sound>>,
    data: BTreeMap<String, Arc<DataAsset>>,
    pub(super) shaders: BTreeMap<String, ShaderFile>,
    pub(crate) tilesets: BTreeMap<String, Arc<Tileset>>,
}

impl Assets {
    pub(crate) fn load(files: &Files, library: &Library, problems: &mut Vec<Problem>) -> Self {
        let mut assets = Self::default();
        for (path, bytes) in files.iter() {
            let mut unusable =
                |cause: String| problems.push(Problem::warning(path, "", format!("cannot be used: {cause}")));
            match asset_kind(path) {
                Some(Link::Image) => match Image::from_file(path, bytes.clone()) {
                    Ok(image) => _ = assets.images.insert(path.into(), Arc::new(image)),
                    Err(cause) => unusable(cause.to_string()),
                },
                Some(Link::Sound) => match Sound::from_file(path, bytes.clone()) {
                    Ok(sound) => _ = assets.sounds.insert(path.into(), Arc::new(sound)),
                    Err(cause) => unusable(cause.to_string()),
                },
                Some(Link::Font) => match FontArc::try_from_vec(bytes.to_vec()) {
                    Ok(font) => _ = assets.fonts.insert(path.into(), font),
                    Err(_) => unusable("it is not a TrueType or OpenType font".into()),
                },
                Some(Link::Script) => {
                    _ = assets.scripts.insert(path.into(), Program::compile(path, bytes, files, library).map(Arc::new))
                }
                Some(Link::Data) => _ = assets.data.insert(path.into(), Arc::new(DataAsset::new(path, bytes.clone()))),
                Some(Link::Shader) => _ = assets.shaders.insert(path.into(), ShaderFile::load(path, bytes)),
                _ => {}
            }
        }
        assets
    }

    /// Reuses an older version's images where their files are unchanged, so that caches keep recognising them.
    pub(crate) fn keep_images(&mut self, old: &Self, is_same: impl Fn(&str) -> bool) {
        for (path, image) in self.images.iter_mut().filter(|(path, _)| is_same(path)) {
            *image = old.image(path).unwrap_or(image).clone();
        }
    }

    /// Whether both have the same images, counting only those that `matters` accepts.
    pub(crate) fn has_images_of(&self, other: &Self, matters: fn(&Image) -> bool) -> bool {
        let [own, theirs] = [self, other]
            .map(|assets| assets.images.values().filter(move |image| matters(image)).map(|image| image.id));
        own.eq(theirs)
    }

    /// The image at a path.
    pub fn image(&self, path: &str) -> Option<&Arc<Image>> {
        find_named(&self.images, path).map(|(_, asset)| asset)
    }

    /// The script at a path, or the reason that it did not compile.
    pub fn script(&self, path: &str) -> Option<&Result<Arc<Program>, Problem>> {
        find_named(&self.scripts, path).map(|(_, asset)| asset)
    }

    /// The font at a path.
    pub fn font(&self, path: &str) -> Option<&FontArc> {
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

    /// The tileset at a path.
    pub fn tileset(&self, path: &str) -> Option<&Arc<Tileset>> {
        find_named(&self.tilesets, path).map(|(_, asset)| asset)
    }

    /// Why scripts and shaders did not compile. A game reports a script's error itself, when it comes to start it.
    pub fn script_problems(&self) -> impl Iterator<Item = &Problem> {
        let shaders = self.shaders.values().filter_map(|shader| shader.problem.as_ref());
        self.scripts.values().filter_map(|script| script.as_ref().err()).chain(shaders)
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
