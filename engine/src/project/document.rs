//! An open project.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use super::{DataFile, compile::Compiler, prefab::Prefabs};
use crate::{
    content::{Assets, Catalog, Content},
    files::{FileKind, Files, PROJECT_FILE, find_named, scene_path},
    log::Level,
    problem::Problem,
    schema::Link,
};

/// A project's files as the user has them now, and the [`Content`] that they compile to.
#[derive(Clone, Debug)]
pub struct Document {
    /// The bytes as they were last read or written.
    pub(super) disk: Files,
    /// What those bytes say, to tell whether a file has unsaved changes.
    pub(super) saved: BTreeMap<String, DataFile>,
    pub(super) files: BTreeMap<String, DataFile>,
    /// Images, scripts and fonts that have been added, replaced or with `None` removed, and not yet saved.
    pub(super) asset_changes: BTreeMap<String, Option<Arc<[u8]>>>,
    /// Files that could not be parsed. They are never written.
    pub(super) unparsed: BTreeMap<String, Problem>,
    pub(super) prefabs: Prefabs,
    pub(super) content: Arc<Content>,
    problems: Vec<Problem>,
}

impl Document {
    /// Opens the project in a folder.
    pub fn open(folder: &Path, registry: impl Catalog) -> Result<Self, Problem> {
        Self::load(Files::read(folder)?, registry)
    }

    /// Loads a project. Only a fault in `project.json` fails this; the rest are in [`Self::problems`].
    pub fn load(disk: Files, registry: impl Catalog) -> Result<Self, Problem> {
        let content = Arc::new(Content::empty(Arc::new(registry)));
        let mut document = Self {
            disk: Files::default(),
            saved: BTreeMap::new(),
            files: BTreeMap::new(),
            asset_changes: BTreeMap::new(),
            unparsed: BTreeMap::new(),
            prefabs: Prefabs::default(),
            content,
            problems: Vec::new(),
        };
        document.load_files(disk)?;
        Ok(document)
    }

    /// Reads the folder again, and gives the paths that had changed. Files with unsaved edits keep them.
    pub fn refresh(&mut self) -> Result<Vec<String>, Problem> {
        let Some(folder) = self.folder() else { return Ok(Vec::new()) };
        let mut disk = Files::read(folder)?;
        // Their old bytes stay too, so that saving still sees the other program's change and asks.
        for path in self.unsaved() {
            disk.bytes.remove(&path);
            disk.bytes.extend(self.disk.bytes.get(&path).map(|bytes| (path, bytes.clone())));
        }
        let gone = self.disk.bytes.keys().filter(|path| !disk.bytes.contains_key(*path));
        let new = disk.bytes.iter().filter(|(path, bytes)| self.disk.bytes.get(*path) != Some(bytes));
        let changed: Vec<String> = gone.chain(new.map(|(path, _)| path)).cloned().collect();
        if !changed.is_empty() {
            let mut next = self.clone();
            next.load_files(disk)?;
            *self = next;
        }
        Ok(changed)
    }

    /// Drops a file's unsaved edits in favour of what is on the disk now.
    pub fn revert(&mut self, path: &str) -> Result<(), Problem> {
        let mut next = self.clone();
        next.files.remove(path);
        next.saved.remove(path);
        next.asset_changes.remove(path);
        next.disk.bytes.remove(path);
        if next.refresh()?.is_empty() {
            next.compile(None)?;
        }
        *self = next;
        Ok(())
    }

    fn load_files(&mut self, disk: Files) -> Result<(), Problem> {
        let unchanged = |path: &String| disk.bytes.get(path) == self.disk.bytes.get(path);
        self.files.retain(|path, _| unchanged(path));
        self.saved.retain(|path, _| unchanged(path));
        self.unparsed.clear();
        for (path, bytes) in disk.iter() {
            let Some((kind, _)) = FileKind::of(path).filter(|_| !self.saved.contains_key(path)) else { continue };
            match DataFile::parse(path, kind, bytes) {
                Ok(file) => {
                    self.saved.insert(path.into(), file.clone());
                    self.files.insert(path.into(), file);
                }
                Err(problem) => _ = self.unparsed.insert(path.into(), problem),
            }
        }
        self.disk = disk;
        self.compile(None)
    }

