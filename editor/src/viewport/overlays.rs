//! What the editor draws over the scene: the grid, icons, links, frames and the selection.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, StrokeKind};
use glam::DVec2;
use ledge_engine::{Obj, components::Particles, math::vector};
use ledge_tools::{
    editing::tiles,
    session::{Session, has_picture},
};

use super::{colliders, marking, select::screen_box};
use crate::{
    extensions::{EXTENSIONS, object_icon},
    theme,
    view::{
        Projection, game_view,
        painting::{MAX_MARKS, collider_outline, corners, dashes},
        world_box,
    },
    workspace::Workspace,
};

/// The radius of an object's icon, in points.
pub(super) const ICON_RADIUS: f32 = 10.0;

pub(super) fn draw(painter: &Painter, workspace: &mut Workspace) {
    let bare = workspace.session.outline().bare.clone();
    let Workspace { session, tools, .. } = workspace;
    let layer = tools.layer(session).and_then(|address| tiles::layer(session, &address));
    let Workspace { session, viewport, tools, .. } = &*workspace;
    let (world, projection) = (session.world(), &viewport.projection);
    let background = world.scene().settings.background.unwrap_or(world.content().project.background).0;
    let ink = if background[..3].iter().map(|part| u32::from(*part)).sum::<u32>() > 384 {
        Color32::BLACK
    } else {
        Color32::WHITE
    };
    if viewport.shows_grid && (projection.view.shows_hidden || tools.is_for_tiles()) {
        let (origin, step) = layer.as_ref().map_or((DVec2::ZERO, DVec2::splat(session.tile_side())), |layer| {
            (vector(layer.origin), vector(layer.cell_size))
        });
        grid(painter, projection, origin, step, ink);
    }
    if projection.view.shows_hidden {
        if let Some(room) = world.scene().settings.bounds.and(world.scene().bounds()) {
            painter.rect_stroke(projection.screen_rect(room), 0.0, (1.0, ink.gamma_multiply(0.6)), StrokeKind::Outside);
        }
        let [a, b, c, d] = corners(game_view(world)).map(|corner| projection.screen(corner));
        dashes(painter, &[a, b, c, d, a], ink.gamma_multiply(0.7));
        painter.text(
            d + egui::vec2(4.0, 3.0),
            Align2::LEFT_TOP,
            if projection.rect.contains(d) { "Camera" } else { "" },
            FontId::proportional(11.0),
            ink.gamma_multiply(0.7),
        );
        unseen_objects(painter, projection, session, bare.iter().filter_map(|id| world.find_id(id)));
        for extension in EXTENSIONS {
            (extension.scene_overlay)(painter, workspace);
        }
    }
    if viewport.shows_colliders {
        colliders::draw(painter, projection, world);
    }
    if let Some((layer, marked)) = layer.zip(tools.marked.as_ref()) {
        marking::draw(painter, projection, &layer, marked);
    }
    for object in session.selected().take(MAX_MARKS) {
        let mut rect = world
            .family(object)
            .into_iter()
            // A list's rows may be scrolled out of it.
            .take(if ledge_engine::game::interface::box_of(world, object).is_some() { 1 } else { 64 })
            .map(|member| projection.screen_rect(world_box(world, member)))
            .fold(egui::Rect::NOTHING, egui::Rect::union);
        if session.selection.len() <= 16 && world.get::<ledge_engine::components::Text>(object).is_some() {
            rect = viewport
                .list
                .pictures()
                .filter(|(owner, _)| *owner == object)
                .fold(rect, |rect, (_, quads)| rect.union(screen_box(projection, quads)));
        }
        let rect = if rect.size().max_elem() < 1.0 { rect.expand(ICON_RADIUS + 1.0) } else { rect };
        painter.rect_stroke(rect, 2.0, (3.5, Color32::from_black_alpha(90)), StrokeKind::Outside);
        painter.rect_stroke(rect.expand(1.0), 2.0, (1.5, theme::ACCENT), StrokeKind::Outside);
    }
}

fn grid(painter: &Painter, projection: &Projection, origin: DVec2, mut step: DVec2, ink: Color32) {
    while step.min_element() * f64::from(projection.points_per_pixel()) < 10.0 {
        step *= 4.0;
    }
    let seen = projection.visible();
    let (first, last) = (
        ((vector(seen.min) - origin) / step).ceil().as_i64vec2(),
        ((vector(seen.max) - origin) / step).floor().as_i64vec2(),
    );
    let stroke = |index: i64| {
        Stroke::new(1.0 / painter.pixels_per_point(), ink.gamma_multiply(if index == 0 { 0.35 } else { 0.08 }))
    };
    let place = |index: i64| projection.screen(origin + step * index as f64);
    (first.x..=last.x).for_each(|index| _ = painter.vline(place(index).x, projection.rect.y_range(), stroke(index)));
    (first.y..=last.y).for_each(|index| _ = painter.hline(projection.rect.x_range(), place(index).y, stroke(index)));
}

/// Marks the objects that the game does not draw, and the links between objects.
fn unseen_objects(painter: &Painter, projection: &Projection, session: &Session, bare: impl Iterator<Item = Obj>) {
    let world = session.world();
    let is_shown = |object: &Obj| !session.is_marked(&session.hidden, *object);
    let icon = |object: Obj, at: Pos2| {
        let Some(template) = world.scene().objects.get(world.id(object)) else { return };
        painter.circle(at, ICON_RADIUS, Color32::from_black_alpha(170), (1.0, Color32::from_white_alpha(120)));
        painter.text(
            at,
            Align2::CENTER_CENTER,
            object_icon(template).unicode(),
            FontId::proportional(12.0),
            Color32::WHITE,
        );
    };
    for collider in world.colliders_in(projection.visible()).into_iter().take(MAX_MARKS) {
        let (object, rect) = (collider.owner(world), projection.screen_rect(collider.rect(world)));
        if is_shown(&object)
            && world.scene().objects.get(world.id(object)).is_some_and(|template| !has_picture(template))
        {
            let color = if collider.is_trigger(world) { theme::RED } else { theme::GREEN };
            collider_outline(
                painter,
                collider,
                rect,
                color.gamma_multiply(0.1),
                (1.0, color.gamma_multiply(0.7)).into(),
            );
            (rect.size().max_elem() > 2.0 * ICON_RADIUS).then(|| icon(object, rect.center()));
        }
    }
    let in_view =
        bare.filter(|object| projection.rect.expand(ICON_RADIUS).contains(projection.screen(world.position(*object))));
    let is_previewed =
        |object: &Obj| world.get::<Particles>(*object).is_some() && session.selection.contains(world.id(*object));
    // An object that is in every scene gets no icon, which would cover this scene's own. Nor do previewed particles.
    in_view
        .filter(|object| !is_previewed(object))
        .filter(|object| is_shown(object) && !session.is_shared(world.id(*object)))
        .take(MAX_MARKS)
        .for_each(|object| icon(object, projection.screen(world.position(object))));
}
