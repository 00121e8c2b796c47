//! Does ahead of time all that an exported game need not do: see [`content::prepared`](crate::content::prepared).

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use ledge_script::WarningKind;
use rustc_hash::FxHashMap;

use super::{ComponentData, DataFile, Document, ObjectData, compile::every_scene};
use crate::{
    content::{
        InnerLink, PrefabTemplate, SceneOutline, SceneTemplate,
        prepared::format::{
            GAME_PATH, JsonText, StoredComponent, StoredGame, StoredLink, StoredObject, StoredPrefab, StoredScene,
            to_bytes,
        },
    },
    files::{FileKind, Files, PROJECT_FILE, scene_path},
    problem::Problem,
    schema::{Defaults, Link, canonical_fields},
    tiles::TileGrid,
};

/// Plain objects by id.
type Objects = BTreeMap<Arc<str>, Arc<ObjectData>>;

impl Document {
    /// Turns this document's files into those that [`Content::from_pack`](crate::Content::from_pack) loads. Their fonts
    /// and catalogues are kept as they are given, and the built-in font must be [among them](crate::content::BUILT_IN_FONT_PATH).
    ///
    /// It fails at any error, and at any component or script function that the registry does not know.
    pub fn prepare(&self, mut files: Files) -> Result<Files, Problem> {
        let (content, assets) = (&self.content, &self.content.assets);
        if let Some(error) = self.problems().iter().find(|problem| problem.is_error()) {
            return Err(error.clone());
        }
        for path in self.files.keys() {
            files.set(path, None);
        }
        for path in assets.paths(Link::Script) {
            files.insert(path, self.compiled_script(path)?);
        }
        let mut images = Vec::new();
        for image in assets.images() {
            if image.sprite_sheet.is_some() {
                let png = image.to_png().map_err(|error| Problem::error(&image.path, "", error.to_string()))?;
                files.insert(&image.path, png);
            }
            images.push(image.header());
        }
        let mut scenes = Vec::new();
        for name in content.scene_names() {
            let (path, scene) = (scene_path(name), content.scene(name)?);
            files.insert(&path, to_bytes(&self.stored_scene(&path, scene, &self.expanded_objects(&path, scene)?)?));
            scenes.push((name.into(), SceneOutline::of(scene)));
        }
        let mut prefabs = Vec::new();
        for (path, entry) in &content.prefabs {
            let template = entry.compiled().expect("a document's prefabs are compiled");
            files.insert(path, to_bytes(&self.stored_prefab(path, template)?));
            prefabs.push((path.clone(), entry.root_id().clone(), entry.root_name().clone()));
        }
        let used_types: BTreeSet<_> = content.components().map(|component| component.kind).collect();
        let types = content.registry.component_types();
        let sounds = assets.paths(Link::Sound).into_iter().filter_map(|path| assets.sound(path));
        let game = StoredGame {
            project: settings_of(&self.files[PROJECT_FILE]),
            declarations: types.iter().map(|kind| (kind.name.into(), kind.fields.clone())).collect(),
            used_component_types: used_types.into_iter().map(String::from).collect(),
            images,
            sounds: sounds.map(|sound| (sound.path.clone(), sound.id)).collect(),
            tilesets: self.paths(FileKind::Tileset).map(|path| (path.into(), settings_of(&self.files[path]))).collect(),
            prefabs,
            scenes,
            overlaps: content.overlaps().to_vec(),
        };
        files.insert(GAME_PATH, to_bytes(&game));
        Ok(files)
    }

    fn compiled_script(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let assets = &self.content.assets;
        let program = assets.script(path).expect("it is listed").as_ref().map_err(Clone::clone)?;
        program.to_bytes().ok_or_else(|| {
            // The line may be in a module, which is among the scripts too.
            let failing_line = assets.programs().map(|program| program.code()).find_map(|code| {
                let warning = code.warnings().iter().find(|it| matches!(it.kind, WarningKind::Fails(_)))?;
                Some(Problem::error(&**code.path(), format!("line {}", warning.line), warning.kind.to_string()))
            });
            failing_line.unwrap_or_else(|| Problem::error(path, "", "it cannot be stored in its compiled form"))
        })
    }

    /// What the objects of a compiled scene were compiled from.
    fn expanded_objects(&self, path: &str, scene: &SceneTemplate) -> Result<Objects, Problem> {
        let shared: Objects = every_scene(&self.content.project).collect();
        let mut objects = Objects::new();
        for id in scene.objects.values().filter(|object| object.id == object.owner).map(|object| &object.id) {
            let data = self.files[path].objects.get(id).unwrap_or_else(|| &shared[id]);
            objects.extend(self.prefabs.expand(path, id, data, &*self.content.registry, &mut Vec::new())?);
        }
        Ok(objects)
    }

    fn stored_prefab(&self, path: &str, template: &PrefabTemplate) -> Result<StoredPrefab, Problem> {
        let stored_link = |InnerLink { object, component, field, marked_value }: InnerLink| {
            let value = marked_value.to_json().map_err(|error| Problem::error(path, &field, error.to_string()))?;
            Ok(StoredLink { object, component, field, marked_value: JsonText::new(value) })
        };
        let mut scene = self.stored_scene(path, &template.scene, &self.prefabs.0[path].clone()?.objects)?;
        // A prefab has no settings, whatever its file says.
        scene.settings = JsonText::new(serde_json::Map::new());
        Ok(StoredPrefab {
            scene,
            inner_links: template.inner_links.iter().cloned().map(stored_link).collect::<Result<_, Problem>>()?,
        })
    }

    fn stored_scene(&self, path: &str, scene: &SceneTemplate, sources: &Objects) -> Result<StoredScene, Problem> {
        let (mut components, mut objects) = (Vec::new(), Vec::new());
        let mut places = FxHashMap::default();
        for (id, template) in &scene.objects {
            let mut own = Vec::new();
            for component in &sources[id].components {
                let stored = self.stored_component(component).ok_or_else(|| {
                    Problem::error(path, format!("object {id:?}"), format!("unknown component {:?}", component.kind))
                })?;
                own.push(*places.entry(stored).or_insert_with_key(|stored: &StoredComponent| {
                    components.push(stored.clone());
                    components.len() - 1
                }));
            }
            let properties = canonical_fields(ObjectData::declaration(), &sources[id].fields, Defaults::Drop);
            let (id, owner) = (id.clone(), template.owner.clone());
            objects.push(StoredObject { id, owner, properties: JsonText::new(properties), components: own });
        }
        Ok(StoredScene { settings: settings_of(&self.files[path]), components, objects })
    }

    fn stored_component(&self, data: &ComponentData) -> Option<StoredComponent> {
        let declared = &self.content.registry.find(&data.kind)?.fields;
        Some(StoredComponent {
            kind: data.kind.clone(),
            key: data.key.clone(),
            fields: JsonText::new(canonical_fields(declared, &data.fields, Defaults::Drop)),
            cells: data.cells_in_use().map(TileGrid::to_rows),
        })
    }
}

fn settings_of(file: &DataFile) -> JsonText {
    JsonText::new(canonical_fields(file.kind.fields(), &file.header, Defaults::Drop))
}
