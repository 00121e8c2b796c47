//! A tileset's sheet, with what its tiles mean drawn over them and set by dragging.

use egui::{Color32, Painter, Rect, Ui};
use glam::IVec2;
use ledge_engine::{
    log::Level,
    math::{Form as Fill, Point},
    project::Address,
    tiles::{Cell, CellRect, Shape, Tileset},
};
use ledge_tools::session::{Session, fields};
use serde_json::{Map, Value, json};

use super::{Mode, State, terrain};
use crate::{
    theme,
    widgets::{self, GridPicker},
    workspace::Workspace,
};

pub(super) fn change_tiles(
    session: &mut Session,
    address: &Address,
    cells: impl IntoIterator<Item = Cell>,
    change: impl Fn(usize, &mut Map<String, Value>),
) {
    let mut tiles = fields(session.value(address, "tiles"));
    for (index, cell) in cells.into_iter().enumerate() {
        let entry = tiles.entry(cell.to_string()).or_insert(Value::Null);
        let mut tile = fields(entry.take());
        change(index, &mut tile);
        *entry = tile.into();
    }
    tiles.retain(|_, tile| tile.as_object().is_none_or(|tile| !tile.is_empty()));
    session.set(address, "tiles", Some(tiles.into()));
}

fn set_terrain(tile: &mut Map<String, Value>, number: u8, bits: u16) {
    tile.retain(|key, _| key != "terrain" && key != "joins");
    tile.extend(
        (bits & 16 != 0)
            .then(|| fields(json!({ "terrain": number, "joins": terrain::words(bits) })))
            .into_iter()
            .flatten(),
    );
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, address: &Address, tileset: &Tileset) {
    let Workspace { session, states, pictures, .. } = workspace;
    let (state, tiles, time) = (states.get::<State>(), session.value(address, "tiles"), ui.input(|input| input.time));
    let Some(sheet) = tileset.sheets.get(state.sheet).filter(|sheet| sheet.places.min_element() > 0) else {
        return widgets::hint(ui, "Choose an image that holds at least one tile.");
    };
    let (index, number) = (state.sheet as u32, state.terrain + 1);
    let cell = |at: IVec2| Cell::from_sheet(index, at.x as u32, at.y as u32).unwrap_or_default();
    let joins = |cell: Cell| {
        Some(&tiles[cell.to_string()])
            .filter(|tile| tile["terrain"] == number)
            .map_or(0, |tile| terrain::bits(tile["joins"].as_str().unwrap_or_default()))
    };
    let size = widgets::cell_size(
        sheet.data.tile_size.into(),
        sheet.places.x,
        (ui.available_width() - 8.0).max(sheet.places.x as f32 * 21.0),
        80.0,
    );
    let grid = GridPicker::show(ui, "Tileset sheet", sheet.places, size, |painter, rect, at| {
        let plays = state.mode == Mode::Animation && tileset.is_animated(cell(at));
        pictures.paint_cell(
            painter,
            rect,
            tileset,
            if plays { tileset.frame(cell(at), time) } else { cell(at) },
            Color32::WHITE,
        );
        match state.mode {
            Mode::Collision => paint_shape(painter, rect, tileset, cell(at)),
            Mode::Terrain => {
                let ninth = |bit: u16| {
                    Rect::from_min_size(
                        rect.lerp_inside([f32::from(bit % 3) / 3.0, f32::from(bit / 3) / 3.0]),
                        rect.size() / 3.0,
                    )
                };
                (0..9)
                    .filter(|bit| joins(cell(at)) >> bit & 1 == 1)
                    .for_each(|bit| _ = painter.rect_filled(ninth(bit), 0.0, theme::ACCENT.gamma_multiply(0.55)));
            }
            Mode::Animation if plays => {
                painter.rect_stroke(rect, 0.0, (2.5, theme::AMBER), egui::StrokeKind::Inside);
                painter.ctx().request_repaint_after_secs(0.03);
            }
            Mode::Data | Mode::Light if state.tile == Some(cell(at)) => {
                painter.rect_stroke(rect, 0.0, (2.5, theme::ACCENT), egui::StrokeKind::Inside);
            }
            Mode::Data if tiles[cell(at).to_string()]["data"].as_object().is_some_and(|data| !data.is_empty()) => {
                painter.circle_filled(rect.center(), 3.0, theme::AMBER);
            }
            Mode::Animation | Mode::Data => {}
            Mode::Light => {
                if let Some(light) = tileset.light(cell(at)) {
                    let [red, green, blue, _] = light.color.0;
                    painter.circle(rect.center(), 5.0, Color32::from_rgb(red, green, blue), (1.0, Color32::BLACK));
                }
            }
        }
        painter.rect_stroke(rect, 0.0, (0.5, Color32::from_black_alpha(120)), egui::StrokeKind::Inside);
    });
    let cleared = grid
        .block()
        .filter(|_| grid.response.secondary_clicked() || grid.response.drag_stopped_by(egui::PointerButton::Secondary));
    let Some(block) = grid.picked().or(cleared) else { return };
    let (places, size): (Vec<IVec2>, _) = (block.cells().collect(), block.max - block.min);
    let cells = places.iter().map(|at| cell(*at));
    match (state.mode, terrain::layout(size, [state.pillar_first, state.strip_first])) {
        (Mode::Terrain, _) if cleared.is_some() => {
            change_tiles(session, address, cells, |_, tile| set_terrain(tile, number, 0))
        }
        (mode, _) if cleared.is_some() => change_tiles(session, address, cells, |_, tile| {
            let keys: &[&str] = match mode {
                Mode::Collision => &["shape", "collision_box"],
                Mode::Data => &["data"],
                Mode::Light => &["light", "lets_light_through"],
                _ => &["frames"],
            };
            tile.retain(|key, _| !keys.contains(&key.as_str()));
        }),
        (Mode::Collision, _) => {
            change_tiles(session, address, cells, |_, tile| _ = tile.insert("shape".into(), json!(state.shape)))
        }
        (Mode::Terrain, _) if state.tile_by_tile => {
            let (rect, old) = (grid.rect(CellRect::spanning(block.min, block.min)), joins(cell(block.min)));
            let third = ((grid.response.interact_pointer_pos().unwrap_or(rect.center()) - rect.min) / rect.size()
                * 3.0)
                .clamp([0.0; 2].into(), [2.0; 2].into());
            let bit = 1 << (third.y as u16 * 3 + third.x as u16);
            change_tiles(session, address, cells.take(1), |_, tile| {
                set_terrain(tile, number, if bit == 16 { old ^ 16 } else { (old ^ bit) | 16 })
            });
        }
        (Mode::Terrain, Some(layout)) => change_tiles(session, address, cells, |index, tile| {
            set_terrain(tile, number, layout(places[index] - block.min))
        }),
        (Mode::Terrain, None) => session.messages.say(
            Level::Warning,
            format!("A block of {}×{} is none of the usual ones. Mark it tile by tile.", size.x, size.y),
        ),
        (Mode::Data | Mode::Light, _) => state.tile = Some(cell(block.min)),
        (Mode::Animation, _) => {
            state.tile = Some(cell(block.min));
            let frames: Value = cells.map(|frame| json!({ "tile": frame.to_string() })).collect();
            (places.len() > 1).then(|| {
                change_tiles(session, address, state.tile, |_, tile| _ = tile.insert("frames".into(), frames.clone()))
            });
        }
    }
}

