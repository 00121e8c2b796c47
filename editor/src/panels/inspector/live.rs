//! A component's state in the running game, a script's `this` included.

use egui::{RichText, Ui};
use ledge_engine::{Obj, World};
use serde_json::Value;

use crate::{
    theme,
    widgets::{self, humanise},
};

/// The most values of a component that are shown.
const MOST_VALUES: usize = 64;

/// The most items of a list or a map that are shown.
const MOST_ITEMS: usize = 8;

/// A value in few words: an object by its name, and a number to two decimals.
fn text(world: &World, value: &Value) -> String {
    let list = |items: Vec<String>, count: usize| {
        if count > MOST_ITEMS { format!("{}, … ({count} in all)", items.join(", ")) } else { items.join(", ") }
    };
    match value {
        Value::Number(number) => ((number.as_f64().unwrap_or_default() * 100.0).round() / 100.0 + 0.0).to_string(),
        Value::String(words) => format!("{words:.200}"),
        Value::Array(items) if items.is_empty() => "empty".into(),
        Value::Array(items) => {
            list(items.iter().take(MOST_ITEMS).map(|item| nested(world, item)).collect(), items.len())
        }
        Value::Object(fields) => match object(value) {
            Some(object) if world.exists(object) => world.name(object).into(),
            Some(_) => "a destroyed object".into(),
            None => {
                let shown =
                    fields.iter().take(MOST_ITEMS).map(|(name, value)| format!("{name}: {}", nested(world, value)));
                list(shown.collect(), fields.len())
            }
        },
        other => other.to_string(),
    }
}

fn object(value: &Value) -> Option<Obj> {
    serde::Deserialize::deserialize(value).ok()
}

fn nested(world: &World, value: &Value) -> String {
    let has_parts = value.is_array() || value.is_object() && object(value).is_none();
    if has_parts { format!("({:.200})", text(world, value)) } else { text(world, value) }
}

/// Shows each field of a state, except those that are unset or whose name begins with `_`.
pub(super) fn show(ui: &mut Ui, world: &World, state: &Value) {
    let color = if ui.visuals().dark_mode { theme::GREEN } else { egui::Color32::DARK_GREEN };
    let fields = state.as_object().into_iter().flatten();
    for (name, value) in fields.filter(|(name, value)| !name.starts_with('_') && !value.is_null()).take(MOST_VALUES) {
        let label = RichText::new(format!("{} now", humanise(name))).weak();
        widgets::row(ui, label, "Its value in the running game.", |ui, _| {
            ui.add(egui::Label::new(RichText::new(text(world, value)).monospace().color(color)).truncate())
        });
    }
}
