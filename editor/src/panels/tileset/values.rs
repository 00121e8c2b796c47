//! The tabs for what both terrains and tiles can have: a surface, and data for scripts.

use egui::{Painter, Rect, Ui};
use ledge_engine::tiles::Cell;
use ledge_tools::{
    editing::tilesets::{self, set_field, terrains},
    session::fields,
};
use lucide_icons::Icon;
use serde_json::{Value, json};

use super::{Tab, TilesetEditor, declared, fields_within, sheet, terrain};
use crate::{theme, widgets};

pub(super) const SURFACE_TAB: Tab = Tab {
    name: "Surface",
    settings: surface_settings,
    mark: |painter, rect, editor, cell| mark(painter, rect, editor, cell, "surface"),
    pick: |editor, pick| sheet::choose_or_clear(editor, pick, &["surface"]),
    ..Tab::PLAIN
};

pub(super) const DATA_TAB: Tab = Tab {
    name: "Data",
    settings: data_settings,
    mark: |painter, rect, editor, cell| mark(painter, rect, editor, cell, "data"),
    pick: |editor, pick| sheet::choose_or_clear(editor, pick, &["data"]),
    ..Tab::PLAIN
};

fn surface_settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    ui.weak("What it is like to stand on. Choose a terrain, or click or drag over tiles.");
    choose_owner(ui, editor);
    let mut surface = fields(value(editor, "surface"));
    let mut changed = false;
    ui.horizontal_wrapped(|ui| {
        let presets = [
            (Icon::Snowflake, "Ice", "grip", json!(0.08)),
            (Icon::ChevronsRight, "Conveyor", "conveyor", json!([60, 0])),
            (Icon::Droplets, "Mud", "speed", json!(0.5)),
        ];
        for (icon, name, field, value) in presets {
            if widgets::action(ui, icon, name).clicked() {
                surface.insert(field.into(), value);
                changed = true;
            }
        }
    });
    if editor.form.fields(ui, fields_within(declared("tiles"), "surface"), &mut surface) || changed {
        set_value(editor, "surface", (!surface.is_empty()).then(|| surface.into()));
    }
}

fn data_settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    ui.weak("Values for scripts to read with tile_data. Choose a terrain, or click or drag over tiles.");
    choose_owner(ui, editor);
    let Some(field) = declared("tiles").iter().find(|field| field.name == "data") else { return };
    let data = value(editor, "data");
    if let (_, Some(new)) = editor.form.field(ui, field, Some(&data), widgets::ValueSource::set_if(!data.is_null())) {
        set_value(editor, "data", new);
    }
}

/// Shows whose values these are: the chosen tiles', or else the terrain's.
fn choose_owner(ui: &mut Ui, editor: &mut TilesetEditor) {
    let label = match editor.state.tiles[..] {
        [] => return terrain::choose(ui, editor),
        [only] => format!("Tile {only}: back to the terrain"),
        ref several => format!("{} tiles: back to the terrain", several.len()),
    };
    if widgets::action(ui, Icon::ArrowLeft, &label).clicked() {
        editor.state.tiles.clear();
    }
}

fn value(editor: &TilesetEditor, field: &str) -> Value {
    match editor.state.tiles.first() {
        Some(first) => editor.tile(*first)[field].clone(),
        None => editor.session.value(&editor.address, "terrains")[editor.state.terrain.to_string()][field].clone(),
    }
}

fn set_value(editor: &mut TilesetEditor, field: &str, value: Option<Value>) {
    if editor.state.tiles.is_empty() {
        terrains::change(editor.session, &editor.address, editor.state.terrain, |it| set_field(it, field, value));
    } else {
        tilesets::set_on_tiles(editor.session, &editor.address, &editor.state.tiles, field, value);
    }
}

fn mark(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell, field: &str) {
    let tile = editor.tile(cell);
    if editor.state.tiles.is_empty() && terrains::terrains_of(tile).contains(&editor.state.terrain) {
        painter.rect_filled(rect, 0.0, theme::ACCENT.gamma_multiply(0.3));
    }
    if tile[field].as_object().is_some_and(|values| !values.is_empty()) {
        painter.circle(rect.center(), 3.5, theme::AMBER, (1.0, egui::Color32::BLACK));
    }
    sheet::mark_chosen(painter, rect, editor, cell);
}
