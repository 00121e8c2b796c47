//! A file as it was written. Fields stay JSON here, so that what this build does not know survives a save.

use std::sync::{Arc, LazyLock};

use imbl::{OrdMap, ordmap::DiffItem};
use serde_json::{Map, Value};

use crate::{
    files::FileKind,
    json::{self, expected},
    problem::{FieldError, Problem},
    schema::{Field, declaration},
    settings::{MAX_OBJECTS, ObjectProperties, ProjectSettings, SceneSettings},
    tiles::{CELLS_FIELD, TILEMAP_TYPE, TileGrid, TilesetData},
};

impl FileKind {
    /// The fields that such a file has beside `format` and `objects`.
    pub fn fields(self) -> &'static [Field] {
        static FIELDS: LazyLock<[Vec<Field>; 4]> = LazyLock::new(|| {
            let (project, scene) = (declaration::<ProjectSettings>().1, declaration::<SceneSettings>().1);
            [project, scene, Vec::new(), declaration::<TilesetData>().1]
        });
        &FIELDS[self as usize]
    }
}

/// The content of one JSON file. Copies share everything that they have in common.
#[derive(Clone, Debug)]
pub struct DataFile {
    /// What the file is.
    pub kind: FileKind,
    /// Its top-level fields, other than `format` and `objects`.
    pub header: Map<String, Value>,
    /// The objects of a scene or prefab, by id.
    pub objects: OrdMap<Arc<str>, Arc<ObjectData>>,
}

/// One object in a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectData {
    /// Its [`ObjectProperties`], and any unknown fields.
    pub fields: Map<String, Value>,
    /// For an instance of a prefab: by the id of an object in the prefab, the fields that differ. A component's
    /// fields stand under its key.
    pub overrides: Map<String, Value>,
    /// Its components. An instance has these after its prefab's.
    pub components: Vec<ComponentData>,
}

/// One component in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComponentData {
    /// Its type's name.
    pub kind: String,
    /// What edits and overrides call it: its type, unless the object has several.
    pub key: String,
    /// Its fields.
    pub fields: Map<String, Value>,
    /// A tile map's `rows`, kept as cells so that painting does not rewrite text.
    pub cells: Option<TileGrid>,
}

impl ComponentData {
    /// Its cells, unless an override has given it other rows.
    pub(super) fn cells_in_use(&self) -> Option<&TileGrid> {
        self.cells.as_ref().filter(|_| !self.fields.contains_key(CELLS_FIELD))
    }
}

/// `Type` for an object's first component of a type, `Type#2` for the second, and so on.
pub(super) fn automatic_key(kind: &str, earlier: &[ComponentData]) -> String {
    let first = earlier.iter().filter(|component| component.kind == kind).count() + 1;
    let mut keys = (first..).map(|number| if number == 1 { kind.into() } else { format!("{kind}#{number}") });
    keys.find(|key| earlier.iter().all(|component| component.key != *key)).unwrap_or_default()
}

/// The most components on one object. Their keys are compared in pairs.
const MAX_COMPONENTS: usize = 256;

/// Takes a field out of `fields`, if it has the right type. Null counts as left out.
fn take<T>(fields: &mut Map<String, Value>, key: &str, what: &str, cast: Cast<T>) -> Result<Option<T>, FieldError> {
    let value = fields.shift_remove(key).filter(|value| !value.is_null());
    value.map(|value| cast(value).map_err(|value| FieldError::new(key, expected(what, &value)))).transpose()
}

type Cast<T> = fn(Value) -> Result<T, Value>;
const TEXT: Cast<String> = |value| if let Value::String(text) = value { Ok(text) } else { Err(value) };
const LIST: Cast<Vec<Value>> = |value| if let Value::Array(items) = value { Ok(items) } else { Err(value) };
const FIELDS: Cast<Map<String, Value>> =
    |value| if let Value::Object(fields) = value { Ok(fields) } else { Err(value) };

impl DataFile {
    /// A file with nothing in it.
    pub fn new(kind: FileKind) -> Self {
        Self { kind, header: Map::new(), objects: OrdMap::new() }
    }

    /// Reads a file's structure. Its fields are checked when it is compiled.
    pub fn parse(path: &str, kind: FileKind, bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = Self { header: json::parse_file(path, bytes)?, ..Self::new(kind) };
        if matches!(kind, FileKind::Scene | FileKind::Prefab) {
            file.read_objects().map_err(|error| Problem::error(path, error.field, error.cause))?;
        }
        Ok(file)
    }

    /// The ids of the objects that have been added, changed or removed since an older version.
    pub(super) fn ids_differing_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a Arc<str>> {
        let id = |(DiffItem::Add(id, _) | DiffItem::Remove(id, _) | DiffItem::Update { old: (id, _), .. })| id;
        old.objects.diff(&self.objects).map(id)
    }

