//! The one table of commands, from which the menus, buttons, shortcuts and command palette are made.

use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use crate::{
    panels::{Panel, TimeCommand},
    viewport::Tool,
};

/// Something that the user can ask for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`about` describes each")]
pub enum Command {
    NewProject,
    OpenProject,
    CloseProject,
    Save,
    Import,
    AddFiles,
    NewScript,
    DeletedFiles,
    Export,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Deselect,
    MakePrefab,
    NewScene,
    RenameScene,
    DuplicateScene,
    SaveSceneAs,
    DeleteScene,
    PlayOrStop,
    PlayFromCursor,
    Pause,
    Step,
    Time(TimeCommand),
    FreeCamera,
    Mute,
    Use(Tool),
    FlipX,
    FlipY,
    Rotate,
    Random,
    Grid,
    Snap,
    ActualSize,
    Frame,
    Toggle(Panel),
    Theme,
    LargerInterface,
    SmallerInterface,
    ResetLayout,
    Palette,
    Shortcuts,
}

/// How a command is presented.
pub struct About {
    /// Its name.
    pub label: &'static str,
    /// Its icon.
    pub icon: Icon,
    /// What it does, if the name does not say.
    pub tip: &'static str,
    /// Its shortcuts. The first is the one shown.
    pub keys: Vec<KeyboardShortcut>,
}

use Command::*;

/// Each menu's title and its groups of commands. The View menu also lists the panels.
pub(super) const MENUS: [(&str, &[&[Command]]); 8] = [
    (
        "File",
        &[
            &[NewProject, OpenProject, CloseProject],
            &[Save, Import, AddFiles, NewScript, DeletedFiles],
            &[Export],
            &[Quit],
        ],
    ),
    ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll, Deselect, MakePrefab]]),
    ("Scene", &[&[NewScene, RenameScene, DuplicateScene, SaveSceneAs], &[DeleteScene]]),
    ("Tools", &[&Tool::COMMANDS, &[FlipX, FlipY, Rotate, Random], &[Snap]]),
    ("Run", &[&[PlayOrStop, PlayFromCursor], &[Pause, Step], &[FreeCamera, Mute]]),
    ("Time", TimeCommand::MENU),
    ("View", &[&[Grid, ActualSize, Frame], &[Theme, LargerInterface, SmallerInterface, ResetLayout]]),
    ("Help", &[&[Palette, Shortcuts]]),
];

impl Command {
    /// Every command.
    pub fn all() -> impl Iterator<Item = Self> {
        let listed = MENUS.into_iter().flat_map(|(_, groups)| groups).flat_map(|group| *group);
        listed.copied().chain(Panel::ALL.iter().map(|panel| Toggle(*panel)))
    }

