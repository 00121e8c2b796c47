//! Where the time of a running game's frames goes. Nothing is timed while this panel is out of sight.

use std::collections::{BTreeMap, VecDeque};

use egui::{Align2, Rect, Sense, TextStyle, Ui, pos2, vec2};
use ledge_engine::{
    components::{BoxCollider2D, Rigidbody2D, Script},
    profile::{Heading, Profile},
};
use lucide_icons::Icon;

use crate::{theme, widgets, workspace::Workspace};

/// How many frames are kept, and averaged.
const KEPT: usize = 120;
const ROW_HEIGHT: f32 = 17.0;

const COLUMNS: [(Heading, &str, &str); 3] = [
    (Heading::Phase, "Phase", "All the processor time of the game's frame. The editor's own panels are left out."),
    (
        Heading::Component,
        "Component",
        "The time in each type's updates and answers to events, which is part of the phases'.",
    ),
    (Heading::Script, "Script", "The time in each file's callbacks, which is part of the Script component's."),
];

struct Frame {
    profile: Profile,
    tick: u64,
    /// What there was, and how many.
    counts: [(&'static str, usize); 7],
}

#[derive(Default)]
struct State {
    frames: VecDeque<Frame>,
    /// The one frame that is shown instead of the mean of them all. No frames are added meanwhile.
    chosen: Option<usize>,
    /// The tick that was on show in the last frame.
    tick: Option<u64>,
}

/// One thing's time and calls in a mean frame, and its time in its worst.
#[derive(Default)]
struct Line {
    secs: f64,
    calls: f64,
    worst_secs: f64,
}

fn take_frame(Workspace { session, viewport, states, .. }: &mut Workspace) {
    let (state, profile) = (states.get::<State>(), session.profile.replace(Profile::default()));
    let (world, tick) = (session.world(), session.play.as_ref().map(|play| play.world().tick()));
    let last_tick = std::mem::replace(&mut state.tick, tick);
    if last_tick.is_none() && tick.is_some() {
        state.frames.clear();
        state.chosen = None;
    }
    let Some((profile, play)) = profile.filter(|profile| !profile.entries.is_empty()).zip(session.play.as_ref()) else {
        return;
    };
    if state.chosen.is_some() || play.paused && last_tick == tick {
        return;
    }
    let counts = [
        ("draw calls", viewport.canvas.as_ref().map_or(0, |canvas| canvas.draw_calls())),
        ("quads", viewport.quad_count()),
        ("objects", world.objects().len()),
        ("bodies", world.count::<Rigidbody2D>()),
        ("colliders", world.count::<BoxCollider2D>()),
        ("scripts", world.count::<Script>()),
        ("events", world.events().len()),
    ];
    state.frames.push_back(Frame { profile, tick: world.tick(), counts });
    state.frames.drain(..state.frames.len().saturating_sub(KEPT));
}

/// The dearest first.
fn lines<'a>(frames: &[&'a Frame], heading: Heading) -> Vec<(&'a str, Line)> {
    let mut lines: BTreeMap<&str, Line> = BTreeMap::new();
    for entry in frames.iter().flat_map(|frame| &frame.profile.entries).filter(|entry| entry.heading == heading) {
        let line = lines.entry(&entry.name).or_default();
        line.secs += entry.secs / frames.len() as f64;
        line.calls += entry.calls as f64 / frames.len() as f64;
        line.worst_secs = line.worst_secs.max(entry.secs);
    }
    let mut lines: Vec<_> = lines.into_iter().collect();
    lines.sort_by(|(_, a), (_, b)| b.secs.total_cmp(&a.secs));
    lines
}

