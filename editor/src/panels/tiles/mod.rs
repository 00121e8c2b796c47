//! The scene's tile layers, and the palette of the one that is painted on.

mod stamps;
mod terrains;

use egui::{Color32, RichText, Ui};
use glam::{IVec2, UVec2};
use ledge_engine::{
    project::Address,
    tiles::{Cell, CellRect, Tileset},
};
use ledge_tools::editing::{Stamp, objects, tiles};
use lucide_icons::Icon;

use crate::{
    commands, dialogs,
    widgets::{self, Form, GridPicker, Zoom, icon_button},
    workspace::Workspace,
};

#[derive(Default)]
struct State {
    zoom: Zoom,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let current = workspace.tools.layer(&mut workspace.session);
    buttons(ui, workspace, current.as_ref());
    egui::ScrollArea::vertical().id_salt("layers").max_height(84.0).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = [1.0, 0.0].into();
        for (id, address) in tiles::layers(&workspace.session) {
            let name =
                workspace.session.world().scene().objects.get(&id).map_or(id.clone(), |object| object.name.clone());
            ui.push_id(&address, |ui| {
                widgets::from_right(ui, |ui| {
                    super::objects::marks(ui, &mut workspace.session, &id, &format!("layer {name}"), true);
                    let item =
                        widgets::from_left(ui, |ui| widgets::list_item(ui, current.as_ref() == Some(&address), &*name));
                    let seen = egui::Id::unique("the layer that was scrolled to");
                    if current.as_ref() == Some(&address)
                        && ui.data(|data| data.get_temp(seen)).as_ref() != Some(&address)
                    {
                        ui.data_mut(|data| data.insert_temp(seen, address.clone()));
                        item.scroll_to_me(None);
                    }
                    if widgets::named(item, &format!("Layer {name}"))
                        .on_hover_text("Click to paint on it, and to see its parallax and other settings.")
                        .clicked()
                    {
                        workspace.tools.chosen_layer = Some(address.clone());
                        workspace.tools.unmark();
                        workspace.session.select(&id);
                    }
                });
            });
        }
    });
    ui.separator();
    match &current {
        // It takes the place of a row, so that the palette stays where the pointer expects it.
        Some(_) if workspace.tools.marked_area().is_some() => marked_row(ui, workspace),
        Some(address) => tileset_row(ui, workspace, address),
        None => _ = ui.weak("Pick a tile and paint. The first stroke makes a layer."),
    }
    let tileset = workspace.tools.tileset(&mut workspace.session);
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        workspace.states.get::<State>().zoom.follow_wheel(ui);
        let width = ui.available_width() - 4.0;
        terrains::show(ui, workspace, &tileset, width);
        if let Some(layer) = &current {
            stamps::show(ui, workspace, layer, &tileset);
        }
        sheets(ui, workspace, &tileset, width);
    });
}

/// Offers to replace the marked tiles, and shows with what.
fn marked_row(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal(|ui| {
        let button = widgets::action(ui, Icon::Replace, "Replace");
        if commands::REPLACE.explain(button).clicked() {
            workspace.run(commands::REPLACE);
        }
        ui.weak("the marked tiles with");
        let Workspace { session, tools, pictures, .. } = workspace;
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(20.0), egui::Sense::hover());
        pictures.paint_cell(ui.painter(), rect, &tools.tileset(session), tools.stamp.at(IVec2::ZERO), Color32::WHITE);
    });
}

fn buttons(ui: &mut Ui, workspace: &mut Workspace, current: Option<&Address>) {
    let Workspace { session, tools, .. } = workspace;
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.add_enabled_ui(current.is_some(), |ui| {
            if let Some(id) = current
                .and_then(|address| address.object.as_ref())
                .filter(|_| icon_button(ui, Icon::Trash2, "Delete the layer").clicked())
            {
                session.select(id);
                objects::delete_selection(session);
            }
            for (icon, name, forwards) in
                [(Icon::ArrowDown, "Move the layer back", false), (Icon::ArrowUp, "Move the layer forward", true)]
            {
                current
                    .filter(|_| icon_button(ui, icon, name).clicked())
                    .into_iter()
                    .for_each(|address| tiles::reorder_layer(session, address, forwards));
            }
        });
        if icon_button(ui, Icon::Plus, "Add a layer").clicked() {
            tools.chosen_layer = tiles::add_layer(session, "Add layer");
        }
        tools.dims_others ^= widgets::icon_toggle(ui, Icon::Contrast, "Dim the other layers", tools.dims_others)
            .on_hover_text("Dim the other layers")
            .clicked();
        widgets::from_left(ui, |ui| ui.weak("Layers"));
    });
}

fn tileset_row(ui: &mut Ui, workspace: &mut Workspace, address: &Address) {
    let session = &mut workspace.session;
    let (form, path) = (Form::new(session), session.value(address, "tileset"));
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        workspace.states.get::<State>().zoom.buttons(ui, "palette");
        if icon_button(ui, Icon::Pencil, "Edit or make a tileset").clicked() {
            super::tileset::edit_tileset(workspace, path.as_str().unwrap_or_default());
        }
        let field = workspace
            .session
            .read(address)
            .and_then(|(declared, _)| declared.iter().find(|field| field.name == "tileset").cloned());
        let picked = field
            .and_then(|field| widgets::from_left(ui, |ui| form.bare_editor(ui, &field, &path, "Tileset of the layer")));
        if let Some(path) = picked {
            dialogs::use_tileset(workspace, path.as_str().unwrap_or_default());
        }
    });
}

fn sheets(ui: &mut Ui, workspace: &mut Workspace, tileset: &Tileset, width: f32) {
    let Workspace { tools, pictures, states, .. } = workspace;
    let zoom = states.get::<State>().zoom;
    for (index, sheet) in (0..).zip(&tileset.sheets) {
        ui.label(
            RichText::new(format!("{}: drag for a stamp", ledge_tools::session::stem(&sheet.data.image)))
                .weak()
                .small(),
        );
        let cell = |at: IVec2| Cell::from_sheet(index, at.x as u32, at.y as u32).unwrap_or_default();
        let size = zoom.apply(widgets::cell_size(sheet.data.tile_size.into(), sheet.places.x, width, 48.0));
        let grid = GridPicker::show(ui, &format!("Sheet {index}"), sheet.places, size, |painter, rect, at| {
            pictures.paint_cell(painter, rect, tileset, cell(at), Color32::WHITE)
        });
        let is_dragged_out = widgets::drag_cell_out(ui, &grid, |at| tileset.picture(cell(at)));
        if let Some(block) = grid.picked().filter(|_| !is_dragged_out) {
            tools.hold(Stamp::from_block(block, cell));
        }
        if let ledge_engine::tiles::Tile::Sheet { sheet, column, row } = tools.stamp.at(IVec2::ZERO).tile() {
            let min = UVec2::new(column, row).as_ivec2();
            let block = CellRect { min, max: min + tools.stamp.size() };
            (sheet == index && block.cells().take(4096).all(|at| cell(at) == tools.stamp.at(at - min)))
                .then(|| grid.outline(block));
        }
    }
}
