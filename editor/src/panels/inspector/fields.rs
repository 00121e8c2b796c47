//! The declared fields at an address, edited for every selected object at once.

use egui::Ui;
use ledge_engine::{
    project::{Address, Edit},
    schema::{Field, same},
};
use ledge_tools::{
    editing::{moving, prefabs, screen_anchor},
    session::Session,
};
use lucide_icons::Icon;
use serde_json::{Map, Value};

use crate::{
    widgets::{self, Form, ValueSource},
    workspace::{Destination, Workspace},
};

/// How many of the selected objects are looked at to tell whether they differ. Edits go to all.
pub(super) const MAX_COMPARED: usize = 64;

/// The same address on each selected object.
fn on_selection<'a>(session: &'a Session, address: &'a Address) -> impl Iterator<Item = Address> + 'a {
    let objects = session.selection.iter().filter(|_| address.object.is_some());
    let each = objects.map(|id| Address { component: address.component.clone(), ..session.address(id) });
    each.chain(address.object.is_none().then(|| address.clone()))
}

/// Sets a field on each selected object. Where one number of a pair changed, the others keep their other number.
pub(super) fn set(session: &mut Session, address: &Address, field: &str, new: Option<&Value>) {
    if field == "screen_anchor" && address.object.is_some() && address.component.is_none() {
        return screen_anchor::set_screen_anchor(session, new);
    }
    let old = session.value(address, field);
    let edits = on_selection(session, address).filter(|other| session.read(other).is_some()).map(|other| {
        let merged = new.map(|new| match (new, &old, session.value(&other, field)) {
            (Value::Array(new), Value::Array(old), Value::Array(own))
                if new.len() == old.len() && new.len() == own.len() =>
            {
                own.into_iter()
                    .enumerate()
                    .map(|(index, own)| if same(&new[index], &old[index]) { own } else { new[index].clone() })
                    .collect()
            }
            _ => new.clone(),
        });
        Edit::Set(other, field.into(), merged)
    });
    let edits: Vec<_> = edits.collect();
    session.edit(&session.label_for(address, field), edits);
}

/// Shows the wanted fields, with those of a group folded under its heading.
pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    form: &Form,
    address: &Address,
    wanted: impl Fn(&str) -> bool,
) {
    let session = &workspace.session;
    let Some((declared, values)) = session.read(address).map(|(declared, values)| (declared.to_vec(), values)) else {
        return;
    };
    let others: Vec<_> = on_selection(session, address)
        .take(MAX_COMPARED)
        .filter(|other| other != address)
        .filter_map(|other| Some(session.read(&other)?.1))
        .collect();
    for group in declared.chunk_by(|_, next| next.group.is_none()) {
        let mut rows = |ui: &mut Ui| {
            group
                .iter()
                .filter(|field| wanted(&field.name))
                .filter_map(|field| form.in_context(field, &values))
                .for_each(|field| row(ui, workspace, form, address, &field, &values, &others))
        };
        match &group[0].group {
            Some(title) => _ = widgets::section(ui, title, title == "Jump", rows),
            None => rows(ui),
        }
    }
    for name in values.keys().filter(|name| declared.iter().all(|field| field.name != **name)) {
        let label = egui::RichText::new(name).color(ui.visuals().warn_fg_color);
        widgets::row(ui, label, "This build does not know the field. It is kept as it is.", |ui, _| {
            if widgets::icon_button(ui, Icon::X, "Remove the unknown field").clicked() {
                workspace.session.set(address, name, None);
            }
            ui.add(egui::Label::new(values[name].to_string()).truncate());
        });
    }
}

fn row(
    ui: &mut Ui,
    workspace: &mut Workspace,
    form: &Form,
    address: &Address,
    field: &Field,
    values: &Map<String, Value>,
    others: &[Map<String, Value>],
) {
    let session = &mut workspace.session;
    let value = |values: &Map<String, Value>| values.get(&field.name).unwrap_or(&field.default).clone();
    let is_written = session.document().written(address).is_some_and(|written| written.contains_key(&field.name));
    let is_placement = address.component.is_none() && matches!(field.name.as_str(), "name" | "position" | "parent");
    let mark = match is_written {
        _ if others.iter().any(|other| !same(&value(other), &value(values))) => ValueSource::Mixed,
        true if !is_placement && prefabs::in_prefab(session, address).is_some() => ValueSource::Override,
        _ => ValueSource::set_if(is_written),
    };
    let (label, change) = form.field(ui, field, values.get(&field.name), mark);
    if let Some(region) = form.pick_region(ui, field, values) {
        // Not through `set`, which would give the other selected objects only the numbers that changed.
        let edit = |other| Edit::Set(other, field.name.clone(), Some(region.clone()));
        let edits = on_selection(session, address).filter(|other| session.read(other).is_some()).map(edit);
        session.edit(&session.label_for(address, &field.name), edits.collect::<Vec<_>>());
    }
    match change {
        Some(parent) if field.name == "parent" && address.component.is_none() => {
            moving::reparent_selection(session, parent.as_ref().and_then(Value::as_str).filter(|id| !id.is_empty()));
        }
        Some(new) => set(session, address, &field.name, new.as_ref()),
        None => {}
    }
    label.context_menu(|ui| {
        if address.object.is_some() && widgets::action(ui, Icon::Pin, "Pin to Tuning").clicked() {
            workspace.go_to(Destination::Tuning { address: address.clone(), field: field.name.clone() });
        }
        if mark == ValueSource::Override && widgets::action(ui, Icon::Package, "Apply to the prefab").clicked() {
            prefabs::set_everywhere(&mut workspace.session, address, &field.name, Some(value(values)));
        }
        if widgets::action(ui, Icon::RotateCcw, "Reset").clicked() {
            set(&mut workspace.session, address, &field.name, None);
        }
    });
}
