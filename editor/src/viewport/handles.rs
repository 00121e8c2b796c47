//! The small grips on a selected object: rotation, scale, waypoints, collider edges and the pivot.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Stroke};
use glam::DVec2;
use ledge_engine::{
    Obj,
    components::{BoxCollider2D, PathMode, PathMover, SpriteRenderer, Tilemap},
    math::{Rect, vector},
    project::{Address, Edit},
    schema::number,
    world::Transform,
};
use ledge_tools::session::{Session, written};
use lucide_icons::Icon;
use serde_json::Value;

use super::{Handles, pointer::Touch, world_box};
use crate::{Workspace, app::theme};

/// How near a press must be, in points.
const REACH: f32 = 7.0;

#[derive(Clone)]
enum Grip {
    Rotate,
    /// The corner being dragged, in the object's own pixels.
    Scale(DVec2),
    /// A waypoint's index. One past the last adds one.
    Waypoint(Address, usize),
    /// A collider as it was, and for each axis the side being dragged: −1, 1, or 0 for neither.
    Edge(Address, Rect, DVec2),
    /// The sprite's top-left in the object's own pixels, and how much it is stretched.
    Pivot(Address, DVec2, DVec2),
}

/// A grip being dragged.
pub(super) struct Drag {
    grip: Grip,
    object: Obj,
    from: DVec2,
    world: Transform,
    local: Transform,
}

fn only_selected(session: &Session) -> Option<Obj> {
    session
        .selected()
        .next()
        .filter(|object| session.selection.len() == 1 && !session.is_marked(&session.locked, *object))
}

/// Where an object's path begins, which in play is not where the object is.
fn path_origin(session: &Session, object: Obj) -> DVec2 {
    let world = session.world();
    let authored = world.scene().objects.get(world.id(object)).filter(|template| template.parent.is_none());
    authored.map_or(world.position(object), |template| template.position)
}

/// The selected object's grips, each with its place in the world.
fn grips(workspace: &Workspace) -> Vec<(Grip, DVec2)> {
    let Workspace { session, viewport, tools, .. } = workspace;
    let Some(object) = only_selected(session) else { return Vec::new() };
    let (world, point) = (session.world(), 1.0 / f64::from(viewport.lens.points_per_pixel()));
    let (id, transform, sprite) = (world.id(object), world.transform(object), SpriteRenderer::shown(world, object));
    let place = |local: DVec2| world.position(object) + transform.offset(local);
    let mut grips = Vec::new();
    match tools.handles {
        Handles::Collider => {
            for collider in world.all_on::<BoxCollider2D>(object) {
                let (address, rect) =
                    (session.component_address(id, world.key(collider)), BoxCollider2D::rect(world, collider));
                let sides = (0..9).map(|index| DVec2::new(f64::from(index % 3 - 1), f64::from(index / 3 - 1)));
                grips.extend(sides.map(|side| {
                    (Grip::Edge(address.clone(), rect, side), vector(rect.center()) + vector(rect.size()) * side / 2.0)
                }));
            }
        }
        Handles::Pivot => {
            if let Some(((picture, corner, size), (address, _))) = sprite.zip(session.settings::<SpriteRenderer>(id)) {
                let stretch = picture
                    .map_or(DVec2::ONE, |(_, [.., width, height])| size / DVec2::new(width.into(), height.into()));
                grips.push((Grip::Pivot(address, corner, stretch), place(DVec2::ZERO)));
            }
        }
        Handles::Transform if world.get::<Tilemap>(object).is_some() => {}
        Handles::Transform => {
            let collider = BoxCollider2D::main(world, object).map(|collider| BoxCollider2D::local_box(world, collider));
            if let Some((corner, size)) = sprite
                .map(|(_, corner, size)| (corner, size))
                .or(collider)
                .filter(|_| !session.is_moved_by_game(object))
            {
                let far = DVec2::select((corner + size).abs().cmpge(corner.abs()), corner + size, corner);
                // Set off from the corner, so that a small object can still be grabbed by its middle.
                grips.push((Grip::Scale(far), place(far) + transform.offset(far).normalize_or_zero() * 7.0 * point));
                let top = world_box(world, object);
                grips.push((Grip::Rotate, DVec2::new(vector(top.center()).x, vector(top.min).y - 18.0 * point)));
            }
            if let Some((address, path)) = session.settings::<PathMover>(id) {
                let points: Vec<_> = path
                    .waypoints
                    .iter()
                    .map(|waypoint| path_origin(session, object) + DVec2::from(*waypoint))
                    .collect();
                let next =
                    points.last().copied().unwrap_or(path_origin(session, object)) + DVec2::new(20.0, -20.0) * point;
                grips.extend(
                    points
                        .into_iter()
                        .chain([next])
                        .enumerate()
                        .map(|(index, at)| (Grip::Waypoint(address.clone(), index), at)),
                );
            }
        }
    }
    grips
}

