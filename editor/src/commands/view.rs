//! How the scene and the window look, and finding things.

use egui::{Context, Key, Theme};
use lucide_icons::Icon;

use crate::{
    dialogs,
    workspace::{Command, Request},
};

pub const GRID: Command = Command::new("Grid", Icon::Grid3x3, |workspace, _| workspace.viewport.shows_grid ^= true)
    .key(Key::G)
    .on_if(|workspace| workspace.viewport.shows_grid);

pub const LIGHTING: Command =
    Command::new("Lights and effects", Icon::Lightbulb, |workspace, _| workspace.viewport.list.hides_lighting ^= true)
        .tip("Turn them off to see all of a dark level.")
        .on_if(|workspace| !workspace.viewport.list.hides_lighting);

pub const ACTUAL_SIZE: Command =
    Command::new("Zoom to 100%", Icon::ZoomIn, |workspace, _| workspace.viewport.zoom_to(1.0)).ctrl(Key::Num0);

pub const FRAME: Command =
    Command::new("Frame the selection", Icon::Scan, |workspace, _| workspace.viewport.frame(&workspace.session))
        .key(Key::Home)
        .tip("With nothing selected, frames the scene.");

pub const THEME: Command = Command::on_window("Light theme", Icon::Sun, |_, ctx| {
    ctx.set_theme(if ctx.theme() == Theme::Dark { Theme::Light } else { Theme::Dark })
});

pub const LARGER_INTERFACE: Command =
    Command::on_window("Larger interface", Icon::ZoomIn, |_, ctx| scale_interface(ctx, 0.125)).ctrl(Key::Equals);

pub const SMALLER_INTERFACE: Command =
    Command::on_window("Smaller interface", Icon::ZoomOut, |_, ctx| scale_interface(ctx, -0.125)).ctrl(Key::Minus);

pub const RESET_LAYOUT: Command = Command::new("Reset the layout", Icon::LayoutDashboard, |workspace, _| {
    workspace.requests.push(Request::ResetLayout)
});

pub const PALETTE: Command = Command::on_window(dialogs::Palette::COMMAND, Icon::Command, |window, _| {
    window.open_dialog(Box::new(dialogs::Palette::default()))
})
.ctrl_shift(Key::P);

pub const GO_TO: Command =
    Command::new("Go to…", Icon::Search, |workspace, _| workspace.open(dialogs::GoTo::new(&workspace.session)))
        .ctrl(Key::P)
        .tip("Finds a scene, a prefab, a script or an object by its name.");

pub const SHORTCUTS: Command =
    Command::on_window("Shortcuts…", Icon::Keyboard, |window, _| window.open_dialog(Box::new(dialogs::Shortcuts)));

fn scale_interface(ctx: &Context, step: f32) {
    ctx.set_zoom_factor(((ctx.zoom_factor() + step) * 8.0).round().clamp(6.0, 24.0) / 8.0);
}
