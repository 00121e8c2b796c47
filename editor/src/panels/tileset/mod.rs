//! Makes tilesets, and paints collision, terrain, animation and data on to their tiles.

mod data;
mod sheet;
mod terrain;

use egui::{RichText, Ui};
use ledge_engine::{
    log::Level,
    project::{Address, FileKind},
    schema::{Field, FieldType, Link},
    tiles::{Cell, Shape, Tileset, blockout},
};
use ledge_tools::{
    editing::files,
    session::{fields, stem},
};
use lucide_icons::Icon;
use serde_json::{Value, json};

use super::Panel;
use crate::{
    widgets::{self, Form, humanise},
    workspace::Workspace,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Terrain,
    Collision,
    Animation,
    Data,
    Light,
}

#[derive(Default)]
struct State {
    pub path: String,
    sheet: usize,
    mode: Mode,
    shape: Shape,
    /// The blockout number being dressed, less 1.
    terrain: u8,
    tile_by_tile: bool,
    pillar_first: bool,
    strip_first: bool,
    tile: Option<Cell>,
}

/// The fields of a sheet, or of a tile.
fn declared(name: &str) -> &'static [Field] {
    match FileKind::Tileset.fields().iter().find(|field| field.name == name).map(|field| &field.kind) {
        Some(FieldType::List(item) | FieldType::Map(item)) => {
            if let FieldType::Struct(fields) = &item.kind {
                fields
            } else {
                &[]
            }
        }
        _ => &[],
    }
}

/// Makes a tileset of an image, with tiles of a size that fills it, and shows it.
pub(super) fn make_tileset(workspace: &mut Workspace, image: &str) {
    let session = &mut workspace.session;
    let (name, own) = (files::free_name(session, "tilesets", stem(image), "json"), session.tile_side() as u32);
    let divides = |side: &u32| {
        session.content().assets.image(image).is_some_and(|image| image.size % (*side).max(1) == glam::UVec2::ZERO)
    };
    let side = [own, 16, 32].into_iter().chain(12..=64).chain([8]).find(divides).unwrap_or(own);
    match files::add_tileset(
        session,
        &name,
        fields(json!({ "sheets": [{ "image": image, "tile_size": [side, side] }] })),
    ) {
        Ok(path) => edit_tileset(workspace, &path),
        Err(error) => session.messages.say(Level::Error, format!("{error:#}")),
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let content = workspace.session.content().clone();
    let layer = workspace.tools.layer(&mut workspace.session);
    let in_use = layer.as_ref().map(|layer| workspace.session.value(layer, "tileset")).unwrap_or_default();
    let paths = content.assets.paths(Link::Tileset);
    let wanted = [workspace.states.get::<State>().path.as_str(), in_use.as_str().unwrap_or_default()]
        .into_iter()
        .find(|path| paths.contains(path));
    let path = wanted.or(paths.first().copied()).unwrap_or_default().to_owned();
    ui.horizontal(|ui| {
        let choices = |link| content.assets.paths(link).into_iter().map(|path| (path.into(), path.into())).collect();
        let mut list = |name: &str, shown: &str, link| {
            let (response, picked) = ui
                .allocate_ui([170.0, 20.0].into(), |ui| {
                    widgets::picker(ui, &path, RichText::new(shown), || choices(link))
                })
                .inner;
            widgets::named(response, name);
            picked
        };
        list("Tileset to edit", stem(&path), Link::Tileset).into_iter().for_each(|path| edit_tileset(workspace, &path));
        list("New from an image", "New from an image", Link::Image)
            .into_iter()
            .for_each(|image| make_tileset(workspace, &image));
        if !path.is_empty() && in_use != path.as_str() && widgets::action(ui, Icon::Brush, "Use on the layer").clicked()
        {
            workspace.use_tileset(&path);
        }
        let sheet = content
            .assets
            .tileset(&path)
            .and_then(|tileset| tileset.sheets.first())
            .map(|sheet| sheet.data.cell_size.unwrap_or(sheet.data.tile_size));
        let misfit = sheet.zip(layer).filter(|(size, layer)| {
            in_use == path.as_str()
                && !ledge_engine::schema::same(&json!(size), &workspace.session.value(layer, "tile_size"))
        });
        if let Some((size @ [width, height], layer)) = misfit {
            let text = RichText::new(format!("Make the cells {width}×{height}")).color(ui.visuals().warn_fg_color);
            if ui
                .button(text)
                .on_hover_text("The layer's cells are another size, so these tiles are stretched.")
                .clicked()
            {
                workspace.session.set(&layer, "tile_size", Some(json!(size)));
            }
        }
    });
    let Some(tileset) = content.assets.tileset(&path) else {
        return widgets::hint(ui, "Drop a sheet of tiles on the window, then choose it under New from an image.");
    };
    let address = Address::file(&path);
    let side = egui::Panel::left("tileset settings")
        .frame(egui::Frame::new().inner_margin(egui::Margin { right: 8, ..Default::default() }));
    side.default_size(250.0)
        .min_size(210.0)
        .show(ui, |ui| super::scrolling().show(ui, |ui| settings(ui, workspace, &address, tileset)));
    egui::CentralPanel::default().show(ui, |ui| {
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| sheet::show(ui, workspace, &address, tileset))
    });
}

