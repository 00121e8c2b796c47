//! One component in the inspector: its heading, its fields, and the aids that some types have.

use egui::{RichText, Ui};
use ledge_engine::{
    components::{Animator, BoxCollider2D, Preset, SpriteRenderer},
    project::{Address, ComponentData},
};
use ledge_tools::session::{self, Id, Session, written};
use lucide_icons::Icon;
use serde_json::{Value, json};

use super::fields;
use crate::{
    Workspace,
    panels::Panel,
    viewport::{Handles, Tool},
    widgets::{self, Choices, Form},
};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, id: &Id, part: &ComponentData) {
    let (address, registry) =
        (workspace.session.component_address(id, &part.key), workspace.session.content().registry.clone());
    let kind = registry.find(&part.kind);
    ui.add_space(4.0);
    if !heading(ui, &mut workspace.session, &address, part, kind.map_or("", |kind| &kind.doc)) {
        return;
    }
    if kind.is_none() {
        return widgets::hint(ui, "This build does not know the component. It is kept as it is.");
    }
    if let Some(world) = workspace.session.play.as_ref().map(|play| play.world())
        && let Some(state) = world.find_id(id).and_then(|object| world.live_state(object, &part.key))
    {
        super::live::show(ui, world, if part.kind == "Script" { &state["this"] } else { &state });
    }
    aids(ui, workspace, id, &part.kind, &address);
    let form = form(&mut workspace.session, id, &address, &part.kind);
    let has_own_editor = |field: &str| {
        matches!(
            (part.kind.as_str(), field),
            (_, "enabled") | ("Tilemap", "rows") | ("Script", "fields") | ("Animator", "animations")
        )
    };
    if part.kind == "Script" {
        fields::show(ui, workspace, &form, &address, |field| field == "script");
        super::script::show(ui, workspace, &form, &address);
    } else {
        fields::show(ui, workspace, &form, &address, |field| !has_own_editor(field));
    }
}

/// Tells whether the component is unfolded.
fn heading(ui: &mut Ui, session: &mut Session, address: &Address, part: &ComponentData, doc: &str) -> bool {
    let fold = egui::Id::unique(("unfolded component", &part.kind));
    let mut is_open = ui.data_mut(|data| data.get_persisted(fold)).unwrap_or(true);
    let frame = egui::Frame::new().fill(ui.visuals().widgets.inactive.bg_fill).corner_radius(4).inner_margin(2);
    frame.show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            let shared = address.object.as_ref().is_some_and(|id| session.is_from_prefab(id, &part.key));
            if widgets::icon_button(
                ui,
                Icon::Trash2,
                &format!("Remove {}{}", part.kind, if shared { " from the prefab" } else { "" }),
            )
            .clicked()
            {
                session.remove_component(&part.key);
            }
            let mut enabled = part.fields.get("enabled") != Some(&Value::Bool(false));
            ui.visuals_mut().widgets.inactive.bg_fill = ui.visuals().extreme_bg_color;
            if widgets::named(ui.add(egui::Checkbox::without_text(&mut enabled)), &format!("Enable {}", part.kind))
                .on_hover_text("Enabled")
                .changed()
            {
                fields::set(session, address, "enabled", Some(&enabled.into()));
            }
            let title = RichText::new(widgets::with_icon(
                if is_open { Icon::ChevronDown } else { Icon::ChevronRight },
                &part.key,
            ))
            .strong();
            let title = widgets::from_left(ui, |ui| widgets::list_item(ui, false, title));
            is_open ^= widgets::named(title, &format!("Fold {}", part.kind)).on_hover_text(doc).clicked();
        });
    });
    ui.data_mut(|data| data.insert_persisted(fold, is_open));
    is_open
}

/// The four presets, with the one that the character has lit.
pub(in crate::panels) fn presets(ui: &mut Ui, session: &mut Session, id: &str) {
    let current = session.preset_of(id);
    ui.columns(Preset::ALL.len(), |columns| {
        for (ui, preset) in columns.iter_mut().zip(Preset::ALL) {
            let button = egui::Button::new(format!("{preset:?}")).selected(current == Some(preset)).truncate();
            if ui.vertical_centered_justified(|ui| ui.add(button)).inner.on_hover_text(preset.description()).clicked() {
                session.apply_preset(id, preset);
            }
        }
    });
}

fn aids(ui: &mut Ui, workspace: &mut Workspace, id: &Id, kind: &str, address: &Address) {
    if workspace.session.selection.len() > 1 {
        return;
    }
    let has_collider = workspace.session.settings::<BoxCollider2D>(id).is_some();
    match kind {
        "PlayerController" => presets(ui, &mut workspace.session, id),
        "Script" => super::code::buttons(ui, workspace, id, address),
        "Animator" if widgets::action(ui, Icon::Film, "Edit the animations").clicked() => {
            workspace.show(Panel::Animation)
        }
        "SpriteRenderer" if has_collider => {
            let button = widgets::action(ui, Icon::Crosshair, "Fit to collider");
            if button.on_hover_text("Puts the sprite's feet on the bottom of the box.").clicked() {
                workspace.session.fit_sprite_to_collider(id);
            }
        }
        "BoxCollider2D" => {
            let is_on = workspace.tools.handles == Handles::Collider;
            if widgets::named(
                ui.add(egui::Button::new(widgets::with_icon(Icon::Frame, "Drag its edges")).selected(is_on)),
                "Drag its edges",
            )
            .clicked()
            {
                workspace.tools.handles = if is_on { Handles::Transform } else { Handles::Collider };
                workspace.tools.take(Tool::Select);
            }
        }
        "Tilemap" if widgets::action(ui, Icon::Brush, "Paint on it").clicked() => {
            workspace.tools.chosen_layer = Some(address.clone());
            workspace.tools.take(Tool::Brush);
        }
        _ => {}
    }
}

/// A form that knows the names which this component's text fields can hold, and its sprite's size.
fn form(session: &mut Session, id: &Id, address: &Address, kind: &str) -> Form {
    let (mut form, world) = (Form::new(session), session.world());
    let none = || [(String::new(), "None".to_owned())].into_iter();
    if let Some((_, animator)) =
        session.settings::<Animator>(id).filter(|_| matches!(kind, "Animator" | "Checkpoint" | "PlayerController"))
    {
        let clips: Choices = none().chain(animator.animations.into_keys().map(|name| (name.clone(), name))).collect();
        let states =
            session::fields(json!(ledge_engine::components::AnimMap::default())).into_iter().map(|(state, _)| state);
        form.choices
            .extend(states.chain(["default_animation".into(), "animation".into()]).map(|field| (field, clips.clone())));
    }
    if let Some(Ok(scene)) = (kind == "SceneExit")
        .then(|| session.content().scene(session.value(address, "scene").as_str().unwrap_or_default()))
    {
        let objects = scene.objects.values().take(2000).map(|object| (object.id.to_string(), object.name.to_string()));
        form.choices
            .push(("spawn".into(), [(String::new(), "The scene's start".into())].into_iter().chain(objects).collect()));
    }
    if let Some(object) = world.find_id(id) {
        let (picture, corner, size) = SpriteRenderer::shown(world, object).unwrap_or((
            None,
            glam::DVec2::ZERO,
            glam::DVec2::splat(session.tile_side()),
        ));
        let picture = picture.map(|(_, region)| region);
        form.seeds = vec![
            ("size", written(size)),
            ("pivot", written(-corner)),
            ("region", json!(picture)),
            ("width", json!(128)),
        ];
    }
    form
}
