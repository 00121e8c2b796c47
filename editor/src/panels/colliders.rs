//! Every collider and what it overlaps. While this panel is open, the viewport outlines them.

use egui::{RichText, Ui};
use egui_extras::{Column, TableBuilder};
use ledge_engine::{
    game::physics::{Collider, Filter},
    math::vector,
};

use crate::{theme, widgets, workspace::Workspace};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let session = &mut workspace.session;
    let world = session.world();
    let colliders: Vec<_> = Collider::running(world).collect();
    if colliders.is_empty() {
        return widgets::hint(ui, "No object has a collider. The outlines of the tiles show in the viewport.");
    }
    let mut clicked = None;
    let table = TableBuilder::new(ui)
        .striped(true)
        .sense(egui::Sense::click())
        .auto_shrink(false)
        .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
    let table = [130.0, 64.0, 70.0, 170.0]
        .into_iter()
        .fold(table, |table, width| table.column(Column::initial(width).clip(true)));
    let table = table.column(Column::remainder().clip(true)).min_scrolled_height(0.0).header(18.0, |mut row| {
        ["Object", "Kind", "Layer", "Box", "Overlaps"]
            .into_iter()
            .for_each(|title| _ = row.col(|ui| _ = ui.strong(title)));
    });
    table.body(|body| {
        body.rows(18.0, colliders.len(), |mut row| {
            let collider = colliders[row.index()];
            let (object, is_trigger, rect) = (collider.owner(world), collider.is_trigger(world), collider.rect(world));
            let filter = Filter { triggers: true, except: Some(object), ..Filter::default() };
            let mut others = world.query_shape(collider.shape(world), filter);
            others.dedup_by_key(|(other, _)| *other);
            let (at, size) = (vector(rect.min), vector(rect.size()));
            let kind = if matches!(collider, Collider::Circle(_)) {
                "circle"
            } else if is_trigger {
                "trigger"
            } else if collider.is_one_way(world) {
                "one-way"
            } else {
                "solid"
            };
            let cells = [
                RichText::new(world.name(object)),
                RichText::new(kind).color(if is_trigger { theme::RED } else { theme::GREEN }),
                RichText::new(collider.layer(world)),
                RichText::new(format!("{:.1}, {:.1}   {} × {}", at.x, at.y, size.x as f32, size.y as f32)),
                RichText::new(
                    others.iter().take(12).map(|(other, _)| world.name(*other)).collect::<Vec<_>>().join(", "),
                ),
            ];
            row.set_selected(session.selection.contains(world.id(object)));
            cells.into_iter().for_each(|text| _ = row.col(|ui| _ = ui.label(text)));
            clicked = clicked.or(row.response().clicked().then_some(object));
        });
    });
    if let Some(id) = clicked.map(|object| world.id(object).to_owned()) {
        session.select(&id);
    }
}
