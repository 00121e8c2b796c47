//! An object in the running game: its components' state, a script's `this` and its waiting calls.

use egui::{RichText, Ui};
use ledge_engine::{
    Obj, World,
    game::scripting::{Script, WaitingFor, WaitingTask},
};
use ledge_tools::{live, session::stem};
use lucide_icons::Icon;

use crate::{
    panels::{code, values},
    widgets::{self, humanise},
    workspace::Workspace,
};

/// The most waiting calls of a script that are listed.
const MAX_TASKS: usize = 20;

fn now(field: &str) -> String {
    format!("{} now", humanise(field))
}

fn find(workspace: &Workspace, id: &str) -> Option<Obj> {
    workspace.session.play.as_ref()?.world().find_id(id)
}

/// Shows an object that the game has made, which no file has.
pub(super) fn made_object(ui: &mut Ui, workspace: &mut Workspace, id: &str) {
    let Some(made) = find(workspace, id) else { return };
    let world = workspace.session.world();
    ui.label(RichText::new(world.name(made)).heading());
    let keys: Vec<_> = world.keys(made).map(String::from).collect();
    let prefab = world.lineage(made).find_map(|above| world.spawned_from(above)).map(String::from);
    ui.weak(prefab.as_ref().map_or("Made in play.".into(), |path| format!("Made in play, from {}.", stem(path))));
    if let Some(prefab) = prefab
        && widgets::action(ui, Icon::Package, "Edit the prefab").on_hover_text("This stops the run.").clicked()
    {
        return workspace.session.open_scene(&prefab);
    }
    object(ui, workspace, id);
    for key in keys {
        widgets::section(ui, &key, true, |ui| component(ui, workspace, id, &key));
    }
}

/// Shows an object's own values, if it is in the running game.
pub(super) fn object(ui: &mut Ui, workspace: &mut Workspace, id: &str) {
    if let Some(object) = find(workspace, id) {
        let places = live::object_places(workspace.session.world(), object);
        values::list(ui, &mut workspace.session, places, now);
    } else if workspace.session.play.is_some() {
        ui.weak("It does not exist at this tick.");
    }
}

/// Shows a component of an object, if that is in the running game.
pub(super) fn component(ui: &mut Ui, workspace: &mut Workspace, id: &str, key: &str) {
    let Some(object) = find(workspace, id) else { return };
    let world = workspace.session.world();
    let script = world.all_on::<Script>(object).find(|script| world.key(*script) == key);
    let tasks: Vec<_> =
        script.into_iter().flat_map(|script| Script::waiting_tasks(world, script).take(MAX_TASKS)).collect();
    let more = script.map_or(0, |script| Script::waiting_tasks(world, script).len() - tasks.len());
    let state = live::component_places(world, object, key, false);
    values::list(ui, &mut workspace.session, state, now);
    tasks.iter().for_each(|task| waiting_task(ui, workspace, task));
    if more > 0 {
        ui.weak(format!("{more} more calls are waiting."));
    }
    egui::CollapsingHeader::new(RichText::new("Settings now").weak()).show(ui, |ui| {
        let Some(object) = find(workspace, id) else { return };
        let settings = live::component_places(workspace.session.world(), object, key, true);
        values::list(ui, &mut workspace.session, settings, humanise);
    });
}

fn waiting_task(ui: &mut Ui, workspace: &mut Workspace, task: &WaitingTask) {
    let (Some(place), Some(outermost)) = (task.trace.first(), task.trace.last()) else { return };
    let text =
        format!("{} waits on line {} {}", outermost.function, place.line, purpose(workspace.session.world(), task));
    let response = widgets::named(widgets::list_item(ui, false, widgets::with_icon(Icon::Hourglass, &text)), &text);
    let response = response.on_hover_ui(|ui| {
        for call in &task.trace {
            ui.label(format!("{}, line {} of {}", call.function, call.line, call.file));
        }
    });
    if response.clicked() {
        code::point_at(workspace, &place.file, place.line);
    }
}

fn purpose(world: &World, task: &WaitingTask) -> String {
    match &task.waits_for {
        WaitingFor::Ticks(ticks) => format!("for {:.2} s", f64::from(*ticks) * world.dt()),
        WaitingFor::Event(name) => format!("for {name:?}"),
        WaitingFor::Player => "for the player".into(),
        WaitingFor::Turn => "for its turn".into(),
    }
}
