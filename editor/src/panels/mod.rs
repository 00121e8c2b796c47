//! The dockable panels.

mod animation;
mod assets;
mod code;
mod colliders;
mod history;
mod inspector;
mod log;
mod objects;
mod problems;
mod profiler;
mod project;
mod sources;
mod tiles;
mod tileset;
pub(crate) mod time;
mod tuning;
mod variables;
mod world;

pub use time::TimeCommand;

pub(crate) use assets::{paint_prefab, prefab_place};
pub(crate) use code::highlighted;
pub(crate) use objects::{OBJECT_COMMANDS, add_menu, object_icon};
pub(crate) use problems::problem_count;

use egui::{Key, Ui};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use crate::{Workspace, viewport};

/// A panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`about` names each")]
pub enum Panel {
    Scene,
    World,
    Tileset,
    Animation,
    Code,
    Objects,
    Tiles,
    Inspector,
    Tuning,
    Project,
    History,
    Assets,
    Log,
    Problems,
    Colliders,
    JumpLab,
    Plot,
    Tests,
    Solver,
    Variables,
    Profiler,
}

/// What the panels remember between frames.
#[derive(Default)]
pub(crate) struct States {
    animation: animation::State,
    assets: assets::State,
    pub code: code::State,
    pub log: log::State,
    objects: objects::State,
    problems: problems::State,
    profiler: profiler::State,
    project: project::State,
    pub rooms: world::Rooms,
    tileset: tileset::State,
    pub time: time::State,
    tuning: tuning::State,
    variables: variables::State,
    world: world::State,
}

impl Panel {
    /// Every panel.
    pub const ALL: &[Self] = &[
        Self::Scene,
        Self::World,
        Self::Tileset,
        Self::Animation,
        Self::Code,
        Self::Objects,
        Self::Tiles,
        Self::Inspector,
        Self::Tuning,
        Self::Project,
        Self::History,
        Self::Assets,
        Self::Log,
        Self::Problems,
        Self::Colliders,
        Self::JumpLab,
        Self::Plot,
        Self::Tests,
        Self::Solver,
        Self::Variables,
        Self::Profiler,
    ];

    /// Its title, its icon and the key that shows it.
    pub fn about(self) -> (&'static str, Icon, Option<Key>) {
        match self {
            Self::Scene => ("Level", Icon::Map, None),
            Self::World => ("World", Icon::Globe, None),
            Self::Tileset => ("Tileset", Icon::Grid3x3, None),
            Self::Animation => ("Animation", Icon::Film, None),
            Self::Code => ("Code", Icon::Code, Some(Key::F4)),
            Self::Objects => ("Objects", Icon::ListTree, None),
            Self::Tiles => ("Tiles", Icon::Layers, None),
            Self::Inspector => ("Inspector", Icon::Wrench, None),
            Self::Tuning => ("Tuning", Icon::SlidersHorizontal, None),
            Self::Project => ("Project", Icon::Settings, None),
            Self::History => ("History", Icon::History, None),
            Self::Assets => ("Assets", Icon::Image, None),
            Self::Log => ("Log", Icon::ScrollText, Some(Key::F1)),
            Self::Problems => ("Problems", Icon::TriangleAlert, None),
            Self::Colliders => ("Colliders", Icon::Box, Some(Key::F2)),
            Self::JumpLab => ("Jump lab", Icon::Spline, None),
            Self::Plot => ("Plot", Icon::ChartLine, None),
            Self::Tests => ("Tests", Icon::ListChecks, None),
            Self::Variables => ("Variables", Icon::Variable, None),
            Self::Solver => ("Solver", Icon::Route, None),
            Self::Profiler => ("Profiler", Icon::Gauge, None),
        }
    }

    /// The panel that it opens beside.
    fn neighbour(self) -> Self {
        match self {
            Self::Scene | Self::World | Self::Tileset | Self::Animation => Self::Scene,
            Self::Objects | Self::Tiles => Self::Objects,
            Self::Inspector | Self::Tuning | Self::Project | Self::History => Self::Inspector,
            Self::Code => Self::Code,
            _ => Self::Assets,
        }
    }

