//! The commands. Each is declared in one place with its name, icon, shortcuts and action, and listed in one menu.

// The table below is the only way to a command, so one that is missing from it does not compile.
#![deny(dead_code)]

mod arrange;
mod debug;
mod edit;
mod file;
mod help;
mod run;
mod scene;
mod time;
mod tools;
mod view;

pub use edit::paste;

use crate::workspace::Command;

macro_rules! menus {
    ($($title:literal: $([$($module:ident::$name:ident),+])+)+) => {
        $($($(pub use self::$module::$name;)+)+)+

        /// Each menu's title and its groups of commands. The View menu also lists the panels.
        pub const MENUS: &[(&str, &[&[Command]])] = &[$(($title, &[$(&[$($name),+]),+])),+];
    };
}

menus! {
    "File":
        [file::NEW_PROJECT, file::OPEN_PROJECT, file::CLOSE_PROJECT]
        [file::SAVE, file::IMPORT, file::ADD_FILES, file::ADD_FOLDER, file::NEW_SCRIPT, file::NEW_SHADER, file::DELETED_FILES]
        [file::EXPORT]
        [file::QUIT]
    "Edit":
        [edit::UNDO, edit::REDO]
        [edit::CUT, edit::COPY, edit::PASTE, edit::DUPLICATE, edit::DELETE]
        [edit::SELECT_ALL, edit::DESELECT, edit::MAKE_PREFAB]
        [edit::COLLISION_LAYERS]
    "Arrange":
        [arrange::ALIGN_LEFT, arrange::ALIGN_CENTER, arrange::ALIGN_RIGHT]
        [arrange::ALIGN_TOP, arrange::ALIGN_MIDDLE, arrange::ALIGN_BOTTOM]
        [arrange::DISTRIBUTE_X, arrange::DISTRIBUTE_Y]
    "Scene":
        [scene::NEW_SCENE, scene::RENAME_SCENE, scene::DUPLICATE_SCENE, scene::SAVE_SCENE_AS]
        [scene::DELETE_SCENE]
    "Tools":
        [tools::SELECT, tools::BRUSH, tools::ERASER, tools::LINE, tools::RECTANGLE, tools::FILL, tools::PICKER, tools::AREA, tools::SAME]
        [tools::FLIP_X, tools::FLIP_Y, tools::ROTATE, tools::RANDOM, tools::SAVE_STAMP, tools::REPLACE]
        [tools::SNAP]
    "Run":
        [run::PLAY_OR_STOP, run::PLAY_FROM_CURSOR]
        [run::PAUSE, run::STEP]
        [run::FREE_CAMERA, run::MUTE]
    "Time":
        [time::STEP_BACK, time::TAKE_OVER]
        [time::TRAILS, time::SLACK, time::ARCS]
        [time::SAVE_TEST, time::RUN_TESTS, time::OPEN_REPLAY, time::OPEN_RECORDINGS, time::RECORD_GIF]
        [time::SOLVE, time::LIVE_VERDICT]
        [time::EXPLORE_SCENE, time::EXPLORE_ALL, time::WHOLE_GAME]
    "Debug":
        [debug::CONTINUE, debug::STEP_OVER, debug::STEP_INTO, debug::STEP_OUT]
        [debug::CONTINUE_BACK, debug::STEP_BACK_OVER, debug::STEP_BACK_INTO, debug::STEP_BACK_OUT]
        [debug::STOP_AT_ERRORS, debug::MARK_EMITS]
    "View":
        [view::GO_TO]
        [view::GRID, view::LIGHTING, view::ACTUAL_SIZE, view::FRAME]
        [view::THEME, view::LARGER_INTERFACE, view::SMALLER_INTERFACE, view::RESET_LAYOUT]
    "Help":
        [help::MANUAL, help::TUTORIAL, help::OTHER_ENGINES, help::SCRIPT_REFERENCE, help::PANEL_HELP]
        [view::PALETTE, view::SHORTCUTS]
}

/// The tools, as the tool bar offers them.
pub const TOOLS: &[Command] = &[SELECT, BRUSH, ERASER, LINE, RECTANGLE, FILL, PICKER, AREA, SAME];

/// What the inspector offers for several objects.
pub const ARRANGING: &[Command] =
    &[ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_TOP, ALIGN_MIDDLE, ALIGN_BOTTOM, DISTRIBUTE_X, DISTRIBUTE_Y];

/// What the context menu of a selection offers.
pub const FOR_SELECTION: &[Command] = &[CUT, COPY, PASTE, DUPLICATE, DELETE, MAKE_PREFAB, FRAME];
