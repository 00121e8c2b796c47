//! The scene tabs and the tool bar above the viewport.

use egui::Ui;
use ledge_engine::project::scene_path;
use lucide_icons::Icon;

use crate::{
    commands,
    view::Handles,
    widgets::{self, icon_button, icon_toggle},
    workspace::Workspace,
};

const HANDLES: [(Handles, Icon, &str); 3] = [
    (Handles::Transform, Icon::Scaling, "Rotate, scale and waypoint handles"),
    (Handles::Collider, Icon::Frame, "Collider handles"),
    (Handles::Pivot, Icon::Crosshair, "Pivot handle"),
];

/// With less room, the scenes get a row of their own.
const ONE_ROW_WIDTH: f32 = 560.0;

/// The room for the buttons that depend on the tool. It is fixed, so that taking a tool moves no tab under the pointer.
const TOOL_OPTIONS_WIDTH: f32 = 110.0;

/// It scrolls, since a bar that is wider than its panel would push the view out of sight too.
pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let is_narrow = ui.available_width() < ONE_ROW_WIDTH;
    sideways().id_salt("tool bar").show(ui, |ui| buttons(ui, workspace, !is_narrow));
    if is_narrow {
        ui.horizontal(|ui| scenes(ui, workspace));
    }
}

fn sideways() -> egui::ScrollArea {
    egui::ScrollArea::horizontal().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
}

fn buttons(ui: &mut Ui, workspace: &mut Workspace, with_scenes: bool) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        workspace.command_buttons(ui, commands::TOOLS);
        ui.separator();
        let options_end = ui.cursor().left() + TOOL_OPTIONS_WIDTH;
        if workspace.tools.is_for_tiles() {
            workspace.command_buttons(ui, &[commands::FLIP_X, commands::FLIP_Y, commands::ROTATE, commands::RANDOM]);
            workspace.command_buttons(ui, &[commands::SAVE_STAMP]);
        } else {
            for (handles, icon, name) in HANDLES {
                if icon_toggle(ui, icon, name, workspace.tools.handles == handles).on_hover_text(name).clicked() {
                    workspace.tools.handles = handles;
                }
            }
            workspace.command_buttons(ui, &[commands::SNAP]);
        }
        ui.add_space((options_end - ui.cursor().left()).max(0.0));
        ui.separator();
        workspace.command_buttons(ui, &[commands::GRID, commands::LIGHTING, commands::FRAME, commands::FREE_CAMERA]);
        super::window_shapes::menu(ui, workspace);
        if with_scenes {
            ui.separator();
            scenes(ui, workspace);
        }
    });
}

fn scenes(ui: &mut Ui, workspace: &mut Workspace) {
    ui.spacing_mut().item_spacing.x = 2.0;
    scene_menu(ui, workspace);
    sideways().show(ui, |ui| scene_tabs(ui, workspace));
}

fn scene_menu(ui: &mut Ui, workspace: &mut Workspace) {
    let button = icon_button(ui, Icon::Map, "Scenes");
    egui::Popup::menu(&button).show(|ui| {
        workspace.menu_entries(ui, &[commands::NEW_SCENE]);
        ui.separator();
        egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for name in workspace.session.content().clone().scene_names() {
                if ui.selectable_label(name == workspace.session.scene_name(), name).clicked() {
                    workspace.session.open_scene(name);
                }
            }
        });
    });
}

/// The scene whose tab was last scrolled into sight, and how far from the first tab that ended.
#[derive(Default, PartialEq)]
struct ShownTab(String, f32);

fn scene_tabs(ui: &mut Ui, workspace: &mut Workspace) {
    let (shown, unsaved) = (workspace.session.scene_name().to_owned(), workspace.session.document().unsaved());
    let mut tabs = workspace.session.tabs.clone();
    tabs.extend((!tabs.contains(&shown)).then(|| shown.clone()));
    for name in &tabs {
        let mark = if unsaved.contains(&scene_path(name)) { " •" } else { "" };
        let title = if scene_path(name) == *name {
            widgets::with_icon(Icon::Package, ledge_tools::session::stem(name))
        } else {
            name.clone()
        };
        let tab =
            widgets::named(ui.selectable_label(*name == shown, format!("{title}{mark}")), &format!("Scene {name}"));
        if (tab.clicked() || tab.secondary_clicked()) && *name != shown {
            workspace.session.open_scene(name);
        }
        tab.context_menu(|ui| {
            workspace.menu_entries(
                ui,
                &[commands::RENAME_SCENE, commands::DUPLICATE_SCENE, commands::SAVE_SCENE_AS, commands::DELETE_SCENE],
            )
        });
        super::verdict::tab_marks(ui, workspace, name);
        // Marks come in later, and must not push the shown tab out of sight.
        let place = ShownTab(name.clone(), (ui.cursor().left() - ui.min_rect().left()).round());
        if *name == shown && *workspace.states.get::<ShownTab>() != place {
            ui.scroll_to_rect(tab.rect.with_max_x(ui.cursor().left()), None);
            *workspace.states.get() = place;
        }
        let closes =
            tabs.len() > 1 && (tab.middle_clicked() || icon_button(ui, Icon::X, &format!("Close {name}")).clicked());
        if closes {
            workspace.session.tabs.retain(|tab| tab != name);
            tabs.iter()
                .rfind(|tab| *tab != name && *name == shown)
                .into_iter()
                .for_each(|other| workspace.session.open_scene(other));
        }
    }
}
