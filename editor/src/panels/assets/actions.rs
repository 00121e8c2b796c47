//! What can be done to files and folders.

use egui::Ui;
use ledge_engine::{
    content::asset_kind,
    log::Level,
    project::{Address, PROJECT_FILE, check_name, is_same_name},
    schema::Link,
};
use ledge_tools::{
    editing::{every_scene, files, renaming, scripts},
    session::{SessionError, scene_of},
    usage::kind_of,
};
use lucide_icons::Icon;

use super::{
    State,
    details::Details,
    listing::{Entry, Scope, is_within, name_of},
};
use crate::{
    dialogs::AskName,
    panels::{Panel, code, tileset},
    widgets::action,
    workspace::Workspace,
};

/// What a double-click does.
pub(super) fn open(workspace: &mut Workspace, Entry { path, kind }: &Entry) {
    match kind {
        None => workspace.states.get::<State>().open_folder(path),
        Some(Link::Image) => workspace.states.get::<State>().details = Some(Details::Sheet(path.clone())),
        Some(Link::Tileset) => tileset::edit_tileset(workspace, path),
        Some(Link::Script | Link::Shader) => code::open_script(workspace, path, None),
        Some(Link::Scene | Link::Prefab) => {
            workspace.tools.placing = None;
            workspace.states.get::<State>().has_keys = false;
            workspace.session.open_scene(scene_of(path).unwrap_or(path));
            Panel::Scene.reveal(workspace);
        }
        _ => {}
    }
}

/// The files at these paths, and in the folders among them.
fn files_at(workspace: &mut Workspace, paths: &[String]) -> Vec<String> {
    let listing = &workspace.states.get::<State>().listing;
    paths.iter().flat_map(|path| listing.files_at(path)).map(String::from).collect()
}

/// Gives files and folders new paths, as one step.
fn move_all(workspace: &mut Workspace, moves: &[(String, String)]) -> Result<(), SessionError> {
    let state = workspace.states.get::<State>();
    let mut files = Vec::new();
    for (old, new) in moves {
        new.split('/').try_for_each(check_name)?;
        files.extend(state.listing.files_at(old).map(|file| (file.to_owned(), format!("{new}{}", &file[old.len()..]))));
    }
    renaming::move_files(&mut workspace.session, &files)?;
    for (old, new) in moves {
        state.listing.move_empty_folders(old, Some(new));
        if let Scope::Folder(folder) = state.filter.scope.clone()
            && is_within(&folder, old)
        {
            state.open_folder(&format!("{new}{}", &folder[old.len()..]));
        }
    }
    state.selection = moves.iter().map(|(_, new)| new.clone()).collect();
    workspace.tools.placing = None;
    Ok(())
}

pub(super) fn move_into(workspace: &mut Workspace, paths: &[String], folder: &str) {
    let moves = paths.iter().map(|path| (path.clone(), format!("{folder}/{}", name_of(path))));
    let moves: Vec<_> = moves.filter(|(old, new)| old != new).collect();
    if let Err(error) = move_all(workspace, &moves) {
        workspace.session.messages.say(Level::Error, format!("Nothing was moved: {error}"));
    }
}

pub(super) fn duplicate(workspace: &mut Workspace, paths: &[String]) {
    let state = workspace.states.get::<State>();
    let only_files: Vec<_> = paths.iter().filter(|path| !state.listing.is_folder(path)).cloned().collect();
    match files::duplicate_files(&mut workspace.session, &only_files) {
        Ok(copies) => state.select(copies),
        Err(error) => workspace.session.messages.say(Level::Error, format!("Nothing was duplicated: {error}")),
    }
}

pub(super) fn delete(workspace: &mut Workspace, paths: &[String]) {
    let doomed = files_at(workspace, paths);
    files::delete_files(&mut workspace.session, &doomed);
    workspace.tools.placing = None;
    for path in paths {
        workspace.states.get::<State>().listing.move_empty_folders(path, None);
    }
}

