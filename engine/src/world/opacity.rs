//! An object's opacity. A colour holds it in 255ths, so the exact value is kept beside it, or a script that fades by
//! less than that in a tick would never get anywhere.

use super::{Obj, World};
use crate::{
    Color,
    components::{SpriteRenderer, Text},
};

fn in_255ths(opacity: f64) -> u8 {
    (opacity * 255.0).round() as u8
}

impl World {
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
        self.keep_exact_opacity(
            object,
            Some(opacity).filter(|exact| exact.is_finite() && *exact != f64::from(alpha) / 255.0),
        );
    }

    pub(super) fn keep_exact_opacity(&mut self, object: Obj, exact: Option<f64>) {
        if let Some(sprite) = self.get::<SpriteRenderer>(object) {
            self.state_mut(sprite).exact_opacity = exact;
        } else if let Some(text) = self.get::<Text>(object) {
            self.state_mut(text).exact_opacity = exact;
        }
    }
}
