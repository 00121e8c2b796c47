//! The grid of files and folders, with their thumbnails.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Rect, Response, Sense, Ui, vec2};
use ledge_engine::schema::Link;
use ledge_tools::{session::stem, usage::kind_of};
use lucide_icons::Icon;

use super::{
    State, actions,
    listing::{Entry, icon_of, name_of},
    tree,
};
use crate::{
    view::{Tool, painting::tag},
    viewport::prefab_picture,
    widgets::{self, DraggedFile},
    workspace::Workspace,
};

const CARD: egui::Vec2 = vec2(72.0, 62.0);
const GAP: f32 = 2.0;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, entries: &[Entry]) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let columns = (((ui.available_width() - 8.0) / (CARD.x + GAP)) as usize).max(1);
    let state = workspace.states.get::<State>();
    let mut area = crate::panels::scrolling().id_salt(format!("{:?}", state.filter));
    if std::mem::take(&mut state.scrolls)
        && let Some(place) = entries.iter().position(|entry| entry.path == state.anchor)
    {
        area = area.vertical_scroll_offset((place / columns) as f32 * (CARD.y + GAP));
    }
    area.show_rows(ui, CARD.y, entries.len().div_ceil(columns), |ui, rows| {
        for row in entries.chunks(columns).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for entry in row {
                    let response = card(ui, workspace, entry);
                    respond(ui, workspace, &response, entry, entries);
                }
            });
        }
    });
}

/// Shows the files that are being dragged beside the pointer.
pub(super) fn paint_dragged(ui: &Ui, workspace: &mut Workspace) {
    let dragged = egui::DragAndDrop::payload::<DraggedFile>(ui.ctx());
    let Some((dragged, at)) = dragged.zip(ui.ctx().pointer_latest_pos()) else { return };
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.scope_id()));
    let rect = Rect::from_min_size(at + vec2(10.0, 10.0), vec2(40.0, 40.0));
    thumbnail(&painter, workspace, rect, icon_of(kind_of(&dragged.path)), &dragged.path);
    if dragged.selection.len() > 1 {
        tag(&painter, rect.right_top(), &dragged.selection.len().to_string());
    }
}

fn thumbnail(painter: &Painter, workspace: &mut Workspace, rect: Rect, icon: Icon, path: &str) {
    let assets = &workspace.session.content().assets;
    let whole = assets
        .image(path)
        .or_else(|| assets.tileset(path)?.sheets.first()?.image.as_ref())
        .map(|image| (image.clone(), image.whole()));
    match whole.or_else(|| prefab_picture(&workspace.session, path).map(|(image, region, ..)| (image, region))) {
        Some((image, region)) => workspace.pictures.paint_thumbnail(painter, rect, &image, region),
        None => {
            let font = FontId::proportional(24.0);
            painter.text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, Color32::GRAY);
        }
    }
}

fn card(ui: &mut Ui, workspace: &mut Workspace, Entry { path, kind }: &Entry) -> Response {
    let (rect, _) = ui.allocate_exact_size(CARD, Sense::hover());
    let response = ui.interact(rect, egui::Id::unique(("file", path)), Sense::click_and_drag());
    let fill = if workspace.states.get::<State>().selection.contains(path) {
        ui.visuals().selection.bg_fill
    } else if response.hovered() {
        ui.visuals().widgets.hovered.bg_fill
    } else {
        ui.visuals().faint_bg_color
    };
    ui.painter().rect_filled(rect, 4.0, fill);
    if workspace.tools.placing.as_ref() == Some(path) {
        widgets::outline_drop_target(ui, rect);
    }
    let picture = match kind {
        Some(Link::Sound) if workspace.session.audio.auditioned() == Some(path) => Icon::CircleStop,
        Some(Link::Sound) => Icon::CirclePlay,
        _ => icon_of(*kind),
    };
    thumbnail(
        ui.painter(),
        workspace,
        Rect::from_min_max(rect.min, rect.max - vec2(0.0, 14.0)).shrink(4.0),
        picture,
        path,
    );
    if kind.is_some() {
        let (font, color) = (FontId::proportional(10.0), ui.visuals().weak_text_color());
        ui.painter().text(rect.min + vec2(3.0, 3.0), Align2::LEFT_TOP, icon_of(*kind).unicode(), font, color);
    }
    let name = if kind.is_some() { stem(path) } else { name_of(path) };
    let name = shortened(ui.painter(), name, ui.visuals().text_color());
    ui.painter().galley(rect.center_bottom() - vec2(name.size().x / 2.0, 16.0), name, Color32::PLACEHOLDER);
    let how = match kind {
        Some(Link::Prefab) => "Click, then click in the level to place it. Double-click to edit it.",
        None | Some(Link::Scene | Link::Tileset) => "Double-click to open it.",
        Some(Link::Shader) => "Double-click to edit it. Drag it on to a material field.",
        Some(Link::Script) => "Double-click to edit it. Drag it on to an object or a field.",
        Some(Link::Sound) => "Click to hear it. Drag it on to an object or a field.",
        Some(Link::Image) => "Drag it into the level or on to a field. Double-click to drag out a part of it.",
        _ => "Drag it on to a field.",
    };
    widgets::as_button(response, path).on_hover_text(format!("{path}\n{how}"))
}

