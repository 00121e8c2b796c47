//! The values that decide how the game feels, as sliders in one place.

use egui::{RichText, Ui};
use ledge_engine::{
    Role,
    components::{Camera, PlayerController, Rigidbody2D},
    project::Address,
    schema::{Field, FieldType},
};
use ledge_tools::{
    editing::{prefabs, script_fields},
    session::Session,
};
use lucide_icons::Icon;

use crate::{
    extensions::{player_controller::presets, script},
    widgets::{self, Form, ValueSource},
    workspace::Workspace,
};

/// The most players whose values are listed.
const MAX_PLAYERS: usize = 4;

#[derive(Default)]
struct State {
    this_one_only: bool,
}

/// Adds a field to the end of the panel's pinned ones, and shows the panel.
pub(super) fn pin(workspace: &mut Workspace, address: Address, field: String) {
    let (pins, pin) = (&mut workspace.session.pins, (address, field));
    pins.retain(|other| *other != pin);
    pins.push(pin);
    super::Panel::Tuning.reveal(workspace);
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    let mut form = Form::new(session);
    form.sliders = true;
    let world = session.world();
    let players = world.running_with_role(Role::PLAYER).take(MAX_PLAYERS);
    let others = session
        .selected()
        .take(1)
        .filter(|object| world.get::<Rigidbody2D>(*object).is_some() && !world.is_player(*object));
    let subjects: Vec<_> = players
        .chain(others)
        .chain(world.camera().map(|camera| world.owner(camera)))
        .map(|object| (world.id(object).to_owned(), world.name(object).to_owned()))
        .collect();
    let has_instances = subjects
        .iter()
        .map(|(id, _)| id.as_str())
        .chain(session.pins.iter().filter_map(|(address, _)| address.object.as_deref()))
        .any(|id| prefabs::instance_of(session, id).is_some());
    // Always there, so that selecting something does not move the sliders under the pointer.
    ui.add_enabled(has_instances, egui::Checkbox::new(&mut state.this_one_only, "This one only"))
        .on_hover_text("Off, a change to an instance goes to its prefab, and so to every room.");
    super::scrolling().show(ui, |ui| {
        let mut pins = std::mem::take(&mut session.pins);
        pins.retain(|(address, name)| {
            let scripted = script_fields::declared(session, address).into_iter().find(|field| field.name == *name);
            let own = || {
                session
                    .read(address)
                    .and_then(|(declared, _)| declared.iter().find(|field| field.name == *name).cloned())
            };
            let Some(field) = scripted.clone().or_else(own).map(with_range) else { return true };
            let owner = session
                .object(address.object.as_deref().unwrap_or_default())
                .and_then(|object| object.text("name").map(String::from));
            let unpins = widgets::from_right(ui, |ui| {
                let unpins = widgets::icon_button(ui, Icon::PinOff, "Unpin").clicked();
                widgets::from_left(ui, |ui| {
                    ui.weak(format!(
                        "{} {}",
                        owner.unwrap_or_default(),
                        address.component.as_deref().unwrap_or_default()
                    ))
                });
                unpins
            });
            ui.push_id(address, |ui| {
                if scripted.is_none() {
                    slider(ui, session, &form, address, &field, state.this_one_only);
                } else if let (_, Some(value)) = script::row(ui, session, &form, address, &field) {
                    script_fields::set(session, std::slice::from_ref(address), name, value, !state.this_one_only);
                }
            });
            !unpins
        });
        session.pins = pins;
        for (index, (id, name)) in
            subjects.iter().enumerate().filter(|(index, subject)| !subjects[..*index].contains(subject))
        {
            ui.push_id(index, |ui| subject(ui, session, &form, id, name, state.this_one_only));
        }
        widgets::hint(ui, "To add any other field here, right-click its name in the inspector.");
    });
}

/// A number with no usual range gets one around its default.
fn with_range(mut field: Field) -> Field {
    if let (FieldType::Number(range), None) = (&field.kind, field.slider) {
        let reach = (field.default.as_f64().unwrap_or_default().abs() * 4.0).max(10.0);
        field.slider = Some([range.min.max(-reach), range.max.min(reach)]);
    }
    field
}

fn subject(ui: &mut Ui, session: &mut Session, form: &Form, id: &str, name: &str, this_one_only: bool) {
    ui.add_space(4.0);
    ui.label(RichText::new(name).strong());
    let controller = session.settings::<PlayerController>(id).map(|(address, _)| address);
    let is_platformer =
        controller.as_ref().is_none_or(|address| session.value(address, "movement_type") == "platformer");
    if controller.is_some() && is_platformer {
        presets(ui, session, id);
    }
    let body = session.settings::<Rigidbody2D>(id).map(|(address, _)| address).filter(|_| is_platformer);
    for address in [body, controller, session.settings::<Camera>(id).map(|(address, _)| address)].into_iter().flatten()
    {
        let declared = session.read(&address).map(|(declared, _)| declared.to_vec()).unwrap_or_default();
        for group in declared
            .chunk_by(|_, next| next.group.is_none())
            .filter(|group| group.iter().any(|field| field.slider.is_some()))
        {
            let mut rows = |ui: &mut Ui| {
                group
                    .iter()
                    .filter(|field| field.slider.is_some())
                    .for_each(|field| slider(ui, session, form, &address, field, this_one_only))
            };
            match &group[0].group {
                Some(title) => _ = widgets::section(ui, title, title == "Jump" && is_platformer, rows),
                None => rows(ui),
            }
        }
    }
}

fn slider(ui: &mut Ui, session: &mut Session, form: &Form, address: &Address, field: &Field, this_one_only: bool) {
    let is_written = session.document().written(address).is_some_and(|written| written.contains_key(&field.name));
    let mark = if is_written && prefabs::in_prefab(session, address).is_some() {
        ValueSource::Override
    } else {
        ValueSource::set_if(is_written)
    };
    match form.field(ui, field, Some(&session.value(address, &field.name)), mark).1 {
        Some(Some(new)) if !this_one_only => prefabs::set_everywhere(session, address, &field.name, Some(new)),
        Some(new) => _ = session.set(address, &field.name, new),
        None => {}
    }
}
