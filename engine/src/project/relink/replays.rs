//! The scenes and objects that replays name. They stay JSON here, so that one with a fault loses nothing.
//!
//! A replay's `progress` is a player's save, which follows the project's record of renames when it is loaded.

use serde_json::{Map, Value};

use super::Relinker;
use crate::{
    json::{self, FORMAT},
    schema::Link,
};

/// Replaces a text, or each text of a list, where `new_text` has another for it.
fn replace(value: Option<&mut Value>, new_text: &dyn Fn(&str) -> Option<String>) {
    match value {
        Some(Value::Array(items)) => items.iter_mut().for_each(|item| replace(Some(item), new_text)),
        Some(Value::String(text)) => {
            if let Some(new) = new_text(text) {
                *text = new;
            }
        }
        _ => {}
    }
}

impl Relinker<'_> {
    /// A replay's new bytes, if it changes.
    pub(super) fn replay(&self, path: &str) -> Option<Vec<u8>> {
        let old = json::parse_file(path, self.document.asset(path)?).ok()?;
        let first = old.get("scene").and_then(Value::as_str).unwrap_or(&self.document.content().project.start_scene);
        let new_scene = |name: &str| self.link(Link::Scene, name, None);
        let mut new = old.clone();
        replace(new.get_mut("scene"), &new_scene);
        replace(new.get_mut("entrance"), &|id| self.id(id, Some(first)));
        self.variables(new.get_mut("variables"), first);
        if let Some(expect) = new.get_mut("expect") {
            replace(expect.get_mut("scenes"), &new_scene);
            for list in ["touches", "collects"] {
                replace(expect.get_mut(list), &|label| self.label(label, first));
            }
            self.variables(expect.get_mut("variables"), first);
        }
        (new != old).then(|| to_text(new).into_bytes())
    }

    /// A test calls an object `ID`, or `SCENE:ID` if it is not in the first scene.
    fn label(&self, label: &str, first_scene: &str) -> Option<String> {
        let is_scene = |name: &str| self.document.content().scene_names().any(|known| known == name);
        let Some((scene, id)) = label.split_once(':').filter(|(scene, _)| is_scene(scene)) else {
            return self.id(label, Some(first_scene));
        };
        let new_scene = self.link(Link::Scene, scene, None).unwrap_or(scene.into());
        Some(format!("{new_scene}:{}", self.id(id, Some(scene)).unwrap_or(id.into())))
    }

    /// A variable is one of the game's, or is named `ID.FIELD`. Its value may be a path.
    fn variables(&self, variables: Option<&mut Value>, scene: &str) {
        let Some(Value::Object(variables)) = variables else { return };
        for (name, mut value) in std::mem::take(variables) {
            replace(Some(&mut value), &|text| self.path(text));
            let mut splits = name.rmatch_indices('.').map(|(at, _)| name.split_at(at));
            let new_name = splits.find_map(|(id, field)| Some(self.id(id, Some(scene))? + field));
            variables.insert(new_name.unwrap_or(name), value);
        }
    }
}

/// Lays the fields out as a recorded replay has them, so that only the lines with new names change.
fn to_text(fields: Map<String, Value>) -> String {
    let mut text = String::new();
    let all = [("format".to_owned(), FORMAT.into())].into_iter().chain(fields);
    json::write_lines(&mut text, "{}", 0, all, |text, (name, value): (String, Value)| {
        json::write_key(text, &name);
        if name == "inputs" { json::write_spread(text, &value, 1) } else { json::write_value(text, &value, 1) }
    });
    text + "\n"
}
