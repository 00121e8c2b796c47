//! Commands on projects and their files.

use egui::Key;
use ledge_tools::editing::shaders;
use lucide_icons::Icon;

use crate::{
    dialogs,
    workspace::{Command, Destination, Leaving},
};

pub const NEW_PROJECT: Command = Command::on_window("New project…", Icon::FilePlus, |window, _| {
    window.open_dialog(Box::new(dialogs::NewProject::from_template()))
})
.ctrl_shift(Key::N);

pub const OPEN_PROJECT: Command = Command::on_window("Open project…", Icon::FolderOpen, |window, _| {
    window.open_dialog(Box::new(dialogs::AskPath::open_project()))
})
.ctrl(Key::O);

pub const CLOSE_PROJECT: Command =
    Command::on_window("Close project", Icon::X, |window, ctx| window.leave(ctx, Leaving::Close))
        .needs_project()
        .tip("Goes back to the welcome screen.");

pub const SAVE: Command = Command::on_window("Save", Icon::Save, |window, _| _ = window.save())
    .needs_project()
    .ctrl(Key::S)
    .tip("Saves every changed file.");

pub const IMPORT: Command = Command::on_window("Import…", Icon::Import, |window, _| {
    window.open_dialog(Box::new(dialogs::AskImport::default()))
})
.ctrl(Key::I)
.tip("Brings in a Tiled, LDtk or CSV map or an Aseprite sprite, or updates what came from it.");

pub const ADD_FILES: Command =
    Command::new("Add a file…", Icon::Upload, |workspace, _| workspace.open(dialogs::AskPath::add_file()))
        .tip("Copies an image, a sound, a script or a font into the project. Dropping it on the window does too.");

pub const ADD_FOLDER: Command =
    Command::new("Add a folder…", Icon::FolderPlus, |workspace, _| workspace.open(dialogs::AskPath::add_folder()))
        .tip("Copies a folder of art into the project, with the folders in it. Dropping it on the window does too.");

pub const NEW_SCRIPT: Command = Command::new("New script…", Icon::Plus, |workspace, _| {
    workspace.open(dialogs::NewScript::new(&workspace.session))
})
.tip("Makes a script from a template, for the selection.");

pub const NEW_SHADER: Command = Command::new("New shader", Icon::Blend, |workspace, _| {
    if let Some(path) = shaders::add_shader(&mut workspace.session) {
        workspace.go_to(Destination::Script { path, fault: None });
    }
})
.tip("Makes a WGSL file, to use as a material or an effect.");

pub const DELETED_FILES: Command = Command::new("Restore a deleted file…", Icon::ArchiveRestore, |workspace, _| {
    workspace.open(dialogs::DeletedFiles::new(&workspace.session))
})
.tip("Lists the files that were deleted from this project.");

pub const EXPORT: Command =
    Command::new("Export…", Icon::Rocket, |workspace, ctx| workspace.open(dialogs::Export::new(ctx)))
        .ctrl(Key::E)
        .tip("Makes the game into one program, or into a web page.");

pub const QUIT: Command =
    Command::on_window("Quit", Icon::LogOut, |window, ctx| window.leave(ctx, Leaving::Quit)).ctrl(Key::Q);
