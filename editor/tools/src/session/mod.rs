//! An open project and everything that can be done to it. There is no egui here: panels and tools call this.

mod debugging;
mod deleted;
mod draft;
mod editor_state;
mod error;
mod languages;
mod messages;
mod origin;
mod outline;
mod play;
mod recovery;
mod saving;
mod sound;
mod takeover;
mod undo;
mod values;

pub use debugging::ChangeError;
pub use deleted::DeletedFile;
pub use draft::Draft;
pub use error::SessionError;
pub use messages::Messages;
pub use outline::{Outline, Row, has_picture};
pub use play::Play;
pub use recovery::{RecoveredWork, Recovery};
pub use sound::Audio;
pub use undo::UndoHistory;
pub use values::{fields, read_point, scene_of, stem, written};

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::DVec2;
use ledge_engine::{
    Component, Content, Document, Obj, World,
    content::SceneTemplate,
    game::{interface, menus},
    log::Log,
    math::vector,
    profile::Profile,
    project::{Address, Edit, FileKind, ObjectData, PathSet, Problem, scene_path},
    schema::Field,
};
use serde_json::{Map, Value, json};

/// An object's id in its scene.
pub type Id = Arc<str>;

/// An open project.
pub struct Session {
    document: Document,
    /// The scene that is being edited while nothing plays.
    scene: String,
    preview: World,
    outline: Outline,
    undo: UndoHistory,
    draft: Option<Draft>,
    /// What has changed on the disk and could not be taken in yet.
    unread: PathSet,
    kept_state: editor_state::EditorState,
    /// Why the scene cannot be shown, if it cannot.
    pub fault: Option<Problem>,
    /// The scenes that have a tab.
    pub tabs: Vec<String>,
    /// The run, while there is one.
    pub play: Option<Play>,
    /// The history of the run that was last stopped, until the next begins.
    pub last_run: Option<crate::time::History>,
    /// The breakpoints, the log points and any search among them.
    pub debugger: crate::debug::Debugger,
    /// What is heard.
    pub audio: Audio,
    /// The variables that a run starts with in place of a new game's. This is no part of the project.
    pub test_variables: Map<String, Value>,
    /// The language that the user has chosen to see the game in. This is no part of the project.
    language: Option<String>,
    /// How fast game time passes.
    pub speed: f64,
    /// The selected objects.
    pub selection: BTreeSet<Id>,
    /// The objects that the viewport leaves out, by scene and id. This is no part of the project.
    pub hidden: BTreeSet<(String, Id)>,
    /// The objects that the viewport does not select or paint on, likewise.
    pub locked: BTreeSet<(String, Id)>,
    /// The work in the background.
    pub jobs: crate::jobs::Jobs,
    /// The fields that are pinned to the Tuning panel, likewise.
    pub pins: Vec<(Address, String)>,
    /// The log and the status bar's line.
    pub messages: Messages,
    /// Hands a file to another program.
    pub launch: fn(&Path) -> io::Result<()>,
    /// The editor's data folder, where unsaved work and deleted files are kept.
    pub data_folder: Option<PathBuf>,
    /// The times of the game's work since the profiler last took them, while that is in sight.
    pub profile: Option<Profile>,
}

/// A scene to look at, or an empty one and the reason.
fn preview(content: &Arc<Content>, scene: &str) -> (World, Option<Problem>) {
    World::preview(content.clone(), scene).map(|world| (world, None)).unwrap_or_else(|problem| {
        let mut stand_in = Content::clone(content);
        stand_in.register_scene(scene, SceneTemplate::default());
        (World::preview(Arc::new(stand_in), scene).expect("an empty scene builds"), Some(problem))
    })
}

/// Whether there is a scene of that name, with or without errors, or a prefab at that path.
fn can_show(content: &Content, name: &str) -> bool {
    content.scene(name).is_ok() || content.scene_names().any(|known| known == name)
}

/// The level that the start scene's menu begins a new game in.
fn first_level(content: &Content) -> Option<&str> {
    let objects = content.scene(&content.project.start_scene).ok()?.objects.values();
    let mut scenes = objects.flat_map(|object| &object.components).flat_map(menus::destinations);
    scenes.find(|name| content.scene(name).is_ok_and(|scene| !scene.settings.is_screen))
}

