//! The list of breakpoints and log points, and what the log points have printed.

use egui::{RichText, Ui};
use ledge_tools::{
    debug::{MAX_PRINTS, Point},
    session::stem,
};
use lucide_icons::Icon;

use crate::{panels::code, widgets, workspace::Workspace};

const ROW_HEIGHT: f32 = 20.0;

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let points: Vec<_> = workspace.session.debugger.points.iter().cloned().collect();
    let prints = workspace.session.debugger.prints.lines().len();
    ui.weak(match prints {
        0 => "Breakpoints and log points".into(),
        MAX_PRINTS => format!("Points, and the first {prints} lines printed"),
        _ => format!("Points, and {prints} lines printed"),
    });
    if points.is_empty() {
        return widgets::hint(ui, "Right-click beside a line for a condition, or to print there afterwards.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    crate::panels::scrolling().id_salt("points").show_rows(ui, ROW_HEIGHT, points.len() + prints, |ui, range| {
        for index in range {
            match points.get(index) {
                Some(point) => widgets::from_right(ui, |ui| point_row(ui, workspace, point)),
                None => print_row(ui, workspace, index - points.len()),
            }
        }
    });
}

fn point_row(ui: &mut Ui, workspace: &mut Workspace, point: &Point) {
    let place = format!("{}, line {}", stem(&point.file), point.line);
    if widgets::icon_button(ui, Icon::X, &format!("Remove the point at {place}")).clicked() {
        workspace.session.debugger.points.remove(&point.file, point.line);
    }
    let (icon, color, tip) = code::look_of_point(point);
    let text = RichText::new(widgets::with_icon(icon, &place)).color(color);
    if widgets::from_left(ui, |ui| widgets::list_item(ui, false, text)).on_hover_text(tip).clicked() {
        code::point_at(workspace, &point.file, point.line);
    }
}

fn print_row(ui: &mut Ui, workspace: &mut Workspace, index: usize) {
    let session = &mut workspace.session;
    let print = session.debugger.prints.lines()[index].clone();
    let is_here = session.debug_stop().is_some_and(|stop| stop.moment == print.moment);
    let text = format!("Tick {}: {}", print.moment.tick, print.text);
    let tip = format!("{}, line {} of {}", print.object, print.place.line, print.place.file);
    if widgets::list_item(ui, is_here, text).on_hover_text(tip).clicked() {
        session.go_to_moment(print.moment);
    }
}
