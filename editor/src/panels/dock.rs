//! Where the panels are in the window.

use egui::Ui;
use egui_dock::{DockArea, DockState, Node, NodeIndex, NodePath, TabViewer};

use super::Panel;
use crate::workspace::{EditorWindow, Workspace};

/// Where a panel opens: as a tab beside an open panel of the same area.
#[derive(PartialEq)]
pub(super) enum Area {
    Left,
    Middle,
    Right,
    Bottom,
    /// In a split of its own, so that a change can be watched as it takes effect.
    BesideLevel,
}

/// A level view that is wider than this shares its room with the code. Otherwise the code goes above the inspector.
const WIDTH_TO_SHARE: f32 = 1100.0;
/// The share of the window that the inspector's column then gains.
const CODE_WIDTH: f32 = 0.165;

type Change = fn(&mut DockState<Panel>, Panel);

/// Changes to the layout, which wait until the dock is not being drawn.
#[derive(Default)]
struct Pending(Vec<(Change, Panel)>);

impl Panel {
    /// Opens it if need be, and brings it to the front.
    pub(super) fn reveal(self, workspace: &mut Workspace) {
        workspace.states.get::<Pending>().0.push((reveal, self));
    }

    pub(super) fn toggle(self, window: &mut dyn EditorWindow) {
        if let Some(workspace) = window.workspace_mut() {
            workspace.states.get::<Pending>().0.push((toggle, self));
        }
    }
}

pub(crate) fn apply_pending(ctx: &egui::Context, dock: &mut DockState<Panel>, workspace: &mut Workspace) {
    for (change, panel) in workspace.states.get::<Pending>().0.drain(..) {
        change(dock, panel);
        ctx.request_repaint();
    }
}

pub(crate) fn default_layout() -> DockState<Panel> {
    let mut dock = DockState::new(vec![Panel::Scene, Panel::World, Panel::Tileset, Panel::Animation]);
    let tree = dock.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.765, vec![Panel::Inspector, Panel::Tuning, Panel::Project]);
    let [middle, left] = tree.split_left(rest, 0.225, vec![Panel::Objects]);
    tree.split_below(left, 0.46, vec![Panel::Tiles]);
    let time = [Panel::JumpLab, Panel::Plot, Panel::Tests, Panel::Solver, Panel::Playtest, Panel::Profiler];
    tree.split_below(
        middle,
        0.76,
        [&[Panel::Assets, Panel::Log, Panel::Problems, Panel::Variables, Panel::Languages][..], &time].concat(),
    );
    dock
}

/// Whether a panel is open and in front of its neighbours.
pub(crate) fn is_visible(dock: &DockState<Panel>, panel: Panel) -> bool {
    visible_rect(dock, panel).is_some()
}

/// The room that a panel has, if it is open and in front of its neighbours.
pub(crate) fn visible_rect(dock: &DockState<Panel>, panel: Panel) -> Option<egui::Rect> {
    dock.iter_leaves().find(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&panel)).map(|(_, leaf)| leaf.viewport)
}

fn reveal(dock: &mut DockState<Panel>, panel: Panel) {
    let level =
        dock.find_tab(&Panel::Scene).filter(|_| panel.area() == Area::BesideLevel && dock.find_tab(&panel).is_none());
    if let Some(level) = level {
        let is_wide = dock[level.surface][level.node].rect().is_some_and(|rect| rect.width() > WIDTH_TO_SHARE);
        let right_column = NodeIndex::root().right();
        let inspector = dock.find_main_surface_tab(&Panel::Inspector).map(|(node, _)| node);
        if !is_wide && inspector == Some(right_column) && widen_right_column(dock, CODE_WIDTH) {
            dock.main_surface_mut().split_above(right_column, 0.6, vec![panel]);
        } else {
            dock[level.surface].split_right(level.node, 0.5, vec![panel]);
        }
    }
    if dock.find_tab(&panel).is_none() {
        let beside = dock.find_tab_from(|other| other.area() == panel.area());
        match beside.and_then(|path| dock.leaf_mut(path.node_path()).ok()) {
            Some(leaf) => leaf.append_tab(panel),
            None => _ = dock.add_window(vec![panel]),
        }
    }
    if let Some(path) = dock.find_tab(&panel) {
        _ = dock.set_active_tab(path);
    }
}

fn toggle(dock: &mut DockState<Panel>, panel: Panel) {
    match dock.find_tab(&panel).filter(|_| is_visible(dock, panel) && panel != Panel::Scene) {
        Some(path) => {
            let is_above_inspector = path.surface.is_main() && path.node == NodeIndex::root().right().left();
            if panel.area() == Area::BesideLevel && is_above_inspector {
                widen_right_column(dock, -CODE_WIDTH);
            }
            dock.remove_tab(path);
        }
        None => reveal(dock, panel),
    }
}

/// Gives the right column a further share of the window, at the middle's cost. Tells whether there is such a column.
fn widen_right_column(dock: &mut DockState<Panel>, share: f32) -> bool {
    let tree = dock.main_surface_mut();
    let Node::Horizontal(window) = &mut tree[NodeIndex::root()] else { return false };
    let old = window.fraction;
    let new = (old - share).clamp(0.4, 0.85);
    window.fraction = new;
    if let Node::Horizontal(rest) = &mut tree[NodeIndex::root().left()] {
        rest.fraction = (rest.fraction * old / new).min(0.9);
    }
    true
}

pub(crate) fn show(ui: &mut Ui, dock: &mut DockState<Panel>, style: egui_dock::Style, workspace: &mut Workspace) {
    workspace.viewport.shows_colliders = dock.find_tab(&Panel::Colliders).is_some();
    super::debugger::follow(ui.ctx(), workspace);
    crate::playtest::follow(ui.ctx(), workspace);
    workspace.session.profile.take_if(|_| !is_visible(dock, Panel::Profiler));
    let area = DockArea::new(dock).style(style).show_close_buttons(false);
    area.show_leaf_collapse_buttons(false).show_leaf_close_all_buttons(false).show_inside(ui, &mut Viewer(workspace));
    // A number field reads its text again in the frame after it has lost the keyboard.
    let is_new = |text: &String| workspace.session.messages.notice.as_ref().is_none_or(|notice| notice.text != *text);
    if let Some(complaint) = crate::widgets::take_number_complaint(ui.ctx()).filter(is_new) {
        workspace.session.messages.say(ledge_engine::log::Level::Warning, complaint);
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
        panel.command().label.into()
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        if ui.rect_contains_pointer(ui.max_rect()) {
            self.0.hovered_topic = Some(panel.help());
        }
        panel.show(ui, self.0);
    }

    fn context_menu(&mut self, ui: &mut Ui, panel: &mut Panel, _: NodePath) {
        if ui.button("Help for this panel").clicked() {
            self.0.show_help(panel.help());
        }
    }

    fn on_tab_button(&mut self, panel: &mut Panel, response: &egui::Response) {
        crate::widgets::as_button(response.clone(), &format!("{} panel", panel.command().label));
    }

    fn is_closeable(&self, panel: &Panel) -> bool {
        *panel != Panel::Scene
    }

    /// The window is cleared to the panels' colour, which is far cheaper than painting it under each.
    fn clear_background(&self, _: &Panel) -> bool {
        false
    }

    /// Each panel scrolls the part of itself that needs it.
    fn scroll_bars(&self, _: &Panel) -> [bool; 2] {
        [false; 2]
    }
}