impl Session {
    /// Begins on a project's start scene. If that is a title screen, the first level is opened beside it.
    pub fn new(document: Document) -> Self {
        let content = document.content();
        let start = content.scene_names().find(|name| *name == content.project.start_scene);
        let start = start.or(content.scene_names().next()).unwrap_or(&content.project.start_scene);
        let level =
            content.scene(start).ok().filter(|scene| scene.settings.is_screen).and_then(|_| first_level(content));
        let tabs: Vec<String> = [start].into_iter().chain(level).map(String::from).collect();
        let scene = level.unwrap_or(start).to_owned();
        let (preview, fault) = preview(content, &scene);
        let mut log = Log::default();
        document.problems().iter().for_each(|problem| log.push(problem.message(), 0.0));
        Self {
            document,
            scene,
            preview,
            outline: Default::default(),
            undo: Default::default(),
            fault,
            tabs,
            play: None,
            draft: None,
            unread: PathSet::default(),
            launch: |path| open::that_detached(path),
            data_folder: None,
            last_run: None,
            debugger: Default::default(),
            test_variables: Map::new(),
            language: None,
            audio: Audio::default(),
            speed: 1.0,
            selection: Default::default(),
            hidden: Default::default(),
            locked: Default::default(),
            jobs: Default::default(),
            pins: Vec::new(),
            kept_state: Default::default(),
            messages: Messages { log, ..Messages::default() },
            profile: None,
        }
    }

    /// The project's files. They change only through [`Self::edit`].
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The project as the game gets it.
    pub fn content(&self) -> &Arc<Content> {
        self.document.content()
    }

    /// The world that is shown: the one playing, or the scene at rest.
    pub fn world(&self) -> &World {
        self.play.as_ref().map_or(&self.preview, Play::world)
    }

    /// The scene that is shown as its file has it, whatever a run has done to it.
    pub fn world_at_rest(&self) -> World {
        let is_previewed = self.preview.scene_name() == self.scene_name();
        if is_previewed { self.preview.clone() } else { preview(self.content(), self.scene_name()).0 }
    }

    /// The scene that is shown, and that edits go to.
    pub fn scene_name(&self) -> &str {
        self.world().scene_name()
    }

    /// The path of that scene.
    pub fn scene_file(&self) -> String {
        scene_path(self.scene_name())
    }

    /// Whether what is shown is a prefab, whose path is then the scene's name.
    pub fn shows_prefab(&self) -> bool {
        self.scene_file() == self.scene_name()
    }

    /// Shows another scene, or the prefab at a path, stopping any run.
    pub fn open_scene(&mut self, name: &str) {
        self.stop();
        self.open_scene_behind_play(name);
    }

    /// Makes a scene the one that is edited once nothing plays.
    fn open_scene_behind_play(&mut self, name: &str) {
        if !self.tabs.iter().any(|tab| tab == name) {
            self.tabs.push(name.into());
        }
        if self.scene != name {
            self.selection = self.document.prefab_root(name).map(Id::from).into_iter().collect();
            self.scene = name.into();
            (self.preview, self.fault) = preview(self.document.content(), name);
            self.translate_preview();
        }
    }

    /// The scene's objects as a tree.
    pub fn outline(&mut self) -> &Outline {
        let world = self.play.as_ref().map_or(&self.preview, Play::world);
        self.outline.follow(world.scene());
        &self.outline
    }

    /// Applies edits as one step that can be undone, and tells whether they were accepted. Edits with the same label
    /// merge until [`Self::end_gesture`].
    pub fn edit(&mut self, label: &str, edits: impl IntoIterator<Item = Edit>) -> bool {
        self.try_edit(label, edits).is_ok()
    }

