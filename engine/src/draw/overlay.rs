//! What is drawn over the game: menus, the fade and the host's notices.

use glam::DVec2;

use super::{Depth, DrawList, Label};
use crate::{
    Color, World,
    components::Anchor,
    math::{smoothstep, vector},
    menu::Layout,
};

/// How long the death screen waits, so that the player sees what happened, and how long it then takes to appear.
const WAIT_SECS: f64 = 0.3;
const DIM_SECS: f64 = 0.2;

/// The height of a notice's text, as a share of the picture's height, and the least in pixels of the target.
const NOTICE_SHARE: f64 = 0.035;
const SMALLEST_NOTICE_PX: f64 = 14.0;

impl DrawList {
    /// Adds a line of the host's own along the top of a frame that has been built. It is in the built-in font and
    /// colours, so that no game's style can hide it.
    pub fn add_notice(&mut self, text: &str) {
        let picture = self.view.size.as_dvec2();
        let size = (NOTICE_SHARE * picture.y).max(SMALLEST_NOTICE_PX);
        let bar = DVec2::new(picture.x, (1.6 * size).round());
        self.fill(DVec2::ZERO, bar, Color::rgb(0x8c1d18));
        let label = Label {
            text,
            font: None,
            position: bar / 2.0,
            size,
            width: None,
            anchor: Anchor::Center,
            color: Color::WHITE,
            outline: None,
            parallax: DVec2::ZERO,
        };
        let shrink = (0.96 * picture.x / label.natural_width()).min(1.0);
        self.write(None, &Label { size: size * shrink, ..label });
    }

    pub(super) fn add_overlays(&mut self, world: &World) {
        if let Some((sheet, state)) = world.content().project.menus.sheet(world.flow.mode) {
            let opacity = if world.is_paused() { 1.0 } else { smoothstep((state.seconds - WAIT_SECS) / DIM_SECS) };
            self.menu(world, None, &sheet.layout(world, state), true, opacity);
        }
        if world.fade() > 0.0 {
            self.fill(DVec2::ZERO, self.view.size.as_dvec2(), Color::BLACK.faded(world.fade()));
        }
    }

    /// Adds a menu as one step, over a backdrop if it `covers` the game.
    pub(crate) fn menu(&mut self, world: &World, depth: Option<Depth>, layout: &Layout, covers: bool, opacity: f64) {
        let Some(lens) = self.lens(DVec2::ZERO, [false; 2]) else { return };
        let (project, assets) = (&world.content().project, &world.content().assets);
        let (style, view, size) = (&project.menus, project.view_size().as_dvec2(), layout.size);
        let (steps, quads) = (self.steps.len(), self.quads.len());
        let fill = |list: &mut Self, min: DVec2, max: DVec2, color: Color| {
            list.fill(lens.place(min), lens.place(max) - lens.place(min), color.faded(opacity));
        };
        let write = |list: &mut Self, text: &str, at: DVec2, anchor, size: f64, room: f64, color: Color| {
            let (font, position, color) = (assets.font(&project.font), lens.place(at), color.faded(opacity));
            let label =
                Label { text, font, position, size, width: None, anchor, color, outline: None, parallax: DVec2::ZERO };
            let width = label.natural_width();
            list.write(None, &Label { size: size * lens.scale * (room / width).min(1.0), ..label });
            width.min(room)
        };
        if covers {
            fill(self, DVec2::ZERO, view, style.backdrop);
        }
        write(self, &layout.title, layout.title_at, Anchor::Center, 2.0 * size, 0.94 * view.x, style.text);
        for button in &layout.buttons {
            let (face, ink) =
                if button.is_chosen { (style.chosen_button, style.chosen_text) } else { (style.button, style.text) };
            fill(self, vector(button.rect.min), vector(button.rect.max), face);
            let (middle, room) = (vector(button.rect.center()), vector(button.rect.size()).x - size);
            if button.value.is_empty() {
                write(self, &button.label, middle, Anchor::Center, size, room, ink);
            } else {
                let side = DVec2::X * room / 2.0;
                let used = write(self, &button.label, middle - side, Anchor::MidLeft, size, 0.7 * room, ink);
                write(self, &button.value, middle + side, Anchor::MidRight, size, room - used - size / 2.0, ink);
            }
        }
        self.steps.truncate(steps);
        self.finish(depth, quads);
    }
}
