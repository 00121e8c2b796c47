//! What the engine draws over the game: the death screen and the fade.

use glam::DVec2;

use super::{DrawList, Label};
use crate::{
    Color, World,
    components::Anchor,
    math::{smoothstep, vector},
    world::{DeathChoice, DeathScreen},
};

const DIM_SECS: f64 = 0.25;
const LIGHT: Color = Color::rgb(0xf4efe6);
const DARK: Color = Color::rgb(0x16141f);
const SHADE: Color = Color::rgb(0x3b3947);

impl DrawList {
    pub(super) fn add_overlays(&mut self, world: &World) {
        if let Some(screen) = world.death_screen() {
            self.add_death_screen(screen, world.content().project.view_size().as_dvec2());
        }
        if world.fade() > 0.0 {
            self.fill(DVec2::ZERO, self.view.size.as_dvec2(), Color::BLACK.faded(world.fade()));
        }
    }

    fn add_death_screen(&mut self, screen: DeathScreen, view: DVec2) {
        let (opacity, scale, size) =
            (smoothstep(screen.seconds / DIM_SECS), self.view.screen_scale, self.view.size.as_dvec2());
        self.fill(DVec2::ZERO, size, DARK.faded(0.72 * opacity));
        self.centred(
            "You died",
            size / 2.0 - DVec2::Y * 0.14 * size.min_element(),
            0.13 * size.min_element(),
            LIGHT.faded(opacity),
        );
        for choice in DeathChoice::ALL {
            let rect = choice.rect(view);
            let (face, ink) = if choice == screen.selected { (LIGHT, DARK) } else { (SHADE, LIGHT) };
            self.fill(vector(rect.min) * scale, vector(rect.size()) * scale, face.faded(opacity));
            let word = if choice == DeathChoice::Retry { "Retry" } else { "Quit" };
            self.centred(word, vector(rect.center()) * scale, vector(rect.size()).y * scale * 0.62, ink.faded(opacity));
        }
    }

    fn centred(&mut self, text: &str, position: DVec2, size: f64, color: Color) {
        let (anchor, parallax) = (Anchor::Center, DVec2::ZERO);
        self.write(
            None,
            &Label { text, font: None, position, size, width: None, anchor, color, outline: None, parallax },
        );
    }
}
