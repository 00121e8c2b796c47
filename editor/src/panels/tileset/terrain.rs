//! The tab that makes terrains, and gives them pictures.

use egui::{Color32, Painter, Rect, RichText, Ui};
use glam::IVec2;
use ledge_engine::tiles::{Cell, CellRect, FIRST_OWN_TERRAIN, Terrains};
use ledge_tools::{
    editing::{
        Stamp,
        tilesets::{
            Joins,
            layouts::{Block, Layout},
            terrains,
        },
    },
    session::fields,
};
use lucide_icons::Icon;

use super::{Pick, Tab, TilesetEditor, declared, preview};
use crate::{theme, widgets};

pub(super) const TAB: Tab = Tab { name: "Terrain", settings, preview: preview::of_terrain, mark, pick };

/// The side of a button that shows a terrain, in points.
pub(super) const SWATCH: f32 = 26.0;

#[derive(Default)]
pub(super) struct State {
    tile_by_tile: bool,
    last_block: Option<MarkedBlock>,
}

/// A block that has been made a terrain's pictures, by a guess that may be wrong.
struct MarkedBlock {
    terrain: u8,
    cells: Vec<Cell>,
    /// The arrangements that it could be. The first is the one that it has.
    layouts: Vec<Layout>,
}

/// The list from which the terrain to work on is chosen.
pub(super) fn choose(ui: &mut Ui, editor: &mut TilesetEditor) {
    let (known, number) = (&editor.tileset.terrains, editor.state.terrain);
    // A tileset's own come first, after the ground, since they are what is most often looked for.
    let mut numbers: Vec<u8> = known.numbers().collect();
    numbers[1..].sort_by_key(|number| *number < FIRST_OWN_TERRAIN);
    let choices = || numbers.iter().map(|number| (number.to_string(), known.name(*number))).collect();
    let (list, picked) = widgets::picker(ui, &number.to_string(), RichText::new(known.name(number)), choices);
    widgets::named(list, "Terrain to edit");
    editor.state.terrain = picked.and_then(|number| number.parse().ok()).unwrap_or(number);
}

/// A button with a terrain's picture, or a tile's.
pub(super) fn swatch(ui: &mut Ui, editor: &mut TilesetEditor, cell: Cell, name: &str, is_on: bool) -> egui::Response {
    let button = widgets::picture_button(ui, name, SWATCH, is_on);
    editor.pictures.paint_cell(ui.painter(), button.rect.shrink(3.0), editor.tileset, cell, Color32::WHITE);
    button
}

fn settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    let (known, number) = (&editor.tileset.terrains, editor.state.terrain);
    widgets::from_right(ui, |ui| {
        if widgets::action(ui, Icon::Plus, "New terrain").clicked()
            && let Some(new) = terrains::add(editor.session, &editor.address, known, number)
        {
            editor.state.terrain = new;
            editor.tools.stamp = Stamp::single(Cell::terrain(new));
        }
        if number >= FIRST_OWN_TERRAIN && widgets::icon_button(ui, Icon::Trash2, "Delete the terrain").clicked() {
            terrains::delete(editor.session, &editor.address, number);
        }
        widgets::from_left(ui, |ui| choose(ui, editor));
    });
    own_fields(ui, editor, number);
    joined_terrains(ui, editor, number);
    ui.separator();
    ui.checkbox(&mut editor.state.marking.tile_by_tile, "Tile by tile");
    ui.weak(if editor.state.marking.tile_by_tile {
        "Click a tile's middle to make it a picture of this terrain, and its sides and corners where it joins more of it."
    } else {
        "Drag over this terrain's tiles: a block such as 3×3, 4×4 or 12×4, a strip, or one tile. If they lie apart, drag \
         over the top rows, then the body, then the 2×2 inner corners. Terrains can share tiles. The right button clears."
    });
    if let Some(block) = editor.state.marking.last_block.as_mut().filter(|block| block.terrain == number) {
        let button = widgets::action(ui, Icon::Shuffle, "Try another arrangement");
        if button.on_hover_text("For the last block, if the preview looks wrong.").clicked() {
            block.layouts.rotate_left(1);
            apply_last_block(editor);
        }
    }
}

