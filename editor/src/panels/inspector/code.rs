//! The way from a Script component to its code.

use egui::{RichText, Ui};
use ledge_engine::{components::Script, project::Address};
use lucide_icons::Icon;

use crate::{Workspace, app::Command, panels::code::failure_in_play, widgets};

pub(super) fn buttons(ui: &mut Ui, workspace: &mut Workspace, id: &str, address: &Address) {
    let (session, world) = (&workspace.session, workspace.session.world());
    let path = session.value(address, "script").as_str().unwrap_or_default().to_owned();
    let is_shown = |script: &_| address.component.as_deref() == Some(world.key(*script));
    let shown = world.find_id(id).and_then(|object| world.all_on::<Script>(object).find(is_shown));
    let has_failed = shown.is_some_and(|script| world.state(script).has_had_error);
    let failure = has_failed.then(|| failure_in_play(session, &path).unwrap_or("see the log").to_owned());
    if let Some(failure) = &failure {
        ui.label(RichText::new(format!("Failed in play: {failure}")).color(ui.visuals().error_fg_color));
    }
    if session.content().assets.script(&path).is_none() {
        widgets::action(ui, Icon::Plus, "Make a new script").clicked().then(|| workspace.run(Command::NewScript));
    } else if widgets::action(ui, Icon::Code, "Edit the script").clicked() {
        workspace.open_script(&path, failure.as_deref());
    }
}