    /// [`Self::edit`] for a dialog, which shows why the edits were refused.
    pub fn try_edit(&mut self, label: &str, edits: impl IntoIterator<Item = Edit>) -> Result<(), SessionError> {
        let edits: Vec<_> = edits.into_iter().map(|edit| self.under_prefab_root(edit)).collect();
        let inverse = self
            .apply(edits)
            .inspect_err(|problem| self.messages.tell(problem.message()))
            .map_err(SessionError::EditRefused)?;
        let scene = self.scene_name().to_owned();
        self.undo.record(label, &scene, inverse);
        self.messages.notice = None;
        self.follow_content();
        Ok(())
    }

    /// Applies edits to the document, keeping a copy of any file that they delete, and gives their inverse.
    fn apply(&mut self, edits: Vec<Edit>) -> Result<Vec<Edit>, Problem> {
        let deletes = edits.iter().any(|edit| matches!(edit, Edit::File(_, None) | Edit::Asset(_, None)));
        let before = deletes.then(|| self.document.clone());
        let inverse = self.document.apply(edits)?;
        if let Some(before) = before {
            self.keep_deleted_files(&before, inverse.iter().map(Edit::path));
        }
        Ok(inverse)
    }

    /// Sets one field, or with `None` resets it.
    pub fn set(&mut self, address: &Address, field: &str, value: Option<Value>) -> bool {
        self.edit(&self.label_for(address, field), [Edit::Set(address.clone(), field.into(), value)])
    }

    /// What the history calls a change to a field.
    pub fn label_for(&self, address: &Address, field: &str) -> String {
        // A name that is being typed would make each letter a step of its own.
        let object =
            address.object.as_ref().filter(|_| field != "name").and_then(|id| self.world().scene().objects.get(id));
        format!("Set {} of {}", field.replace('_', " "), object.map_or(stem(&address.file), |object| &object.name))
    }

    /// Whether an object is one that every scene has, so that a change to it is a change to them all.
    pub fn is_shared(&self, id: &str) -> bool {
        let file = self.address(id).file;
        self.document.source(&file, id).is_some_and(|source| source.file != file)
    }

    /// Whether selecting a whole region takes an object along.
    pub fn is_selectable(&self, object: Obj) -> bool {
        !self.is_marked(&self.locked, object)
            && !self.is_marked(&self.hidden, object)
            && !self.is_shared(self.world().id(object))
    }

    /// Brings the worlds up to date with the document.
    fn follow_content(&mut self) {
        let content = self.document.content().clone();
        let exists = |name: &str| can_show(&content, name);
        self.tabs.retain(|name| exists(name));
        if !exists(&self.scene) {
            self.scene =
                self.tabs.last().map(String::as_str).or(content.scene_names().next()).unwrap_or(&self.scene).into();
        }
        if self.tabs.is_empty() {
            self.tabs.push(self.scene.clone());
        }
        if self.fault.is_some() || self.preview.scene_name() != self.scene || content.scene(&self.scene).is_err() {
            (self.preview, self.fault) = preview(&content, &self.scene);
        } else {
            self.preview.adopt(&content);
        }
        self.translate_preview();
        if let Some(play) = &mut self.play {
            play.adopt(&content, &mut self.messages.log, self.messages.now_secs);
        }
        let world = self.play.as_ref().map_or(&self.preview, Play::world);
        self.selection.retain(|id| world.scene().objects.contains_key(id) || world.find_id(id).is_some());
    }

    /// Selects one object and no other.
    pub fn select(&mut self, id: &str) {
        self.selection = BTreeSet::from([id.into()]);
    }

    /// The selected objects that are in the world that is shown.
    pub fn selected(&self) -> impl Iterator<Item = Obj> {
        self.selection.iter().filter_map(|id| self.world().find_id(id))
    }

    /// The selected object, if there is just one and it is not locked.
    pub fn only_selected(&self) -> Option<Obj> {
        self.selected().next().filter(|object| self.selection.len() == 1 && !self.is_marked(&self.locked, *object))
    }

    /// Whether an object, or one above it, is in `hidden` or `locked`.
    pub fn is_marked(&self, marks: &BTreeSet<(String, Id)>, object: Obj) -> bool {
        let world = self.world();
        !marks.is_empty()
            && world.lineage(object).any(|above| marks.contains(&(world.scene_name().into(), world.id(above).into())))
    }

