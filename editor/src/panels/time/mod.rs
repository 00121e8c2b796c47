//! The windows of the time tools. The work itself is in [`ledge_tools::time`].

mod commands;
mod job;
pub(super) mod jump_lab;
pub(super) mod plot;
pub(crate) mod solver;
mod solver_form;
pub(super) mod tests;
mod timeline;
mod track;

pub use commands::TimeCommand;

pub(crate) use job::Job;
pub(crate) use timeline::show as timeline;

use std::time::{Duration, Instant};

use egui::{Align, Color32, Layout, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};
use ledge_tools::time::Jump;

use crate::app::theme;

/// The state of the time tools' panels.
#[derive(Default)]
pub(crate) struct State {
    /// Whether ghosts and the last run's route are left out of the viewport.
    pub hides_trails: bool,
    /// Whether the jumps from the ground under the pointer are drawn.
    pub shows_arcs: bool,
    pub solver: solver::State,
    jump_lab: jump_lab::State,
    plot: plot::State,
    tests: tests::State,
    track: track::Zoom,
}

/// When work that is spread over frames has had its share of this one.
pub(crate) fn frame_share(millis: u64) -> Instant {
    Instant::now() + Duration::from_millis(millis)
}

/// The colour of a jump, in the plots and the viewport.
pub(crate) fn jump_color(jump: Jump) -> Color32 {
    [theme::AMBER, theme::GREEN, theme::ACCENT, Color32::from_rgb(0xd0, 0x7a, 0xf0)][jump as usize]
}

/// Shows two parts side by side if the panel is wide enough, and else one above the other.
fn two_parts(ui: &mut Ui, first_width: f32, mut show: impl FnMut(&mut Ui, bool)) {
    if ui.available_width() < first_width + 240.0 {
        show(ui, true);
        ui.separator();
        return show(ui, false);
    }
    ui.horizontal_top(|ui| {
        let size = [first_width, ui.available_height()].into();
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| show(ui, true));
        ui.separator();
        ui.vertical(|ui| show(ui, false));
    });
}

/// A plot that always fits its lines, and leaves the wheel to the panel.
fn still_plot<'a>(name: &str, x_unit: &'a str) -> Plot<'a> {
    let plot = Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false);
    let x = AxisHints::new_x().formatter(move |mark, _| format!("{} {x_unit}", (mark.value * 1e3).round() / 1e3));
    let plot = plot.custom_x_axes(vec![x.label_spacing(20.0..=36.0)]);
    let plot = plot.custom_y_axes(vec![AxisHints::new_y().label_spacing(6.0..=10.0).min_thickness(30.0)]);
    plot.allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .min_size([80.0, 60.0].into())
        .x_grid_spacer(round_steps)
        .y_grid_spacer(round_steps)
}

/// A handful of lines at round values. The usual powers of ten leave a low plot with one label.
fn round_steps(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = (high - low).max(1e-6) / 6.0;
    let power = 10f64.powf(least.log10().floor());
    let step_size = [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= least).unwrap_or(10.0) * power;
    let marks =
        (0..8).map(|index| GridMark { value: ((low / step_size).ceil() + f64::from(index)) * step_size, step_size });
    marks.filter(|mark| mark.value <= high).collect()
}
