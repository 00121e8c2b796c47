//! Picking objects, selecting them with a box, and dragging them.

use std::collections::BTreeSet;

use egui::{Painter, Pos2};
use glam::{DVec2, Vec2};
use ledge_engine::{
    Obj, World,
    components::{Layout, SpriteRenderer},
    draw::Quad,
    game::interface,
    math::{Rect, point, vector},
};
use ledge_tools::{
    editing::moving,
    session::{Id, Session},
};

use super::{overlays::ICON_RADIUS, pointer::Pointer};
use crate::{theme, view::Projection, workspace::Workspace};

/// How far the pointer must move before a click is a drag, in points.
const SLACK: f32 = 4.0;

/// The box around some quads, on the screen.
pub(super) fn screen_box(projection: &Projection, quads: &[Quad]) -> egui::Rect {
    let corners = quads
        .iter()
        .flat_map(|quad| [Vec2::ZERO, quad.across, quad.down, quad.across + quad.down].map(|side| quad.origin + side));
    let corners =
        corners.map(|corner| projection.screen_from_target(corner.as_dvec2() + projection.view.corner.as_dvec2()));
    corners.fold(egui::Rect::NOTHING, |all, corner| all.union(egui::Rect::from_pos(corner)))
}

/// A backdrop lies under every click, so it is selected in the list and never by accident.
fn is_backdrop(world: &World, object: Obj) -> bool {
    world
        .get::<SpriteRenderer>(object)
        .map(|sprite| world.settings(sprite))
        .is_some_and(|sprite| sprite.repeat_x || sprite.repeat_y)
}

/// What can be selected in a part of the screen, from front to back: icons, pictures, then colliders, smallest first.
fn candidates(workspace: &mut Workspace, area: egui::Rect) -> Vec<Obj> {
    let bare = workspace.session.outline().bare.clone();
    let Workspace { session, viewport, .. } = workspace;
    let (world, projection) = (session.world(), &viewport.projection);
    let icons = bare
        .iter()
        .filter_map(|id| world.find_id(id))
        .filter(|object| projection.view.shows_hidden && !session.is_shared(world.id(*object)));
    let icons = icons.filter(|object| area.distance_to_pos(projection.screen(world.position(*object))) <= ICON_RADIUS);
    let pictures = viewport
        .list
        .pictures()
        .rev()
        .filter(|(object, quads)| world.exists(*object) && screen_box(projection, quads).intersects(area));
    let pictures = pictures.map(|(object, _)| object).filter(|object| !is_backdrop(world, *object));
    let mut pictures: Vec<_> = pictures.collect();
    let layouts = world.running::<Layout>().map(|layout| world.owner(layout)).filter(|_| projection.view.shows_hidden);
    let is_there =
        |layout: &Obj| interface::box_of(world, *layout).is_some_and(|it| projection.screen_rect(it).intersects(area));
    // A Layout draws nothing, and lies just behind its children.
    for layout in layouts.filter(is_there) {
        let is_behind =
            |other: &Obj| !interface::is_part(world, *other) || world.lineage(layout).any(|above| above == *other);
        pictures.insert(pictures.iter().position(is_behind).unwrap_or(pictures.len()), layout);
    }
    if super::is_hud_faint(session, projection) {
        // A large panel must not take the clicks that are meant for the level behind it.
        pictures.sort_by_key(|object| world.is_on_screen(*object));
    }
    let pictures = pictures.into_iter().map(|object| interface::original(world, object));
    let mut colliders =
        world.colliders_in(Rect { min: point(projection.world(area.min)), max: point(projection.world(area.max)) + 1 });
    colliders.sort_by_key(|collider| vector(collider.rect(world).size()).element_product() as u64);
    let all = icons.chain(pictures).chain(colliders.into_iter().map(|collider| collider.owner(world)));
    all.filter(|object| !session.is_marked(&session.locked, *object) && !session.is_marked(&session.hidden, *object))
        .collect()
}

/// The id that a click on an object selects: the whole instance, if it is part of one.
fn whole(session: &Session, object: Obj) -> Id {
    let (world, id) = (session.world(), session.world().id(object));
    world.scene().objects.get(id).map_or(id.into(), |template| template.owner.clone())
}

/// The object under the pointer. One that is selected already wins, so that it can be dragged from behind others.
pub(super) fn pick(workspace: &mut Workspace, pointer: Pointer) -> Option<Id> {
    let found = candidates(workspace, egui::Rect::from_pos(pointer.screen));
    let (session, world) = (&workspace.session, workspace.session.world());
    if pointer.modifiers.alt {
        return found.first().map(|object| world.id(*object).into());
    }
    let is_kept = |id: &Id| session.selection.contains(id) && !pointer.modifiers.shift;
    let selected = found.iter().flat_map(|object| [world.id(*object).into(), whole(session, *object)]).find(is_kept);
    selected.or_else(|| found.first().map(|object| whole(session, *object)))
}

