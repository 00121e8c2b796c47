//! Where the player can get to: the jumps from the ground under the pointer, and what the solver found.

use std::sync::Arc;

use egui::{Color32, Painter, Rect, StrokeKind, vec2};
use glam::DVec2;
use ledge_engine::game::setup::Setup;
use ledge_engine::{Content, World, math::vector};
use ledge_tools::time::{Flight, flights_from, solver::Answer};

use super::trails::OutlinePainter;
use crate::{
    job::{Job, JobOptions},
    search::SolverState,
    theme::{self, jump_color},
    view::painting::tag,
    workspace::Workspace,
};

/// A colour that few levels have.
const REACHED: Color32 = Color32::from_rgb(0xa0, 0x50, 0xff);

/// The jumps from a point. They are made on another thread, since a heavy level takes long to step.
#[derive(Default)]
pub(super) struct Arcs {
    flights: Vec<Flight>,
    /// The version of the project, the scene, the tick and the point that they were last asked for.
    asked: Option<(Arc<Content>, (String, u64, DVec2))>,
    job: Job<Vec<Flight>>,
}

pub(super) fn draw(painter: &Painter, workspace: &mut Workspace) {
    if workspace.session.play.as_ref().is_none_or(|play| play.paused) {
        arcs(painter, workspace);
    }
    if workspace.session.play.is_none() {
        search(painter, workspace);
    }
}

fn arcs(painter: &Painter, Workspace { session, viewport, states, .. }: &mut Workspace) {
    let arcs = states.get::<Arcs>();
    let Some(at) = viewport.cursor.filter(|_| viewport.shows_arcs) else { return *arcs = Arcs::default() };
    let (world, content) = (session.world(), session.content());
    arcs.flights = arcs.job.poll().unwrap_or_else(|| std::mem::take(&mut arcs.flights));
    let place = (world.scene_name().to_owned(), world.tick(), at.round());
    if !arcs.job.is_running()
        && arcs.asked.as_ref().is_none_or(|asked| !Arc::ptr_eq(&asked.0, content) || asked.1 != place)
    {
        let paused = session.play.as_ref().map(|play| play.history().edited(content));
        let (content, (scene, _, at)) = arcs.asked.insert((content.clone(), place)).clone();
        let setup = Setup { variables: session.starting_variables(), ..Setup::default() };
        let level = move || paused.or_else(|| World::start_with(content, &scene, &setup).ok());
        let work = move |_: &_| level().map(|level| flights_from(&level, at)).unwrap_or_default();
        arcs.job = session.jobs.start(JobOptions::new("Trying jumps").hidden(), work);
    }
    let pen = OutlinePainter { painter, projection: &viewport.projection, scene: world.scene_name() };
    let mut labels: Vec<Rect> = Vec::new();
    for flight in arcs.flights.iter().rev() {
        let points: Vec<_> =
            flight.samples.iter().map(|sample| pen.projection.screen(flight.start + sample.offset)).collect();
        let end = points[points.len() - 1];
        pen.line(points, jump_color(flight.jump));
        painter.circle_filled(end, 3.5, if flight.landed { jump_color(flight.jump) } else { theme::RED });
        let mut label = Rect::from_min_size(end + vec2(5.0, -22.0), vec2(48.0, 18.0));
        while labels.iter().any(|other| other.intersects(label)) {
            label = label.translate(vec2(0.0, -19.0));
        }
        tag(painter, label.min, flight.jump.label());
        labels.push(label);
    }
}

fn search(painter: &Painter, Workspace { session, viewport, states, .. }: &mut Workspace) {
    let pen = OutlinePainter { painter, projection: &viewport.projection, scene: session.scene_name() };
    let Some(search) = states.get::<SolverState>().search.as_ref().filter(|search| search.query.scene == pen.scene)
    else {
        return;
    };
    let is_current = search.is_for(session.content());
    // One mesh has no soft edges, which would show as lines between the strips.
    let mut shading = egui::Mesh::default();
    let color = if is_current { REACHED } else { Color32::GRAY }.gamma_multiply(0.3);
    let strips = search
        .strips
        .iter()
        .map(|[min, max]| Rect::from_min_max(pen.projection.screen(*min), pen.projection.screen(*max)));
    strips
        .filter(|strip| strip.intersects(pen.projection.rect))
        .for_each(|strip| shading.add_colored_rect(strip, color));
    painter.add(shading);
    let Some((report, path)) = search.found.as_deref().filter(|_| is_current) else { return };
    pen.path(path, 0, if matches!(report.answer, Answer::Solved(_)) { theme::GREEN } else { theme::AMBER });
    for missed in &report.missed {
        let place = pen.projection.screen_rect(missed.place);
        painter.circle_stroke(place.center(), place.size().max_elem() * 0.7 + 3.0, (2.0, theme::RED));
    }
    if let Some(closest) = &report.survey.closest {
        let (own, from) = (pen.projection.screen_rect(closest.player), vector(closest.player.center()));
        let to = from.clamp(vector(closest.goal.min), vector(closest.goal.max));
        painter.line_segment([own.center(), pen.projection.screen(to)], (1.5, theme::RED));
        painter.rect_stroke(own, 2.0, (2.0, theme::AMBER), StrokeKind::Outside);
        tag(painter, own.left_top() - vec2(0.0, 22.0), &format!("Closest: {:.1} px", closest.distance));
    }
}
