//! What loading and checking a project must know of a game's components and script functions.

use std::{any::Any, fmt};

use glam::DVec2;
use ledge_script::Library;
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Map;

use super::{Assets, ComponentTemplate, prepared::format::to_bytes};
use crate::{
    math::{LIMIT, Point},
    problem::FieldError,
    schema::{Field, FieldType, Link, Range, Role, declaration},
    tiles::TileGrid,
    tokens::ConversionError,
    value::{self, Value},
};

/// The field that switches a component on and off. Every component has it.
pub const ENABLED_FIELD: &str = "enabled";

/// The field that says when a component runs in a tick. Every component has it.
pub const UPDATE_ORDER_FIELD: &str = "update_order";

/// Whether this program can compile and check a project's files. One that plays only exported games need not hold the
/// code and the doc comments that components' declarations come from, since a game brings those along.
pub(crate) const COMPILES_PROJECTS: bool = cfg!(all(feature = "compiler", not(target_family = "wasm")));

/// The part of a [`Registry`](crate::Registry) that documents see. It says nothing of how a game is played.
pub trait Catalog: Any + fmt::Debug + Send + Sync {
    /// Every type of component.
    fn component_types(&self) -> &[ComponentType];

    /// The same, for an exported game to give them their fields.
    fn component_types_mut(&mut self) -> &mut [ComponentType];

    /// The functions that the engine and the game give scripts.
    fn game_functions(&self) -> &Library;

    /// Those and the language's own.
    fn script_library(&self) -> &Library;

    /// The type of component of that name.
    fn find(&self, name: &str) -> Option<&ComponentType> {
        self.component_types().iter().find(|component_type| component_type.name == name)
    }

    /// The fields of the type of component of that name. An unknown type has none.
    fn fields_of(&self, name: &str) -> &[Field] {
        self.find(name).map_or(&[], |component_type| &component_type.fields)
    }
}

/// The part of a [`Component`](crate::Component) that documents see. Every component has it.
pub trait Settings: AnySettings + Serialize + DeserializeOwned + JsonSchema {
    /// Its `type` in files.
    const TYPE_NAME: &'static str;
    /// When it runs in a tick, unless an instance says otherwise.
    const DEFAULT_UPDATE_ORDER: i32;
    /// What it is to the rest of the engine.
    const TYPE_ROLE: Role;

    /// Completes settings that have been read from a file.
    fn load(&mut self, cells: Option<&TileGrid>, assets: &Assets) -> LoadReport;
}

/// What can be asked of [`Settings`] of any type.
pub trait AnySettings: Any + Send + Sync {
    /// The scenes that it can take the player to.
    fn destinations(&self, assets: &Assets) -> Vec<String>;

    /// The clips that it can play.
    fn known_clips(&self) -> Vec<&str>;

    /// The cells that collide, the size of one on an object with this scale, and the path of their tileset.
    fn colliding_cells(&self, scale: DVec2) -> Option<(&TileGrid, Point, &str)>;
}

/// What a component says of its own settings, beyond what its declaration does.
#[derive(Debug, Default)]
pub struct LoadReport {
    /// Each as a field and a cause.
    pub warnings: Vec<(String, String)>,
    /// What its settings name.
    pub links: Vec<FieldLink>,
    /// Whether the warnings depend on which functions the project's scripts have.
    pub names_functions: bool,
}

/// Something that a field names.
#[derive(Clone, Debug)]
pub struct FieldLink {
    /// The path of the field in its component.
    pub field: String,
    /// The kind of thing.
    pub kind: Link,
    /// Its name, path or id.
    pub target: String,
}

type Loader = fn(serde_json::Value, Option<&TileGrid>, &Assets) -> Result<(ComponentTemplate, LoadReport), FieldError>;
type Builder = fn(Vec<(&str, Value)>) -> Result<ComponentTemplate, ConversionError>;

/// One type of component.
#[derive(Clone)]
pub struct ComponentType {
    /// Its `type` in files.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: String,
    /// Its fields, between [`ENABLED_FIELD`] and [`UPDATE_ORDER_FIELD`].
    pub fields: Vec<Field>,
    /// What it is to the rest of the engine.
    pub role: Role,
    load: Loader,
    build: Builder,
}

