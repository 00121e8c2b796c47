//! Choosing collision layers from those that the project has.

use std::sync::Arc;

use egui::{PopupCloseBehavior, Response, RichText, Ui};
use ledge_engine::Content;
use ledge_tools::editing::collision_layers::LayersInUse;
use serde_json::Value;

/// A drop-down list of layers. A text is one layer, and a list is any number of them.
pub(super) fn layer_picker(ui: &mut Ui, content: &Content, value: &mut Value) -> Response {
    let texts = value.as_array().map_or(std::slice::from_ref(&*value), Vec::as_slice);
    let mut chosen: Vec<String> = texts.iter().filter_map(Value::as_str).map(String::from).collect();
    let shown = if chosen.is_empty() { RichText::new("None").weak() } else { RichText::new(chosen.join(", ")) };
    let id = ui.next_auto_id().with("layers");
    let list = egui::ComboBox::from_id_salt(id).width(ui.available_width()).truncate().selected_text(shown);
    let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        // The project is searched once, as the list opens.
        let opening = || (Arc::new(LayersInUse::of(content)), String::new());
        let (layers, mut new_name) = ui.data_mut(|data| data.get_temp(id)).unwrap_or_else(opening);
        let mut picked = None;
        for name in layers.names.iter().chain(chosen.iter().filter(|name| !layers.names.contains(*name))) {
            let mut is_on = chosen.contains(name);
            let row = if value.is_array() { ui.checkbox(&mut is_on, name) } else { ui.selectable_label(is_on, name) };
            picked = picked.or(row.clicked().then(|| name.clone()));
        }
        if super::is_entered(&super::text_box(ui, &mut new_name, "A new layer", ui.available_width())) {
            picked = Some(std::mem::take(&mut new_name).trim().to_owned()).filter(|name| !name.is_empty());
        }
        ui.data_mut(|data| data.insert_temp(id, (layers, new_name)));
        match picked {
            Some(name) if value.is_array() => {
                match chosen.iter().position(|known| *known == name) {
                    Some(index) => _ = chosen.remove(index),
                    None => chosen.push(name),
                }
                *value = chosen.into();
            }
            Some(name) => {
                *value = name.into();
                ui.close();
            }
            None => {}
        }
    });
    if list.inner.is_none() {
        ui.data_mut(|data| data.remove::<(Arc<LayersInUse>, String)>(id));
    }
    list.response
}
