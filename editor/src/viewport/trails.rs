//! Ghosts while the game is paused, and the last run's route after it.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use glam::DVec2;
use ledge_tools::{
    session::Session,
    time::{Ghost, Mark, MarkKind, Path, add_pose},
};
use lucide_icons::Icon;

use crate::{
    job::frame_share,
    theme,
    view::{Projection, Viewport},
    workspace::Workspace,
};

pub(super) const FUTURE: Color32 = Color32::from_rgb(0x3d, 0x9b, 0xff);
const PAST: Color32 = Color32::from_gray(225);

/// How much of a long run's route is drawn after it, in ticks before its end.
const ROUTE_TICKS: u64 = 36_000;

/// Brings the ghosts up to date, and adds their poses to the frame.
pub(super) fn add_poses(ctx: &egui::Context, session: &Session, viewport: &mut Viewport) {
    let Some(play) = session.play.as_ref().filter(|play| play.paused && viewport.shows_trails) else {
        return viewport.ghosts.clear();
    };
    let (history, content, ids, deadline) = (play.history(), session.content(), session.followed(), frame_share(10));
    viewport.ghosts.truncate(ids.len());
    for (index, id) in ids.into_iter().enumerate() {
        if index == viewport.ghosts.len() {
            viewport.ghosts.push(Ghost::new(history, content, id));
        }
        let ghost = &mut viewport.ghosts[index];
        ghost.follow(history, content, id);
        if !ghost.work(history, deadline) {
            ctx.request_repaint();
        }
        for (trail, opacity) in [(&ghost.past, 0.25), (&ghost.future, 0.5)] {
            for pose in trail.poses.worlds.iter().filter(|pose| pose.scene_name() == session.scene_name()) {
                add_pose(&mut viewport.list, pose, pose.find_id(id), opacity);
            }
        }
    }
}

pub(super) fn draw(painter: &Painter, Workspace { session, viewport, .. }: &Workspace) {
    let pen = OutlinePainter { painter, projection: &viewport.projection, scene: session.scene_name() };
    if let Some(history) = session.last_run.as_ref().filter(|_| viewport.shows_trails) {
        let first = history.known().saturating_sub(ROUTE_TICKS);
        pen.path(history.route(), first, PAST);
        pen.marks(history.route(), &history.marks()[history.marks().partition_point(|mark| mark.tick < first)..], 1.0);
    }
    for ghost in &viewport.ghosts {
        pen.path(&ghost.past.path, 0, PAST);
        if let Some(former) = &ghost.former {
            pen.runs(&former.path, 0..u64::MAX).for_each(|run| pen.dashes(&run));
        }
        pen.path(&ghost.future.path, 0, FUTURE);
    }
    // The marks are of what happens to the player.
    if let Some(Ghost { past, future, former, .. }) = viewport.ghosts.first() {
        former.iter().for_each(|former| pen.marks(&former.path, &former.marks, 0.6));
        [past, future].into_iter().for_each(|trail| pen.marks(&trail.path, &trail.marks, 1.0));
    }
}

/// Draws lines that can be seen on any background.
pub(super) struct OutlinePainter<'a> {
    pub painter: &'a Painter,
    pub projection: &'a Projection,
    pub scene: &'a str,
}

impl OutlinePainter<'_> {
    pub fn line(&self, points: Vec<Pos2>, color: Color32) {
        if points.len() > 1 {
            self.painter.line(points.clone(), (3.5, Color32::from_black_alpha(110)));
            self.painter.line(points, (1.75, color));
        }
    }

    fn dashes(&self, points: &[Pos2]) {
        for (width, color) in [(3.5, Color32::from_black_alpha(130)), (1.75, Color32::from_gray(235))] {
            self.painter.extend(Shape::dashed_line(points, Stroke::new(width, color), 5.0, 5.0));
        }
    }

    /// The parts of a path that are in view, for some ticks, without points too close to tell apart.
    pub fn runs(&self, path: &Path, ticks: Range<u64>) -> impl Iterator<Item = Vec<Pos2>> {
        path.strokes.iter().filter(|stroke| stroke.scene == self.scene).flat_map(move |stroke| {
            let index = |tick: u64| tick.saturating_sub(stroke.first_tick).min(stroke.points.len() as u64) as usize;
            self.pieces(&stroke.points[index(ticks.start)..index(ticks.end)])
        })
    }

    /// A line through points of the world, as the pieces of it that can be drawn.
    pub fn pieces(&self, points: &[DVec2]) -> Vec<Vec<Pos2>> {
        let mut points: Vec<_> = points.iter().map(|point| self.projection.screen(*point)).collect();
        points.dedup_by(|next, last| next.distance(*last) < 1.5);
        let near = self.painter.clip_rect().expand(8.0);
        let (mut pieces, mut piece) = (Vec::new(), Vec::<Pos2>::new());
        for pair in points.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let is_seen = egui::Rect::from_two_pos(from, to).intersects(near);
            // A line that doubles back on itself would be drawn with a long spike at the turn.
            let turns = matches!(piece[..], [.., before, _] if (from - before).dot(to - from) < 0.0);
            if (turns || !is_seen) && !piece.is_empty() {
                pieces.push(std::mem::take(&mut piece));
            }
            if is_seen {
                piece.extend(piece.is_empty().then_some(from));
                piece.push(to);
            }
        }
        pieces.extend((!piece.is_empty()).then_some(piece));
        pieces
    }

    pub fn path(&self, path: &Path, first_tick: u64, color: Color32) {
        self.runs(path, first_tick..u64::MAX).for_each(|run| self.line(run, color));
    }

    pub fn badge(&self, at: Pos2, icon: Icon, color: Color32) {
        self.painter.circle_filled(at, 9.0, color);
        let ink = if color == theme::AMBER { Color32::BLACK } else { Color32::from_white_alpha(color.a()) };
        self.painter.text(at, Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(12.0), ink);
    }

    pub fn marks(&self, path: &Path, marks: &[Mark], opacity: f32) {
        for mark in marks {
            // After an instant retry the player is already back, and a jump is marked where it leaves the ground.
            let place = path.at(mark.tick.saturating_sub(1)).filter(|(scene, _)| *scene == self.scene);
            match (mark.kind, place.map(|(_, at)| self.projection.screen(at))) {
                (MarkKind::Death, Some(at)) => self.badge(at, Icon::Skull, theme::RED.gamma_multiply(opacity)),
                (MarkKind::Jump, Some(at)) if opacity == 1.0 => {
                    self.painter.circle(at, 3.0, Color32::WHITE, (1.0, Color32::from_black_alpha(160)));
                }
                _ => {}
            }
        }
    }
}
