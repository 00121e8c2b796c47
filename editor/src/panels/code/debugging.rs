//! The debugger in a script's text: points and the current line in the gutter, and values under the pointer.

use egui::{Color32, PopupCloseBehavior, Response, Ui};
use ledge_tools::{debug::Point, live::describe, session::Session};
use lucide_icons::Icon;

use super::{State, gutter::LineMark};
use crate::{panels::Panel, theme, widgets, workspace::Workspace};

/// Shows a line without taking the keyboard, since the player may still be holding the game's keys.
pub(in crate::panels) fn point_at(workspace: &mut Workspace, path: &str, line: usize) {
    super::show_line(workspace, path, line);
    workspace.states.get::<State>().wants_keys = false;
}

/// A point's icon, its colour, and what it does.
pub(in crate::panels) fn look_of_point(point: &Point) -> (Icon, Color32, String) {
    let is_conditional = !point.condition.trim().is_empty();
    let when = if is_conditional { format!(" if {}", point.condition) } else { String::new() };
    match &point.log {
        Some(expression) => (Icon::MessageSquareText, theme::ACCENT, format!("Prints {expression}{when}")),
        None if is_conditional => (Icon::CircleEllipsis, theme::RED, format!("Stops here{when}")),
        None => (Icon::CircleStop, theme::RED, "Stops here".into()),
    }
}

/// The points of a script, and the lines of the calls that have stopped in it.
pub(super) fn marks(session: &Session, path: &str) -> Vec<LineMark> {
    let points = session.debugger.points.iter().filter(|point| point.file == path).map(|point| {
        let (icon, color, tip) = look_of_point(point);
        LineMark { line: point.line, icon, color, is_highlighted: false, tip }
    });
    let stop = session.debug_stop().and_then(|stop| Some((stop, &stop.frame()?.call.location)));
    let current = stop.filter(|(_, place)| *place.file == *path).map(|(stop, place)| {
        let (color, tip) = match (stop.selected, &stop.error) {
            (0, Some(error)) => (theme::RED, error.clone()),
            (0, None) => (theme::AMBER, "The game has stopped before this line.".into()),
            _ => (theme::GREEN, "This line has made the call.".into()),
        };
        let has_point = session.debugger.points.at(path, place.line).is_some();
        let icon = if has_point { Icon::CircleArrowRight } else { Icon::ArrowRight };
        LineMark { line: place.line, icon, color, is_highlighted: true, tip }
    });
    points.chain(current).collect()
}

/// Answers a click or a right-click beside a line.
pub(super) fn respond(workspace: &mut Workspace, path: &str, line: usize, response: &Response) {
    if response.clicked() {
        workspace.session.toggle_breakpoint(path, line);
    }
    let menu = egui::Popup::context_menu(response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| point_menu(ui, workspace, path, line));
}

fn point_menu(ui: &mut Ui, workspace: &mut Workspace, path: &str, clicked: usize) {
    if let Some(line) = workspace.session.line_with_code(path, clicked) {
        point_fields(ui, workspace, path, line);
        ui.separator();
    }
    if ui.button("Copy path and line").clicked() {
        ui.ctx().copy_text(format!("{path}:{clicked}"));
        ui.close();
    }
}

fn point_fields(ui: &mut Ui, workspace: &mut Workspace, path: &str, line: usize) {
    let old = workspace.session.debugger.points.at(path, line).cloned();
    let mut point = old.clone().unwrap_or_else(|| Point { file: path.into(), line, ..Point::default() });
    let mut log = point.log.clone().unwrap_or_default();
    ui.weak(format!("On line {line}, only if"));
    let condition = widgets::text_box(ui, &mut point.condition, "Condition, such as this.hp < 2", 240.0);
    ui.weak("Do not stop, but print for the whole run");
    let print = widgets::text_box(ui, &mut log, "Expression, such as `hp ${this.hp}`", 240.0);
    if condition.changed() || print.changed() {
        point.log = Some(log).filter(|log| !log.trim().is_empty());
        workspace.session.debugger.points.set(point);
    }
    if widgets::is_entered(&condition) || widgets::is_entered(&print) {
        Panel::Debugger.reveal(workspace);
        ui.close();
    }
    if old.is_some() && widgets::action(ui, Icon::X, "Remove the point").clicked() {
        workspace.session.debugger.points.remove(path, line);
        ui.close();
    }
}

/// The value of a name such as `this.boss.hp`, if the game has stopped in this script and the name has one there.
pub(super) fn value_of(session: &mut Session, path: &str, chain: &str) -> Option<String> {
    let frame = session.debug_stop()?.frame().filter(|frame| *frame.call.location.file == *path)?;
    let first = chain.split('.').next()?;
    // Any other word may be a keyword or a function's name.
    let is_constant = first.starts_with(char::is_uppercase);
    if frame.local(first).is_none() && first != "game" && !is_constant {
        return None;
    }
    let value = session.evaluate(chain).ok()?;
    Some(format!("{chain} = {}", describe(session.world(), &value)))
}