fn settings(ui: &mut Ui, workspace: &mut Workspace, address: &Address, tileset: &Tileset) {
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    let (form, mut sheets) =
        (Form::new(session), session.value(address, "sheets").as_array().cloned().unwrap_or_default());
    state.sheet = state.sheet.min(sheets.len().saturating_sub(1));
    ui.horizontal_wrapped(|ui| {
        (0..sheets.len())
            .for_each(|index| _ = ui.selectable_value(&mut state.sheet, index, format!("Sheet {}", index + 1)));
        if widgets::icon_button(ui, Icon::Plus, "Add a sheet").clicked() {
            state.sheet = sheets.len();
            sheets.push(json!({ "tile_size": tileset.sheets.last().map(|sheet| sheet.data.tile_size) }));
            session.set(address, "sheets", Some(sheets.clone().into()));
        }
    });
    if let Some(Value::Object(values)) = sheets.get_mut(state.sheet) {
        let (usual, rare) = declared("sheets").split_at(5);
        let mut changed = form.fields(ui, usual, values);
        widgets::section(ui, "Oversized tiles", false, |ui| changed |= form.fields(ui, rare, values));
        changed.then(|| session.set(address, "sheets", Some(sheets.into())));
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        [Mode::Terrain, Mode::Collision, Mode::Animation, Mode::Data, Mode::Light]
            .map(|mode| ui.selectable_value(&mut state.mode, mode, format!("{mode:?}")))
    });
    match state.mode {
        Mode::Terrain => {
            choose_terrain(ui, state, "Terrain to dress");
            ui.checkbox(&mut state.tile_by_tile, "Tile by tile");
            if state.tile_by_tile {
                ui.weak("Click a tile's middle to make it a picture of this terrain, and its sides and corners where it joins more of it.");
            } else {
                ui.checkbox(&mut state.pillar_first, "In 4×4, the pillar is on the left");
                ui.checkbox(&mut state.strip_first, "In 4×4, the strip is on top");
                ui.weak("Drag over a block of 3×3, 4×4 (16 tiles) or 12×4 (47 tiles), a strip of 3, or click one tile. The right button clears.");
            }
        }
        Mode::Collision => {
            ui.weak("Click or drag over tiles to give them a shape. Terrain keeps the shape of its blockout tile.");
            let words = declared("sheets")
                .iter()
                .find_map(|field| if let FieldType::Choice(words) = &field.kind { Some(words) } else { None });
            ui.horizontal_wrapped(|ui| {
                for word in words.into_iter().flatten() {
                    ui.selectable_value(
                        &mut state.shape,
                        serde_json::from_value(word.as_str().into()).unwrap_or_default(),
                        humanise(word),
                    );
                }
            });
        }
        Mode::Data => data::show(ui, session, &form, address, state),
        Mode::Animation | Mode::Light => {
            let (hint, shown) = match state.mode {
                Mode::Light => {
                    ("Click a tile to make it shine, or let light through.", ["light", "lets_light_through"])
                }
                _ => ("Drag over a tile and the frames after it. Click one to see its details.", ["frames", "weight"]),
            };
            ui.weak(hint);
            if let Some(cell) = state.tile {
                let mut values = fields(session.value(address, "tiles")[cell.to_string()].take());
                let wanted = declared("tiles").iter().filter(|field| shown.contains(&field.name.as_str()));
                form.fields(ui, wanted, &mut values)
                    .then(|| sheet::change_tiles(session, address, [cell], |_, tile| *tile = values.clone()));
            }
        }
    }
}

fn choose_terrain(ui: &mut Ui, state: &mut State, name: &str) {
    let blocks = || {
        (0..)
            .zip(&blockout::BLOCKS[1..])
            .map(|(index, block): (u8, _)| (index.to_string(), block.name.into()))
            .collect()
    };
    let (list, picked) = widgets::picker(
        ui,
        &state.terrain.to_string(),
        RichText::new(blockout::BLOCKS[usize::from(state.terrain) + 1].name),
        blocks,
    );
    widgets::named(list, name);
    state.terrain = picked.and_then(|index| index.parse().ok()).unwrap_or(state.terrain);
}

/// Shows the tileset editor, on this tileset if there is one.
pub(super) fn edit_tileset(workspace: &mut Workspace, path: &str) {
    workspace.states.get::<State>().path = path.into();
    Panel::Tileset.reveal(workspace);
}