    fn show(self, ui: &mut Ui, workspace: &mut Workspace) {
        match self {
            Self::Scene => viewport::show(ui, workspace),
            Self::World => world::show(ui, workspace),
            Self::Tileset => tileset::show(ui, workspace),
            Self::Animation => animation::show(ui, workspace),
            Self::Code => code::show(ui, workspace),
            Self::Objects => objects::show(ui, workspace),
            Self::Tiles => tiles::show(ui, workspace),
            Self::Inspector => inspector::show(ui, workspace),
            Self::Tuning => tuning::show(ui, workspace),
            Self::Project => project::show(ui, workspace),
            Self::History => history::show(ui, workspace),
            Self::Assets => assets::show(ui, workspace),
            Self::Log => log::show(ui, workspace),
            Self::Problems => problems::show(ui, workspace),
            Self::Colliders => colliders::show(ui, workspace),
            Self::JumpLab => time::jump_lab::show(ui, workspace),
            Self::Plot => time::plot::show(ui, workspace),
            Self::Tests => time::tests::show(ui, workspace),
            Self::Variables => variables::show(ui, workspace),
            Self::Solver => time::solver::show(ui, workspace),
            Self::Profiler => profiler::show(ui, workspace),
        }
    }
}

pub(crate) fn default_layout() -> DockState<Panel> {
    let mut dock = DockState::new(vec![Panel::Scene, Panel::World, Panel::Tileset, Panel::Animation]);
    let tree = dock.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.765, vec![Panel::Inspector, Panel::Tuning, Panel::Project]);
    let [middle, left] = tree.split_left(rest, 0.225, vec![Panel::Objects]);
    tree.split_below(left, 0.46, vec![Panel::Tiles]);
    let time = [Panel::JumpLab, Panel::Plot, Panel::Tests, Panel::Solver, Panel::Profiler];
    tree.split_below(
        middle,
        0.76,
        [&[Panel::Assets, Panel::Log, Panel::Problems, Panel::Variables][..], &time].concat(),
    );
    dock
}

/// Whether a panel is open and in front of its neighbours.
pub(crate) fn is_visible(dock: &DockState<Panel>, panel: Panel) -> bool {
    dock.iter_leaves().any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&panel))
}

/// Opens a panel if need be, and brings it to the front.
pub(crate) fn reveal(dock: &mut DockState<Panel>, panel: Panel) {
    // Beside the level and not in front of it, so that a change can be watched as it takes effect.
    let level = dock.find_tab(&Panel::Scene).filter(|_| panel == Panel::Code && dock.find_tab(&panel).is_none());
    if let Some(level) = level {
        dock[level.surface].split_right(level.node, 0.45, vec![panel]);
    }
    if dock.find_tab(&panel).is_none() {
        let beside = dock.find_tab_from(|other| other.neighbour() == panel.neighbour());
        match beside.and_then(|path| dock.leaf_mut(path.node_path()).ok()) {
            Some(leaf) => leaf.append_tab(panel),
            None => _ = dock.add_window(vec![panel]),
        }
    }
    dock.find_tab(&panel).map(|path| dock.set_active_tab(path));
}

pub(crate) fn toggle(dock: &mut DockState<Panel>, panel: Panel) {
    match dock.find_tab(&panel).filter(|_| is_visible(dock, panel) && panel != Panel::Scene) {
        Some(path) => _ = dock.remove_tab(path),
        None => reveal(dock, panel),
    }
}

pub(crate) fn show(ui: &mut Ui, dock: &mut DockState<Panel>, style: egui_dock::Style, workspace: &mut Workspace) {
    workspace.viewport.shows_colliders = dock.find_tab(&Panel::Colliders).is_some();
    workspace.session.profile.take_if(|_| !is_visible(dock, Panel::Profiler));
    let area = DockArea::new(dock).style(style).show_close_buttons(false);
    area.show_leaf_collapse_buttons(false).show_leaf_close_all_buttons(false).show_inside(ui, &mut Viewer(workspace));
    // A number field reads its text again in the frame after it has lost the keyboard.
    let is_new = |text: &String| workspace.session.notice.as_ref().is_none_or(|notice| notice.text != *text);
    if let Some(complaint) = crate::widgets::take_number_complaint(ui.ctx()).filter(is_new) {
        workspace.session.say(ledge_engine::log::Level::Warning, complaint);
        ui.ctx().request_repaint();
    }
}

struct Viewer<'a>(&'a mut Workspace);

impl TabViewer for Viewer<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> egui::Id {
        egui::Id::unique(*panel)
    }

    fn title(&mut self, panel: &mut Panel) -> egui::WidgetText {
        panel.about().0.into()
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        panel.show(ui, self.0);
    }

    fn on_tab_button(&mut self, panel: &mut Panel, response: &egui::Response) {
        crate::widgets::as_button(response.clone(), &format!("{} panel", panel.about().0));
    }

    fn is_closeable(&self, panel: &Panel) -> bool {
        *panel != Panel::Scene
    }

    /// Each panel scrolls the part of itself that needs it.
    fn scroll_bars(&self, _: &Panel) -> [bool; 2] {
        [false; 2]
    }
}

/// The rest of a panel, scrolling up and down.
fn scrolling() -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false)
}
