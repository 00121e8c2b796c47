//! Layouts whose children do not fit: what they show, their scroll bar, and bringing a child into view.

use glam::DVec2;

use super::{
    Layout,
    tree::{Tree, bounds, unmirrored},
};
use crate::{
    math::{Rect, X, along, pixels},
    world::World,
};

/// Lengths in heights of the theme's text.
const BAR_WIDTH: f64 = 0.3;
const GUTTER: f64 = 0.6;
const SHORTEST_THUMB: f64 = 1.0;
const NOTCH: f64 = 3.0;

/// The room that a layout leaves for its scroll bar.
pub(super) fn gutter(world: &World) -> f64 {
    (GUTTER * world.content().project.text_size()).round()
}

/// How far a notch of the wheel or a press of a key scrolls.
pub(super) fn notch(world: &World) -> f64 {
    NOTCH * world.content().project.text_size()
}

/// Scrolls a node as near to a distance as it can go, and gives that.
pub(super) fn set_scroll(world: &mut World, tree: &Tree, index: usize, wanted: f64) -> f64 {
    let scroll = wanted.min(tree.boxes[index].overflow).max(0.0);
    if let Some(layout) =
        world.enabled::<Layout>(tree.nodes[index].object).filter(|it| world.state(*it).scroll != scroll)
    {
        world.state_mut(layout).scroll = scroll;
    }
    scroll
}

/// Scrolls a node on by a distance. Tells whether it has moved.
pub(super) fn scroll_by(world: &mut World, tree: &Tree, index: usize, distance: f64) -> bool {
    let old = tree.scroll(world, index);
    set_scroll(world, tree, index, old + distance) != old
}

/// Scrolls the layouts above a node no further than they must to show all of it.
pub(super) fn reveal(world: &mut World, tree: &Tree, index: usize) {
    let mut rect = tree.rect(world, index);
    for scroller in tree.scrollers_above(index) {
        let (window, axis) = (tree.window(world, scroller), tree.axis(scroller));
        let distance = (rect.max[axis] - window.max[axis]).max(0).min(rect.min[axis] - window.min[axis]);
        let scale = world.transform(tree.nodes[scroller].object).scale[axis].abs();
        if scale > 0.0 {
            scroll_by(world, tree, scroller, pixels(distance) / scale);
        }
        rect = rect.moved(along(axis, -distance));
    }
}

/// A scroll bar in its object's own pixels.
pub(super) struct ScrollBar {
    pub corner: DVec2,
    pub size: DVec2,
    /// How far along it the thumb begins.
    pub thumb_start: f64,
    pub thumb_length: f64,
}

impl Tree {
    /// The axis along which a node scrolls.
    pub fn axis(&self, index: usize) -> usize {
        self.nodes[index].flow.map(|flow| flow.direction).unwrap_or_default().axis()
    }

    pub fn scroll(&self, world: &World, index: usize) -> f64 {
        world.enabled::<Layout>(self.nodes[index].object).map_or(0.0, |layout| world.state(layout).scroll)
    }

    /// The nodes that scroll.
    pub fn scrollers(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.nodes.len()).filter(|index| self.boxes[*index].overflow > 0.0)
    }

    /// Those that move a node as they scroll, from the innermost out.
    pub fn scrollers_above(&self, index: usize) -> impl Iterator<Item = usize> {
        let flowed = std::iter::once(index).chain(self.ancestors(index)).filter(|at| self.nodes[*at].is_flowed);
        flowed.filter_map(|at| self.nodes[at].parent).filter(|parent| self.boxes[*parent].overflow > 0.0)
    }

    /// The top-left and the size of the part of a node in which its children are seen, in its own pixels.
    pub fn own_window(&self, index: usize) -> (DVec2, DVec2) {
        let (placed, mut inset) = (self.boxes[index], DVec2::ZERO);
        inset[self.axis(index)] = self.nodes[index].flow.map_or(0.0, |flow| flow.padding[self.axis(index)]);
        (placed.corner + inset, (placed.size - 2.0 * inset).max(DVec2::ZERO))
    }

    /// The same in the world.
    pub fn window(&self, world: &World, index: usize) -> Rect {
        let (corner, size) = self.own_window(index);
        bounds(unmirrored(world.transform(self.nodes[index].object)), corner, size)
    }

    /// Whether any of a node is left in view by the layouts that scroll it.
    pub fn is_in_view(&self, world: &World, index: usize) -> bool {
        self.scrollers_above(index).all(|scroller| self.window(world, scroller).overlaps(self.rect(world, index)))
    }

    pub fn scroll_bar(&self, world: &World, index: usize) -> ScrollBar {
        let (text_size, axis) = (world.content().project.text_size(), self.axis(index));
        let ((mut corner, mut size), across) = (self.own_window(index), 1 - axis);
        let width = (BAR_WIDTH * text_size).round().max(1.0);
        let flow = self.nodes[index].flow;
        let padding = flow.map_or(0.0, |flow| flow.padding[across]);
        let is_at_left = across == X && flow.is_some_and(|flow| flow.is_mirrored);
        corner[across] += if is_at_left { padding } else { size[across] - width - padding };
        size[across] = width;
        let (length, overflow) = (size[axis], self.boxes[index].overflow);
        let thumb_length = (length * length / (length + overflow)).max(SHORTEST_THUMB * text_size).min(length);
        let thumb_start = (length - thumb_length) * self.scroll(world, index) / overflow;
        ScrollBar { corner, size, thumb_start, thumb_length }
    }
}
