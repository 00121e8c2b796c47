//! Reads Tiled's XML as the JSON that Tiled would have written for it.
//!
//! Each element is folded into its parent as it ends, so that no tree of a large map's elements is ever held.

use anyhow::{Context, Result, bail, ensure};
use ledge_engine::schema::number;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};
use serde_json::{Map, Value, json};

const MAX_NESTING: usize = 128;

const NUMBERS: [&str; 28] = [
    "id",
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "firstgid",
    "gid",
    "spacing",
    "margin",
    "columns",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "rotation",
    "tileid",
    "duration",
    "pixelsize",
    "tilecount",
    "probability",
    "hexsidelength",
    "nextlayerid",
    "nextobjectid",
];
const FLAGS: [&str; 9] =
    ["infinite", "visible", "repeatx", "repeaty", "wrap", "bold", "italic", "underline", "strikeout"];

/// An element that has begun and not yet ended.
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

pub fn to_json(text: &str) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    read(&mut reader).with_context(|| {
        let before = text.bytes().take(reader.buffer_position() as usize);
        format!("line {}", before.filter(|byte| *byte == b'\n').count() + 1)
    })
}

fn read(reader: &mut Reader<&[u8]>) -> Result<Value> {
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let event = reader.read_event()?;
        let object_layer =
            open.last_mut().filter(|last| matches!(&*last.name, "data" | "chunk" | "text" | "property" | "item"));
        match (event, object_layer) {
            // The oldest way of writing a layer, with an element for each cell, is read as if it were CSV.
            (Event::Start(tile), Some(data)) if tile.name().as_ref() == b"tile" => {
                let gid = tile.try_get_attribute("gid")?;
                data.text.push_str(gid.as_ref().map_or(Ok("0"), |gid| str::from_utf8(&gid.value))?);
                data.text.push(',');
                reader.read_to_end(tile.name())?;
            }
            (Event::Text(text), Some(object_layer)) => object_layer.text.push_str(&text.xml10_content()?),
            (Event::CData(text), Some(object_layer)) => object_layer.text.push_str(&text.xml10_content()?),
            (Event::GeneralRef(name), Some(object_layer)) => {
                object_layer.text.push_str(&unescape(&format!("&{};", name.decode()?))?)
            }
            (Event::Start(start), _) => {
                ensure!(open.len() < MAX_NESTING, "elements can be nested at most {MAX_NESTING} deep");
                open.push(Element::begin(&start)?);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.adopt(child)?,
                (root, _) => return Ok(root.map_or(Value::Null, Element::typed)),
            },
            (Event::Eof, _) => match open.last() {
                Some(last) => bail!("the file is cut short inside <{}>", last.name),
                None => bail!("there is no XML element in it"),
            },
            _ => {}
        }
    }
}

impl Element {
    fn begin(start: &BytesStart) -> Result<Self> {
        let name = String::from_utf8_lossy(start.name().as_ref()).into_owned();
        let mut fields = Map::new();
        for attribute in start.attributes() {
            let attribute = attribute?;
            let key = str::from_utf8(attribute.key.into_inner())?;
            let text = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            let value = if NUMBERS.contains(&key) {
                read_number(&text).with_context(|| format!("<{name} {key}>"))?
            } else if FLAGS.contains(&key) {
                (!matches!(&*text, "0" | "false")).into()
            } else {
                text.into()
            };
            fields.insert(key.into(), value);
        }
        Ok(Self { name, fields, text: String::new() })
    }

    /// Its fields, with the `type` that JSON has in place of an element's name.
    fn typed(mut self) -> Value {
        self.fields.insert("type".into(), if self.name == "layer" { "tilelayer".into() } else { self.name.into() });
        self.fields.into()
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.into(), value.into());
    }

    fn push(&mut self, key: &str, value: impl Into<Value>) {
        if let Value::Array(items) = self.fields.entry(key).or_insert(json!([])) {
            items.push(value.into());
        }
    }

    /// Moves fields of a child here, each under a new key.
    fn lift(&mut self, child: &mut Self, keys: &[(&str, &str)]) {
        self.fields.extend(keys.iter().filter_map(|(old, new)| Some(((*new).into(), child.fields.remove(*old)?))));
    }

    fn adopt(&mut self, mut child: Self) -> Result<()> {
        let (name, text) = (child.name.clone(), std::mem::take(&mut child.text));
        match (self.name.as_str(), name.as_str()) {
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => self.push("layers", child.typed()),
            ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") => {
                self.push(&(name + "s"), child.fields)
            }
            (_, "tileset" | "object" | "objectgroup" | "tileoffset") => self.set(&name, child.fields),
            (_, "image") => {
                let keys = [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")];
                self.lift(&mut child, &keys);
                self.lift(&mut child, &[("trans", "transparentcolor"), ("data", "imagedata")]);
            }
            (_, "data") => {
                self.lift(&mut child, &["encoding", "compression", "chunks"].map(|key| (key, key)));
                self.set("data", text);
            }
            (_, "chunk") => {
                child.set("data", text);
                self.push("chunks", child.fields);
            }
            (_, "text") => {
                child.set("text", text);
                self.set("text", child.fields);
            }
            (_, "property" | "item") => {
                // A class has its members inside it, a list its items, and text of several lines its text.
                let inner = child.fields.remove("properties").or(child.fields.remove("items"));
                child.fields.entry("value").or_insert(inner.unwrap_or(text.into()));
                self.push("items", child.fields);
            }
            (_, "frame" | "wangset" | "terrain") => self.push("items", child.fields),
            (_, "properties" | "animation" | "wangsets") => self.lift(&mut child, &[("items", &name)]),
            (_, "terraintypes") => self.lift(&mut child, &[("items", "terrains")]),
            (_, "ellipse" | "capsule" | "point") => self.set(&name, true),
            (_, "polygon" | "polyline") => {
                let points = child.fields.get("points").and_then(Value::as_str).unwrap_or_default();
                self.set(&name, points.split_whitespace().map(read_point).collect::<Result<Value>>()?);
            }
            _ => {}
        }
        Ok(())
    }
}

fn read_number(text: &str) -> Result<Value> {
    let parsed = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    parsed.map(number).with_context(|| format!("expected a number, found \"{text:.40}\""))
}

fn read_point(text: &str) -> Result<Value> {
    let (x, y) = text.split_once(',').with_context(|| format!("expected a point as x,y, found \"{text:.40}\""))?;
    Ok(json!({ "x": read_number(x)?, "y": read_number(y)? }))
}
