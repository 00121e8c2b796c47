//! Loads a game that an export has [prepared](crate::Document::prepare).
//!
//! Nothing here may call the script compiler, a check, a schema, the Aseprite reader or the built-in font. The runtimes
//! that exports ship have no other way to load a game, so their linker leaves all those out.

pub(crate) mod format;

use std::sync::{Arc, OnceLock};

use imbl::OrdMap;

use super::{
    Assets, Catalog, ComponentTemplate, Content, InnerLink, ObjectTemplate, PrefabEntry, PrefabTemplate, SceneEntry,
    SceneOutline, SceneTemplate, overlaps::OverlapCache,
};
use crate::{
    controls::Actions,
    files::{asset_kind, scene_path},
    media::{Image, ImageHeader, Sound},
    pack::{Pack, PackError},
    problem::Problem,
    schema::Link,
    script::Program,
    settings::ProjectSettings,
    tiles::{TileGrid, Tileset},
    typography::Font,
    value::Value,
};
use format::{BUILT_IN_FONT_PATH, GAME_PATH, StoredComponent, StoredGame, StoredLink, StoredPrefab, StoredScene};

/// A scene that is loaded when it is first asked for. That gives the same at any moment, so no tick can tell.
#[derive(Debug)]
pub(crate) struct PackedScene {
    pub outline: SceneOutline,
    pack: Pack,
    template: OnceLock<Result<Arc<SceneTemplate>, Problem>>,
}

impl PackedScene {
    pub fn template(&self, name: &str, content: &Content) -> &Result<Arc<SceneTemplate>, Problem> {
        self.template.get_or_init(|| {
            let path = scene_path(name);
            let load = || content.load_scene(format::from_bytes(&self.pack.file(&path)?.read()?)?);
            let loaded = load().inspect_err(|error| self.pack.note_failure(error));
            loaded.map_err(|error| Problem::error(&path, "", error.to_string()))
        })
    }
}

/// The same for a prefab.
#[derive(Debug)]
pub(crate) struct PackedPrefab {
    pub root_id: Arc<str>,
    pub root_name: Arc<str>,
    pack: Pack,
    template: OnceLock<Option<PrefabTemplate>>,
}

impl PackedPrefab {
    pub fn template(&self, path: &str, content: &Content) -> Option<&PrefabTemplate> {
        let load = || {
            let StoredPrefab { scene, inner_links } = format::from_bytes(&self.pack.file(path)?.read()?)?;
            let inner_links = inner_links.into_iter().map(load_link).collect::<Result<_, _>>()?;
            Ok(PrefabTemplate { root: self.root_id.clone(), scene: content.load_scene(scene)?, inner_links })
        };
        self.template.get_or_init(|| load().inspect_err(|error| self.pack.note_failure(error)).ok()).as_ref()
    }
}

impl Content {
    /// Whether a pack holds a prepared game, and not a project's files as they are.
    pub fn is_prepared_in(pack: &Pack) -> bool {
        pack.has(GAME_PATH)
    }

