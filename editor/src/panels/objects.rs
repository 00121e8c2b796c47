//! The scene's objects as a tree.

use std::{collections::BTreeSet, sync::Arc};

use egui::{RichText, Sense, Ui};
use ledge_engine::components::SpriteRenderer;
use ledge_tools::{
    editing::moving,
    session::{Id, Outline, Row, Session},
};
use lucide_icons::Icon;

use super::made_objects;
use crate::{
    commands,
    extensions::object_icon,
    theme,
    viewport::add_menu,
    widgets::{self, icon_button},
    workspace::Workspace,
};

const ROW_HEIGHT: f32 = 20.0;

type Indices = Arc<[usize]>;

#[derive(Default)]
struct State {
    query: String,
    /// The parents that are unfolded.
    open: BTreeSet<Id>,
    /// The indices of the rows that show, and the revision of the tree that they were worked out from.
    shown: Option<(u64, Indices)>,
    renaming: Option<(Id, String)>,
    /// Where a Shift+click's range begins.
    anchor: Option<Id>,
    /// The selected object that was last scrolled to.
    revealed: Option<Id>,
}

/// The selected objects are being dragged.
struct DraggedObjects;

impl State {
    fn shown(&mut self, Outline { rows, revision, .. }: &Outline) -> Indices {
        self.shown.take_if(|(old, _)| old != revision);
        let work_out = || match self.query.is_empty() {
            true => {
                let next = |index: &usize| {
                    Some(
                        index
                            + 1
                            + rows
                                .get(*index)
                                .filter(|row| row.descendants > 0 && !self.open.contains(&row.id))
                                .map_or(0, |row| row.descendants),
                    )
                };
                std::iter::successors(Some(0), next).take_while(|index| *index < rows.len()).collect()
            }
            false => (0..rows.len()).filter(|index| widgets::matches(&rows[*index].name, &self.query)).collect(),
        };
        self.shown.get_or_insert_with(|| (*revision, work_out())).1.clone()
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::from_right(ui, |ui| {
        workspace.command_buttons(ui, &[commands::DELETE, commands::DUPLICATE]);
        let at = workspace.tools.snapped(&workspace.session, workspace.viewport.middle(), false);
        egui::Popup::menu(&icon_button(ui, Icon::Plus, "Add an object")).show(|ui| add_menu(ui, workspace, at));
        let state = workspace.states.get::<State>();
        if widgets::text_box(ui, &mut state.query, "Search objects", ui.available_width()).changed() {
            state.shown = None;
        }
    });
    let rows = workspace.session.outline().rows.clone();
    let newly_selected = reveal_selection(workspace);
    let shown = workspace.states.get::<State>().shown(workspace.session.outline());
    let query = workspace.states.get::<State>().query.clone();
    let made = made_objects::lines(workspace, &query);
    if shown.is_empty() && made.is_empty() {
        return widgets::hint(
            ui,
            if rows.is_empty() { "Add an object with +, or paint some tiles." } else { "No object has that name." },
        );
    }
    ui.spacing_mut().item_spacing = [1.0, 0.0].into();
    let rest = ui.interact(ui.available_rect_before_wrap(), ui.scope_id().with("rest"), Sense::click());
    // Two rows more than there are, so that there is always a place to drop for "no parent".
    super::scrolling().show_rows(ui, ROW_HEIGHT, shown.len() + made.len() + 2, |ui, range| {
        let place_of = |id: Id| {
            let object = workspace.session.world().find_id(&id);
            let is_it =
                |line: &made_objects::Line| matches!(line, made_objects::Line::Object(it, _) if Some(*it) == object);
            shown
                .iter()
                .position(|index| rows[*index].id == id)
                .or_else(|| Some(shown.len() + made.iter().position(is_it)?))
        };
        if let Some(place) = newly_selected.and_then(place_of) {
            let top = ui.cursor().min + egui::vec2(0.0, (place as f32 - range.start as f32) * ROW_HEIGHT);
            ui.scroll_to_rect(egui::Rect::from_min_size(top, [1.0, ROW_HEIGHT].into()), None);
        }
        for place in range.clone().filter(|place| *place < shown.len()) {
            ui.push_id(&rows[shown[place]].id, |ui| {
                widgets::from_right(ui, |ui| row(ui, workspace, &rows, &shown, place))
            });
        }
        for line in range.filter_map(|place| made.get(place.checked_sub(shown.len())?)) {
            widgets::from_right(ui, |ui| widgets::from_left(ui, |ui| made_objects::show(ui, workspace, line)));
        }
    });
    if rest.dnd_release_payload::<DraggedObjects>().is_some() {
        moving::reparent_selection(&mut workspace.session, None);
    } else if rest.clicked() {
        workspace.session.selection.clear();
    }
}

/// Unfolds the way to an object that has been selected elsewhere, and gives it.
fn reveal_selection(workspace: &mut Workspace) -> Option<Id> {
    let (session, state) = (&workspace.session, workspace.states.get::<State>());
    let only = session.selection.first().filter(|_| session.selection.len() == 1).cloned();
    let id = (std::mem::replace(&mut state.revealed, only.clone()) != only).then_some(only)??;
    for above in session.world().lineage(session.world().find_id(&id)?).skip(1) {
        if state.open.insert(session.world().id(above).into()) {
            state.shown = None;
        }
    }
    made_objects::reveal(workspace, &id);
    Some(id)
}

/// The eye and the padlock of an object. They show while they are set, or `always`.
pub(super) fn marks(ui: &mut Ui, session: &mut Session, id: &Id, name: &str, always: bool) {
    let key = (session.scene_name().to_owned(), id.clone());
    for (marks, on, off, verb) in [
        (&mut session.locked, Icon::Lock, Icon::LockOpen, "Lock"),
        (&mut session.hidden, Icon::EyeOff, Icon::Eye, "Hide"),
    ] {
        let is_on = marks.contains(&key);
        let button = ui.scope(|ui| {
            ui.set_opacity(if is_on { 1.0 } else { 0.55 * f32::from(always) });
            widgets::icon_toggle(ui, if is_on { on } else { off }, &format!("{verb} {name}"), false)
        });
        if button.inner.on_hover_text(format!("{verb} it in the editor. The game is not affected.")).clicked()
            && !marks.remove(&key)
        {
            marks.insert(key.clone());
        }
    }
}

fn row(ui: &mut Ui, workspace: &mut Workspace, rows: &[Row], shown: &[usize], place: usize) {
    let Row { id, name, depth, descendants } = &rows[shown[place]];
    marks(ui, &mut workspace.session, id, name, ui.rect_contains_pointer(ui.max_rect()));
    widgets::from_left(ui, |ui| {
        let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
        ui.add_space(if state.query.is_empty() { (*depth).min(8) as f32 * 12.0 } else { 0.0 });
        if *descendants > 0 && state.query.is_empty() {
            let icon = if state.open.contains(id) { Icon::ChevronDown } else { Icon::ChevronRight };
            if widgets::icon_toggle(ui, icon, &format!("Unfold {name}"), false).clicked() {
                _ = state.open.remove(id) || state.open.insert(id.clone());
                state.shown = None;
            }
        } else {
            ui.add_space(21.0);
        }
        if let Some((_, text)) = state.renaming.as_mut().filter(|(renamed, _)| renamed == id) {
            if widgets::focused_text(ui, text, "New name").lost_focus() {
                let name = state
                    .renaming
                    .take()
                    .map(|(_, name)| name)
                    .filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)));
                name.map(|name| {
                    session.edit(
                        "Rename",
                        [ledge_engine::project::Edit::Set(session.address(id), "name".into(), Some(name.into()))],
                    )
                });
            }
            return;
        }
        let world = session.world();
        let text = RichText::new(widgets::with_icon(
            world.scene().objects.get(id).map_or(Icon::Locate, |template| object_icon(template)),
            name,
        ));
        let is_plain = session
            .document()
            .file(&session.scene_file())
            .and_then(|file| file.objects.get(id))
            .is_some_and(|object| object.prefab().is_none());
        let text = match world.find_id(id).is_some_and(|object| world.is_active(object)) {
            false if world.find_id(id).is_none() && world.is_playing() => text.weak().strikethrough(),
            false => text.weak(),
            true if is_plain => text,
            true => text.color(widgets::level_color(ui, ledge_engine::log::Level::Info)),
        };
        let response = widgets::list_item(ui, session.selection.contains(id), text).interact(Sense::drag());
        if is_plain {
            paint_sprite(ui, workspace, id, response.rect);
        }
        respond(ui, &widgets::named(response, &format!("Object {name}")), workspace, rows, shown, place);
    });
}

