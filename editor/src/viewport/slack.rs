//! How exactly each press on a trail has to be timed, from green to red.

use std::{ops::Range, sync::Arc};

use egui::{Color32, Id, Label, Painter, PopupAnchor, Pos2, Tooltip, vec2};
use ledge_tools::time::slack::{LiveSlack, PlacedPress, Press, WIDEST};

use super::trails::{FUTURE, OutlinePainter};
use crate::{
    playtest::slack::{self, SlackState},
    theme,
    view::painting::tag,
    workspace::Workspace,
};

/// The most ticks of the trail that a press colours.
const COLOURED_TICKS: u32 = 20;

/// A window up to this width has its number beside it. The others show theirs under the pointer.
const LABELLED_WINDOW: u32 = 4;

/// How near the pointer must be to a press, in points.
const HOVER_RADIUS: f32 = 12.0;

/// How far to each side of the cursor a paused game's trail reaches.
const GHOST_SECS: f64 = 10.0;

pub(super) fn draw(painter: &Painter, workspace: &mut Workspace) {
    slack::follow(painter.ctx(), workspace);
    let Workspace { session, viewport, states, checks, .. } = workspace;
    let SlackState { play, route } = states.get();
    let pen = OutlinePainter { painter, projection: &viewport.projection, scene: session.scene_name() };
    pen.path(&route.slack.path, 0, if route.slack.passes { theme::GREEN } else { theme::AMBER });
    if !route.slack.passes {
        pen.marks(&route.slack.path, &route.slack.marks, 1.0);
    }
    // The last run's white trail is what happened. This is what its inputs give after the edits since.
    if session.last_run.as_ref().is_some_and(|run| !Arc::ptr_eq(run.content_at(u64::MAX), session.content())) {
        pen.path(&play.slack.path, 0, FUTURE);
        pen.marks(&play.slack.path, &play.slack.marks, 1.0);
    }
    if !checks.slack {
        return;
    }
    let ticks = session.play.as_ref().map_or(0..u64::MAX, |play| {
        let (cursor, reach) = (play.history().cursor(), u64::from(play.world().ticks(GHOST_SECS)));
        cursor.saturating_sub(reach)..cursor + reach
    });
    let mut shown = presses(&pen, &route.slack, &(0..u64::MAX));
    shown.extend(presses(&pen, &play.slack, &ticks));
    // The tightest go on top.
    shown.sort_by_key(|(_, placed, _)| std::cmp::Reverse(placed.press.window));
    // Setting off late makes every later jump late, so a direction's window says little about the place where it is.
    let colours_trail = |press: &Press| press.window < WIDEST && !press.is_direction;
    for (slack, PlacedPress { press, .. }, _) in shown.iter().filter(|(_, placed, _)| colours_trail(&placed.press)) {
        let ticks = press.tick - 1..press.tick + u64::from(press.length.clamp(6, COLOURED_TICKS));
        for run in pen.runs(&slack.path, ticks) {
            painter.line(run.clone(), (5.5, Color32::from_black_alpha(130)));
            painter.line(run, (3.5, theme::slack_color(press.window)));
        }
    }
    for (_, placed, at) in &shown {
        dot(painter, placed, *at);
    }
    let pointer = viewport.cursor().map(|at| viewport.projection.screen(at));
    let is_hovered = |at: &Pos2| pointer.is_some_and(|pointer| pointer.distance(*at) < HOVER_RADIUS);
    let hovered = shown.iter().rev().filter(|(.., at)| is_hovered(at)).take(4);
    let lines: Vec<_> = hovered.map(|(_, placed, _)| describe(&placed.press)).collect();
    if !lines.is_empty() {
        let id = Id::unique("slack under the pointer");
        let tooltip = Tooltip::always_open(painter.ctx().clone(), painter.layer_id(), id, PopupAnchor::Pointer);
        tooltip.gap(14.0).show(|ui| ui.add(Label::new(lines.join("\n")).extend()));
    }
}

/// The measured presses of some ticks that are in view, with their places on the screen.
fn presses<'a>(
    pen: &OutlinePainter,
    slack: &'a LiveSlack,
    ticks: &Range<u64>,
) -> Vec<(&'a LiveSlack, &'a PlacedPress, Pos2)> {
    let is_wanted = |it: &&PlacedPress| it.press.window > 0 && it.scene == pen.scene && ticks.contains(&it.press.tick);
    let placed = slack.presses.iter().filter(is_wanted).map(|placed| (slack, placed, pen.projection.screen(placed.at)));
    placed.filter(|(.., at)| pen.projection.rect.expand(200.0).contains(*at)).collect()
}

fn dot(painter: &Painter, PlacedPress { press, is_current, .. }: &PlacedPress, at: Pos2) {
    let color = theme::slack_color(press.window);
    let radius = if press.is_direction { 3.0 } else { 5.0 };
    // A window from before the last edit is a ring.
    if *is_current {
        painter.circle(at, radius, color, (1.25, Color32::from_black_alpha(200)));
    } else {
        painter.circle(at, radius - 1.0, Color32::from_black_alpha(160), (2.0, color));
    }
    if press.window <= LABELLED_WINDOW && !press.is_direction {
        tag(painter, at + vec2(-7.0, 8.0), &press.window.to_string());
    }
}

fn describe(press: &Press) -> String {
    let window = format!("{} at tick {}: {}", press.action, press.tick, press.describe_window());
    match press.window {
        1 => format!("{window}, frame-perfect"),
        WIDEST => window,
        _ => format!("{window}, up to {} earlier or {} later", press.earlier, press.later()),
    }
}