    /// Loads a prepared game. Its scenes, prefabs, images, sounds, data and translations are read as they are needed, so
    /// a host must heed [`Pack::failure`].
    pub fn from_pack(pack: &Pack, mut registry: impl Catalog) -> Result<Self, PackError> {
        let game: StoredGame = format::from_bytes(&pack.file(GAME_PATH)?.read()?)?;
        for (name, fields) in game.declarations {
            let own = registry.component_types_mut().iter_mut().find(|known| known.name == name);
            if !own.is_some_and(|own| own.take_on_fields(fields)) && game.used_component_types.contains(&name) {
                return Err(PackError::OtherRuntime(format!("their component {name} differs")));
            }
        }
        let mut assets = load_assets(pack, game.images, game.sounds, &registry)?;
        for (path, data) in game.tilesets {
            let tileset = Tileset::new(data.settings()?, &|path| assets.image(path)).or(Err(PackError::Damaged))?;
            assets.tilesets.insert(path, Arc::new(tileset));
        }
        let project: ProjectSettings = game.project.settings()?;
        let mut content = Self {
            registry: Arc::new(registry),
            actions: Actions::new(&project.actions),
            project,
            assets: Arc::new(assets),
            scenes: Default::default(),
            prefabs: OrdMap::new(),
            packed_component_types: game.used_component_types,
            overlaps: OverlapCache::of(game.overlaps),
        };
        for (name, outline) in game.scenes {
            let scene = PackedScene { outline, pack: pack.clone(), template: OnceLock::new() };
            content.scenes.insert(name, SceneEntry::Packed(Arc::new(scene)));
        }
        for (path, root_id, root_name) in game.prefabs {
            let prefab = PackedPrefab { root_id, root_name, pack: pack.clone(), template: OnceLock::new() };
            content.prefabs.insert(path, PrefabEntry::Packed(Arc::new(prefab)));
        }
        Ok(content)
    }

    fn load_scene(&self, stored: StoredScene) -> Result<Arc<SceneTemplate>, PackError> {
        let components: Vec<_> =
            stored.components.iter().map(|component| self.load_component(component)).collect::<Result<_, _>>()?;
        let mut objects = OrdMap::new();
        for object in stored.objects {
            let own = object.components.iter().map(|place| components.get(*place).cloned());
            let own = own.collect::<Option<_>>().ok_or(PackError::Damaged)?;
            let properties = object.properties.settings()?;
            let template = ObjectTemplate::from_properties(&object.id, &object.owner, properties, own, &self.project);
            objects.insert(object.id, Arc::new(template));
        }
        Ok(Arc::new(SceneTemplate::new(stored.settings.settings()?, objects)))
    }

    fn load_component(&self, stored: &StoredComponent) -> Result<ComponentTemplate, PackError> {
        let kind = self.registry.find(&stored.kind).ok_or(PackError::Damaged)?;
        let cells = stored.cells.as_ref().map(|rows| TileGrid::from_rows(rows.iter().map(String::as_str)));
        let cells = cells.transpose().or(Err(PackError::Damaged))?;
        match kind.load(&stored.key, stored.fields.fields()?, cells.as_ref(), &self.assets) {
            Ok((template, _)) => Ok(template),
            Err(error) => Err(PackError::OtherRuntime(format!("{}: {}", kind.name, error.cause))),
        }
    }
}

fn load_link(StoredLink { object, component, field, marked_value }: StoredLink) -> Result<InnerLink, PackError> {
    Ok(InnerLink { object, component, field, marked_value: Value::from_json(&marked_value.value()?) })
}

fn load_assets(
    pack: &Pack,
    images: Vec<ImageHeader>,
    sounds: Vec<(String, u64)>,
    registry: &dyn Catalog,
) -> Result<Assets, PackError> {
    let built_in_font = Font::from_file(pack.file(BUILT_IN_FONT_PATH)?.read()?).or(Err(PackError::Damaged))?;
    let mut assets = Assets::new(Arc::new(built_in_font));
    for header in images {
        let path = header.path.clone();
        let image = Image::unread(header, pack.file(&path)?);
        Arc::make_mut(&mut assets.images).insert(path, Arc::new(image));
    }
    for (path, id) in sounds {
        let sound = Sound::unread(&path, id, pack.file(&path)?);
        assets.sounds.insert(path, Arc::new(sound));
    }
    for path in pack.paths().filter(|path| *path != BUILT_IN_FONT_PATH) {
        if asset_kind(path) == Some(Link::Script) {
            let program = Program::load(path, &pack.file(path)?.read()?, registry.script_library());
            let program = program.map_err(|problem| PackError::OtherRuntime(problem.to_string()))?;
            assets.scripts.insert(path.into(), Ok(Arc::new(program)));
        } else {
            assets.load_as_written(path, pack.file(path)?).map_err(|_| PackError::Damaged)?;
        }
    }
    Ok(assets)
}