/// The object under the pointer, other than those that are selected and their parts.
pub(super) fn pick_unselected(workspace: &mut Workspace, pointer: Pointer) -> Option<Id> {
    let found = candidates(workspace, egui::Rect::from_pos(pointer.screen));
    let session = &workspace.session;
    let id = |object| if pointer.modifiers.alt { session.world().id(object).into() } else { whole(session, object) };
    found.into_iter().map(id).find(|id| !session.selection.contains(id))
}

pub(super) fn press_for_menu(workspace: &mut Workspace, pointer: Pointer) {
    if let Some(id) = pick(workspace, pointer).filter(|id| !workspace.session.selection.contains(id)) {
        workspace.session.select(&id);
    }
}

/// A selected panel is dragged from behind its parts, but a click on one of them is meant for that part.
fn select_part_in_front(workspace: &mut Workspace, pointer: Pointer) {
    let front = candidates(workspace, egui::Rect::from_pos(pointer.screen)).into_iter().next();
    let session = &mut workspace.session;
    let is_inside = |object: &Obj| {
        session.only_selected().is_some_and(|selected| {
            interface::is_part(session.world(), selected)
                && session.world().lineage(*object).any(|above| above == selected)
        })
    };
    if let Some(id) = front.filter(is_inside).filter(|_| !pointer.modifiers.alt).map(|object| whole(session, object)) {
        let is_in_selected_instance = session.selection.iter().any(|selected| selected.starts_with(&format!("{id}/")));
        if !is_in_selected_instance {
            session.select(&id);
        }
    }
}

/// A press of the Select tool.
pub(super) struct Drag {
    from: DVec2,
    pressed_at: Pos2,
    has_moved: bool,
    /// The objects being moved and where they began, the one under the pointer first. With none, it draws a box.
    starts: Vec<(Id, DVec2)>,
    /// Those of them that the game had moved by then, which are put somewhere for this run only.
    for_run: BTreeSet<Id>,
}

pub(super) fn press(workspace: &mut Workspace, pointer: Pointer) -> Drag {
    let picked = pick(workspace, pointer);
    let session = &mut workspace.session;
    let mut starts = Vec::new();
    match picked {
        Some(id) if pointer.modifiers.shift => _ = session.selection.remove(&id) || session.selection.insert(id),
        Some(id) => {
            if !session.selection.contains(&id) {
                session.select(&id);
            }
            let world = session.world();
            let movable = moving::selected_tops(session)
                .into_iter()
                .filter(|object| !session.is_marked(&session.locked, *object));
            starts.extend(movable.map(|object| (Id::from(world.id(object)), world.position(object))));
            starts.sort_by_key(|(other, _)| *other != id);
        }
        None if pointer.modifiers.shift => {}
        None => session.selection.clear(),
    }
    let is_moved = |id: &Id| session.world().find_id(id).is_some_and(|object| session.is_moved_by_game(object));
    let for_run = starts.iter().map(|(id, _)| id.clone()).filter(is_moved).collect();
    Drag { from: pointer.world, pressed_at: pointer.screen, has_moved: false, starts, for_run }
}

impl Drag {
    pub fn update(&mut self, workspace: &mut Workspace, pointer: Pointer) {
        self.has_moved |= pointer.screen.distance(self.pressed_at) > SLACK;
        if let Some((_, lead)) = self.starts.first().filter(|_| self.has_moved) {
            let offset = workspace.tools.snapped(
                &workspace.session,
                *lead + pointer.world - self.from,
                pointer.modifiers.command,
            ) - *lead;
            let places = self.starts.iter().map(|(id, start)| (id.clone(), *start + offset));
            let (for_run, for_level): (Vec<_>, Vec<_>) = places.partition(|(id, _)| self.for_run.contains(id));
            moving::place(&mut workspace.session, "Move", for_level);
            for_run.into_iter().for_each(|(id, at)| moving::put_for_run(&mut workspace.session, &id, at));
        }
    }

    pub fn end(self, workspace: &mut Workspace, pointer: Pointer) {
        if self.has_moved && self.starts.is_empty() {
            let found = candidates(
                workspace,
                egui::Rect::from_two_pos(workspace.viewport.projection.screen(self.from), pointer.screen),
            );
            let ids: Vec<_> = found
                .into_iter()
                .filter(|object| workspace.session.is_selectable(*object))
                .map(|object| whole(&workspace.session, object))
                .collect();
            workspace.session.selection.extend(ids);
        } else if let Some((id, _)) =
            self.starts.first().filter(|_| !self.has_moved && workspace.session.selection.len() > 1)
        {
            workspace.session.select(id);
        } else if !self.has_moved && !self.starts.is_empty() {
            select_part_in_front(workspace, pointer);
        }
    }

    pub fn draw(&self, painter: &Painter, projection: &Projection, pointer: Pointer) {
        if self.has_moved && self.starts.is_empty() {
            let rect = egui::Rect::from_two_pos(projection.screen(self.from), pointer.screen);
            painter.rect(rect, 0.0, theme::ACCENT.gamma_multiply(0.15), (1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
    }
}