fn own_fields(ui: &mut Ui, editor: &mut TilesetEditor, number: u8) {
    let mut values = fields(editor.session.value(&editor.address, "terrains")[number.to_string()].take());
    let is_shown = |name: &str| name == "name" || name == "shape" && number >= FIRST_OWN_TERRAIN;
    let shown = declared("terrains").iter().filter(|field| is_shown(&field.name)).cloned().map(|mut field| {
        // Unset, a shape is solid, which is plainer to show than a box to tick.
        if field.optional {
            (field.optional, field.default) = (false, "solid".into());
        }
        field
    });
    if ui.push_id(number, |ui| editor.form.fields(ui, &shown.collect::<Vec<_>>(), &mut values)).inner {
        terrains::change(editor.session, &editor.address, number, |terrain| *terrain = values);
    }
}

/// A switch for each other terrain that this one could join.
fn joined_terrains(ui: &mut Ui, editor: &mut TilesetEditor, number: u8) {
    let known = &editor.tileset.terrains;
    ui.label("Joins").on_hover_text("It has no edge where it meets these. Each terrain decides that for its own side.");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        for other in known.numbers().filter(|other| !Terrains::always_joins(number, *other)) {
            let is_joined = known.joins(number, other);
            if swatch(ui, editor, Cell::terrain(other), &format!("Join {}", known.name(other)), is_joined).clicked() {
                terrains::change(editor.session, &editor.address, number, |it| {
                    terrains::set_joined(it, other, !is_joined)
                });
            }
        }
    });
}

fn mark(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell) {
    let Some(joins) = terrains::joins_of(editor.tile(cell), editor.state.terrain) else { return };
    for direction in CellRect::spanning(IVec2::NEG_ONE, IVec2::ONE).cells().filter(|direction| joins.has(*direction)) {
        let corner = rect.lerp_inside(((direction + 1).as_vec2() / 3.0).to_array());
        painter.rect_filled(Rect::from_min_size(corner, rect.size() / 3.0), 0.0, theme::ACCENT.gamma_multiply(0.55));
    }
}

fn pick(editor: &mut TilesetEditor, pick: &Pick) {
    let number = editor.state.terrain;
    editor.state.marking.last_block = None;
    if pick.clears {
        let cleared: Vec<_> = pick.cells.iter().map(|cell| (*cell, None)).collect();
        terrains::set_pictures(editor.session, &editor.address, number, &cleared);
    } else if editor.state.marking.tile_by_tile {
        let joins = match terrains::joins_of(editor.tile(pick.cells[0]), number) {
            old if pick.ninth == IVec2::ZERO => old.is_none().then_some(Joins::ALONE),
            old => Some(old.unwrap_or(Joins::ALONE).toggled(pick.ninth)),
        };
        terrains::set_pictures(editor.session, &editor.address, number, &[(pick.cells[0], joins)]);
    } else {
        let others = terrains::pictures(editor.session, &editor.address, number);
        let adds_to_others = others.iter().any(|cell| !pick.cells.contains(cell));
        let mut layouts =
            Block { tileset: editor.tileset, size: pick.size, cells: &pick.cells, adds_to_others }.layouts();
        // Tiles that another terrain shares have been arranged already.
        let shared = |cell: &Cell| {
            let other = terrains::terrains_of(editor.tile(*cell)).into_iter().find(|other| *other != number)?;
            terrains::joins_of(editor.tile(*cell), other)
        };
        let known: Layout = pick.cells.iter().map(shared).collect();
        if known.iter().all(Option::is_some) {
            layouts.retain(|layout| *layout != known);
            layouts.insert(0, known);
        }
        editor.state.marking.last_block = Some(MarkedBlock { terrain: number, cells: pick.cells.clone(), layouts });
        apply_last_block(editor);
    }
}

fn apply_last_block(editor: &mut TilesetEditor) {
    if let Some(MarkedBlock { terrain, cells, layouts }) = &editor.state.marking.last_block {
        let pictures: Vec<_> = cells.iter().copied().zip(layouts[0].iter().copied()).collect();
        terrains::set_pictures(editor.session, &editor.address, *terrain, &pictures);
    }
}
