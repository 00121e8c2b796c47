//! Commands on the scene that is shown.

use egui::{Context, Key};
use ledge_tools::{
    editing::{files, renaming},
    session::Session,
};
use lucide_icons::Icon;

use crate::{
    dialogs::AskName,
    workspace::{Command, Workspace},
};

pub const NEW_SCENE: Command = Command::new("New scene…", Icon::Plus, new_scene).ctrl(Key::N);

pub const RENAME_SCENE: Command =
    Command::new("Rename scene…", Icon::Pencil, rename).enabled_if(shows_scene).tip("Exits that lead to it follow.");

pub const DUPLICATE_SCENE: Command =
    Command::new("Duplicate scene…", Icon::CopyPlus, duplicate).enabled_if(shows_scene);

pub const SAVE_SCENE_AS: Command = Command::new("Save scene as…", Icon::Save, save_as)
    .ctrl_shift(Key::S)
    .enabled_if(shows_scene)
    .tip("Saves it under another name, and leaves the original as it was last saved.");

pub const DELETE_SCENE: Command = Command::new("Delete scene", Icon::Trash2, |Workspace { session, .. }, _| {
    files::delete_file(session, &session.scene_file())
})
.enabled_if(shows_scene)
.tip("This can be undone. The file goes when the project is saved.");

fn shows_scene(workspace: &Workspace) -> bool {
    !workspace.session.shows_prefab()
}

fn name_for_copy(session: &Session) -> String {
    files::free_name(session, "scenes", session.scene_name(), "json")
}

fn new_scene(workspace: &mut Workspace, _: &Context) {
    let name = files::free_name(&workspace.session, "scenes", "level", "json");
    workspace.open(AskName::new("New scene", "Create", name, |session, name| files::add_scene(session, name, false)));
}

fn rename(workspace: &mut Workspace, _: &Context) {
    let name = workspace.session.scene_name().to_owned();
    workspace.open(AskName::new("Rename scene", "Rename", name, renaming::rename_scene));
}

fn duplicate(workspace: &mut Workspace, _: &Context) {
    let name = name_for_copy(&workspace.session);
    workspace
        .open(AskName::new("Duplicate scene", "Create", name, |session, name| files::add_scene(session, name, true)));
}

fn save_as(workspace: &mut Workspace, _: &Context) {
    workspace.open(AskName::new("Save scene as", "Save", name_for_copy(&workspace.session), files::save_scene_as));
}
