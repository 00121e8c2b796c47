//! The fields that a script declares. They share one value in the file, but each is edited by itself.

use egui::Ui;
use ledge_engine::{
    project::{Address, Edit},
    schema::{Field, FieldType, Link},
    script::OBJECT_KEY,
};
use ledge_tools::session::Session;
use lucide_icons::Icon;
use serde_json::{Map, Value, json};

use crate::{
    Workspace,
    panels::Panel,
    widgets::{self, Form, Mark},
};

/// The fields of the script at an address.
pub(in crate::panels) fn declared(session: &Session, address: &Address) -> Vec<Field> {
    let Some(Ok(program)) =
        session.content().assets.script(session.value(address, "script").as_str().unwrap_or_default())
    else {
        return Vec::new();
    };
    program.fields().cloned().collect()
}

fn written(session: &Session, address: &Address) -> Map<String, Value> {
    session
        .document()
        .written(address)
        .and_then(|written| written.get("fields")?.as_object().cloned())
        .unwrap_or_default()
}

fn change(session: &Session, address: &Address, name: &str, value: Option<Value>) -> Edit {
    let mut values = written(session, address);
    match value {
        Some(value) => _ = values.insert(name.into(), value),
        None => _ = values.shift_remove(name),
    }
    Edit::Set(address.clone(), "fields".into(), (!values.is_empty()).then(|| values.into()))
}

/// Sets one field on each of some scripts, or with `everywhere` in their prefabs.
pub(in crate::panels) fn set(
    session: &mut Session,
    addresses: &[Address],
    name: &str,
    value: Option<Value>,
    everywhere: bool,
) {
    let mut edits = Vec::new();
    for address in addresses {
        let shared = session.in_prefab(address).filter(|_| everywhere && value.is_some());
        edits.push(change(session, address, name, value.clone().filter(|_| shared.is_none())));
        edits.extend(shared.map(|shared| change(session, &shared, name, value.clone())));
    }
    session.edit(&format!("Set {}", name.replace('_', " ")), edits);
}

/// Shows one field. Gives what [`Form::field`] does.
pub(in crate::panels) fn row(
    ui: &mut Ui,
    session: &Session,
    form: &Form,
    address: &Address,
    field: &Field,
) -> (egui::Response, Option<Option<Value>>) {
    let is_written = written(session, address).contains_key(&field.name);
    let mark =
        if is_written && session.in_prefab(address).is_some() { Mark::Override } else { Mark::set_if(is_written) };
    let values = session.value(address, "fields");
    if !matches!(field.kind, FieldType::Link(Link::Object)) {
        return form.field(ui, field, values.get(&field.name), mark);
    }
    let (label, change) = form.field(ui, field, values[&field.name].get(OBJECT_KEY), mark);
    (label, change.map(|id| id.map(|id| json!({ OBJECT_KEY: id }))))
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, form: &Form, address: &Address) {
    let path = workspace.session.value(address, "script");
    let fault = workspace
        .session
        .content()
        .assets
        .script(path.as_str().unwrap_or_default())
        .and_then(|script| script.as_ref().err());
    crate::dialogs::failure(ui, fault.map(ToString::to_string).as_ref());
    for field in declared(&workspace.session, address) {
        let session = &mut workspace.session;
        let (label, change) = row(ui, session, form, address, &field);
        if let Some(value) = change {
            let each = session
                .selection
                .iter()
                .map(|id| Address { component: address.component.clone(), ..session.address(id) });
            let same_script: Vec<_> = each.filter(|other| session.value(other, "script") == path).collect();
            set(session, &same_script, &field.name, value, false);
        }
        label.context_menu(|ui| {
            if widgets::action(ui, Icon::Pin, "Pin to Tuning").clicked() {
                workspace.panels.tuning.pin(address, &field.name);
                workspace.show(Panel::Tuning);
            }
            let own = written(&workspace.session, address)
                .remove(&field.name)
                .filter(|_| workspace.session.in_prefab(address).is_some());
            if own.is_some() && widgets::action(ui, Icon::Package, "Apply to the prefab").clicked() {
                set(&mut workspace.session, std::slice::from_ref(address), &field.name, own, true);
            }
        });
    }
}
