//! Turns an object whose class or name is that of a prefab into an instance of it.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use glam::DVec2;
use ledge_engine::{
    Component, Document,
    components::{Anchor, BoxCollider2D, SpriteRenderer},
    project::{ComponentData, FileKind, ObjectData},
    schema::{Field, FieldType, Finding, Link, check_fields},
};
use serde_json::{Map, Value, json};

use super::{
    ImportedFiles,
    scene_builder::{SceneBuilder, add_properties, object},
    source,
};

/// An object of a map, in the scene's coordinates.
pub(super) struct MapObject<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub class: &'a str,
    /// The point that it turns about.
    pub position: DVec2,
    /// Its top-left, from that point.
    pub corner: DVec2,
    pub size: DVec2,
    pub rotation: f64,
    pub visible: bool,
    pub properties: &'a Map<String, Value>,
}

struct Prefab {
    path: String,
    root_id: Arc<str>,
    root: Arc<ObjectData>,
    /// The id that it has in every scene, if the project puts it there.
    shared_id: Option<String>,
}

/// The project's prefabs by their [`plain`] names.
pub(super) struct Prefabs {
    library: Option<Document>,
    by_name: BTreeMap<String, Arc<Prefab>>,
}

/// `Moving Platform`, `moving-platform` and `MovingPlatform` are one name.
fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Prefabs {
    pub fn of(imported: &ImportedFiles) -> Self {
        let load = |library: &Document, path: &str| {
            let root_id = library.prefab_root(path)?.into();
            let is_shared = library.content().project.every_scene.iter().any(|shared| shared == path);
            let shared_id = Path::new(path).file_stem().filter(|_| is_shared).map(|stem| stem.display().to_string());
            Some(Arc::new(Prefab { path: path.into(), root_id, root: imported.instance(path)?, shared_id }))
        };
        let library = imported.library().cloned();
        let all = library
            .iter()
            .flat_map(|library| library.paths(FileKind::Prefab).filter_map(move |path| load(library, path)));
        let all: Vec<_> = all.collect();
        // A file's name comes last, and so outranks another prefab's object of that name.
        let by_object = all.iter().filter_map(|prefab| Some((plain(prefab.root.text("name")?), prefab.clone())));
        let by_file = all.iter().map(|prefab| (plain(&source::stem(Path::new(&prefab.path))), prefab.clone()));
        Self { by_name: by_object.chain(by_file).filter(|(name, _)| !name.is_empty()).collect(), library }
    }

    /// Adds the object as an instance, if a prefab matches it. Tells whether one did.
    pub fn place(&self, map_object: &MapObject, builder: &mut SceneBuilder, imported: &mut ImportedFiles) -> bool {
        let found = [map_object.class, map_object.name].into_iter().find_map(|name| self.by_name.get(&plain(name)));
        let Some((prefab, library)) = found.zip(self.library.as_ref()) else { return false };
        let label = if map_object.class.is_empty() { map_object.name } else { map_object.class };
        // The point of the drawn box that the prefab has its own anchor at.
        let body = [BoxCollider2D::NAME, SpriteRenderer::NAME].into_iter().find_map(|key| prefab.root.component(key));
        let anchor: Anchor = body.and_then(|body| read(body, "anchor")).unwrap_or_default();
        let turn = DVec2::from_angle(map_object.rotation.to_radians());
        let position = map_object.position + turn.rotate(map_object.corner + anchor.share() * map_object.size);
        if body
            .and_then(|body| read::<DVec2>(body, "size"))
            .is_some_and(|size| map_object.size.cmpgt(size.max(DVec2::splat(16.0)) * 2.0).any())
        {
            imported.notes.add("objects that were drawn much larger than their prefab, and take its size", label);
        }
        let mut instance = object(json!({ "prefab": prefab.path, "position": position }));
        let named = (!map_object.name.is_empty()).then(|| ("name".into(), map_object.name.into()));
        let turned = (map_object.rotation != 0.0).then(|| ("rotation".into(), map_object.rotation.into()));
        instance.fields.extend(
            [named, turned, (!map_object.visible).then(|| ("active".into(), false.into()))].into_iter().flatten(),
        );
        let (mut overrides, mut rest) = (json!({}), Map::new());
        for (name, value) in map_object.properties.iter().filter(|(_, value)| !value.is_null()) {
            let target = Target { library, name, value, position };
            if !prefab.root.components.iter().any(|component| target.set_script_field(component, &mut overrides))
                && !prefab.root.components.iter().any(|component| target.set_field(component, &mut overrides))
            {
                let cause = "properties that fit no field of their object's prefab, and are kept in its Properties";
                imported.notes.add(cause, format_args!("{label}.{name}"));
                rest.insert(name.clone(), value.clone());
            }
        }
        instance.overrides.extend((overrides != json!({})).then(|| (prefab.root_id.to_string(), overrides)));
        add_properties(&mut instance, rest);
        // With the id of what every scene has, it takes that one's place and does not make a second player.
        let shared_id = prefab.shared_id.as_deref().filter(|id| !builder.has(id));
        builder.new_ids.extend(shared_id.map(|id| (map_object.id.into(), id.into())));
        builder.add_counted(shared_id.unwrap_or(map_object.id), instance);
        true
    }
}

