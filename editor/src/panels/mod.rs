//! The dockable panels.

mod animation;
mod assets;
mod checking;
mod code;
mod colliders;
mod debugger;
pub(crate) mod dock;
mod history;
mod inspector;
mod jump_lab;
mod languages;
mod log;
mod made_objects;
mod objects;
mod playtest;
mod plot;
mod problems;
mod profiler;
mod project;
mod solver;
mod sources;
mod tests;
mod tiles;
mod tileset;
mod tuning;
mod values;
mod variables;
mod world;

pub(crate) use assets::take_key as assets_take_key;
pub(crate) use code::is_typing_code;
pub(crate) use log::count_frame;
pub(crate) use problems::problem_count;

use egui::{Key, Ui};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use crate::{
    help::Topic,
    viewport,
    workspace::{Command, Destination, Workspace},
};
use dock::Area;

macro_rules! panels {
    ($($name:ident: $title:literal, $icon:ident, $area:ident, $key:expr, $show:path, $help:literal;)+) => {
        /// A panel. Users' layouts are stored with these names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Panel {
            $(#[doc = $title] $name,)+
        }

        impl Panel {
            /// Every panel.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// The command that shows or hides it, which has its title and icon.
            pub fn command(self) -> Command {
                let (command, key) = match self {
                    $(Self::$name => (Command::on_window($title, Icon::$icon, |window, _| Self::$name.toggle(window)), $key),)+
                };
                key.map_or(command, |key| command.key(key)).needs_project().tip("Shows or hides this panel.")
            }

            /// Where the manual explains it.
            pub fn help(self) -> Topic {
                match self {
                    $(Self::$name => $help,)+
                }
            }

            fn area(self) -> Area {
                match self {
                    $(Self::$name => Area::$area,)+
                }
            }

            fn show(self, ui: &mut Ui, workspace: &mut Workspace) {
                match self {
                    $(Self::$name => $show(ui, workspace),)+
                }
            }
        }
    };
}

// Each panel's title, its icon, where it opens, its shortcut, what draws it, and its place in the manual.
panels! {
    Scene: "Level", Map, Middle, None, viewport::show, "editor";
    World: "World", Globe, Middle, None, world::show, "editor#joining-rooms";
    Tileset: "Tileset", Grid3x3, Middle, None, tileset::show, "tilesets";
    Animation: "Animation", Film, Middle, None, animation::show, "editor#animation";
    Code: "Code", Code, BesideLevel, Some(Key::F4), code::show, "writing-code";
    Objects: "Objects", ListTree, Left, None, objects::show, "editor#objects";
    Tiles: "Tiles", Layers, Left, None, tiles::show, "editor#tiles";
    Inspector: "Inspector", Wrench, Right, None, inspector::show, "editor#the-inspector";
    Tuning: "Tuning", SlidersHorizontal, Right, None, tuning::show, "editor#playing";
    Project: "Project", Settings, Right, None, project::show, "fields#projectjson";
    History: "History", History, Right, None, history::show, "editor#undo";
    Assets: "Assets", Image, Bottom, None, assets::show, "assets";
    Log: "Log", ScrollText, Bottom, Some(Key::F1), log::show, "debugging#the-log";
    Debugger: "Debugger", Bug, Bottom, None, debugger::show, "debugging#breakpoints-and-steps";
    Problems: "Problems", TriangleAlert, Bottom, None, problems::show, "debugging#problems";
    Colliders: "Colliders", Box, Bottom, Some(Key::F2), colliders::show, "movement#colliders";
    JumpLab: "Jump lab", Spline, Bottom, None, jump_lab::show, "time-tools#jump-lab";
    Plot: "Plot", ChartLine, Bottom, None, plot::show, "time-tools#jump-lab";
    Tests: "Tests", ListChecks, Bottom, None, tests::show, "time-tools#replays-as-tests";
    Variables: "Variables", Variable, Bottom, None, variables::show, "scripts#where-state-lives";
    Languages: "Languages", Languages, Bottom, None, languages::show, "translation";
    Solver: "Solver", Route, Bottom, None, solver::show, "time-tools#solver";
    Playtest: "Playtest", Bot, Bottom, None, playtest::show, "playtesting";
    Profiler: "Profiler", Gauge, Bottom, None, profiler::show, "editor#the-profiler";
}

/// Brings up the panel that shows a destination.
pub(crate) fn go_to(workspace: &mut Workspace, destination: Destination) {
    match destination {
        Destination::Level => Panel::Scene.reveal(workspace),
        Destination::Animation => Panel::Animation.reveal(workspace),
        Destination::Solver => Panel::Solver.reveal(workspace),
        Destination::Playtest => Panel::Playtest.reveal(workspace),
        Destination::Tests => tests::run_again(workspace),
        Destination::Asset(path) => assets::reveal_asset(workspace, path),
        Destination::Script { path, fault } => code::open_script(workspace, &path, fault.as_deref()),
        Destination::Tuning { address, field } => tuning::pin(workspace, address, field),
    }
}

/// The rest of a panel, scrolling up and down.
fn scrolling() -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false)
}
