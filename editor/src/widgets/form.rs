//! Rows of labels and editors, made from declarations.

use std::{borrow::Cow, sync::Arc};

use egui::{Align, Label, Layout, Response, RichText, Sense, Ui, vec2};
use ledge_engine::{
    Color, Content, Document,
    content::ObjectTemplate,
    schema::{self, Field, FieldContext, FieldType, Range},
    shader::Shader,
};
use ledge_tools::{
    session::{Id, Row, Session},
    text::humanise,
};
use lucide_icons::Icon;
use serde_json::{Map, Value, json};

use super::{draft, icon_button, named, with_icon};
use crate::theme;

/// The width of the button at the end of a row, with its gap.
const BUTTON: f32 = 25.0;

/// Values and their labels.
pub type Choices = Vec<(String, String)>;

/// How a row's value stands to its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueSource {
    /// It is the default, or the prefab's.
    Inherited,
    /// It is set.
    Set,
    /// It differs from the prefab's.
    Override,
    /// The selected objects differ in it.
    Mixed,
}

impl ValueSource {
    /// The mark of a field that is written or left out.
    pub fn set_if(is_set: bool) -> Self {
        if is_set { Self::Set } else { Self::Inherited }
    }
}

/// What editors need to know of the project.
pub struct Form {
    pub(super) content: Arc<Content>,
    pub(super) objects: Arc<Vec<Row>>,
    pub(super) scene: imbl::OrdMap<Id, Arc<ObjectTemplate>>,
    pub(super) document: Document,
    /// The choices for text fields of these names.
    pub choices: Vec<(String, Choices)>,
    /// What unset fields of these names begin as when they are set.
    pub initial_values: Vec<(&'static str, Value)>,
    /// Whether numbers that have a usual range get a slider.
    pub sliders: bool,
}

fn cell<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let cell = ui.allocate_ui_with_layout(vec2(width, 20.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        add(ui)
    });
    cell.inner
}

/// A line with a label on the left. Gives the label's response, and what `add` gives for the rest of the line.
pub fn row<R>(ui: &mut Ui, label: RichText, tip: &str, add: impl FnOnce(&mut Ui, &Response) -> R) -> (Response, R) {
    let width = ui.available_width();
    // Measured from the panel's edge, so that the values line up however far a label is indented.
    let indent = (ui.cursor().left() - ui.clip_rect().left()).min(64.0);
    cell(ui, width, |ui| {
        let label_width = (((width + indent) * 0.46).min(190.0) - indent).max(40.0);
        let response = cell(ui, label_width, |ui| {
            ui.add(Label::new(label.clone()).truncate().show_tooltip_when_elided(false).sense(Sense::CLICK))
        });
        let response = response.on_hover_ui(|ui| {
            ui.strong(label.text());
            (!tip.is_empty()).then(|| ui.label(tip));
        });
        let inner = add(ui, &response);
        (response, inner)
    })
}

/// A heading that folds what is under it.
pub fn section(ui: &mut Ui, title: &str, is_open: bool, add: impl FnOnce(&mut Ui)) -> Response {
    egui::CollapsingHeader::new(title).default_open(is_open).show(ui, add).header_response
}

fn blank(field: &Field) -> Value {
    let within = |range: &Range, usual: f64| schema::number(usual.clamp(range.min, range.max));
    match &field.kind {
        _ if !field.default.is_null() => field.default.clone(),
        FieldType::Bool => false.into(),
        FieldType::Number(range) => {
            within(range, if range.whole { 1.0 } else { field.slider.map_or(0.1, |[low, high]| low.midpoint(high)) })
        }
        FieldType::Numbers(count, range) => {
            (0..*count).map(|index| within(range, if index >= 2 { 16.0 } else { 0.0 })).collect()
        }
        FieldType::Color => Color::BLACK.to_string().into(),
        FieldType::Choice(words) => json!(words.first()),
        FieldType::List(_) => json!([]),
        FieldType::Map(_) | FieldType::Struct(_) => json!({}),
        FieldType::Either(forms) => forms.first().map(blank).unwrap_or_default(),
        FieldType::Text { .. } | FieldType::Link(_) | FieldType::Any => "".into(),
    }
}

