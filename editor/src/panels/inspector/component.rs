//! One component in the inspector: its heading, its fields, and what its extension adds.

use egui::{RichText, Ui};
use ledge_engine::{
    components::SpriteRenderer,
    project::{Address, ComponentData},
};
use ledge_tools::{
    editing::{CopiedComponent, components},
    session::{Id, Session, written},
};
use lucide_icons::Icon;
use serde_json::{Value, json};

use super::fields;
use crate::{
    extensions::{Extension, Inspected},
    help,
    widgets::{self, Form},
    workspace::{Request, Workspace},
};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, id: &Id, component: &ComponentData) {
    let (address, registry) =
        (workspace.session.component_address(id, &component.key), workspace.session.content().registry.clone());
    let kind = registry.find(&component.kind);
    ui.add_space(4.0);
    if !heading(ui, workspace, &address, component, kind.map_or("", |kind| &kind.doc)) {
        return;
    }
    if kind.is_none() {
        return widgets::hint(ui, "This build does not know the component. It is kept as it is.");
    }
    let (extension, inspected) = (Extension::find(&component.kind), Inspected { id, address: &address });
    super::live::component(ui, workspace, id, &component.key);
    if workspace.session.selection.len() == 1 {
        (extension.buttons)(ui, workspace, &inspected);
    }
    let mut form = form(&mut workspace.session, id);
    (extension.prepare_form)(&mut form, &workspace.session, &inspected);
    (extension.first_rows)(ui, workspace, &inspected, &form);
    fields::show(ui, workspace, &form, &address, |field| {
        field != "enabled" && !extension.hidden_fields.contains(&field)
    });
    (extension.extra_rows)(ui, workspace, &inspected, &form);
}

/// Tells whether the component is unfolded.
fn heading(ui: &mut Ui, workspace: &mut Workspace, address: &Address, component: &ComponentData, doc: &str) -> bool {
    let fold = egui::Id::unique(("unfolded component", &component.kind));
    let mut is_open = ui.data_mut(|data| data.get_persisted(fold)).unwrap_or(true);
    let frame = egui::Frame::new().fill(ui.visuals().widgets.inactive.bg_fill).corner_radius(4).inner_margin(2);
    frame.show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            let more = widgets::icon_button(ui, Icon::Ellipsis, &format!("More for {}", component.kind));
            egui::Popup::menu(&more).show(|ui| clipboard_menu(ui, workspace, component));
            let session = &mut workspace.session;
            let shared =
                address.object.as_ref().is_some_and(|id| components::is_from_prefab(session, id, &component.key));
            if widgets::icon_button(
                ui,
                Icon::Trash2,
                &format!("Remove {}{}", component.kind, if shared { " from the prefab" } else { "" }),
            )
            .clicked()
            {
                components::remove_component(session, &component.key);
            }
            if widgets::icon_button(ui, Icon::CircleQuestionMark, &format!("Help for {}", component.kind)).clicked() {
                workspace.requests.push(Request::Help(help::component_topic(&component.kind)));
            }
            let mut enabled = component.fields.get("enabled") != Some(&Value::Bool(false));
            ui.visuals_mut().widgets.inactive.bg_fill = ui.visuals().extreme_bg_color;
            if widgets::named(ui.add(egui::Checkbox::without_text(&mut enabled)), &format!("Enable {}", component.kind))
                .on_hover_text("Enabled")
                .changed()
            {
                fields::set(session, address, "enabled", Some(&enabled.into()));
            }
            let title = RichText::new(widgets::with_icon(
                if is_open { Icon::ChevronDown } else { Icon::ChevronRight },
                &component.key,
            ))
            .strong();
            let title = widgets::from_left(ui, |ui| widgets::list_item(ui, false, title));
            is_open ^= widgets::named(title, &format!("Fold {}", component.kind)).on_hover_text(doc).clicked();
        });
    });
    ui.data_mut(|data| data.insert_persisted(fold, is_open));
    is_open
}

fn clipboard_menu(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace, component: &ComponentData) {
    // The system's clipboard cannot be read unasked, so the menus keep a copy of their own.
    let copied = states.get::<Option<CopiedComponent>>();
    if widgets::action(ui, Icon::Copy, "Copy the component").clicked() {
        ui.ctx().copy_text(copied.insert(CopiedComponent::of(component)).to_text());
    }
    let fitting = copied.as_ref().filter(|copy| copy.kind == component.kind);
    let paste =
        ui.add_enabled_ui(fitting.is_some(), |ui| widgets::action(ui, Icon::ClipboardPaste, "Paste its values"));
    if let Some(copy) = fitting.filter(|_| paste.inner.clicked()) {
        copy.paste_values(session, &component.key);
    }
}

/// A form in which a size, a pivot or a region that is switched on begins as that of the object's sprite.
fn form(session: &mut Session, id: &Id) -> Form {
    let (mut form, world) = (Form::new(session), session.world());
    if let Some(object) = world.find_id(id) {
        let (picture, corner, size) = SpriteRenderer::shown(world, object).unwrap_or((
            None,
            glam::DVec2::ZERO,
            glam::DVec2::splat(session.tile_side()),
        ));
        let picture = picture.map(|(_, region)| region);
        form.initial_values = vec![
            ("size", written(size)),
            ("pivot", written(-corner)),
            ("region", json!(picture)),
            ("width", json!(128)),
        ];
    }
    form
}
