//! The canonical text of a file.

use serde_json::{Map, Value};

use super::{DataFile, ObjectData, data::automatic_key};
use crate::{
    content::Catalog,
    files::FileKind,
    json::{FORMAT, new_line, write_inline, write_key, write_lines, write_spread, write_value},
    schema::{Defaults, canonical_fields},
};

impl DataFile {
    /// The text that saving writes.
    pub fn to_text(&self, registry: &dyn Catalog) -> String {
        let mut header = Map::from_iter([("format".into(), FORMAT.into())]);
        header.extend(canonical_fields(self.kind.fields(), &self.header, Defaults::Drop));
        let objects = matches!(self.kind, FileKind::Scene | FileKind::Prefab).then_some(None);
        let mut out = String::new();
        write_lines(&mut out, "{}", 0, header.iter().map(Some).chain(objects), |out, entry| match entry {
            Some((key, value)) => {
                write_key(out, key);
                if key == "tiles" { write_spread(out, value, 1) } else { write_value(out, value, 1) }
            }
            None => {
                write_key(out, "objects");
                write_lines(out, "[]", 1, &self.objects, |out, (id, object)| write_object(out, id, object, registry));
            }
        });
        out + "\n"
    }
}

/// An object's own fields share its first line, so that moving it changes that line and no other.
fn write_object(out: &mut String, id: &str, object: &ObjectData, registry: &dyn Catalog) {
    // What an instance leaves out comes from its prefab, so a default that it states is an override.
    let defaults = if object.prefab().is_some() { Defaults::Keep } else { Defaults::Drop };
    out.push_str("{ ");
    write_key(out, "id");
    write_inline(out, &id.into());
    for (key, value) in &canonical_fields(ObjectData::declaration(), &object.fields, defaults) {
        out.push_str(", ");
        write_key(out, key);
        write_inline(out, value);
    }
    let next_line = |out: &mut String, key| {
        out.push(',');
        new_line(out, 3);
        write_key(out, key);
    };
    if !object.overrides.is_empty() {
        next_line(out, "overrides");
        write_value(out, &object.overrides.clone().into(), 3);
    }
    if !object.components.is_empty() {
        next_line(out, "components");
        write_lines(out, "[]", 3, object.components.iter().enumerate(), |out, (index, component)| {
            let mut fields = Map::from_iter([("type".into(), component.kind.as_str().into())]);
            if component.key != automatic_key(&component.kind, &object.components[..index]) {
                fields.insert("key".into(), component.key.as_str().into());
            }
            let declared = registry.fields_of(&component.kind);
            fields.extend(canonical_fields(declared, &component.fields, Defaults::Drop));
            let rows = component.cells.as_ref().map(|cells| cells.to_rows()).filter(|rows| !rows.is_empty());
            fields.extend(rows.map(|rows| ("rows".into(), Value::from(rows))));
            write_value(out, &fields.into(), 4);
        });
    }
    out.push_str(" }");
}
