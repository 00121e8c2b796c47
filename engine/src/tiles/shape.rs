//! What a tile does to things that meet it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::{Form, Rect, Solid};

/// A tile's collision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// The whole cell blocks.
    #[default]
    Solid,
    /// Stops only bodies that land on it from above.
    OneWay,
    /// Hurts, and blocks nothing.
    Hazard,
    /// Can be climbed. The top of a ladder can be stood on.
    Ladder,
    /// Rises to the right across the whole cell.
    SlopeUp,
    /// Falls to the right across the whole cell.
    SlopeDown,
    /// Rises to the right from the bottom to half height.
    SlopeUpLow,
    /// Rises to the right from half height to the top.
    SlopeUpHigh,
    /// Falls to the right from the top to half height.
    SlopeDownHigh,
    /// Falls to the right from half height to the bottom.
    SlopeDownLow,
    /// The lower half blocks.
    HalfBottom,
    /// The upper half blocks.
    HalfTop,
    /// Only a picture.
    #[serde(other)]
    None,
}

impl Shape {
    /// A slope's height at its left and right edge, in half cells.
    fn heights(self) -> Option<[i64; 2]> {
        Some(match self {
            Self::SlopeUp => [0, 2],
            Self::SlopeDown => [2, 0],
            Self::SlopeUpLow => [0, 1],
            Self::SlopeUpHigh => [1, 2],
            Self::SlopeDownHigh => [2, 1],
            Self::SlopeDownLow => [1, 0],
            _ => return None,
        })
    }

    /// Whether its surface is tilted.
    pub fn is_slope(self) -> bool {
        self.heights().is_some()
    }

    /// Whether a tile of this shape can have a [`collision_box`](super::TileData::collision_box).
    pub fn takes_box(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Hazard)
    }

    /// What blocks in a cell that covers `rect` and has these [flips](super::Cell::flips).
    ///
    /// A half-height slope that is flipped across the diagonal would be too steep to walk, and keeps its heights.
    #[inline]
    pub fn solid(self, mut rect: Rect, [diagonal, horizontal, vertical]: [bool; 3]) -> Option<Solid> {
        let form = match self {
            Self::Solid => Form::Box,
            Self::OneWay => Form::OneWay,
            Self::None | Self::Hazard | Self::Ladder => return None,
            Self::HalfBottom | Self::HalfTop => {
                let (axis, flipped) = if diagonal { (0, horizontal) } else { (1, vertical) };
                let middle = rect.center()[axis];
                *if (self == Self::HalfBottom) != flipped { &mut rect.min[axis] } else { &mut rect.max[axis] } = middle;
                Form::Box
            }
            _ => {
                // Across the diagonal, `\` becomes a ceiling that is deepest at the right, and `/` stays itself.
                let turned = diagonal && self == Self::SlopeDown;
                let mut heights = self.heights()?.map(|halves| rect.size().y * halves / 2);
                if horizontal != turned {
                    heights.reverse();
                }
                if vertical == turned {
                    Form::Floor(heights.map(|height| rect.max.y - height))
                } else {
                    Form::Ceiling(heights.map(|height| rect.min.y + height))
                }
            }
        };
        Some(Solid { rect, form })
    }
}