    fn read_objects(&mut self) -> Result<(), FieldError> {
        let objects = take(&mut self.header, "objects", "a list", LIST)?.unwrap_or_default();
        if objects.len() > MAX_OBJECTS {
            return Err(FieldError::new("objects", format!("a scene can have at most {MAX_OBJECTS} objects")));
        }
        let mut unnamed = Vec::new();
        for (index, object) in objects.into_iter().enumerate() {
            let place = || format!("objects[{index}]");
            let mut fields = FIELDS(object).map_err(|value| FieldError::new(place(), expected("an object", &value)))?;
            let id =
                take(&mut fields, "id", "text", TEXT).map_err(|error| FieldError::new(place() + ".id", error.cause))?;
            let id = id.filter(|id| !id.is_empty());
            let object = ObjectData::read(fields).map_err(|FieldError { field, cause }| {
                let object = id.as_ref().map_or_else(place, |id| format!("object {id:?}"));
                FieldError::new(format!("{object}, {field}"), cause)
            })?;
            match id {
                Some(id) => {
                    if self.objects.insert(id.as_str().into(), Arc::new(object)).is_some() {
                        return Err(FieldError::new(place(), format!("another object has the id {id:?} too")));
                    }
                }
                None => unnamed.push(object),
            }
        }
        let mut ids = (1..).map(|number| format!("object-{number:04}"));
        for object in unnamed {
            let id = ids.find(|id| !self.objects.contains_key(id.as_str())).unwrap_or_default();
            self.objects.insert(id.into(), Arc::new(object));
        }
        Ok(())
    }
}

/// Takes time only for what the two do not share.
impl PartialEq for DataFile {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header && self.objects.diff(&other.objects).next().is_none()
    }
}

impl ObjectData {
    /// The fields that every object has.
    pub fn declaration() -> &'static [Field] {
        static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| declaration::<ObjectProperties>().1);
        &FIELDS
    }

    /// Reads an object from its JSON form, which has no `id`.
    pub fn read(mut fields: Map<String, Value>) -> Result<Self, FieldError> {
        let overrides = take(&mut fields, "overrides", "an object", FIELDS)?.unwrap_or_default();
        let components = take(&mut fields, "components", "a list", LIST)?.unwrap_or_default();
        if components.len() > MAX_COMPONENTS {
            return Err(FieldError::new(
                "components",
                format!("an object can have at most {MAX_COMPONENTS} components"),
            ));
        }
        let mut object = Self { fields, overrides, components: Vec::with_capacity(components.len()) };
        for (index, component) in components.into_iter().enumerate() {
            let place = || format!("components[{index}]");
            let fields = FIELDS(component).map_err(|value| FieldError::new(place(), expected("an object", &value)))?;
            object
                .read_component(fields)
                .map_err(|FieldError { field, cause }| FieldError::new(format!("{}.{field}", place()), cause))?;
        }
        Ok(object)
    }

    fn read_component(&mut self, mut fields: Map<String, Value>) -> Result<(), FieldError> {
        let kind = take(&mut fields, "type", "a component's name", TEXT)?;
        let kind =
            kind.ok_or_else(|| FieldError::new("type", "missing; name the component, such as \"SpriteRenderer\""))?;
        let key = take(&mut fields, "key", "text", TEXT)?.unwrap_or_else(|| automatic_key(&kind, &self.components));
        if self.component(&key).is_some() {
            return Err(FieldError::new("key", format!("another component has the key {key:?} too")));
        }
        let mut cells = None;
        if kind == TILEMAP_TYPE {
            let rows = take(&mut fields, "rows", "a list of rows", LIST)?.unwrap_or_default();
            if let Some(row) = rows.iter().find(|row| !row.is_string()) {
                return Err(FieldError::new("rows", expected("each row as text, such as \"0,1,1\"", row)));
            }
            let grid = TileGrid::from_rows(rows.iter().filter_map(Value::as_str));
            cells = Some(grid.map_err(|cause| FieldError::new("rows", cause))?);
        }
        self.components.push(ComponentData { kind, key, fields, cells });
        Ok(())
    }

    /// Adds a component with these fields after the others.
    pub fn add_component(&mut self, kind: &str, fields: Map<String, Value>) -> &mut ComponentData {
        let (key, cells) = (automatic_key(kind, &self.components), (kind == TILEMAP_TYPE).then(TileGrid::default));
        self.components.push_mut(ComponentData { kind: kind.into(), key, fields, cells })
    }

    /// The component with that key.
    pub fn component(&self, key: &str) -> Option<&ComponentData> {
        self.components.iter().find(|component| component.key == key)
    }

    /// A field that holds text, unless it is empty.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.fields.get(field)?.as_str().filter(|text| !text.is_empty())
    }

    /// The path of the prefab that it is an instance of.
    pub fn prefab(&self) -> Option<&str> {
        self.text("prefab")
    }
}
