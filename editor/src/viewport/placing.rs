//! Putting new objects into the scene.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Rect, Ui};
use glam::DVec2;
use ledge_engine::{
    components::{Animator, SpriteRenderer},
    content::{Image, ObjectTemplate},
    math::Anchor,
};
use ledge_tools::{
    editing::{
        interface::{self, PartPreset},
        objects::{self, ObjectPreset},
        sheets, sprites,
    },
    session::Session,
};
use lucide_icons::Icon;

use crate::{theme, view::Tool, widgets, workspace::Workspace};

/// What a prefab looks like: its first picture, and that picture's box from the prefab's position.
pub(crate) fn prefab_picture(session: &Session, path: &str) -> Option<(Arc<Image>, [u32; 4], DVec2, DVec2)> {
    fn settings<C: ledge_engine::Component>(object: &ObjectTemplate) -> Option<&C> {
        object.components.iter().find_map(|component| component.settings())
    }
    let root = session.document().prefab_root(path)?;
    let objects = &session.content().scene(path).ok()?.objects;
    objects.get(root).into_iter().chain(objects.values()).find_map(|object| {
        let (sprite, animator) = (settings::<SpriteRenderer>(object)?, settings::<Animator>(object));
        let own = (!sprite.sprite.is_empty()).then_some((sprite.sprite.as_str(), sprite.region));
        let (image, region) = own.or_else(|| animator?.animations.values().next()?.picture(0))?;
        let image = session.content().assets.image(image)?;
        let region @ [.., width, height] = region.unwrap_or(image.whole());
        let size = sprite.size.map_or(DVec2::new(width.into(), height.into()), DVec2::from);
        Some((image.clone(), region, -sprite.pivot.map_or(sprite.anchor.share() * size, DVec2::from), size))
    })
}

/// Where a prefab goes for a point. While snapping is on, one whose position is at its feet stands on a row of tiles.
pub(crate) fn prefab_place(workspace: &Workspace, path: &str, at: DVec2, opposite: bool) -> DVec2 {
    let stands = prefab_picture(&workspace.session, path).is_some_and(|(.., corner, size)| corner.y + size.y == 0.0);
    place(workspace, at, stands, opposite)
}

/// The same for an image or a part of one. Of a sheet, only a part is ever placed.
pub(super) fn sprite_place(
    workspace: &Workspace,
    path: &str,
    region: Option<[u32; 4]>,
    at: DVec2,
    opposite: bool,
) -> DVec2 {
    let session = &workspace.session;
    let asks_for_a_part = region.is_none() && sheets::is_sheet(session.content(), path);
    let stands = asks_for_a_part || sprites::size_and_anchor(session, path, region).1 == Anchor::MidBottom;
    place(workspace, at, stands, opposite)
}

fn place(workspace: &Workspace, at: DVec2, stands: bool, opposite: bool) -> DVec2 {
    let Workspace { session, tools, .. } = workspace;
    let (snapped, side) = (tools.snapped(session, at, opposite), session.tile_side());
    // The top of a cell counts as its surface, and the rest as the air above the next.
    if stands && tools.snaps != opposite { snapped.with_y((at.y / side - 0.35).ceil() * side) } else { snapped }
}

/// Shows a prefab where a click in the viewport would put it.
pub(crate) fn paint_prefab(painter: &Painter, workspace: &mut Workspace, path: &str, at: Pos2) {
    if let Some((image, region, corner, size)) = prefab_picture(&workspace.session, path) {
        let [corner, size] = [corner, size].map(|side| {
            egui::Vec2::from(side.as_vec2().to_array()) * workspace.viewport.projection().points_per_pixel()
        });
        workspace.pictures.paint_flipped(
            painter,
            Rect::from_min_size(at + corner, size),
            (&image, region),
            [false; 3],
            Color32::WHITE.gamma_multiply(0.7),
        );
    }
    painter.circle(at, 3.0, theme::ACCENT, (1.0, Color32::BLACK));
}

/// Shows an image, or a part of it, where dropping it would put it.
pub(super) fn paint_sprite(
    painter: &Painter,
    workspace: &mut Workspace,
    path: &str,
    region: Option<[u32; 4]>,
    at: DVec2,
) {
    let Some(image) = workspace.session.content().assets.image(path) else { return };
    let (size, anchor) = sprites::size_and_anchor(&workspace.session, path, region);
    let (projection, corner) = (workspace.viewport.projection(), at - anchor.share() * size);
    let region = region.unwrap_or(image.whole());
    let rect = Rect::from_min_max(projection.screen(corner), projection.screen(corner + size));
    workspace.pictures.paint_flipped(painter, rect, (image, region), [false; 3], Color32::WHITE.gamma_multiply(0.7));
}

/// The menu of ready-made objects, which adds one at a point.
pub(crate) fn add_menu(ui: &mut Ui, workspace: &mut Workspace, at: DVec2) {
    for preset in ObjectPreset::ALL {
        let icon = match preset {
            ObjectPreset::Empty => Icon::Locate,
            ObjectPreset::Sprite => Icon::Image,
            ObjectPreset::Platform => Icon::RectangleHorizontal,
            ObjectPreset::Trigger => Icon::SquareDashed,
            ObjectPreset::Player => Icon::User,
            ObjectPreset::Camera => Icon::Video,
            ObjectPreset::Text => Icon::Type,
            ObjectPreset::Light => Icon::Lightbulb,
            ObjectPreset::Menu => Icon::Menu,
        };
        if widgets::action(ui, icon, &format!("{preset:?}")).clicked() {
            objects::add_object_preset(&mut workspace.session, preset, at);
            workspace.tools.take(Tool::Select);
        }
    }
    let parts = ui.menu_button(widgets::with_icon(Icon::PanelTop, "Interface"), |ui| interface_menu(ui, workspace, at));
    widgets::named(parts.response, "Interface");
}

fn interface_menu(ui: &mut Ui, workspace: &mut Workspace, at: DVec2) {
    let session = &workspace.session;
    let container = interface::container(session).map(|object| format!("Into {}", session.world().name(object)));
    ui.weak(container.unwrap_or_else(|| "On the screen".into()));
    for preset in PartPreset::ALL {
        let icon = match preset {
            PartPreset::Panel => Icon::PanelTop,
            PartPreset::Row => Icon::Columns3,
            PartPreset::Column => Icon::Rows3,
            PartPreset::Grid => Icon::LayoutGrid,
            PartPreset::List => Icon::LayoutList,
            PartPreset::Label => Icon::Type,
            PartPreset::Picture => Icon::Image,
            PartPreset::Button => Icon::MousePointerClick,
            PartPreset::Bar => Icon::BatteryMedium,
            PartPreset::Slider => Icon::SlidersHorizontal,
            PartPreset::TextField => Icon::TextCursorInput,
        };
        if widgets::action(ui, icon, &preset.name()).clicked() {
            interface::add_part(&mut workspace.session, preset, at);
            workspace.tools.take(Tool::Select);
        }
    }
}