impl Form {
    pub fn new(session: &mut Session) -> Self {
        let document = session.document().clone();
        let (content, objects) = (session.content().clone(), session.outline().rows.clone());
        let scene = session.world().scene().objects.clone();
        Self { content, objects, scene, document, choices: Vec::new(), initial_values: Vec::new(), sliders: false }
    }

    /// Shows one field. Gives its label's response and, if the user changed it, its new value or `None` for a reset.
    pub fn field(
        &self,
        ui: &mut Ui,
        field: &Field,
        value: Option<&Value>,
        mark: ValueSource,
    ) -> (Response, Option<Option<Value>>) {
        let old = value.filter(|value| !value.is_null()).unwrap_or(&field.default);
        let (mut new, label) = (old.clone(), RichText::new(humanise(&field.name)));
        let (label, reset) = match mark {
            ValueSource::Inherited => (label, None),
            ValueSource::Set => (label.strong(), Some(format!("Reset {}", field.name))),
            ValueSource::Override => {
                (label.color(theme::ACCENT), Some(format!("Revert {} to the prefab's", field.name)))
            }
            ValueSource::Mixed => {
                (label.italics().color(ui.visuals().warn_fg_color), Some("These differ. Reset them all".into()))
            }
        };
        let button = reset.as_deref().map(|name| (Icon::RotateCcw, name));
        let (response, resets) = ui.push_id(&field.name, |ui| self.entry(ui, field, label, &mut new, button)).inner;
        (response, if resets { Some(None) } else { (!schema::same(&new, old)).then_some(Some(new)) })
    }