fn paint_shape(painter: &Painter, rect: Rect, tileset: &Tileset, cell: Cell) {
    const SIDE: i64 = 1024;
    let at = |x: i64, y: i64| rect.lerp_inside([x as f32 / SIDE as f32, y as f32 / SIDE as f32]);
    let whole = ledge_engine::math::Rect::new(Point::ZERO, Point::splat(SIDE));
    let (shape, part) = (tileset.shape(cell), tileset.collision_box(cell, whole).unwrap_or(whole));
    let (color, top, bottom) = match (shape, shape.solid(part, [false; 3])) {
        (Shape::Hazard, _) => (theme::RED, [part.min.y; 2], part.max.y),
        (Shape::Ladder, _) => (theme::AMBER, [0; 2], SIDE),
        (_, None) => return,
        (_, Some(solid)) => match solid.form {
            Fill::Floor(line) => (theme::GREEN, line, SIDE),
            Fill::OneWay => (theme::GREEN, [part.min.y; 2], part.max.y.min(part.min.y + SIDE / 5)),
            _ => (theme::GREEN, [solid.rect.min.y; 2], solid.rect.max.y),
        },
    };
    let (left, right) = (part.min.x, part.max.x);
    let mut corners = vec![at(left, top[0]), at(right, top[1]), at(right, bottom), at(left, bottom)];
    corners.dedup();
    corners.pop_if(|_| top[0] == bottom);
    painter.add(egui::Shape::convex_polygon(corners, color.gamma_multiply(0.35), (1.0, color)));
}
