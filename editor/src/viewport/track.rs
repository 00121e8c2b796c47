//! The track of the timeline: the run from left to right, its marks and the cursor.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Ui, pos2};
use ledge_tools::{
    debug::{Moment, Print},
    session::Session,
    time::{History, Mark, MarkKind},
};
use lucide_icons::Icon;

use crate::{theme, widgets};

/// How near a mark, in points, a click goes to it.
const SNAP: f32 = 5.0;

/// Of the notch that marks a print.
const PRINT_HEIGHT: f32 = 6.0;

/// The least time across the track, so that a run that has just begun does not race along it.
const SHORTEST_SECS: f64 = 5.0;

/// The part of the run that the track shows, as its first tick and its length. The default is all of it.
#[derive(Default)]
pub(super) struct Zoom(Option<(f64, f64)>);

/// Where the user has asked to go.
pub(super) enum Sought {
    Tick(u64),
    /// The line of a log point's print.
    Print(Moment),
}

/// Maps ticks to the screen.
struct Scale {
    rect: Rect,
    first: f64,
    ticks: f64,
}

impl Scale {
    fn x(&self, tick: u64) -> f32 {
        self.rect.left() + ((tick as f64 - self.first) / self.ticks) as f32 * self.rect.width()
    }

    fn tick(&self, x: f32) -> f64 {
        self.first + f64::from((x - self.rect.left()) / self.rect.width().max(1.0)) * self.ticks
    }

    /// Those of some things, which are in the order of their ticks, that lie between two places on the screen.
    fn between<'a, T>(&self, all: &'a [T], tick: impl Fn(&T) -> u64, left: f32, right: f32) -> &'a [T] {
        let place = |x| all.partition_point(|item| (tick(item) as f64) < self.tick(x));
        &all[place(left)..place(right.max(left))]
    }

    fn marks<'a>(&self, history: &'a History, left: f32, right: f32) -> &'a [Mark] {
        self.between(history.marks(), |mark| mark.tick, left, right)
    }

    fn prints<'a>(&self, session: &'a Session, left: f32, right: f32) -> &'a [Print] {
        self.between(session.debugger.prints.lines(), |print| print.moment.tick, left, right)
    }
}

impl Zoom {
    /// Zooms by the wheel about a share of the track, and keeps the cursor in view.
    fn scale(&mut self, rect: Rect, history: &History, wheel: Option<(f32, f32)>) -> Scale {
        let whole = (history.end() as f64).max(SHORTEST_SECS / history.world().dt());
        let (mut first, mut ticks) = self.0.unwrap_or((0.0, whole));
        let cursor = history.cursor() as f64;
        if let Some((turn, share)) = wheel.filter(|(turn, _)| *turn != 0.0) {
            let zoomed = (ticks * f64::from(-turn / 200.0).exp()).max(60.0);
            (first, ticks) = (first + (ticks - zoomed) * f64::from(share), zoomed);
        }
        first = first.min(cursor).max(cursor - ticks).min(whole - ticks).max(0.0);
        self.0 = (ticks < whole).then_some((first, ticks));
        Scale { rect, first, ticks: ticks.min(whole) }
    }
}