    /// Compiles every file. Scene objects that are unchanged since an `earlier` version are reused.
    pub(super) fn compile(&mut self, earlier: Option<&Self>) -> Result<(), Problem> {
        self.problems = self.disk.unreadable.iter().chain(self.unparsed.values()).cloned().collect();
        let mut assets =
            Assets::load(&self.with_asset_changes(), self.content.registry.script_library(), &mut self.problems);
        assets.keep_working_shaders(&self.content.assets);
        if let Some(earlier) = earlier {
            assets.keep_images(&earlier.content.assets, |path| self.asset(path) == earlier.asset(path));
        }
        // An animator's clips are compiled into it from its sprite file.
        let earlier = earlier
            .filter(|earlier| assets.has_images_of(&earlier.content.assets, |image| image.sprite_sheet.is_some()));
        let content = Content { assets: Arc::new(assets), ..Content::empty(self.content.registry.clone()) };
        let mut compiler = Compiler::new(&self.files, &self.unparsed, content, Prefabs::default());
        match earlier {
            Some(earlier) => earlier.recompile_changes(&mut compiler),
            None => compiler.compile_all(),
        }
        self.problems.append(&mut compiler.problems);
        self.problems.dedup();
        (self.content, self.prefabs) = (Arc::new(compiler.content), compiler.prefabs);
        let unusable = !self.files.contains_key(PROJECT_FILE);
        match self.problems.iter().find(|problem| problem.file == PROJECT_FILE && (unusable || problem.is_error())) {
            Some(problem) => Err(problem.clone()),
            None if unusable => Err(Problem::error(PROJECT_FILE, "", "there is no such file")),
            None => Ok(()),
        }
    }

    /// Compiles the compiler's newer files, reusing this version's unchanged scene objects and their warnings.
    fn recompile_changes(&self, compiler: &mut Compiler) {
        compiler.project_and_tilesets();
        compiler.all_prefabs();
        compiler.content.scenes = self.content.scenes.clone();
        let (files, unparsed) = (compiler.files, compiler.unparsed);
        compiler
            .content
            .scenes
            .retain(|name, _| files.contains_key(&scene_path(name)) || unparsed.contains_key(&scene_path(name)));
        let mut changed = BTreeMap::new();
        for (path, file) in compiler.of_kind(FileKind::Scene) {
            let had_no_errors = FileKind::of(path).is_some_and(|(_, name)| self.content.scene(name).is_ok());
            match self.files.get(path).filter(|_| had_no_errors) {
                Some(old) => {
                    let warnings = self.problems.iter().filter(|problem| problem.file == *path && !problem.is_error());
                    compiler.problems.extend(warnings.cloned());
                    changed.extend(
                        (file != old).then(|| (path.as_str(), file.ids_differing_from(old).cloned().collect())),
                    );
                }
                None => _ = changed.insert(path.as_str(), Vec::new()),
            }
        }
        let stale = compiler.prefabs.differing_from(&self.prefabs);
        compiler.changed_scenes(&changed, &stale, &self.content.project);
    }

