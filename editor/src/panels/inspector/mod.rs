//! The selected objects' fields, or with none selected the scene's.

mod adding;
mod component;
mod fields;
mod live;

use egui::{RichText, Ui};
use ledge_engine::{math::pixels, project::Address};
use ledge_tools::{
    editing::prefabs,
    session::{Id, Session, stem},
};
use lucide_icons::Icon;
use serde_json::json;

use crate::{
    commands,
    extensions::Extension,
    theme,
    widgets::{self, Form},
    workspace::Workspace,
};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    // Ids of their own keep half-typed text from landing on whatever is selected next.
    let subject = (workspace.session.scene_file(), workspace.session.selection.first().cloned());
    // The game may have left the selected object's scene.
    let is_here = |id: &Id| workspace.session.world().find_id(id).is_some() || workspace.session.object(id).is_some();
    let subject = (subject.0, subject.1.filter(is_here));
    super::scrolling().show(ui, |ui| {
        ui.push_id(&subject, |ui| match &subject.1 {
            Some(id) => object(ui, workspace, id),
            None => scene(ui, workspace),
        });
    });
}

fn scene(ui: &mut Ui, workspace: &mut Workspace) {
    let session = &mut workspace.session;
    if session.shows_prefab() {
        ui.label(RichText::new(widgets::with_icon(Icon::Package, stem(session.scene_name()))).heading());
        return widgets::hint(ui, "This is a prefab. What you change here changes in every instance.");
    }
    ui.label(RichText::new(widgets::with_icon(Icon::Map, session.scene_name())).heading());
    let mut form = Form::new(session);
    let room =
        session.world().scene().bounds().map(|room| [room.min.x, room.min.y, room.size().x, room.size().y].map(pixels));
    form.initial_values = vec![("bounds", json!(room)), ("background", json!(session.content().project.background))];
    let address = Address::file(&session.scene_file());
    fields::show(ui, workspace, &form, &address, |_| true);
    widgets::hint(ui, "These are the scene's own settings. Select an object to see its components.");
}

fn object(ui: &mut Ui, workspace: &mut Workspace, id: &Id) {
    let session = &mut workspace.session;
    let Some(data) = session.object(id) else {
        return live::made_object(ui, workspace, id);
    };
    if session.selection.len() > 1 {
        ui.label(RichText::new(format!("{} objects", session.selection.len())).heading());
        ui.horizontal_wrapped(|ui| workspace.command_buttons(ui, commands::ARRANGING));
    } else {
        prefab_banner(ui, session, id);
    }
    let session = &mut workspace.session;
    let is_part = session.world().scene().objects.get(id).is_some_and(|object| object.owner != *id);
    if is_part && session.selection.len() == 1 && widgets::action(ui, Icon::Trash2, "Remove from the prefab").clicked()
    {
        return prefabs::remove_from_prefab(session, id);
    }
    let (form, address) = (Form::new(session), session.address(id));
    fields::show(ui, workspace, &form, &address, |field| field != "prefab");
    live::object(ui, workspace, id);
    let others: Vec<_> = workspace
        .session
        .selection
        .iter()
        .skip(1)
        .take(fields::MAX_COMPARED)
        .filter_map(|id| workspace.session.object(id))
        .collect();
    let mut shown: Vec<_> = data.components.iter().collect();
    shown.retain(|component| others.iter().all(|other| other.component(&component.key).is_some()));
    shown.sort_by_key(|component| !Extension::find(&component.kind).comes_first);
    for component in shown {
        let section = ui.push_id(&component.key, |ui| component::show(ui, workspace, id, component));
        if ui.rect_contains_pointer(section.response.rect) {
            workspace.hovered_topic = Some(crate::help::component_topic(&component.kind));
        }
    }
    ui.add_space(8.0);
    adding::show(ui, workspace);
}

fn prefab_banner(ui: &mut Ui, session: &mut Session, id: &Id) {
    let source = session.document().source(&session.address(id).file, id);
    let frame = egui::Frame::new().fill(theme::ACCENT.gamma_multiply(0.14)).corner_radius(4).inner_margin(5);
    if let Some((top, instance)) = prefabs::instance_of(session, id) {
        frame.show(ui, |ui| {
            widgets::from_right(ui, |ui| {
                egui::Popup::menu(&widgets::icon_button(ui, Icon::Ellipsis, "More for the instance")).show(|ui| {
                    if ui.button("Edit the prefab").clicked() {
                        session.open_scene(instance.prefab().unwrap_or_default());
                    }
                    if ui
                        .button("Unpack")
                        .on_hover_text("Makes it plain objects, which no longer follow the prefab.")
                        .clicked()
                    {
                        prefabs::unpack(session, id);
                    }
                });
                ui.add_enabled_ui(
                    prefabs::has_overrides(&instance) || !prefabs::added_children(session, &top).is_empty(),
                    |ui| {
                        if ui.button("Revert").on_hover_text("Drops this instance's own values.").clicked() {
                            prefabs::revert_overrides(session, id);
                        }
                        if ui
                            .button("Apply")
                            .on_hover_text(
                                "Moves this instance's own values and children into the prefab, for every instance.",
                            )
                            .clicked()
                        {
                            prefabs::apply_overrides(session, id);
                        }
                    },
                );
                let name = widgets::with_icon(Icon::Package, stem(instance.prefab().unwrap_or_default()));
                widgets::from_left(ui, |ui| ui.add(egui::Label::new(name).truncate()));
            });
        });
    } else if let Some(source) = source.filter(|source| source.file != session.address(id).file) {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(widgets::with_icon(Icon::Package, &format!("In every scene. Edits go to {}.", source.file)));
        });
    }
}
