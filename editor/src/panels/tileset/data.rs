//! The values that scripts read with `tile_data`, on a terrain or on one tile.

use egui::Ui;
use ledge_engine::project::Address;
use ledge_tools::session::{Session, fields};

use super::{State, choose_terrain, declared, sheet::change_tiles};
use crate::widgets::Form;

pub(super) fn show(ui: &mut Ui, session: &mut Session, form: &Form, address: &Address, state: &mut State) {
    ui.weak("Values for scripts to read with tile_data. Choose a terrain, or click a tile.");
    let terrain_before = state.terrain;
    choose_terrain(ui, state, "Terrain to give data");
    state.tile = state.tile.filter(|_| state.terrain == terrain_before);
    match state.tile {
        Some(cell) => {
            if ui.button(format!("Tile {cell}: back to the terrain")).clicked() {
                state.tile = None;
            }
            let mut tile = fields(session.value(address, "tiles")[cell.to_string()].take());
            if form.fields(ui, declared("tiles").iter().filter(|field| field.name == "data"), &mut tile) {
                change_tiles(session, address, [cell], |_, own| *own = tile.clone());
            }
        }
        None => {
            let (mut terrains, number) = (fields(session.value(address, "terrains")), (state.terrain + 1).to_string());
            let mut terrain = fields(terrains.get(&number).cloned().unwrap_or_default());
            if form.fields(ui, declared("terrains"), &mut terrain) {
                terrains.insert(number, terrain.into());
                session.set(address, "terrains", Some(terrains.into()));
            }
        }
    }
}
