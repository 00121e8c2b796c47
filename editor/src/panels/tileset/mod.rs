//! Makes tilesets, and sets what their tiles mean. Each tab has settings on the left, and marks and drags on the sheet.

mod animation;
mod collision;
mod header;
mod light;
mod pattern;
mod preview;
mod rule_list;
mod rules;
mod sheet;
mod terrain;
mod values;

use egui::{Painter, Rect, Ui};
use ledge_engine::{
    log::Level,
    project::{Address, FileKind},
    schema::{Field, FieldType},
    tiles::{Cell, Tileset, blockout},
};
use ledge_tools::{editing::tilesets, session::Session};
use serde_json::Value;

use super::Panel;
use crate::{
    view::Tools,
    widgets::{self, Form, Pictures, Zoom},
    workspace::Workspace,
};
use sheet::Pick;

/// One way of working on a sheet.
struct Tab {
    name: &'static str,
    /// Its column on the left.
    settings: fn(&mut Ui, &mut TilesetEditor),
    /// What it shows above the sheet.
    preview: fn(&mut Ui, &mut TilesetEditor),
    /// Draws over a tile of the sheet.
    mark: fn(&Painter, Rect, &TilesetEditor, Cell),
    /// Answers a click or a drag on the sheet.
    pick: fn(&mut TilesetEditor, &Pick),
}

impl Tab {
    const PLAIN: Self =
        Self { name: "", settings: |_, _| {}, preview: |_, _| {}, mark: |_, _, _, _| {}, pick: |_, _| {} };
}

static TABS: [Tab; 8] = [
    sheet::TAB,
    terrain::TAB,
    rules::TAB,
    collision::TAB,
    values::SURFACE_TAB,
    values::DATA_TAB,
    animation::TAB,
    light::TAB,
];

struct State {
    path: String,
    sheet: usize,
    tab: &'static str,
    zoom: Zoom,
    /// The number of the terrain that is worked on.
    terrain: u8,
    /// The tiles that are worked on.
    tiles: Vec<Cell>,
    marking: terrain::State,
    rules: rules::State,
    collision: collision::State,
    preview: preview::State,
}

impl Default for State {
    fn default() -> Self {
        Self {
            path: String::new(),
            sheet: 0,
            tab: terrain::TAB.name,
            zoom: Zoom::default(),
            terrain: blockout::GROUND,
            tiles: Vec::new(),
            marking: terrain::State::default(),
            rules: rules::State::default(),
            collision: collision::State::default(),
            preview: preview::State::default(),
        }
    }
}

/// What the tabs work with, for one frame.
struct TilesetEditor<'a> {
    session: &'a mut Session,
    pictures: &'a mut Pictures,
    tools: &'a mut Tools,
    state: &'a mut State,
    form: Form,
    address: Address,
    tileset: &'a Tileset,
    /// The file's `tiles`.
    tiles: Value,
}

impl TilesetEditor<'_> {
    /// The fields that the file gives a tile.
    fn tile(&self, cell: Cell) -> &Value {
        &self.tiles[cell.to_string()]
    }

    /// Shows some fields of the first of the chosen tiles. A change goes to them all.
    fn tile_fields(&mut self, ui: &mut Ui, names: &[&str]) {
        let Some(first) = self.state.tiles.first() else { return };
        for field in declared("tiles").iter().filter(|field| names.contains(&field.name.as_str())) {
            let value = self.tile(*first).get(&field.name);
            if let (_, Some(new)) = self.form.field(ui, field, value, widgets::ValueSource::set_if(value.is_some())) {
                tilesets::set_on_tiles(self.session, &self.address, &self.state.tiles, &field.name, new);
            }
        }
    }

    /// Resets some fields of some tiles.
    fn clear(&mut self, cells: &[Cell], names: &[&str]) {
        tilesets::change_tiles(self.session, &self.address, cells.iter().copied(), |_, tile| {
            tile.retain(|name, _| !names.contains(&name.as_str()))
        });
    }
}

/// The fields of each of a tileset's `sheets`, `tiles`, `terrains` or `rules`.
fn declared(name: &str) -> &'static [Field] {
    fields_within(FileKind::Tileset.fields(), name)
}

/// The fields that one of some fields has, or that each of its parts has.
fn fields_within(fields: &'static [Field], name: &str) -> &'static [Field] {
    let kind = fields.iter().find(|field| field.name == name).map(|field| match &field.kind {
        FieldType::List(item) | FieldType::Map(item) => &item.kind,
        kind => kind,
    });
    if let Some(FieldType::Struct(fields)) = kind { fields } else { &[] }
}

/// Makes a tileset of an image, and shows it.
pub(super) fn make_tileset(workspace: &mut Workspace, image: &str) {
    match tilesets::add_from_image(&mut workspace.session, image) {
        Ok(path) => edit_tileset(workspace, &path),
        Err(error) => workspace.session.messages.say(Level::Error, format!("{error:#}")),
    }
}

/// Shows the tileset editor, on this tileset if there is one.
pub(super) fn edit_tileset(workspace: &mut Workspace, path: &str) {
    let state = workspace.states.get::<State>();
    if state.path != path {
        let has_sheets = workspace.session.content().assets.tileset(path).is_none_or(|it| !it.sheets.is_empty());
        *state =
            State { path: path.into(), tab: if has_sheets { state.tab } else { sheet::TAB.name }, ..State::default() };
    }
    Panel::Tileset.reveal(workspace);
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let path = header::show(ui, workspace);
    let content = workspace.session.content().clone();
    let Some(tileset) = content.assets.tileset(&path) else {
        return widgets::hint(ui, "Drop a sheet of tiles on the window, then choose it under New from an image.");
    };
    let Workspace { session, states, pictures, tools, .. } = workspace;
    let (state, address) = (states.get::<State>(), Address::file(&path));
    // An undo may have taken away what was chosen.
    state.sheet = state.sheet.min(tileset.sheets.len().saturating_sub(1));
    if tileset.terrains.numbers().all(|number| number != state.terrain) {
        state.terrain = blockout::GROUND;
    }
    let tab = tab_row(ui, state);
    let (form, tiles) = (Form::new(session), session.value(&address, "tiles"));
    let mut editor = TilesetEditor { session, pictures, tools, state, form, address, tileset, tiles };
    let frame = egui::Frame::new().inner_margin(egui::Margin { right: 8, top: 4, ..Default::default() });
    egui::Panel::left("tileset settings").frame(frame).default_size(260.0).min_size(210.0).show(ui, |ui| {
        super::scrolling().id_salt(tab.name).show(ui, |ui| (tab.settings)(ui, &mut editor));
    });
    egui::CentralPanel::default().show(ui, |ui| {
        (tab.preview)(ui, &mut editor);
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| sheet::show(ui, &mut editor, tab));
    });
}

/// The tabs have the panel's whole width, so that they fit on one row.
fn tab_row(ui: &mut Ui, state: &mut State) -> &'static Tab {
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        state.zoom.buttons(ui, "sheet");
        widgets::from_left(ui, |ui| {
            egui::ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
                for tab in &TABS {
                    ui.selectable_value(&mut state.tab, tab.name, tab.name);
                }
            })
        });
    });
    TABS.iter().find(|tab| tab.name == state.tab).unwrap_or(&TABS[0])
}