    /// A field as it is shown beside these values. That for a shader's values gets a row for each, and is left out if
    /// there are none.
    pub fn in_context<'a>(&self, field: &'a Field, values: &Map<String, Value>) -> Option<Cow<'a, Field>> {
        let Some(FieldContext::ValuesOfShader(other)) = &field.context else { return Some(Cow::Borrowed(field)) };
        let stock = values.get("effect").and_then(|name| Shader::stock(serde_json::from_value(name.clone()).ok()?));
        let shader = stock.or_else(|| self.content.assets.shader(values.get(other)?.as_str()?))?;
        let kind = FieldType::Struct(shader.fields.clone());
        (!shader.fields.is_empty()).then(|| Cow::Owned(Field { kind, ..field.clone() }))
    }

    /// Shows fields that belong to one value, and changes it in place. Tells whether it did.
    pub fn fields<'a>(
        &self,
        ui: &mut Ui,
        fields: impl IntoIterator<Item = &'a Field>,
        values: &mut Map<String, Value>,
    ) -> bool {
        let mut changed = false;
        for field in fields {
            let Some(field) = &self.in_context(field, values) else { continue };
            let source = ValueSource::set_if(values.contains_key(&field.name));
            let (_, change) = self.field(ui, field, values.get(&field.name), source);
            match self.pick_region(ui, field, values).map(Some).or(change) {
                Some(Some(new)) => _ = values.insert(field.name.clone(), new),
                Some(None) => _ = values.shift_remove(&field.name),
                None => continue,
            }
            changed = true;
        }
        changed
    }

    /// A label, an editor and a button, with the parts of a value on lines below. Tells whether the button was pressed.
    fn entry(
        &self,
        ui: &mut Ui,
        field: &Field,
        label: RichText,
        value: &mut Value,
        button: Option<(Icon, &str)>,
    ) -> (Response, bool) {
        let kind = match &field.kind {
            FieldType::Either(forms) => {
                forms.iter().map(|form| &form.kind).find(|kind| kind.fits(value)).unwrap_or(&FieldType::Any)
            }
            kind => kind,
        };
        let count = value.as_array().map(Vec::len).or(value.as_object().map(Map::len)).unwrap_or(0);
        let has_parts =
            !field.names_layers && matches!(kind, FieldType::List(_) | FieldType::Map(_) | FieldType::Struct(_));
        let fold = ui.scope_id().with("is open");
        let mut is_open = ui
            .data_mut(|data| data.get_temp(fold))
            .unwrap_or(matches!(kind, FieldType::List(_)) && count <= 6 || field.context.is_some());
        let tip = if field.unit.is_empty() { field.doc.clone() } else { format!("{} ({})", field.doc, field.unit) };
        let shown = row(ui, label, &tip, |ui, label| {
            cell(ui, (ui.available_width() - BUTTON).max(30.0), |ui| {
                if has_parts {
                    if field.optional && matches!(kind, FieldType::Struct(_)) && !self.switch(ui, field, value) {
                        return;
                    }
                    let text = if matches!(kind, FieldType::Struct(_)) { "Details".into() } else { count.to_string() };
                    let toggle =
                        ui.button(with_icon(if is_open { Icon::ChevronDown } else { Icon::ChevronRight }, &text));
                    is_open ^= named(toggle, &format!("Unfold {}", field.name)).clicked();
                    is_open |= add_part(ui, field, kind, value);
                } else if !field.optional || self.switch(ui, field, value) {
                    for editor in self.editor(ui, field, kind, value) {
                        editor.labelled_by(label.id);
                    }
                }
            });
            button.is_some_and(|(icon, name)| icon_button(ui, icon, name).clicked())
        });
        if has_parts {
            ui.data_mut(|data| data.insert_temp(fold, is_open));
            (is_open && (count > 0 || matches!(kind, FieldType::Struct(_))))
                .then(|| ui.indent("parts", |ui| self.parts(ui, kind, value)));
        }
        shown
    }

    /// The tick box of a field that can be unset. Tells whether it is set.
    fn switch(&self, ui: &mut Ui, field: &Field, value: &mut Value) -> bool {
        let mut is_set = !value.is_null();
        let size = std::mem::replace(&mut ui.spacing_mut().interact_size, vec2(14.0, 14.0));
        let tick = ui.add(egui::Checkbox::without_text(&mut is_set)).on_hover_text("Whether it has a value of its own");
        ui.spacing_mut().interact_size = size;
        if named(tick, &format!("Set {}", field.name)).changed() {
            let seed = self
                .initial_values
                .iter()
                .find(|(name, seed)| *name == field.name && field.kind.fits(seed))
                .map(|(_, seed)| seed.clone());
            *value = if is_set { seed.unwrap_or_else(|| blank(field)) } else { Value::Null };
        }
        (!is_set).then(|| ui.weak("unset"));
        is_set
    }

    fn parts(&self, ui: &mut Ui, kind: &FieldType, value: &mut Value) {
        let remove = Some((Icon::X, "Remove"));
        match (kind, value) {
            (FieldType::Struct(fields), Value::Object(values)) => _ = self.fields(ui, fields, values),
            (FieldType::List(item), Value::Array(items)) => {
                let mut index = 0;
                items.retain_mut(|value| {
                    index += 1;
                    !ui.push_id(index, |ui| {
                        self.entry(ui, item, RichText::new(index.to_string()).weak(), value, remove)
                    })
                    .inner
                    .1
                });
            }
            (FieldType::Map(item), Value::Object(entries)) => {
                let old = std::mem::take(entries);
                for (index, (name, mut value)) in old.clone().into_iter().enumerate() {
                    let (_, (response, typed)) = row(ui, RichText::new("Name").weak(), "", |ui, _| {
                        draft(ui, &name, ui.available_width() - BUTTON)
                    });
                    let goes =
                        ui.push_id(index, |ui| self.entry(ui, item, RichText::new(&name), &mut value, remove)).inner.1;
                    let renames = response.lost_focus() && !typed.is_empty() && !old.contains_key(&typed);
                    entries.extend((!goes).then_some((if renames { typed } else { name }, value)));
                }
            }
            _ => {}
        }
    }
}

/// The button that adds to a list or a map. Tells whether it did.
fn add_part(ui: &mut Ui, field: &Field, kind: &FieldType, value: &mut Value) -> bool {
    let (FieldType::List(item) | FieldType::Map(item)) = kind else { return false };
    let clicked = icon_button(ui, Icon::Plus, &format!("Add to {}", field.name)).clicked();
    match value {
        Value::Array(items) if clicked => {
            items.push(items.last().filter(|last| !last.is_string()).cloned().unwrap_or_else(|| blank(item)))
        }
        Value::Object(entries) if clicked => {
            let name = (1..).map(|number| format!("new_{number}")).find(|name| !entries.contains_key(name));
            entries.insert(name.unwrap_or_default(), blank(item));
        }
        _ => {}
    }
    clicked
}