fn nearest(workspace: &Workspace, touch: Touch) -> Option<(Grip, DVec2)> {
    let distance = |(_, at): &(Grip, DVec2)| workspace.viewport.lens.screen(*at).distance(touch.screen);
    grips(workspace)
        .into_iter()
        .filter(|grip| distance(grip) <= REACH)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(super) fn press(workspace: &Workspace, touch: Touch) -> Option<Drag> {
    let ((grip, _), object, world) =
        (nearest(workspace, touch)?, only_selected(&workspace.session)?, workspace.session.world());
    // As the level has it, whatever the game has done to it since.
    let authored = world.scene().objects.get(world.id(object))?;
    let local = Transform {
        position: ledge_engine::math::point(authored.position),
        rotation: authored.rotation,
        scale: authored.scale,
    };
    Some(Drag { grip, object, from: touch.world, world: world.transform(object), local })
}

impl Drag {
    pub fn go(&self, workspace: &mut Workspace, touch: Touch) {
        let Workspace { session, tools, .. } = workspace;
        if !session.world().exists(self.object) || touch.world == self.from && !matches!(self.grip, Grip::Waypoint(..))
        {
            return;
        }
        let (own, origin, moved) =
            (session.address(session.world().id(self.object)), vector(self.world.position), touch.world - self.from);
        let snapped = |at: DVec2| tools.snapped(session, at, touch.modifiers.command);
        let set = |address: &Address, field: &str, value: Value| Edit::Set(address.clone(), field.into(), Some(value));
        let (label, edits) = match &self.grip {
            Grip::Rotate => {
                let step = if tools.snaps == touch.modifiers.command { 1.0 } else { 15.0 };
                let turn = self.local.rotation + (self.from - origin).angle_to(touch.world - origin).to_degrees();
                (
                    "Rotate",
                    vec![set(
                        &own,
                        "rotation",
                        number(if turn.is_finite() { (turn / step).round() * step } else { self.local.rotation }),
                    )],
                )
            }
            Grip::Scale(corner) => {
                let ratio =
                    self.world.local_offset(snapped(origin + self.world.offset(*corner) + moved) - origin) / *corner;
                let ratio = DVec2::select(ratio.is_finite_mask() & ratio.cmpne(DVec2::ZERO), ratio, DVec2::ONE);
                let ratio = if touch.modifiers.shift { DVec2::splat(ratio.max_element()) } else { ratio };
                ("Scale", vec![set(&own, "scale", written(self.local.scale * ratio))])
            }
            Grip::Waypoint(address, index) => {
                let mut points = session.value(address, "waypoints").as_array().cloned().unwrap_or_default();
                points.resize(points.len().max(index + 1), Value::Null);
                points[*index] = written(snapped(touch.world) - path_origin(session, self.object));
                ("Move a waypoint", vec![set(address, "waypoints", points.into())])
            }
            Grip::Edge(address, rect, side) => {
                let (whole, moved) = (*side == DVec2::ZERO, moved.round());
                let edge = |corner, sign: f64| {
                    vector(corner)
                        + DVec2::select(side.cmpeq(DVec2::splat(sign)) | glam::BVec2::splat(whole), moved, DVec2::ZERO)
                };
                let [a, b] =
                    [edge(rect.min, -1.0), edge(rect.max, 1.0)].map(|corner| (corner - origin) / self.world.scale);
                let anchor =
                    serde_json::from_value::<ledge_engine::components::Anchor>(session.value(address, "anchor"))
                        .unwrap_or_default();
                let size = (b - a).abs().max(DVec2::ONE);
                (
                    "Resize a collider",
                    vec![
                        set(address, "size", written(size)),
                        set(address, "offset", written(a.min(b) + anchor.share() * size)),
                    ],
                )
            }
            Grip::Pivot(address, corner, stretch) => {
                // The picture stays where it is, and the object moves under it.
                let pivot = ((self.world.local_offset(moved) - *corner) / *stretch).round();
                let origin = session.anchor_point(own.object.as_deref().unwrap_or_default());
                let position = vector(self.local.position) - origin + self.local.offset(pivot * *stretch + *corner);
                (
                    "Move the pivot",
                    vec![set(address, "pivot", written(pivot)), set(&own, "position", written(position))],
                )
            }
        };
        session.edit(label, edits);
    }
}

pub(super) fn draw(painter: &Painter, workspace: &Workspace, touch: Option<Touch>) {
    let (session, lens) = (&workspace.session, &workspace.viewport.lens);
    for object in session.selected().take(256) {
        if let Some(path) = session.world().get::<PathMover>(object).map(|path| session.world().settings(path)) {
            let closing = (path.mode == PathMode::Loop).then_some([0.0; 2]);
            let points = [[0.0; 2]].into_iter().chain(path.waypoints.iter().copied()).chain(closing);
            painter.line(
                points.map(|at| lens.screen(path_origin(session, object) + DVec2::from(at))).collect(),
                (1.5, theme::AMBER),
            );
        }
    }
    let (all, outline) = (grips(workspace), Stroke::new(1.0, Color32::BLACK));
    for (index, (grip, at)) in all.iter().enumerate() {
        let at = lens.screen(*at);
        let badge = |icon: Icon, color| {
            painter.circle(at, 7.0, color, outline);
            painter.text(at, Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(10.0), Color32::BLACK);
        };
        match grip {
            Grip::Rotate => badge(Icon::RotateCw, Color32::WHITE),
            Grip::Pivot(..) => badge(Icon::Crosshair, theme::AMBER),
            Grip::Waypoint(..) if index + 1 == all.len() => badge(Icon::Plus, theme::AMBER),
            Grip::Waypoint(..) => _ = painter.circle(at, 5.0, theme::AMBER, outline),
            Grip::Scale(_) => {
                _ = painter.rect(
                    egui::Rect::from_center_size(at, [8.0; 2].into()),
                    1.0,
                    Color32::WHITE,
                    outline,
                    egui::StrokeKind::Inside,
                )
            }
            Grip::Edge(_, rect, side) => {
                (side.x + side.y == -2.0).then(|| {
                    painter.rect_stroke(lens.screen_rect(*rect), 0.0, (1.5, theme::GREEN), egui::StrokeKind::Inside)
                });
                painter.rect(
                    egui::Rect::from_center_size(at, [6.0; 2].into()),
                    1.0,
                    theme::GREEN,
                    outline,
                    egui::StrokeKind::Outside,
                );
            }
        }
    }
    if touch.is_some_and(|touch| nearest(workspace, touch).is_some()) {
        painter.ctx().set_cursor_icon(CursorIcon::Grab);
    }
}
