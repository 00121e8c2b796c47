//! The editor for each type of field.

use egui::{Response, RichText, Ui};
use ledge_engine::{
    Color, Registry,
    game::effects,
    input::Key,
    schema::{self, Field, FieldType, Link, Range},
};
use serde_json::Value;

use super::{Choices, DraggedFile, Form, humanise, inputs, layers::layer_picker, named};
use crate::theme;

/// A choice as words. The anchors are written without a gap in files.
fn spell(word: &str) -> String {
    let split = ["top", "mid", "bottom"]
        .into_iter()
        .find_map(|first| Some(format!("{first} {}", word.strip_prefix(first).filter(|rest| !rest.starts_with('_'))?)));
    humanise(split.as_deref().unwrap_or(word))
}

impl Form {
    /// An editor with no label. Gives the new value if the user changed it.
    pub fn bare_editor(&self, ui: &mut Ui, field: &Field, value: &Value, name: &str) -> Option<Value> {
        let mut new = value.clone();
        for editor in self.editor(ui, field, &field.kind, &mut new) {
            named(editor, name);
        }
        (!schema::same(&new, value)).then_some(new)
    }

    /// Fills the rest of a row with the editor for a value, and gives its parts' responses.
    pub(super) fn editor(&self, ui: &mut Ui, field: &Field, kind: &FieldType, value: &mut Value) -> Vec<Response> {
        if field.names_layers {
            return vec![layer_picker(ui, &self.content, value)];
        }
        let text = value.as_str().unwrap_or_default().to_owned();
        let offered = self.choices.iter().find(|(name, _)| *name == field.name).map(|(_, choices)| choices);
        let mut pick = |ui: &mut Ui, shown: RichText, choices: &dyn Fn() -> Choices| {
            let (response, picked) = inputs::picker(ui, &text, shown, choices);
            if let Some(picked) = picked {
                *value = picked.into();
            }
            response
        };
        let response = match (kind, offered) {
            (FieldType::Text { .. }, Some(choices)) => {
                let shown = choices.iter().find(|(choice, _)| *choice == text).map_or(&text, |(_, label)| label);
                pick(ui, RichText::new(shown), &|| choices.clone())
            }
            (FieldType::Choice(words), _) => {
                // The word that stands in for unknown ones is declared last, and is most often the default.
                let mut words = words.clone();
                words.sort_by_key(|word| field.default != **word);
                pick(ui, RichText::new(spell(&text)), &|| {
                    words.iter().map(|word| (word.clone(), spell(word))).collect()
                })
            }
            (FieldType::Link(Link::Event), _) => {
                return inputs::text_with_offers(ui, value, &effects::event_names(&Registry::of(&self.content)));
            }
            (FieldType::Link(link), _) => {
                let response = pick(ui, self.link_label(ui, *link, &text), &|| {
                    offered.cloned().unwrap_or_else(|| self.link_choices(*link))
                });
                let fits = |file: &DraggedFile| self.link_choices(*link).iter().any(|(path, _)| *path == file.path);
                if response.dnd_hover_payload().is_some_and(|file| fits(&file)) {
                    ui.painter().rect_stroke(response.rect, 4.0, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
                    response
                        .dnd_release_payload::<DraggedFile>()
                        .into_iter()
                        .for_each(|file| *value = file.path.as_str().into());
                }
                response
            }
            _ => return self.plain_editor(ui, field, kind, value),
        };
        vec![response]
    }

    fn plain_editor(&self, ui: &mut Ui, field: &Field, kind: &FieldType, value: &mut Value) -> Vec<Response> {
        let width = ui.available_width();
        vec![match (kind, &mut *value) {
            (FieldType::Bool, Value::Bool(on)) => ui.add(egui::Checkbox::without_text(on)),
            (FieldType::Number(range), _) => self.number(ui, field, *range, value, width, true),
            (FieldType::Numbers(count, range), Value::Array(items)) => {
                let spacing = ui.spacing_mut();
                (spacing.item_spacing.x, spacing.button_padding.x, spacing.interact_size.x) = (2.0, 1.0, 12.0);
                let each = (width + 2.0) / *count as f32 - 2.0;
                return items.iter_mut().map(|item| self.number(ui, field, *range, item, each, each > 56.0)).collect();
            }
            (FieldType::Text { multiline: true }, Value::String(text)) => {
                ui.add(egui::TextEdit::multiline(text).desired_rows(2).desired_width(width))
            }
            (FieldType::Text { .. }, Value::String(text)) => inputs::growing_text(ui, text, width),
            (FieldType::Color, Value::String(text)) => {
                let old = Color::parse(text).unwrap_or(Color::WHITE);
                let mut color = old;
                let response = inputs::color(ui, &mut color);
                *text = if color == old { text.clone() } else { color.to_string() };
                response
            }
            _ => {
                let (response, typed) = inputs::draft(ui, &value.to_string(), width);
                // Words that are not JSON are taken as text, once the typing has ended.
                match serde_json::from_str(&typed) {
                    Ok(typed) if response.changed() => *value = typed,
                    Err(_) if response.lost_focus() && !typed.starts_with(['[', '{', '"']) => *value = typed.into(),
                    _ => {}
                }
                response
            }
        }]
    }

    fn number(
        &self,
        ui: &mut Ui,
        field: &Field,
        range: Range,
        value: &mut Value,
        mut width: f32,
        shows_unit: bool,
    ) -> Response {
        let old = value.as_f64().unwrap_or_default();
        let mut new = old;
        let usual = if field.unit.starts_with("px") || field.unit == "°" {
            250.0
        } else if range.whole {
            20.0
        } else {
            (old.abs() * 2.0).max(4.0)
        };
        let span = field.slider.map_or(usual, |[low, high]| high - low);
        let has_slider = self.sliders && width > 90.0 && field.slider.is_some();
        if let Some([low, high]) = field.slider.filter(|_| has_slider) {
            // The usual speeds are those of a large view, and would crowd a small one's into a few pixels.
            let is_small = field.unit.starts_with("px/s") && self.content.project.view_size().y <= 360;
            let [low, high] = [low, high].map(|end| if is_small { end / 2.0 } else { end });
            ui.spacing_mut().slider_width = width - 50.0;
            let slider =
                egui::Slider::new(&mut new, low..=high).show_value(false).clamping(egui::SliderClamping::Never);
            // Aiming for round numbers would move a jump's force by 50 at a time.
            let slider = slider.smart_aim(false).max_decimals((-(span / 200.0).log10()).ceil().max(0.0) as usize);
            let slider = named(ui.add(if range.whole { slider.integer() } else { slider }), &humanise(&field.name));
            (new, width) = (if slider.changed() { new.clamp(range.min, range.max) } else { old }, ui.available_width());
        }
        let suffix = if shows_unit && !has_slider && !field.unit.is_empty() {
            format!(" {}", field.unit)
        } else {
            String::new()
        };
        let suffix_is_hidden = suffix.is_empty() && !field.unit.is_empty();
        let input = inputs::number(ui, &mut new, range, span).suffix(suffix);
        let response = ui.add_sized([width, 20.0], input);
        let response = if suffix_is_hidden { response.on_hover_text(&field.unit) } else { response };
        if new != old {
            *value = schema::number(new);
        }
        response
    }

    fn link_label(&self, ui: &Ui, link: Link, name: &str) -> RichText {
        let known = match link {
            _ if name.is_empty() => return RichText::new("None").weak(),
            Link::Object => self.scene.get(name).map(|object| object.name.to_string()),
            _ => self.link_names(link).contains(&name).then(|| name.rsplit('/').next().unwrap_or(name).into()),
        };
        known.map_or_else(|| RichText::new(format!("Missing: {name}")).color(ui.visuals().warn_fg_color), RichText::new)
    }

    fn link_names(&self, link: Link) -> Vec<&str> {
        match link {
            Link::Scene => self.content.scene_names().collect(),
            Link::Action => self.content.actions.names().collect(),
            Link::Variable => self.content.project.variables.keys().map(String::as_str).collect(),
            Link::Key => Key::names().collect(),
            Link::Prefab => self.document.paths(ledge_engine::project::FileKind::Prefab).collect(),
            _ => self.content.assets.paths(link),
        }
    }

    fn link_choices(&self, link: Link) -> Choices {
        let objects = self
            .objects
            .iter()
            .take_while(|_| link == Link::Object)
            .map(|row| (row.id.to_string(), row.name.to_string()));
        let names = self.link_names(link).into_iter().map(|name| (name.into(), name.into()));
        [(String::new(), "None".into())].into_iter().chain(objects).chain(names).collect()
    }
}
