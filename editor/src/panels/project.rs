//! The project's settings and its input bindings.

use egui::{Event, RichText, Ui};
use ledge_engine::{
    input::{Actions, Key},
    project::{Address, FileKind, PROJECT_FILE},
};
use lucide_icons::Icon;
use serde_json::json;

use crate::{
    Workspace,
    session::{Session, fields},
    widgets::{self, Form, Mark, humanise},
};

#[derive(Default)]
pub(super) struct State {
    new_action: String,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, address) = (&mut workspace.session, Address::file(PROJECT_FILE));
    let mut form = Form::new(session);
    form.seeds = vec![("view", json!([400, 224]))];
    let values = session.read(&address).map(|(_, values)| values).unwrap_or_default();
    super::scrolling().show(ui, |ui| {
        for field in FileKind::Project.fields().iter().filter(|field| field.name != "actions") {
            if let (_, Some(new)) =
                form.field(ui, field, values.get(&field.name), Mark::set_if(values.contains_key(&field.name)))
            {
                session.set(&address, &field.name, new);
            }
        }
        ui.add_space(8.0);
        ui.strong("Input");
        let content = session.content().clone();
        content.actions.names().for_each(|action| _ = ui.push_id(action, |ui| binding(ui, session, action)));
        widgets::from_right(ui, |ui| {
            let name = &mut workspace.panels.project.new_action;
            let is_new = !name.trim().is_empty() && content.actions.find(name.trim()).is_none();
            if ui.add_enabled_ui(is_new, |ui| widgets::icon_button(ui, Icon::Plus, "Add the action")).inner.clicked() {
                bind(session, std::mem::take(name).trim(), Some(Vec::new()));
            }
            widgets::text_box(ui, name, "A new action", ui.available_width());
        });
    });
}

/// Gives an action these keys, or with `None` its standard ones.
fn bind(session: &mut Session, action: &str, keys: Option<Vec<&str>>) {
    let address = Address::file(PROJECT_FILE);
    let mut actions = fields(session.value(&address, "actions"));
    match keys {
        Some(keys) => _ = actions.insert(action.into(), json!(keys)),
        None => _ = actions.shift_remove(action),
    }
    session.set(&address, "actions", Some(actions.into()));
}

fn binding(ui: &mut Ui, session: &mut Session, action: &str) {
    let content = session.content().clone();
    let own = content.project.actions.get(action);
    let standard = content.actions.keys(action).iter().map(|key| key.name());
    let keys: Vec<&str> = own.map_or_else(|| standard.collect(), |keys| keys.iter().map(String::as_str).collect());
    widgets::row(ui, RichText::new(humanise(action)), "Keys are named by their place on a US keyboard.", |ui, _| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for key in &keys {
                if widgets::named(ui.button(*key), &format!("Unbind {key} from {action}"))
                    .on_hover_text("Click to remove")
                    .clicked()
                {
                    bind(session, action, Some(keys.iter().copied().filter(|other| other != key).collect()));
                }
            }
            if let Some(key) = listen(ui, action).filter(|key| !keys.contains(&key.name())) {
                bind(session, action, Some([&keys[..], &[key.name()]].concat()));
            }
            let (icon, verb) = if Actions::default().find(action).is_some() {
                (Icon::RotateCcw, "Reset")
            } else {
                (Icon::Trash2, "Remove")
            };
            if own.is_some() && widgets::icon_button(ui, icon, &format!("{verb} {action}")).clicked() {
                bind(session, action, None);
            }
        });
    });
}

/// A button that, once clicked, takes the keyboard and gives the next key.
fn listen(ui: &mut Ui, action: &str) -> Option<Key> {
    let id = ui.scope_id().with("listens");
    let is_listening = ui.memory(|memory| memory.has_focus(id));
    let button = if is_listening {
        ui.add(egui::Button::new("Press a key").selected(true))
    } else {
        widgets::icon_button(ui, Icon::Plus, &format!("Bind a key to {action}"))
    };
    if button.clicked() || is_listening {
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.interact(
            egui::Rect::from_min_size(button.rect.min, egui::Vec2::ZERO),
            id,
            egui::Sense::focusable_noninteractive(),
        );
        let filter = egui::EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
    }
    let pressed = |event: &Event| {
        if let Event::Key { key, physical_key, pressed: true, .. } = event {
            Key::parse(physical_key.unwrap_or(*key).name())
        } else {
            None
        }
    };
    let (key, clicks) = ui.input(|input| (input.events.iter().find_map(pressed), input.pointer.any_pressed()));
    if is_listening && (key.is_some() || clicks) {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    }
    key.filter(|_| is_listening)
}