/// Shows an object's sprite at the end of its row, since a name such as `tile_0127` does not say what it is.
fn paint_sprite(ui: &Ui, workspace: &mut Workspace, id: &Id, row: egui::Rect) {
    let session = &workspace.session;
    let Some(object) = session.world().scene().objects.get(id) else { return };
    let Some(sprite) = object.components.iter().find_map(|part| part.settings::<SpriteRenderer>()) else { return };
    let Some(image) = session.content().assets.image(&sprite.sprite) else { return };
    let square = row.with_min_x(row.right() - row.height()).shrink(1.0);
    workspace.pictures.paint_thumbnail(ui.painter(), square, image, sprite.region.unwrap_or(image.whole()));
}

fn respond(ui: &Ui, response: &egui::Response, workspace: &mut Workspace, rows: &[Row], shown: &[usize], place: usize) {
    let (Row { id, name, .. }, modifiers) = (&rows[shown[place]], ui.input(|input| input.modifiers));
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    if response.clicked() && modifiers.shift {
        let other = shown.iter().position(|index| Some(&rows[*index].id) == state.anchor.as_ref()).unwrap_or(place);
        session.selection =
            shown[other.min(place)..=other.max(place)].iter().map(|index| rows[*index].id.clone()).collect();
    } else if response.clicked() && modifiers.command {
        _ = session.selection.remove(id) || session.selection.insert(id.clone());
    } else if response.clicked()
        || (response.drag_started() || response.secondary_clicked()) && !session.selection.contains(id)
    {
        session.select(id);
        state.anchor = Some(id.clone());
    }
    if response.double_clicked() {
        state.renaming = Some((id.clone(), name.to_string()));
    }
    response.dnd_set_drag_payload(DraggedObjects);
    if response.dnd_hover_payload::<DraggedObjects>().is_some() {
        ui.painter().rect_stroke(response.rect, 4.0, (1.5, theme::ACCENT), egui::StrokeKind::Inside);
        if response.dnd_release_payload::<DraggedObjects>().is_some() && !session.selection.contains(id) {
            moving::reparent_selection(session, Some(id));
            state.open.insert(id.clone());
        }
    }
    response.context_menu(|ui| {
        if widgets::action(ui, Icon::Pencil, "Rename").clicked() {
            workspace.states.get::<State>().renaming = Some((id.clone(), name.to_string()));
        }
        workspace.menu_entries(ui, commands::FOR_SELECTION);
    });
}
