//! The colour and the opacity of all of an object's pictures at once.
//!
//! A colour holds its opacity in 255ths, so the exact value is kept beside it. Otherwise a script that fades by less
//! than that in a tick would never get anywhere.

use super::SpriteRenderer;
use crate::{
    color::Color,
    game::text::Text,
    world::{Obj, World},
};

fn in_255ths(opacity: f64) -> u8 {
    (opacity * 255.0).round() as u8
}

impl World {
    /// The colour of an object's first sprite, or else of its text.
    pub fn color(&self, object: Obj) -> Option<Color> {
        let text = || Some(self.settings(self.get::<Text>(object)?).color);
        self.get::<SpriteRenderer>(object).map(|sprite| self.settings(sprite).color).or_else(text)
    }

    /// Changes the colour of each of an object's sprites and texts.
    pub fn recolor(&mut self, object: Obj, change: impl Fn(Color) -> Color) {
        for sprite in self.all_on::<SpriteRenderer>(object).collect::<Vec<_>>() {
            self.change(sprite, |sprite| sprite.color = change(sprite.color));
        }
        for text in self.all_on::<Text>(object).collect::<Vec<_>>() {
            self.change(text, |text| text.color = change(text.color));
        }
        keep_exact_opacity(self, object, None);
    }

    /// The opacity of an object's first sprite, or else of its text, from 0 to 1.
    pub fn opacity(&self, object: Obj) -> Option<f64> {
        let alpha = self.color(object)?.0[3];
        let exact = match self.get::<SpriteRenderer>(object) {
            Some(sprite) => self.state(sprite).exact_opacity,
            None => self.state(self.get::<Text>(object)?).exact_opacity,
        };
        // The colour may have been given another opacity since.
        Some(exact.filter(|exact| in_255ths(*exact) == alpha).unwrap_or(f64::from(alpha) / 255.0))
    }

    /// Sets the opacity of an object's sprites and texts, from 0 to 1.
    pub fn set_opacity(&mut self, object: Obj, opacity: f64) {
        let opacity = opacity.clamp(0.0, 1.0);
        let alpha = in_255ths(opacity);
        self.recolor(object, |Color([r, g, b, _])| Color([r, g, b, alpha]));
        keep_exact_opacity(
            self,
            object,
            Some(opacity).filter(|exact| exact.is_finite() && *exact != f64::from(alpha) / 255.0),
        );
    }
}

fn keep_exact_opacity(world: &mut World, object: Obj, exact: Option<f64>) {
    if let Some(sprite) = world.get::<SpriteRenderer>(object) {
        world.state_mut(sprite).exact_opacity = exact;
    } else if let Some(text) = world.get::<Text>(object) {
        world.state_mut(text).exact_opacity = exact;
    }
}
