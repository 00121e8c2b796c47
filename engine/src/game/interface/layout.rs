//! The component that puts its children in a row, a column or a grid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    lists::Row,
    widget::{enlist, widget},
};
use crate::{
    math::{X, Y},
    value::Value,
    world::{Component, Handle, Reads, World},
};

/// The way that a Layout's children follow each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// From the top down.
    #[default]
    Column,
    /// From left to right.
    Row,
    /// In lines of `columns` cells of equal width.
    Grid,
}

/// Where children stand across a Layout's direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    /// They fill it. Those with a size of their own stand in the middle.
    #[default]
    Stretch,
    /// At the left of a column, or the top of a row.
    Start,
    /// In the middle.
    Center,
    /// At the right of a column, or the bottom of a row.
    End,
}

/// Where children stand along a Layout's direction, if they leave room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Justify {
    /// At its beginning.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At its end.
    End,
    /// With the room between them.
    Spread,
}

widget! {
    /// Puts its object's children in a row, a column or a grid, in the order of their own positions. It places those
    /// that have a Text, a sprite or a part of the interface. If they do not fit, it scrolls.
    pub struct Layout {
        /// The way that they follow each other.
        direction: Direction = Direction::Column,
        /// How many a line of a grid has.
        #[schemars(range(min = 1, max = 100), extend("slider" = [1, 10]))]
        columns: u32 = 3,
        /// The space between them. Unset, it is the theme's `spacing`.
        #[schemars(range(min = 0, max = 10_000), extend("unit" = "px", "slider" = [0, 16]))]
        gap: Option<f64> = None,
        /// The space at its sides, and at its top and bottom. Unset, a Panel or a Button has the theme's `spacing`.
        #[schemars(inner(range(min = 0, max = 10_000)), extend("unit" = "px"))]
        padding: Option<[f64; 2]> = None,
        /// How its children are aligned across its direction.
        align: Align = Align::Stretch,
        /// How its children are aligned along its direction.
        justify: Justify = Justify::Start,
        /// Whether it swaps left and right in a language that is read from the right.
        mirrors: bool = true,
        /// A variable that holds a list. Its first child is repeated for each item, and shows `{item}` or `{item.name}`.
        #[schemars(extend("format" = "variable"))]
        items: String = String::new(),
    }
}

/// A layout in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LayoutState {
    /// How far it has been scrolled, in pixels.
    pub scroll: f64,
    /// The list that code has filled it with, in place of its variable.
    #[serde(rename = "_items")]
    pub(super) items: Option<Value>,
    /// The objects that show the items which are in view. The first is the designer's, and the rest are copies of it.
    #[serde(rename = "_rows")]
    pub(super) rows: Vec<Row>,
    /// The greatest distance from one line of items to the next so far, or 0 before the first is laid out.
    #[serde(rename = "_pitch")]
    pub(super) pitch: f64,
}

impl Direction {
    /// The axis along which lines follow each other, and so the one that scrolls.
    pub fn axis(self) -> usize {
        if self == Self::Row { X } else { Y }
    }
}

impl Layout {
    /// How many children stand side by side across its axis.
    pub(super) fn line_length(&self) -> usize {
        if self.direction == Direction::Grid { self.columns.max(1) as usize } else { 1 }
    }
}

impl Component for Layout {
    type State = LayoutState;
    const NAME: &'static str = "Layout";

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        enlist(world, me);
        if !world.is_running(me) {
            world.state_mut(me).scroll = 0.0;
        }
    }

    fn updates(&self, _: &LayoutState) -> bool {
        false
    }

    fn reads(&self, _: &World, _: Handle<Self>, _: &mut Reads) {}
}