    /// The address of an object's own fields. An object that came from another scene during play is edited in that scene.
    pub fn address(&self, id: &str) -> Address {
        let world = self.world();
        let visitor = world.find_id(id).filter(|_| !world.scene().objects.contains_key(id));
        Address::object(&scene_path(visitor.map_or(world.scene_name(), |object| world.home(object))), id)
    }

    /// The address of one of an object's components.
    pub fn component_address(&self, id: &str, key: &str) -> Address {
        Address { component: Some(key.into()), ..self.address(id) }
    }

    /// An object as the game gets it.
    pub fn object(&self, id: &str) -> Option<Arc<ObjectData>> {
        self.document.resolved(&self.address(id).file, id)
    }

    /// What is declared at an address in a scene, and the values that the files give it.
    pub fn read(&self, address: &Address) -> Option<(&[Field], Map<String, Value>)> {
        let Some(id) = &address.object else {
            return Some((FileKind::of(&address.file)?.0.fields(), self.document.file(&address.file)?.header.clone()));
        };
        let object = self.document.resolved(&address.file, id)?;
        let Some(key) = &address.component else { return Some((ObjectData::declaration(), object.fields.clone())) };
        let component = object.component(key)?;
        Some((&self.content().registry.find(&component.kind)?.fields, component.fields.clone()))
    }

    /// One field's value at an address, which is its default if no file gives it.
    pub fn value(&self, address: &Address, field: &str) -> Value {
        let Some((declared, mut values)) = self.read(address) else { return Value::Null };
        let default = || declared.iter().find(|known| known.name == field).map(|known| known.default.clone());
        values.swap_remove(field).filter(|value| !value.is_null()).or_else(default).unwrap_or_default()
    }

    /// A prefab has one object at its top, so another that is put into the prefab being shown goes under that.
    fn under_prefab_root(&self, edit: Edit) -> Edit {
        let root = self.document.prefab_root(self.scene_name()).filter(|_| edit.path() == self.scene_name());
        match (edit, root) {
            (Edit::Put(path, id, Some(mut object)), Some(root)) if *id != *root && object.text("parent").is_none() => {
                let (world, own) = (self.world(), &mut Arc::make_mut(&mut object).fields);
                let at = own.get("position").and_then(read_point).unwrap_or_default();
                let frame = world.find_id(root).map(|root| world.frame(root));
                let local = frame.map_or(at, |frame| frame.local_offset(at - vector(frame.position)));
                own.extend(fields(json!({ "parent": root, "position": written(local) })));
                Edit::Put(path, id, Some(object))
            }
            (edit, _) => edit,
        }
    }

    /// The address and settings of an object's first component of a type.
    pub fn settings<C: Component>(&self, id: &str) -> Option<(Address, C)> {
        let address = self.address(id);
        let scene = self.content().scene(scene_of(&address.file).unwrap_or(&address.file)).ok()?;
        let found = scene
            .objects
            .get(id)?
            .components
            .iter()
            .find_map(|component| Some((&component.key, component.settings::<C>()?)));
        found.map(|(key, settings)| (self.component_address(id, key), settings.clone()))
    }

    /// The side of the scene's tiles, or of those that a scene of this project would have.
    pub fn tile_side(&self) -> f64 {
        let usual = if self.content().project.view.is_some() { 16.0 } else { 32.0 };
        self.world().solid_layers().next().map_or(usual, |layer| vector(layer.cell_size).x)
    }

    /// The point that the position of an object without a parent is measured from.
    pub fn anchor_point(&self, id: &str) -> DVec2 {
        self.world().scene().objects.get(id).map_or(DVec2::ZERO, |object| object.anchor_point(&self.content().project))
    }

    /// Whether the game has moved an object in this run, so that where it is says nothing about the level.
    pub fn is_moved_by_game(&self, object: Obj) -> bool {
        let world = self.world();
        let authored =
            world.scene().objects.get(world.id(object)).map(|template| ledge_engine::math::point(template.position));
        self.play.is_some() && (authored != Some(interface::given_position(world, object)) || world.is_player(object))
    }
}
