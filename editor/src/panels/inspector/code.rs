//! The way from a Script component to its code.

use egui::{RichText, Ui};
use ledge_engine::project::Address;
use lucide_icons::Icon;

use crate::{Workspace, app::Command, panels::code::failure_in_play, widgets};

pub(super) fn buttons(ui: &mut Ui, workspace: &mut Workspace, id: &str, address: &Address) {
    let (session, world) = (&workspace.session, workspace.session.world());
    let path = session.value(address, "script").as_str().unwrap_or_default().to_owned();
    let state =
        world.find_id(id).zip(address.component.as_ref()).and_then(|(object, key)| world.live_state(object, key));
    let has_failed = state.is_some_and(|state| state["failed"] == true);
    let failure = has_failed.then(|| failure_in_play(session, &path).unwrap_or("see the log").to_owned());
    if let Some(failure) = &failure {
        ui.label(RichText::new(format!("Switched off: {failure}")).color(ui.visuals().error_fg_color));
    }
    if session.content().assets.script(&path).is_none() {
        widgets::action(ui, Icon::Plus, "Make a new script").clicked().then(|| workspace.run(Command::NewScript));
    } else if widgets::action(ui, Icon::Code, "Edit the script").clicked() {
        workspace.open_script(&path, failure.as_deref());
    }
}
