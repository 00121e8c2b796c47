//! The nine named points of a box.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The point of a box that sits at an object's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    MidTop,
    TopRight,
    MidLeft,
    Center,
    MidRight,
    BottomLeft,
    MidBottom,
    BottomRight,
    #[default]
    #[serde(other)]
    TopLeft,
}

impl Anchor {
    /// How far across and down the box it lies, from 0 to 1.
    pub fn share(self) -> DVec2 {
        let place = (self as u8 + 1) % 9;
        DVec2::new(f64::from(place % 3), f64::from(place / 3)) / 2.0
    }
}