const MARK_START: &[u8] = b"<ledge-component ";

/// A marker that is compiled into each program that registers the component of this name. An export searches for it, since it
/// cannot run a runtime that was built for another system.
pub const fn component_mark(name: &str) -> [u8; 96] {
    let (mut mark, mut at) = ([b'>'; 96], 0);
    while at < mark.len() && at < MARK_START.len() + name.len() {
        mark[at] = if at < MARK_START.len() { MARK_START[at] } else { name.as_bytes()[at - MARK_START.len()] };
        at += 1;
    }
    mark
}

/// The names of the components whose [marks](component_mark) are in a program.
pub fn marked_components(program: &[u8]) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(program, MARK_START).filter_map(|at| {
        let rest = program.get(at + MARK_START.len()..at + component_mark("").len())?;
        let (name, padding) = rest.split_at(memchr::memchr(b'>', rest)?);
        str::from_utf8(name).ok().filter(|_| padding.iter().all(|byte| *byte == b'>'))
    })
}

fn with_common_fields(own_fields: Vec<Field>, default_update_order: i32) -> Vec<Field> {
    let enabled = Field {
        doc: "A disabled component does nothing.".into(),
        ..Field::plain(ENABLED_FIELD, FieldType::Bool, true.into())
    };
    let whole_number = FieldType::Number(Range { min: -LIMIT, max: LIMIT, whole: true });
    let update_order = Field {
        doc: "When it runs in a tick. Lower is earlier.".into(),
        group: Some("Advanced".into()),
        ..Field::plain(UPDATE_ORDER_FIELD, whole_number, default_update_order.into())
    };
    [enabled].into_iter().chain(own_fields).chain([update_order]).collect()
}

impl ComponentType {
    pub(crate) fn of<S: Settings>() -> Self {
        // Keeps the mark in the program's bytes.
        std::hint::black_box(const { &component_mark(S::TYPE_NAME) });
        let (doc, fields) = if COMPILES_PROJECTS {
            let (doc, own_fields) = declaration::<S>();
            (doc, with_common_fields(own_fields, S::DEFAULT_UPDATE_ORDER))
        } else {
            (String::new(), Vec::new())
        };
        Self {
            name: S::TYPE_NAME,
            doc,
            fields,
            role: S::TYPE_ROLE,
            load: |fields, cells, assets| {
                let mut settings: S = value::from_json(&fields)?;
                let report = settings.load(cells, assets);
                Ok((ComponentTemplate::new(settings), report))
            },
            build: |fields| value::from_fields::<S>(fields).map(ComponentTemplate::new),
        }
    }

    /// Takes on the fields that an exported game has for it, unless it declares others itself.
    pub(super) fn take_on_fields(&mut self, stored: Vec<Field>) -> bool {
        let fits = !COMPILES_PROJECTS || to_bytes(&self.fields) == to_bytes(&stored);
        if fits {
            self.fields = stored;
        }
        fits
    }

    /// A component of this type from a file's fields, which have been checked.
    pub(crate) fn load(
        &self,
        key: &str,
        mut fields: Map<String, serde_json::Value>,
        cells: Option<&TileGrid>,
        assets: &Assets,
    ) -> Result<(ComponentTemplate, LoadReport), FieldError> {
        let enabled = fields.swap_remove(ENABLED_FIELD).and_then(|value| value.as_bool());
        let update_order = fields.swap_remove(UPDATE_ORDER_FIELD).and_then(|value| value.as_f64());
        let (template, report) = (self.load)(fields.into(), cells, assets)?;
        Ok((template.with_common_fields(key, enabled, update_order), report))
    }

    /// The same from values that were made in play.
    pub(crate) fn build(&self, key: &str, fields: &[(&str, Value)]) -> Result<ComponentTemplate, ConversionError> {
        let given = |name| fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value);
        let own_fields = fields.iter().filter(|(name, _)| ![ENABLED_FIELD, UPDATE_ORDER_FIELD].contains(name));
        let template = (self.build)(own_fields.cloned().collect())?;
        let enabled = given(ENABLED_FIELD).map(|value| *value != false.into());
        let update_order = given(UPDATE_ORDER_FIELD).and_then(Value::as_number);
        Ok(template.with_common_fields(key, enabled, update_order))
    }
}
