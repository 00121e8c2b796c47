//! Arrows from objects to those that their fields name, and the handles from which a link is dragged.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Vec2, vec2};
use ledge_engine::{Obj, World, math::Rect};
use ledge_tools::editing::links::{self, LinkField, SceneLinks};
use lucide_icons::Icon;

use super::{pointer::Pointer, select};
use crate::{
    view::{
        Handles, Projection,
        painting::{MAX_MARKS, tag},
        world_box,
    },
    widgets::humanise,
    workspace::Workspace,
};

const COLOR: Color32 = Color32::from_rgb(0xd6, 0x8c, 0xff);

/// In points.
const HANDLE_RADIUS: f32 = 8.0;

/// How many of an instance's parts are looked at.
const MAX_PARTS: usize = 64;

/// A link field of the selected object, and where on the screen it is dragged from.
pub(super) struct LinkHandle {
    field: LinkField,
    at: Pos2,
}

fn screen_box(world: &World, projection: &Projection, object: Obj) -> egui::Rect {
    let parts = world.family(object).into_iter().take(MAX_PARTS).map(|member| world_box(world, member));
    projection.screen_rect(parts.reduce(Rect::union).unwrap_or_default()).expand(3.0)
}

fn handles(Workspace { session, viewport, tools, .. }: &Workspace) -> Vec<LinkHandle> {
    let is_offered = tools.handles == Handles::Transform && viewport.projection.view.shows_hidden;
    let Some(object) = session.only_selected().filter(|_| is_offered) else { return Vec::new() };
    let (world, id) = (session.world(), session.world().id(object));
    let family = world.family(object).into_iter().take(MAX_PARTS);
    let parts = family.filter_map(|member| world.scene().objects.get(world.id(member)));
    let fields =
        parts.filter(|part| *part.id == *id || *part.owner == *id).flat_map(|it| links::link_fields(session, it));
    // Above and to the right, clear of the handles that rotate and scale.
    let first = screen_box(world, &viewport.projection, object).right_top() + vec2(22.0, -14.0);
    (0u16..)
        .zip(fields)
        .map(|(row, field)| LinkHandle { field, at: first - vec2(0.0, 20.0 * f32::from(row)) })
        .collect()
}

/// The handle under the pointer.
pub(super) fn press(workspace: &Workspace, pointer: Pointer) -> Option<LinkHandle> {
    handles(workspace).into_iter().find(|handle| handle.at.distance(pointer.screen) <= HANDLE_RADIUS)
}

impl LinkHandle {
    fn target(&self, workspace: &mut Workspace, pointer: Pointer) -> Option<Obj> {
        let has_moved = self.at.distance(pointer.screen) > HANDLE_RADIUS;
        let id = select::pick_unselected(workspace, pointer).filter(|_| has_moved)?;
        // An object that the game has made is in no file, so a field cannot name it.
        let world = workspace.session.world();
        world.find_id(&id).filter(|_| world.scene().objects.contains_key(&id))
    }

    pub fn drop_at(self, workspace: &mut Workspace, pointer: Pointer) {
        if let Some(target) = self.target(workspace, pointer) {
            let id = workspace.session.world().id(target).to_owned();
            links::toggle_link(&mut workspace.session, &self.field, &id);
        }
    }

    /// Draws the link that letting go would make.
    pub fn draw_drag(&self, painter: &Painter, workspace: &mut Workspace, pointer: Pointer) {
        arrow(painter, self.at, pointer.screen, COLOR);
        let Some(target) = self.target(workspace, pointer) else { return };
        let world = workspace.session.world();
        let outline = screen_box(world, &workspace.viewport.projection, target);
        painter.rect_stroke(outline, 2.0, (2.0, COLOR), egui::StrokeKind::Outside);
        let verb = if self.field.targets.iter().any(|id| **id == *world.id(target)) { "Unlink" } else { "Link to" };
        tag(painter, pointer.screen + vec2(14.0, 10.0), &format!("{verb} {}", world.name(target)));
    }
}

pub(super) fn draw_handles(painter: &Painter, workspace: &Workspace, pointer: Option<Pointer>) {
    for LinkHandle { field, at } in handles(workspace) {
        painter.circle(at, HANDLE_RADIUS - 1.0, COLOR, (1.0, Color32::BLACK));
        painter.text(at, Align2::CENTER_CENTER, Icon::Link2.unicode(), FontId::proportional(10.0), Color32::BLACK);
        let is_hovered = pointer.is_some_and(|pointer| pointer.screen.distance(at) <= HANDLE_RADIUS);
        let advice = if is_hovered { ": drag to an object" } else { "" };
        tag(painter, at + vec2(10.0, -9.0), &format!("{}{advice}", humanise(&field.name)));
        if is_hovered {
            painter.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }
}

/// Draws the scene's links, brightly where either end is selected.
pub(super) fn draw_links(painter: &Painter, Workspace { session, viewport, states, .. }: &mut Workspace) {
    let (world, projection) = (session.world(), &viewport.projection);
    if !projection.view.shows_hidden {
        return;
    }
    let links = states.get::<SceneLinks>();
    links.follow(session);
    let is_selected = |object: Obj| world.lineage(object).any(|above| session.selection.contains(world.id(above)));
    let ends = links.iter().filter_map(|(from, to)| world.find_id(from).zip(world.find_id(to)));
    let arrows = ends.filter_map(|(from, to)| {
        // The camera and every enemy name the player, which would cover the level in arrows.
        let is_shown = (is_selected(from) || !world.is_player(to))
            && [from, to].iter().all(|end| !session.is_marked(&session.hidden, *end));
        let (start, end) =
            is_shown.then(|| (screen_box(world, projection, from), screen_box(world, projection, to)))?;
        let color = if is_selected(from) || is_selected(to) { COLOR } else { COLOR.gamma_multiply(0.5) };
        (start.union(end).intersects(projection.rect) && !start.intersects(end)).then_some((start, end, color))
    });
    for (start, end, color) in arrows.take(MAX_MARKS) {
        let way = (end.center() - start.center()).normalized();
        arrow(painter, edge_towards(start, way), edge_towards(end, -way), color);
    }
}

/// Where a line from the middle of a box leaves it.
fn edge_towards(rect: egui::Rect, way: Vec2) -> Pos2 {
    rect.center() + way * (rect.size() / 2.0 / way.abs()).min_elem()
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, color: Color32) {
    let back = (from - to).normalized() * 9.0;
    let head = vec![to + back + back.rot90() * 0.5, to, to + back - back.rot90() * 0.5];
    for stroke in [(3.5, Color32::from_black_alpha(color.a() / 2)), (1.5, color)] {
        painter.line_segment([from, to], stroke);
        painter.line(head.clone(), stroke);
    }
}
