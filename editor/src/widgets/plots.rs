//! Plots, and the layout of the panels that have one.

use egui::{Align, Layout, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

/// Shows two parts side by side if the panel is wide enough, and else one above the other.
pub fn two_parts(ui: &mut Ui, first_width: f32, mut show: impl FnMut(&mut Ui, bool)) {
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
pub fn still_plot<'a>(name: &str, x_unit: &'a str) -> Plot<'a> {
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