pub(super) fn show(ui: &mut Ui, session: &Session, zoom: &mut Zoom) -> Option<Sought> {
    let (history, is_playing) = (session.history(), session.play.is_some());
    let (rect, response) =
        ui.allocate_exact_size([ui.available_width().max(20.0), 22.0].into(), Sense::CLICK | Sense::DRAG);
    let (response, painter, visuals) = (widgets::as_button(response, "Timeline"), ui.painter_at(rect), ui.visuals());
    painter.rect_filled(rect, 4.0, visuals.extreme_bg_color);
    let Some(history) = history else {
        *zoom = Zoom::default();
        let hint = if rect.width() > 210.0 { "Play, and then drag here to rewind" } else { "Timeline" };
        painter.text(rect.center(), Align2::CENTER_CENTER, hint, FontId::proportional(12.0), visuals.weak_text_color());
        return None;
    };
    let inner = rect.shrink2([7.0, 0.0].into());
    let wheel =
        response.hover_pos().map(|at| (ui.input(|it| it.smooth_scroll_delta.y), (at.x - inner.left()) / inner.width()));
    let scale = zoom.scale(inner, history, wheel);
    let band = |last: u64, color: Color32| {
        let right = (scale.x(last) + 1.0).clamp(rect.left(), rect.right());
        painter.rect_filled(rect.with_max_x(right), egui::CornerRadius { nw: 4, sw: 4, ne: 0, se: 0 }, color);
    };
    band(history.end(), visuals.widgets.inactive.bg_fill);
    if is_playing {
        band(history.cursor(), visuals.selection.bg_fill);
    }
    // After an edit, what lies ahead is no longer what will happen.
    let stale_after = if is_playing && history.departs(session.content()) { history.cursor() } else { u64::MAX };
    let is_shown = |mark: &&Mark| mark.kind != MarkKind::Emit || session.debugger.marks_emits;
    draw_marks(&painter, &scale, history, is_shown, visuals.text_color(), stale_after);
    draw_prints(&painter, &scale, session);
    if is_playing {
        let x = scale.x(history.cursor());
        painter.rect_filled(Rect::from_x_y_ranges(x - 1.5..=x + 1.5, rect.y_range()), 1.5, visuals.strong_text_color());
    }
    let x = response.interact_pointer_pos().or(response.hover_pos())?.x;
    let mark = scale.marks(history, x - SNAP, x + SNAP).iter().filter(is_shown).max_by_key(|mark| mark.kind);
    let mark = mark.filter(|_| !response.dragged());
    let is_low = response.hover_pos().is_some_and(|at| at.y > rect.bottom() - PRINT_HEIGHT);
    let distance = |print: &&Print| ((scale.x(print.moment.tick) - x).abs() * 16.0) as u32;
    let print = scale.prints(session, x - SNAP, x + SNAP).iter().min_by_key(distance);
    if let Some(print) = print.filter(|_| !response.dragged() && (is_low || mark.is_none())) {
        let response = response.on_hover_text_at_pointer(format!("Tick {}: {}", print.moment.tick, print.text));
        return response.clicked().then_some(Sought::Print(print.moment));
    }
    let tick = mark.map_or(scale.tick(x).round() as u64, |mark| mark.tick).min(history.end());
    let is_sought = response.clicked() || response.dragged();
    response
        .on_hover_text_at_pointer(mark.map_or(format!("Tick {tick}"), |mark| format!("Tick {tick}: {}", mark.text)));
    // A jump is gone back to in order to make it again.
    is_sought.then_some(Sought::Tick(tick.saturating_sub(mark.is_some_and(|mark| mark.kind == MarkKind::Jump).into())))
}

/// A notch along the lower edge wherever a log point has printed.
fn draw_prints(painter: &Painter, scale: &Scale, session: &Session) {
    let Rect { min, max } = scale.rect;
    let mut left = min.x - 1.0;
    while let Some(print) = scale.prints(session, left, max.x + 1.0).first() {
        let x = scale.x(print.moment.tick);
        painter.rect_filled(Rect::from_x_y_ranges(x - 1.0..=x + 1.0, max.y - PRINT_HEIGHT..=max.y), 0.0, theme::AMBER);
        left = left.max(x) + 2.0;
    }
}

fn draw_marks(
    painter: &Painter,
    scale: &Scale,
    history: &History,
    is_shown: impl Fn(&&Mark) -> bool,
    ink: Color32,
    stale_after: u64,
) {
    let marks = scale.marks(history, scale.rect.left() - SNAP, scale.rect.right() + SNAP);
    // An hour has more marks than the track has room for, so each few points show the one that matters most.
    let crowds = marks.chunk_by(|a, b| (scale.x(a.tick) / 3.0).floor() == (scale.x(b.tick) / 3.0).floor());
    let mut shown: Vec<_> =
        crowds.filter_map(|crowd| crowd.iter().filter(&is_shown).max_by_key(|mark| mark.kind)).collect();
    shown.sort_by_key(|mark| mark.kind);
    for mark in shown {
        let (icon, color) = match mark.kind {
            MarkKind::Jump => (Icon::ChevronUp, ink),
            MarkKind::Edit => (Icon::Pencil, theme::ACCENT),
            MarkKind::Pickup => (Icon::CircleDot, theme::AMBER),
            MarkKind::Scene => (Icon::DoorOpen, theme::GREEN),
            MarkKind::Death => (Icon::Skull, theme::RED),
            MarkKind::Hit => (Icon::Swords, theme::RED),
            MarkKind::Emit => (Icon::Radio, ink),
            MarkKind::Error => (Icon::TriangleAlert, theme::RED),
        };
        let color = color.gamma_multiply(if mark.tick > stale_after { 0.35 } else { 1.0 });
        let at = pos2(scale.x(mark.tick), scale.rect.center().y);
        painter.text(at, Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(12.0), color);
    }
}