/// A name that fits a card. Its middle is left out, since a pack's files differ in the numbers at their ends.
fn shortened(painter: &Painter, name: &str, color: Color32) -> Arc<Galley> {
    const KEPT_AT_END: usize = 4;
    let lay_out = |text: String| painter.layout_no_wrap(text, FontId::proportional(11.0), color);
    let letters: Vec<char> = name.chars().collect();
    let (start, end) = letters.split_at(letters.len().saturating_sub(KEPT_AT_END));
    let with_start = |length: usize| start[..length].iter().chain(&['…']).chain(end).collect::<String>();
    let shorter = (0..start.len().min(12)).rev().map(with_start);
    let mut forms = std::iter::once(name.to_owned()).chain(shorter).map(lay_out);
    forms.find(|form| form.size().x <= CARD.x - 4.0).unwrap_or_else(|| lay_out("…".into()))
}

fn respond(ui: &Ui, workspace: &mut Workspace, response: &Response, entry: &Entry, entries: &[Entry]) {
    let (path, state) = (&entry.path, workspace.states.get::<State>());
    if (response.drag_started() || response.secondary_clicked()) && !state.selection.contains(path) {
        (state.selection, state.anchor) = ([path.clone()].into(), path.clone());
    }
    if response.drag_started() {
        response.dnd_set_drag_payload(DraggedFile { path: path.clone(), selection: state.selected() });
    }
    if response.clicked() {
        click(workspace, entry, entries, ui.input(|input| input.modifiers));
    }
    if response.double_clicked() && ui.input(|input| input.modifiers.is_none()) {
        actions::open(workspace, entry);
    }
    if entry.kind.is_none() {
        tree::take_drop(ui, workspace, response, path);
    }
    response.context_menu(|ui| {
        let selected = workspace.states.get::<State>().selected();
        actions::menu(ui, workspace, path, &selected);
    });
}

fn click(workspace: &mut Workspace, entry: &Entry, entries: &[Entry], modifiers: egui::Modifiers) {
    let (path, state) = (&entry.path, workspace.states.get::<State>());
    let was_placing = workspace.tools.placing.take().as_ref() == Some(path);
    state.has_keys = true;
    if !modifiers.command {
        state.selection.clear();
    }
    let place = |path: &String| entries.iter().position(|entry| entry.path == *path);
    if let Some((from, to)) = place(&state.anchor).zip(place(path)).filter(|_| modifiers.shift) {
        state.selection.extend(entries[from.min(to)..=from.max(to)].iter().map(|entry| entry.path.clone()));
        return;
    }
    state.anchor = path.clone();
    if !state.selection.remove(path) {
        state.selection.insert(path.clone());
    }
    match entry.kind {
        _ if modifiers.command => {}
        Some(Link::Prefab) if !was_placing => {
            // What comes after placing something is moving it, and not painting over it.
            workspace.tools.take(Tool::Select);
            workspace.tools.placing = Some(path.clone());
        }
        Some(Link::Sound) => workspace.session.audition(path),
        _ => {}
    }
    if let Some(details) = &mut state.details {
        details.follow(entry);
    }
}
