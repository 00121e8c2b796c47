//! The debugger's panel: where the game has stopped and why, its calls and values, and the points.

mod points;
mod variables;

use egui::{Context, RichText, Ui};
use ledge_tools::{debug::Stop, live::describe, session::Session};

use super::{Panel, code};
use crate::{commands, job::frame_share, theme, widgets, workspace::Workspace};

/// How many stops have been shown.
#[derive(Default)]
struct ShownStops(u64);

/// Lets the debugger work, and brings up the panel and the line when it has come to a new stop.
pub(crate) fn follow(ctx: &Context, workspace: &mut Workspace) {
    let is_searching = workspace.session.debugger.searched_tick().is_some();
    if !workspace.session.work_on_debugger(frame_share(if is_searching { 25 } else { 4 })) || is_searching {
        ctx.request_repaint();
    }
    let stops = workspace.session.debugger.stops;
    if std::mem::replace(&mut workspace.states.get::<ShownStops>().0, stops) != stops {
        Panel::Debugger.reveal(workspace);
        show_line(workspace);
    } else if workspace.session.debugger.searched_tick().is_some() {
        Panel::Debugger.reveal(workspace);
    }
}

fn show_line(workspace: &mut Workspace) {
    if let Some(place) = workspace.session.debug_stop().and_then(Stop::frame).map(|frame| frame.call.location.clone()) {
        code::point_at(workspace, &place.file, place.line);
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let backwards =
            [commands::CONTINUE_BACK, commands::STEP_BACK_OUT, commands::STEP_BACK_INTO, commands::STEP_BACK_OVER];
        workspace.command_buttons(ui, &backwards);
        ui.separator();
        workspace
            .command_buttons(ui, &[commands::STEP_OVER, commands::STEP_INTO, commands::STEP_OUT, commands::CONTINUE]);
        ui.separator();
        widgets::from_right(ui, |ui| {
            workspace.command_buttons(ui, &[commands::MARK_EMITS, commands::STOP_AT_ERRORS]);
            widgets::from_left(ui, |ui| headline(ui, &mut workspace.session));
        });
    });
    ui.separator();
    ui.columns_const(|[calls, variables, points]| {
        super::scrolling().id_salt("calls").show(calls, |ui| call_stack(ui, workspace));
        super::scrolling().id_salt("variables").show(variables, |ui| variables::show(ui, workspace));
        points::show(points, workspace);
    });
}

fn headline(ui: &mut Ui, session: &mut Session) {
    ui.add_space(4.0);
    if let Some(tick) = session.debugger.searched_tick() {
        ui.spinner();
        ui.label(format!(" Looking at tick {tick}…  "));
        if ui.button("Cancel").clicked() {
            session.debugger.cancel_search();
        }
        return;
    }
    let text = match session.debug_stop() {
        None => RichText::new("Click beside a line to stop there, or right-click a live value.").weak(),
        Some(Stop { error: Some(error), moment, .. }) => {
            RichText::new(format!("Tick {}: {error:.500}", moment.tick)).color(ui.visuals().error_fg_color)
        }
        Some(stop @ Stop { change: Some(change), .. }) => {
            let who =
                stop.frames.first().map_or(stop.actor.clone(), |frame| format!("line {}", frame.call.location.line));
            let [old, new] =
                [change.old.as_ref(), Some(&change.new)].map(|it| it.map(|value| describe(session.world(), value)));
            let what = match old {
                Some(old) if Some(&old) == new.as_ref() => format!("changes {}", change.label),
                Some(old) => format!("changes {} from {old:.60} to {:.60}", change.label, new.unwrap_or_default()),
                None => format!("sets {} to {:.60}", change.label, new.unwrap_or_default()),
            };
            RichText::new(format!("Tick {}: {who} {what}", stop.moment.tick)).color(ui.visuals().warn_fg_color)
        }
        Some(stop) => RichText::new(format!("Tick {}: {}", stop.moment.tick, stop.actor)).strong(),
    };
    ui.add(egui::Label::new(text).truncate());
}

fn call_stack(ui: &mut Ui, workspace: &mut Workspace) {
    ui.weak("Calls");
    let session = &mut workspace.session;
    let Some(stop) = session.debug_stop() else { return };
    if stop.frames.is_empty() {
        return widgets::hint(ui, "No script is running here. Step to the nearest line, either way.");
    }
    let (world, mut chosen) = (session.world(), None);
    for (index, frame) in stop.frames.iter().enumerate() {
        let place = &frame.call.location;
        let function = if place.function.starts_with("anon$") { "closure" } else { place.function.as_str() };
        let object =
            if world.holds(frame.script) { world.name(world.owner(frame.script)) } else { "a destroyed object" };
        let text = RichText::new(format!("{function}, line {} ({object})", place.line));
        let text = if index == 0 && stop.error.is_some() { text.color(theme::RED) } else { text };
        if widgets::list_item(ui, index == stop.selected, text).on_hover_text(&*place.file).clicked() {
            chosen = Some(index);
        }
    }
    if stop.error.is_some() {
        widgets::hint(ui, "Fix the line and continue: the game goes on from the tick before.");
    }
    let has_changed = stop.frame().is_some_and(|frame| {
        let hash = |content: &ledge_engine::Content| {
            Some(content.assets.script(&frame.call.location.file)?.as_ref().ok()?.code().hash())
        };
        hash(world.content()) != hash(session.content())
    });
    if has_changed {
        widgets::hint(ui, "This tick ran an earlier version of the script, whose lines may differ.");
    }
    if let Some(index) = chosen {
        session.select_frame(index);
        show_line(workspace);
    }
}
