//! The way to a script's code, and the fields that it declares.

use egui::{RichText, Ui};
use ledge_engine::{
    components::Script,
    log::Level,
    project::Address,
    schema::{Field, FieldType, Link},
    script::OBJECT_KEY,
};
use ledge_tools::{
    editing::{
        prefabs,
        script_fields::{declared, set, written},
    },
    session::Session,
};
use lucide_icons::Icon;
use serde_json::{Value, json};

use super::{Extension, Inspected};
use crate::{
    commands,
    widgets::{self, Form, ValueSource},
    workspace::{Destination, Workspace},
};

pub const EXTENSION: Extension = Extension {
    hidden_fields: &["fields"],
    comes_first: true,
    buttons,
    first_rows,
    ..Extension::with_icon::<Script>(Icon::FileCode)
};

fn buttons(ui: &mut Ui, workspace: &mut Workspace, &Inspected { id, address }: &Inspected) {
    let (session, world) = (&workspace.session, workspace.session.world());
    let path = session.value(address, "script").as_str().unwrap_or_default().to_owned();
    let is_shown = |script: &_| address.component.as_deref() == Some(world.key(*script));
    let shown = world.find_id(id).and_then(|object| world.all_on::<Script>(object).find(is_shown));
    let has_failed = shown.is_some_and(|script| world.state(script).has_had_error);
    let failure = has_failed.then(|| failure_in_play(session, &path).unwrap_or("see the log").to_owned());
    if let Some(failure) = &failure {
        ui.label(RichText::new(format!("Failed in play: {failure}")).color(ui.visuals().error_fg_color));
    }
    if session.content().assets.script(&path).is_none() {
        if widgets::action(ui, Icon::Plus, "Make a new script").clicked() {
            workspace.run(commands::NEW_SCRIPT);
        }
    } else if widgets::action(ui, Icon::Code, "Edit the script").clicked() {
        workspace.go_to(Destination::Script { path, fault: failure });
    }
}

/// The last error of a script in the running game, as the log has it.
pub fn failure_in_play<'a>(session: &'a Session, path: &str) -> Option<&'a str> {
    let world = session.world();
    world
        .running::<Script>()
        .find(|script| world.state(*script).has_had_error && world.settings(*script).script == path)?;
    let mut messages = session.messages.log.entries().map(|entry| &entry.message);
    messages.rfind(|message| message.level == Level::Error && message.source == path).map(|message| &*message.text)
}

/// Shows one field. Gives what [`Form::field`] does.
pub fn row(
    ui: &mut Ui,
    session: &Session,
    form: &Form,
    address: &Address,
    field: &Field,
) -> (egui::Response, Option<Option<Value>>) {
    let is_written = written(session, address).contains_key(&field.name);
    let mark = if is_written && prefabs::in_prefab(session, address).is_some() {
        ValueSource::Override
    } else {
        ValueSource::set_if(is_written)
    };
    let values = session.value(address, "fields");
    if !matches!(field.kind, FieldType::Link(Link::Object)) {
        return form.field(ui, field, values.get(&field.name), mark);
    }
    let (label, change) = form.field(ui, field, values[&field.name].get(OBJECT_KEY), mark);
    (label, change.map(|id| id.map(|id| json!({ OBJECT_KEY: id }))))
}

fn first_rows(ui: &mut Ui, workspace: &mut Workspace, &Inspected { address, .. }: &Inspected, form: &Form) {
    let path = workspace.session.value(address, "script");
    let fault = workspace
        .session
        .content()
        .assets
        .script(path.as_str().unwrap_or_default())
        .and_then(|script| script.as_ref().err());
    widgets::failure(ui, fault.map(ToString::to_string).as_ref());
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
                workspace.go_to(Destination::Tuning { address: address.clone(), field: field.name.clone() });
            }
            let own = written(&workspace.session, address)
                .remove(&field.name)
                .filter(|_| prefabs::in_prefab(&workspace.session, address).is_some());
            if own.is_some() && widgets::action(ui, Icon::Package, "Apply to the prefab").clicked() {
                set(&mut workspace.session, std::slice::from_ref(address), &field.name, own, true);
            }
        });
    }
}
