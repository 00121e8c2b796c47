//! Draws menus.

use glam::DVec2;

use super::{Layout, built_in::view_for, built_in_menu_state};
use crate::{
    color::Color,
    draw::{Depth, DrawList, Label},
    game::flow,
    math::{Anchor, smoothstep, vector},
    world::World,
};

/// How long the death screen waits, so that the player sees what happened, and how long it then takes to appear.
const WAIT_SECS: f64 = 0.3;
const DIM_SECS: f64 = 0.2;

/// Adds the pause menu or the death screen, if one is up.
pub(crate) fn draw_built_in_menu(list: &mut DrawList, world: &World) {
    let menu = view_for(&world.content().project.menus, flow::mode(world));
    if let Some((menu, state)) = menu.zip(built_in_menu_state(world)) {
        let opacity = if world.is_paused() { 1.0 } else { smoothstep((state.seconds - WAIT_SECS) / DIM_SECS) };
        draw_menu(list, world, None, &menu.layout(world, state), true, opacity);
    }
}

/// Adds a menu as one batch, over a backdrop if it `covers` the game.
pub(super) fn draw_menu(
    list: &mut DrawList,
    world: &World,
    depth: Option<Depth>,
    layout: &Layout,
    covers: bool,
    opacity: f64,
) {
    let Some(lens) = list.lens(DVec2::ZERO, [false; 2]) else { return };
    let project = &world.content().project;
    let (style, view, size) = (&project.menus, project.view_size().as_dvec2(), layout.size);
    let fill = |list: &mut DrawList, min: DVec2, max: DVec2, color: Color| {
        list.fill(lens.place(min), lens.place(max) - lens.place(min), color.faded(opacity));
    };
    let write = |list: &mut DrawList, text: &str, at: DVec2, anchor, size: f64, room: f64, color: Color| {
        let (position, color) = (lens.place(at), color.faded(opacity));
        let label = Label { position, anchor, color, ..Label::new(text, world.content().fonts(""), size) };
        let width = label.layout().size().x;
        list.write(None, &Label { size: size * lens.scale * (room / width).min(1.0), ..label });
        width.min(room)
    };
    let draw = |list: &mut DrawList| {
        if covers {
            list.cover(style.backdrop.faded(opacity));
        }
        write(list, &layout.title, layout.title_at, Anchor::Center, 2.0 * size, 0.94 * view.x, style.text);
        for button in &layout.buttons {
            let (face, ink) =
                if button.is_chosen { (style.chosen_button, style.chosen_text) } else { (style.button, style.text) };
            fill(list, vector(button.rect.min), vector(button.rect.max), face);
            let (middle, room) = (vector(button.rect.center()), vector(button.rect.size()).x - size);
            if button.value.is_empty() {
                write(list, &button.label, middle, Anchor::Center, size, room, ink);
            } else {
                let side = DVec2::X * room / 2.0;
                let used = write(list, &button.label, middle - side, Anchor::MidLeft, size, 0.7 * room, ink);
                write(list, &button.value, middle + side, Anchor::MidRight, size, room - used - size / 2.0, ink);
            }
        }
    };
    list.as_hud(|list| list.as_one_batch(depth, draw));
}
