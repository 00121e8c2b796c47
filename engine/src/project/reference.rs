//! The declarations for readers outside Ledge: as JSON Schemas, and as a reference page.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::ObjectData;
use crate::{
    content::Catalog,
    files::FileKind,
    json::FORMAT,
    schema::{Field, FieldType, Range, number},
};

fn bounds(range: &Range) -> Value {
    json!({ "type": if range.whole { "integer" } else { "number" }, "minimum": number(range.min), "maximum": number(range.max) })
}

fn schema(field: &Field) -> Value {
    let mut schema = match &field.kind {
        FieldType::Bool => json!({ "type": "boolean" }),
        FieldType::Number(range) => bounds(range),
        FieldType::Numbers(count, range) => {
            json!({ "type": "array", "items": bounds(range), "minItems": count, "maxItems": count })
        }
        FieldType::Text { .. } | FieldType::Link(_) => json!({ "type": "string" }),
        FieldType::Color => {
            json!({ "type": "string", "pattern": "^#?([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" })
        }
        FieldType::Choice(words) => json!({ "enum": words }),
        FieldType::List(item) => json!({ "type": "array", "items": schema(item) }),
        FieldType::Map(item) => json!({ "type": "object", "additionalProperties": schema(item) }),
        FieldType::Struct(fields) => json!({ "type": "object", "properties": properties(fields) }),
        FieldType::Either(forms) => json!({ "anyOf": forms.iter().map(schema).collect::<Value>() }),
        FieldType::Any => json!({}),
    };
    if field.optional {
        schema = json!({ "anyOf": [schema, { "type": "null" }] });
    }
    if !field.doc.is_empty() {
        schema["description"] = field.doc.as_str().into();
    }
    if !field.default.is_null() {
        schema["default"] = field.default.clone();
    }
    schema
}

fn properties(fields: &[Field]) -> Map<String, Value> {
    fields.iter().map(|field| (field.name.clone(), schema(field))).collect()
}

/// The JSON Schema of a kind of file. Like Ledge, it lets unknown fields and components pass.
pub fn json_schema(kind: FileKind, registry: &dyn Catalog) -> Value {
    let mut file = properties(kind.fields());
    file.insert("format".into(), json!({ "const": FORMAT }));
    if matches!(kind, FileKind::Scene | FileKind::Prefab) {
        let cases = registry.component_types().iter().map(|kind| {
            let then = json!({ "description": kind.doc, "properties": properties(&kind.fields) });
            json!({ "if": { "properties": { "type": { "const": kind.name } } }, "then": then })
        });
        let names: Vec<_> = registry.component_types().iter().map(|kind| kind.name).collect();
        let own = json!({ "type": { "type": "string", "examples": names }, "key": { "type": "string" } });
        let component =
            json!({ "type": "object", "required": ["type"], "properties": own, "allOf": cases.collect::<Value>() });
        let mut object = properties(ObjectData::declaration());
        object.insert("id".into(), json!({ "type": "string" }));
        object.insert("overrides".into(), json!({ "type": "object", "additionalProperties": { "type": "object" } }));
        object.insert("components".into(), json!({ "type": "array", "items": component }));
        file.insert("objects".into(), json!({ "type": "array", "items": { "type": "object", "properties": object } }));
    }
    let (dialect, title) = ("https://json-schema.org/draft/2020-12/schema", format!("Ledge {kind:?}"));
    json!({ "$schema": dialect, "title": title, "type": "object", "required": ["format"], "properties": file })
}

fn rows(page: &mut String, prefix: &str, field: &Field) {
    let path = format!("{prefix}{}", field.name);
    if !field.name.is_empty() {
        let default = match &field.default {
            Value::Null => "unset".into(),
            Value::Object(_) => String::new(),
            value => format!(
                "`{}` {}",
                value.to_string().replace(".0,", ",").replace(".0]", "]").trim_end_matches(".0"),
                field.unit
            ),
        };
        let words = if let FieldType::Choice(words) = &field.kind {
            format!(" One of `{}`.", words.join("`, `"))
        } else {
            String::new()
        };
        _ = writeln!(page, "| `{path}` | {} | {}{words} |", default.trim_end(), field.doc.replace('\n', " "));
    }
    match &field.kind {
        FieldType::Struct(fields) => fields.iter().for_each(|inner| rows(page, &format!("{path}."), inner)),
        FieldType::List(item) => rows(page, &format!("{path}[]"), item),
        FieldType::Map(item) => rows(page, &format!("{path}.NAME"), item),
        FieldType::Either(forms) => {
            forms.iter().for_each(|form| rows(page, &path, &Field { name: String::new(), ..form.clone() }))
        }
        _ => {}
    }
}

/// A Markdown page of every field of every file and component.
pub fn field_reference(registry: &dyn Catalog) -> String {
    let mut page = String::from(
        "# Fields\n\nEvery field of every file and component, as `ledge schema` writes this page from the declarations. \
         Each component also has `enabled` (true) and `update_order` (lower runs earlier).\n",
    );
    let files = [("project.json", FileKind::Project), ("Scene", FileKind::Scene), ("Tileset", FileKind::Tileset)];
    let files = files.map(|(title, kind)| (title, String::new(), kind.fields()));
    let components = registry.component_types().iter().map(|kind| {
        let (own, order) = (&kind.fields[1..kind.fields.len() - 1], &kind.fields[kind.fields.len() - 1].default);
        (kind.name, format!("{} Update order {order}.\n\n", kind.doc), own)
    });
    for (title, doc, fields) in
        files.into_iter().chain([("Object", String::new(), ObjectData::declaration())]).chain(components)
    {
        _ = write!(page, "\n## {title}\n\n{doc}| Field | Default | Meaning |\n|---|---|---|\n");
        for field in fields {
            rows(&mut page, "", field);
        }
    }
    page
}
