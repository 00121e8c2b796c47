//! The project's settings and its input bindings.

use egui::{RichText, Ui};
use ledge_engine::{
    input::Actions,
    log::Level,
    project::{Address, FileKind, PROJECT_FILE},
};
use ledge_tools::{editing::bindings, session::Session};
use lucide_icons::Icon;
use serde_json::json;

use crate::{
    dialogs::AskKey,
    widgets::{self, Form, ValueSource, humanise},
    workspace::Workspace,
};

#[derive(Default)]
struct State {
    new_action: String,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, address) = (&mut workspace.session, Address::file(PROJECT_FILE));
    let mut form = Form::new(session);
    form.initial_values = vec![("view", json!([400, 224]))];
    let values = session.read(&address).map(|(_, values)| values).unwrap_or_default();
    let mut question = None;
    super::scrolling().show(ui, |ui| {
        for field in FileKind::Project
            .fields()
            .iter()
            .filter(|field| !matches!(&*field.name, "actions" | "renamed") && !field.name.ends_with("variables"))
        {
            if let (_, Some(new)) =
                form.field(ui, field, values.get(&field.name), ValueSource::set_if(values.contains_key(&field.name)))
            {
                session.set(&address, &field.name, new);
            }
        }
        ui.add_space(8.0);
        ui.strong("Input");
        let content = session.content().clone();
        question = content.actions.names().map(|action| binding(ui, session, action)).fold(None, Option::or);
        widgets::from_right(ui, |ui| {
            let name = &mut workspace.states.get::<State>().new_action;
            let is_new =
                |name: &str| !name.trim().is_empty() && content.actions.names().all(|known| known != name.trim());
            let button = ui.add_enabled_ui(is_new(name), |ui| widgets::icon_button(ui, Icon::Plus, "Add the action"));
            let field = widgets::text_box(ui, name, "A new action", ui.available_width());
            if button.inner.clicked() || widgets::is_entered(&field) {
                if is_new(name) {
                    bindings::bind(session, std::mem::take(name).trim(), Some(Vec::new()));
                } else if !name.trim().is_empty() {
                    session.messages.say(Level::Warning, format!("There is an action {:?} already.", name.trim()));
                }
            }
        });
    });
    if let Some(question) = question {
        workspace.open(question);
    }
}

/// An action and its keys. Gives the question to ask if one of them, or the button for another, was clicked.
fn binding(ui: &mut Ui, session: &mut Session, action: &str) -> Option<AskKey> {
    let mut replaces = None;
    widgets::row(ui, RichText::new(humanise(action)), "Keys are named by their place on a US keyboard.", |ui, _| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for key in bindings::bound_keys(session, action) {
                if widgets::named(ui.button(&key), &format!("{key} for {action}"))
                    .on_hover_text("Click to change or remove it")
                    .clicked()
                {
                    replaces = Some(Some(key));
                }
            }
            if widgets::icon_button(ui, Icon::Plus, &format!("Bind a key to {action}")).clicked() {
                replaces = Some(None);
            }
            let (icon, verb) = if Actions::default().find(action).is_some() {
                (Icon::RotateCcw, "Reset")
            } else {
                (Icon::Trash2, "Remove")
            };
            if session.content().project.actions.contains_key(action)
                && widgets::icon_button(ui, icon, &format!("{verb} {action}")).clicked()
            {
                bindings::bind(session, action, None);
            }
        });
    });
    replaces.map(|replaces| AskKey { action: action.into(), replaces, refused: None })
}