    /// Its name, icon, tooltip and shortcuts.
    pub fn about(self) -> About {
        let with = |modifiers, key| vec![KeyboardShortcut::new(modifiers, key)];
        let (plain, ctrl) = (|key| with(Modifiers::NONE, key), |key| with(Modifiers::COMMAND, key));
        let (ctrl_shift, none) = (|key| with(Modifiers::COMMAND | Modifiers::SHIFT, key), Vec::new());
        let (label, icon, keys, tip) = match self {
            NewProject => ("New project…", Icon::FilePlus, ctrl_shift(Key::N), ""),
            OpenProject => ("Open project…", Icon::FolderOpen, ctrl(Key::O), ""),
            CloseProject => ("Close project", Icon::X, none, "Goes back to the welcome screen."),
            Save => ("Save", Icon::Save, ctrl(Key::S), "Saves every changed file."),
            Import => (
                "Import…",
                Icon::Import,
                ctrl(Key::I),
                "Brings in a Tiled, LDtk or CSV map or an Aseprite sprite, or updates what came from it.",
            ),
            AddFiles => (
                "Add a file…",
                Icon::Upload,
                none,
                "Copies an image, a sound, a script or a font into the project. Dropping it on the window does too.",
            ),
            NewScript => ("New script…", Icon::Plus, none, "Makes a script from a template, for the selection."),
            DeletedFiles => (
                "Restore a deleted file…",
                Icon::ArchiveRestore,
                none,
                "Lists the files that were deleted from this project.",
            ),
            Export => ("Export…", Icon::Rocket, ctrl(Key::E), "Makes the game into one program, or into a web page."),
            Quit => ("Quit", Icon::LogOut, ctrl(Key::Q), ""),
            Undo => ("Undo", Icon::Undo2, ctrl(Key::Z), ""),
            Redo => ("Redo", Icon::Redo2, [ctrl(Key::Y), ctrl_shift(Key::Z)].concat(), ""),
            Cut => ("Cut", Icon::Scissors, ctrl(Key::X), ""),
            Copy => ("Copy", Icon::Copy, ctrl(Key::C), "Copies the selected objects or tiles, for any scene."),
            Paste => {
                ("Paste", Icon::ClipboardPaste, ctrl(Key::V), "Objects go to the cursor. Tiles go on to the brush.")
            }
            Duplicate => ("Duplicate", Icon::CopyPlus, ctrl(Key::D), ""),
            Delete => ("Delete", Icon::Trash2, [plain(Key::Delete), plain(Key::Backspace)].concat(), ""),
            SelectAll => ("Select all", Icon::SquareDashed, ctrl(Key::A), ""),
            Deselect => ("Select nothing", Icon::X, plain(Key::Escape), ""),
            MakePrefab => (
                "Make a prefab…",
                Icon::Package,
                none,
                "Turns the selection into something that can be placed many times.",
            ),
            NewScene => ("New scene…", Icon::Plus, ctrl(Key::N), ""),
            RenameScene => ("Rename scene…", Icon::Pencil, none, "Exits that lead to it follow."),
            DuplicateScene => ("Duplicate scene…", Icon::CopyPlus, none, ""),
            SaveSceneAs => (
                "Save scene as…",
                Icon::Save,
                ctrl_shift(Key::S),
                "Saves it under another name, and leaves the original as it was last saved.",
            ),
            DeleteScene => {
                ("Delete scene", Icon::Trash2, none, "This can be undone. The file goes when the project is saved.")
            }
            PlayOrStop => (
                "Play or stop",
                Icon::Play,
                plain(Key::F5),
                "Edits made while playing are kept. What the game does is not.",
            ),
            PlayFromCursor => (
                "Play from the cursor",
                Icon::CirclePlay,
                plain(Key::F6),
                "Starts the player under the pointer, or in the middle of the view.",
            ),
            Pause => ("Pause", Icon::Pause, plain(Key::F9), ""),
            Step => ("Step", Icon::StepForward, plain(Key::F10), "Runs one tick, with the keys that are held."),
            FreeCamera => ("Free camera", Icon::Video, none, "Pan and zoom while the game plays."),
            Mute => ("Mute", Icon::VolumeX, none, "Plays the game without its sound."),
            Time(command) => return command.about(),
            Use(tool) => {
                let (label, icon, key, tip) = tool.about();
                (label, icon, plain(key), tip)
            }
            FlipX => ("Flip the stamp across", Icon::FlipHorizontal2, plain(Key::X), ""),
            FlipY => ("Flip the stamp upside down", Icon::FlipVertical2, plain(Key::Y), ""),
            Rotate => ("Rotate the stamp", Icon::RotateCw, plain(Key::Z), ""),
            Random => (
                "Random variants",
                Icon::Dices,
                plain(Key::D),
                "Paints each cell with one of the stamp's tiles, picked at random.",
            ),
            Grid => ("Grid", Icon::Grid3x3, plain(Key::G), ""),
            Snap => ("Snap", Icon::Magnet, none, "Snaps objects to half tiles. Hold Ctrl for the opposite."),
            ActualSize => ("Zoom to 100%", Icon::ZoomIn, ctrl(Key::Num0), ""),
            Frame => ("Frame the selection", Icon::Scan, plain(Key::Home), "With nothing selected, frames the scene."),
            Toggle(panel) => {
                let (label, icon, key) = panel.about();
                (label, icon, key.map(plain).unwrap_or_default(), "Shows or hides this panel.")
            }
            Theme => ("Light theme", Icon::Sun, none, ""),
            LargerInterface => ("Larger interface", Icon::ZoomIn, ctrl(Key::Equals), ""),
            SmallerInterface => ("Smaller interface", Icon::ZoomOut, ctrl(Key::Minus), ""),
            ResetLayout => ("Reset the layout", Icon::LayoutDashboard, none, ""),
            Palette => ("Command palette…", Icon::Command, ctrl_shift(Key::P), ""),
            Shortcuts => ("Shortcuts…", Icon::Keyboard, none, ""),
        };
        About { label, icon, tip, keys }
    }
}