/// The menu of the file or folder at `path`, which is one of `selected`.
pub(super) fn menu(ui: &mut Ui, workspace: &mut Workspace, path: &str, selected: &[String]) {
    let is_folder = |workspace: &mut Workspace, path: &str| workspace.states.get::<State>().listing.is_folder(path);
    let is_one = selected.len() <= 1;
    if is_one && is_folder(workspace, path) {
        new_folder_entry(ui, workspace, path);
    } else if let Some(kind) = kind_of(path).filter(|_| is_one) {
        file_entries(ui, workspace, kind, path);
    }
    if is_one && action(ui, Icon::Pencil, "Rename or move…").clicked() {
        let old = path.to_owned();
        workspace.open(AskName::in_workspace("Rename or move", "Rename", old.clone(), move |workspace, new| {
            move_all(workspace, &[(old.clone(), new.trim_end_matches('/').into())])
        }));
    }
    if !is_one && action(ui, Icon::FolderInput, "Move to a folder…").clicked() {
        let (paths, here) = (selected.to_vec(), format!("{}/", super::listing::parent_of(path)));
        workspace.open(AskName::in_workspace("Move to a folder", "Move", here, move |workspace, folder| {
            let moved = |path: &String| (path.clone(), format!("{}/{}", folder.trim_end_matches('/'), name_of(path)));
            move_all(workspace, &paths.iter().map(moved).filter(|(old, new)| old != new).collect::<Vec<_>>())
        }));
    }
    if !is_folder(workspace, path) && action(ui, Icon::CopyPlus, "Duplicate").clicked() {
        duplicate(workspace, selected);
    }
    let label = match (is_one, is_folder(workspace, path)) {
        (true, true) => "Delete the folder".into(),
        (true, false) => "Delete the file".into(),
        (false, _) => format!("Delete these {}", selected.len()),
    };
    let tip = "This can be undone. Files go when the project is saved.";
    if action(ui, Icon::Trash2, &label).on_hover_text(tip).clicked() {
        delete(workspace, selected);
    }
}

fn new_folder_entry(ui: &mut Ui, workspace: &mut Workspace, parent: &str) {
    if action(ui, Icon::FolderPlus, "New folder…").clicked() {
        let parent = parent.to_owned();
        workspace.open(AskName::in_workspace("New folder", "Create", "folder".into(), move |workspace, name| {
            let path = format!("{parent}/{name}");
            workspace.session.document().check_new_path(&path)?;
            let state = workspace.states.get::<State>();
            state.set_open(&parent, true);
            state.listing.add_empty_folder(path);
            Ok(())
        }));
    }
}

fn file_entries(ui: &mut Ui, workspace: &mut Workspace, kind: Link, path: &str) {
    let entry = Entry { path: path.into(), kind: Some(kind) };
    if kind == Link::Image && action(ui, Icon::Crop, "Drag out a part").clicked() {
        open(workspace, &entry);
    }
    if kind == Link::Image && action(ui, Icon::Grid3x3, "Make a tileset").clicked() {
        tileset::make_tileset(workspace, path);
    }
    if kind == Link::Script && action(ui, Icon::Code, "Edit the script").clicked() {
        open(workspace, &entry);
    }
    if asset_kind(path).is_some() && action(ui, Icon::ExternalLink, "Open in another program").clicked() {
        scripts::open_outside(&mut workspace.session, path);
    }
    if kind == Link::Sound && action(ui, Icon::Music, "Use as this scene's music").clicked() {
        workspace.session.set(&Address::file(&workspace.session.scene_file()), "music", Some(path.into()));
    }
    if let Some(name) = scene_of(path).filter(|_| action(ui, Icon::Flag, "Start the game here").clicked()) {
        workspace.session.set(&Address::file(PROJECT_FILE), "start_scene", Some(name.into()));
    }
    if kind == Link::Prefab && action(ui, Icon::Package, "Edit the prefab").clicked() {
        open(workspace, &entry);
    }
    let mut is_shared = workspace.session.content().project.every_scene.iter().any(|other| is_same_name(other, path));
    if kind == Link::Prefab && ui.checkbox(&mut is_shared, "In every scene").changed() {
        every_scene::set_in_every_scene(&mut workspace.session, path, is_shared);
    }
    if action(ui, Icon::Search, "Where is this used?").clicked() {
        workspace.states.get::<State>().details = Some(Details::Uses(path.into()));
    }
    ui.separator();
}
