//! What a host lays over a finished frame.

use glam::DVec2;

use super::{DrawList, Label};
use crate::{color::Color, math::Anchor, typography::Fonts};

/// The height of a notice's text, as a share of the picture's height, and the least in pixels of the target.
const NOTICE_SHARE: f64 = 0.035;
const SMALLEST_NOTICE_PX: f64 = 14.0;

impl DrawList {
    /// Adds a line of the host's own along the top of a frame that has been built. Its colours are fixed, and with the
    /// built-in font no game's style can hide it.
    pub fn add_notice(&mut self, text: &str, fonts: Fonts) {
        let picture = self.view.size.as_dvec2();
        let size = (NOTICE_SHARE * picture.y).max(SMALLEST_NOTICE_PX);
        let bar = DVec2::new(picture.x, (1.6 * size).round());
        let label = Label { position: bar / 2.0, anchor: Anchor::Center, ..Label::new(text, fonts, size) };
        let shrink = (0.96 * picture.x / label.layout().size().x).min(1.0);
        self.as_hud(|list| {
            list.fill(DVec2::ZERO, bar, Color::rgb(0x8c1d18));
            list.write(None, &Label { size: size * shrink, ..label });
        });
    }

    /// Lays a colour over the whole picture.
    pub fn cover(&mut self, color: Color) {
        self.fill(DVec2::ZERO, self.view.size.as_dvec2(), color);
    }
}
