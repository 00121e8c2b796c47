//! The panel that plots a live field against time.

use egui::Ui;
use egui_plot::{Line, LineStyle, VLine};
use ledge_tools::time::{Probe, Series};

use crate::{
    job::frame_share,
    theme,
    widgets::{self, still_plot},
    workspace::Workspace,
};

/// What is plotted until something is chosen.
const USUAL: &str = "Rigidbody2D.velocity.y";

#[derive(Default)]
struct State {
    series: Option<Series>,
    /// The label of the field that was chosen. It is kept when another object is selected.
    field: Option<String>,
}

pub(super) fn show(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace) {
    let (state, ids) = (states.get::<State>(), session.followed());
    let Some((play, id)) = session.play.as_ref().zip(ids.last()) else {
        state.series = None;
        return widgets::hint(ui, "Play, and select an object, to plot any of its live fields against time.");
    };
    let probes = Probe::all(play.world(), id);
    let wanted = state.field.as_deref().unwrap_or(USUAL);
    let Some(probe) = probes.iter().find(|probe| probe.label() == wanted).or(probes.first()) else { return };
    ui.horizontal(|ui| {
        ui.strong(play.world().find_id(id).map_or(*id, |object| play.world().name(object)));
        ui.allocate_ui([ui.available_width().min(240.0), 20.0].into(), |ui| {
            let choices = || probes.iter().map(|probe| (probe.label(), probe.label())).collect();
            let (response, picked) = widgets::picker(ui, &probe.label(), probe.label().into(), choices);
            widgets::named(response, "Plotted field");
            state.field = picked.or(state.field.take());
        });
        ui.monospace(probe.read(play.world()).map_or(String::new(), |value| format!("{value:.3}")));
    });
    state.series.take_if(|series| series.probe != *probe);
    let series = state.series.get_or_insert_with(|| Series::new(probe.clone()));
    if !series.work(play.history(), play.paused.then(|| session.content()), frame_share(4)) {
        ui.ctx().request_repaint();
    }
    let (dt, ink) = (play.world().dt(), ui.visuals().text_color());
    let line = |name, points: &[[f64; 2]]| {
        Line::new(name, points.iter().map(|[tick, value]| [tick * dt, *value]).collect::<Vec<_>>()).width(1.5)
    };
    still_plot("field", "s").show(ui, |plot| {
        plot.line(line("Past", &series.past).color(ink));
        plot.line(line("Future", &series.future).color(theme::ACCENT));
        plot.vline(
            VLine::new("Now", play.world().tick() as f64 * dt).color(theme::AMBER).style(LineStyle::dashed_dense()),
        );
    });
}
