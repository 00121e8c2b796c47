//! A Dialogue's lines, as cards that read like the conversation.

use egui::{TextEdit, Ui};
use ledge_engine::{
    components::Dialogue,
    schema::{Field, FieldType},
};
use lucide_icons::Icon;
use serde_json::{Map, Value, json};

use super::{Extension, Inspected};
use crate::{
    widgets::{self, Form},
    workspace::Workspace,
};

const LINES: &str = "lines";
const CHOICES: &str = "choices";

pub const EXTENSION: Extension = Extension {
    comes_first: true,
    hidden_fields: &[LINES],
    extra_rows,
    ..Extension::with_icon::<Dialogue>(Icon::MessageSquare)
};

/// The fields of a line that are folded away, each with the word that sums it up.
const DETAILS: [(&str, &str); 4] = [("speaker", "by"), ("only_if", "if"), ("unless", "unless"), ("sets", "sets")];

/// What a card's buttons ask of the list that it is in.
#[derive(Clone, Copy)]
enum Change {
    Swap(usize, usize),
    Remove(usize),
}

/// The fields of the items of a list among some fields.
fn item_fields<'a>(fields: &'a [Field], list: &str) -> &'a [Field] {
    match fields.iter().find(|field| field.name == list).map(|field| &field.kind) {
        Some(FieldType::List(item)) if let FieldType::Struct(fields) = &item.kind => fields,
        _ => &[],
    }
}

fn extra_rows(ui: &mut Ui, workspace: &mut Workspace, inspected: &Inspected, form: &Form) {
    let session = &mut workspace.session;
    if session.selection.len() != 1 {
        return;
    }
    let registry = session.content().registry.clone();
    let fields = item_fields(registry.fields_of(<Dialogue as ledge_engine::Component>::NAME), LINES);
    let old = session.value(inspected.address, LINES).as_array().cloned().unwrap_or_default();
    let mut lines = old.clone();
    cards(ui, &mut lines, "line", |ui, line, name| line_card(ui, form, fields, line, name));
    let mut resets = false;
    ui.horizontal(|ui| {
        if widgets::action(ui, Icon::Plus, "Add a line").clicked() {
            lines.push(json!({}));
        }
        let is_written = session.document().written(inspected.address).is_some_and(|it| it.contains_key(LINES));
        resets = is_written && widgets::icon_button(ui, Icon::RotateCcw, "Reset the lines").clicked();
    });
    if resets || lines != old {
        session.set(inspected.address, LINES, (!resets).then(|| lines.into()));
    }
}

/// Shows each item in a frame, under a row with buttons to move and to remove it.
fn cards(
    ui: &mut Ui,
    items: &mut Vec<Value>,
    noun: &str,
    mut card: impl FnMut(&mut Ui, &mut Map<String, Value>, &str),
) {
    let (count, mut change) = (items.len(), None);
    for (index, item) in items.iter_mut().enumerate() {
        let (Value::Object(values), name) = (item, format!("{noun} {}", index + 1)) else { continue };
        ui.push_id(&name, |ui| {
            egui::Frame::group(ui.style()).inner_margin(4).show(ui, |ui| {
                widgets::from_right(ui, |ui| {
                    for (icon, verb, wanted, is_possible) in [
                        (Icon::X, "Remove", Change::Remove(index), true),
                        (Icon::ArrowDown, "Move down", Change::Swap(index, index + 1), index + 1 < count),
                        (Icon::ArrowUp, "Move up", Change::Swap(index, index.saturating_sub(1)), index > 0),
                    ] {
                        let button = ui.add_enabled_ui(is_possible, |ui| {
                            widgets::icon_button(ui, icon, &format!("{verb} {name}"))
                        });
                        change = change.or(button.inner.clicked().then_some(wanted));
                    }
                    widgets::from_left(ui, |ui| ui.weak(widgets::humanise(&name)));
                });
                card(ui, values, &name);
            });
        });
    }
    match change {
        Some(Change::Swap(a, b)) => items.swap(a, b),
        Some(Change::Remove(index)) => _ = items.remove(index),
        None => {}
    }
}

fn text_area(ui: &mut Ui, values: &mut Map<String, Value>, field: &str, hint: &str, name: &str) {
    let mut text = values.get(field).and_then(Value::as_str).unwrap_or_default().to_owned();
    let edit =
        TextEdit::multiline(&mut text).desired_rows(1).desired_width(ui.available_width()).hint_text(hint.to_owned());
    if widgets::named(ui.add(edit), &format!("{} of {name}", widgets::humanise(field))).changed() {
        values.insert(field.into(), text.into());
    }
}

fn line_card(ui: &mut Ui, form: &Form, fields: &[Field], line: &mut Map<String, Value>, name: &str) {
    text_area(ui, line, "text", "What is said", name);
    let old = line.get(CHOICES).and_then(Value::as_array).cloned().unwrap_or_default();
    let mut choices = old.clone();
    cards(ui, &mut choices, "choice", |ui, choice, name| {
        text_area(ui, choice, "text", "The player's answer", name);
        text_area(ui, choice, "reply", "The reply to it", name);
        form.fields(ui, item_fields(fields, CHOICES).iter().filter(|field| field.name == "sets"), choice);
    });
    if widgets::named(ui.button(widgets::with_icon(Icon::Split, "Add a choice")), &format!("Add a choice to {name}"))
        .clicked()
    {
        choices.push(json!({}));
    }
    if choices != old {
        line.insert(CHOICES.into(), choices.into());
    }
    let summed_up = |(field, word): (&str, &str)| {
        line.get(field).and_then(Value::as_str).filter(|value| !value.is_empty()).map(|value| format!("{word} {value}"))
    };
    let summary: Vec<_> = DETAILS.into_iter().filter_map(summed_up).collect();
    let title = if summary.is_empty() { "Speaker and conditions".into() } else { summary.join(", ") };
    egui::CollapsingHeader::new(title).id_salt("details").show(ui, |ui| {
        form.fields(ui, fields.iter().filter(|field| DETAILS.iter().any(|(detail, _)| field.name == *detail)), line);
    });
}