fn millis(secs: f64) -> String {
    format!("{:.3} ms", secs * 1000.0)
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    take_frame(workspace);
    let state = workspace.states.get::<State>();
    if state.frames.is_empty() {
        return widgets::hint(
            ui,
            "Play with this panel open, to see the time of each phase, component type and script.",
        );
    }
    ui.horizontal(|ui| {
        let hold = widgets::icon_toggle(ui, Icon::Pin, "Hold the slowest frame", state.chosen.is_some());
        if hold
            .on_hover_text("Holds the slowest frame, or lets the frames run on. Click a bar to hold another.")
            .clicked()
        {
            let secs = |index: &usize| state.frames[*index].profile.total_secs();
            let slowest = (0..state.frames.len()).max_by(|a, b| secs(a).total_cmp(&secs(b)));
            state.chosen = slowest.filter(|_| state.chosen.is_none());
        }
        strip(ui, state);
    });
    let frames: Vec<&Frame> =
        state.chosen.map_or_else(|| state.frames.iter().collect(), |one| vec![&state.frames[one]]);
    let (last, total) = (frames[frames.len() - 1], frames.iter().map(|frame| frame.profile.total_secs()).sum::<f64>());
    let mean = total / frames.len() as f64;
    ui.horizontal_wrapped(|ui| {
        ui.strong(match state.chosen {
            Some(_) => format!("{} at tick {}", millis(mean), last.tick),
            None => format!("{} a frame", millis(mean)),
        })
        .on_hover_text(format!("The processor's time, as the mean of {} frames", frames.len()));
        ui.weak(last.counts.map(|(what, count)| format!("{what} {count}")).join(" · "));
    });
    super::scrolling().show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 1.0);
        ui.columns(COLUMNS.len(), |columns| {
            for (ui, (heading, title, tip)) in columns.iter_mut().zip(COLUMNS) {
                ui.strong(title).on_hover_text(tip);
                let lines = lines(&frames, heading);
                lines.is_empty().then(|| ui.weak("None ran"));
                lines.iter().for_each(|(name, line)| row(ui, name, line, line.secs / mean));
            }
        });
    });
}

/// A bar for each frame, the newest at the right.
fn strip(ui: &mut Ui, state: &mut State) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click_and_drag());
    let times: Vec<f64> = state.frames.iter().map(|frame| frame.profile.total_secs()).collect();
    let (width, tallest) = (rect.width() / KEPT as f32, times.iter().copied().fold(1e-9, f64::max));
    let left = rect.right() - width * times.len() as f32;
    let index_at = |at: egui::Pos2| (((at.x - left) / width) as usize).min(times.len() - 1);
    state.chosen = response.interact_pointer_pos().map(index_at).or(state.chosen);
    ui.painter().rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    for (index, secs) in times.iter().enumerate() {
        let (x, height) = (left + width * index as f32, (rect.height() * (secs / tallest) as f32).max(1.0));
        let bar = Rect::from_min_max(pos2(x, rect.bottom() - height), pos2(x + width * 0.8, rect.bottom()));
        ui.painter().rect_filled(bar, 0.0, if state.chosen == Some(index) { theme::AMBER } else { theme::ACCENT });
    }
    let pointed = response.hover_pos().map(index_at);
    let response = widgets::as_button(response, "Frame times");
    pointed.map(|index| {
        response.on_hover_text_at_pointer(format!("{} at tick {}", millis(times[index]), state.frames[index].tick))
    });
}

/// A name and its time, over a bar of its share of the frame.
fn row(ui: &mut Ui, name: &str, line: &Line, share: f64) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (painter, ink, inner) = (ui.painter(), ui.visuals().text_color(), rect.shrink2(vec2(3.0, 0.0)));
    painter.rect_filled(
        rect.with_max_x(rect.lerp_inside([share as f32, 0.0]).x),
        2.0,
        theme::ACCENT.gamma_multiply(0.3),
    );
    let font = TextStyle::Monospace.resolve(ui.style());
    let time = painter.text(inner.right_center(), Align2::RIGHT_CENTER, millis(line.secs), font, ink);
    let (short, font) = (name.strip_prefix("scripts/").unwrap_or(name), TextStyle::Body.resolve(ui.style()));
    let painter = painter.with_clip_rect(rect.with_max_x(time.left() - 6.0));
    painter.text(inner.left_center(), Align2::LEFT_CENTER, short, font, ink);
    let (percent, worst) = (share * 100.0, millis(line.worst_secs));
    widgets::as_button(response, &format!("Time of {name}")).on_hover_text(format!(
        "{name}\n{percent:.0}% of the frame\n{:.1} calls a frame\n{worst} at worst",
        line.calls
    ));
}