fn read<T: serde::de::DeserializeOwned>(component: &ComponentData, field: &str) -> Option<T> {
    T::deserialize(component.fields.get(field)?).ok()
}

/// A property in search of a field: `speed`, or `Patrol.speed` to name the component.
struct Target<'a> {
    library: &'a Document,
    name: &'a str,
    value: &'a Value,
    /// Where the instance is.
    position: DVec2,
}

impl Target<'_> {
    fn names(&self, component: &ComponentData, field: &str) -> bool {
        let (key, name) = self.name.split_once('.').unwrap_or((&component.key, self.name));
        plain(key) == plain(&component.key) && plain(name) == plain(field)
    }

    fn set_script_field(&self, component: &ComponentData, overrides: &mut Value) -> bool {
        let script = read::<String>(component, "script").and_then(|path| self.library.content().assets.script(&path));
        let Some(Ok(program)) = script else { return false };
        let fits = |default: &Value| {
            default.is_null() || std::mem::discriminant(default) == std::mem::discriminant(self.value)
        };
        let found = program.fields().find(|field| self.names(component, &field.name) && fits(&field.default));
        let Some(field) = found.map(|field| field.name.as_str()) else { return false };
        // An override replaces all of a script's fields, so it must repeat those that the prefab sets.
        let fields = &mut overrides[&component.key]["fields"];
        if fields.is_null() {
            *fields = read::<Map<String, Value>>(component, "fields").unwrap_or_default().into();
        }
        fields[field] = self.value.clone();
        true
    }

    fn set_field(&self, component: &ComponentData, overrides: &mut Value) -> bool {
        let declared = self.library.content().registry.find(&component.kind).map_or(&[][..], |kind| &kind.fields);
        let Some(field) = declared.iter().find(|field| self.names(component, &field.name)) else { return false };
        let given = Map::from_iter([(field.name.clone(), self.converted(field))]);
        let fits = check_fields(declared, &given).iter().all(|(_, finding)| matches!(finding, Finding::Link(..)));
        if fits {
            overrides[&component.key][&field.name] = given[&field.name].clone();
        }
        fits
    }

    /// The value as the field spells it.
    fn converted(&self, field: &Field) -> Value {
        match (&field.kind, self.value) {
            (FieldType::Choice(words), Value::String(word)) => {
                words.iter().find(|known| plain(known) == plain(word)).unwrap_or(word).as_str().into()
            }
            (FieldType::Link(Link::Scene), Value::String(file)) if file.ends_with(".tmx") || file.ends_with(".tmj") => {
                source::stem(Path::new(file)).into()
            }
            // A map's points count from the level's corner, and waypoints from the object.
            (_, points) if field.name == "waypoints" => match serde_json::from_value::<Vec<DVec2>>(points.clone()) {
                Ok(points) => points.into_iter().map(|point| json!(point - self.position)).collect(),
                Err(_) => points.clone(),
            },
            _ => self.value.clone(),
        }
    }
}