    /// The project's folder, unless it was made in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.disk.folder.as_deref()
    }

    /// What worlds are built from. Each edit makes a new version.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// What was wrong when the files were last read. Scripts' faults are in [`Assets::script_problems`].
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// A file's content, with its unsaved edits.
    pub fn file(&self, path: &str) -> Option<&DataFile> {
        find_named(&self.files, path).map(|(_, file)| file)
    }

    /// The paths of the files of one kind that could be parsed.
    pub fn paths(&self, kind: FileKind) -> impl Iterator<Item = &str> {
        self.files.iter().filter(move |(_, file)| file.kind == kind).map(|(path, _)| path.as_str())
    }

    fn with_asset_changes(&self) -> Files {
        let mut files = self.disk.clone();
        for (path, bytes) in &self.asset_changes {
            files.bytes.remove(path);
            files.bytes.extend(bytes.clone().map(|bytes| (path.clone(), bytes)));
        }
        files
    }

    /// The bytes of an image, a sound, a script or a font, with its unsaved changes.
    pub fn asset(&self, path: &str) -> Option<&Arc<[u8]>> {
        let on_disk = || self.disk.bytes.get(path).filter(|_| FileKind::of(path).is_none());
        self.asset_changes.get(path).map_or_else(on_disk, Option::as_ref)
    }

    /// What would be wrong with a script or a shader if it had this text: the error that stops it compiling, or every
    /// warning.
    pub fn script_problems(&self, path: &str, text: &str) -> Vec<Problem> {
        if crate::files::asset_kind(path) == Some(crate::schema::Link::Shader) {
            return Vec::from_iter(crate::shader::Shader::compile(path, text.as_bytes()).err());
        }
        let program = match crate::script::Program::compile(
            path,
            text.as_bytes(),
            &self.with_asset_changes(),
            self.content.registry.script_library(),
        ) {
            Ok(program) => program,
            Err(error) => return vec![error],
        };
        let mut names = Compiler::new(&self.files, &self.unparsed, Content::clone(&self.content), Prefabs::default());
        names.script_text(path, &program);
        names.problems
    }

    /// A file's bytes as they were last read or written.
    pub fn saved_bytes(&self, path: &str) -> Option<&[u8]> {
        self.disk.bytes.get(path).map(|bytes| &**bytes)
    }

    /// Lets the next save replace what another program has put in a file.
    pub fn overrule_disk(&mut self, path: &str) {
        if let Some(bytes) = self.folder().and_then(|folder| fs::read(folder.join(path)).ok()) {
            self.disk.insert(path, bytes);
        }
    }

    /// Every error and warning in the project as it is now. Takes as long as loading it.
    pub fn check(&self) -> Vec<Problem> {
        let mut fresh = self.clone();
        _ = fresh.compile(None);
        let (content, assets) = (&fresh.content, &fresh.content.assets);
        let damaged_images = assets.paths(Link::Image).into_iter().filter_map(|path| {
            Some(Problem::warning(path, "", format!("cannot be drawn: {}", assets.image(path)?.decode().err()?)))
        });
        #[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
        let damaged_sounds = assets.paths(Link::Sound).into_iter().filter_map(|path| {
            let sound = assets.sound(path)?;
            Some(sound.unplayable(&sound.seconds().err()?))
        });
        #[cfg(not(all(feature = "sound", not(target_arch = "wasm32"))))]
        let damaged_sounds = [];
        let data = assets.paths(Link::Data).into_iter().filter_map(|path| assets.data(path));
        // Only a warning, since the game may not use the file.
        let damaged_data =
            data.filter_map(|file| Some(Problem { level: Level::Warning, ..file.value().err()?.clone() }));
        let mut texts = Compiler::new(&fresh.files, &fresh.unparsed, Content::clone(content), Prefabs::default());
        texts.script_texts();
        let mut problems: Vec<_> = fresh
            .problems
            .iter()
            .chain(assets.script_problems())
            .chain(&texts.problems)
            .cloned()
            .chain(damaged_images)
            .chain(damaged_sounds)
            .chain(damaged_data)
            .chain(self.name_warnings())
            .chain(fresh.room_warnings())
            .collect();
        problems
            .extend(content.scene(&content.project.start_scene).err().filter(|problem| !problems.contains(problem)));
        problems
    }

    /// The paths of the files that have been changed, added or removed and not saved. Removals come last, so that a
    /// file which is being moved is never in neither place.
    pub fn unsaved(&self) -> Vec<String> {
        let changed =
            self.files.iter().filter(|(path, file)| self.saved.get(*path) != Some(file)).map(|(path, _)| path);
        let removed = self.saved.keys().filter(|path| !self.files.contains_key(*path));
        let mut paths: Vec<_> = self.asset_changes.keys().chain(changed).chain(removed).cloned().collect();
        paths.sort_by_key(|path| !self.files.contains_key(path) && self.asset(path).is_none());
        paths
    }

    /// What saving a file would write, or `None` if it would remove it.
    pub fn bytes_to_save(&self, path: &str) -> Option<Arc<[u8]>> {
        let text = self.files.get(path).map(|file| file.to_text(&*self.content.registry));
        text.map(|text| text.as_bytes().into()).or_else(|| self.asset(path).cloned())
    }
}
