//! Which control of a tree the keys work, and where each direction leads from it.

use glam::IVec2;
use serde::Serialize;

use super::{
    Button, FOCUSED, Layout, TextField,
    arrange::arrange,
    button::call_with_item,
    lists::{item_index, item_of, row_for},
    pointer::Drag,
    scrolling::{notch, reveal, scroll_by, set_scroll},
    tree::{Interface, Tree, tree_of, tree_with},
    widget::settings_on,
};
use crate::{
    math::{Fixed, Point, Rect, X, Y},
    value::Value,
    world::{Obj, World},
};

/// What the player is doing in one tree. It is forgotten when the tree is switched off.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Focus {
    /// The control that the keys work.
    pub control: Option<Obj>,
    /// Its middle from the tree's position. If it goes, the control that is nearest to this takes over.
    place: Option<Point>,
    /// The control under the pointer.
    pub hovered: Option<Obj>,
    pub drag: Option<Drag>,
    /// The control and its item that scripts last heard of as having the focus.
    announced: Option<(Obj, Value)>,
}

/// Changes the focus of the tree with this top object.
pub(super) fn change_focus(world: &mut World, top: Obj, change: impl FnOnce(&mut Focus)) {
    let trees = &world.resource::<Interface>().trees;
    let Some(index) = trees.iter().position(|tree| tree.root == top) else { return };
    let mut focus = trees[index].focus.clone();
    change(&mut focus);
    if focus != trees[index].focus {
        world.resource_mut::<Interface>().trees[index].focus = focus;
    }
}

pub(super) fn move_focus(world: &mut World, top: Obj, control: Obj) {
    let old = tree_of(world, top).and_then(|tree| tree.focus.control).filter(|old| *old != control);
    if let Some(field) = old.filter(|old| world.exists(*old)).and_then(|old| world.get::<TextField>(old)) {
        world.state_mut(field).caret = None;
    }
    change_focus(world, top, |focus| focus.control = Some(control));
}

/// A tree's focus, moved to another control if its own has gone or been scrolled away.
pub(super) fn settled(world: &mut World, tree: &Tree) -> Focus {
    let place = |index: usize| tree.rect(world, index).center() - world.transform(tree.root).position;
    let own = tree.key_controls(world).find(|index| Some(tree.nodes[*index].object) == tree.focus.control);
    let in_view = tree.key_controls(world).filter(|index| tree.is_in_view(world, *index));
    let other = || match tree.focus.place {
        Some(last) => in_view.min_by_key(|index| (place(*index) - last).abs().element_sum()),
        None => in_view.min_by_key(|index| is_disabled(world, tree.nodes[*index].object)),
    };
    let index = own.filter(|own| tree.is_in_view(world, *own)).or_else(other).or(own);
    let control = index.map(|index| tree.nodes[index].object);
    let focus = Focus { control, place: index.map(place), ..tree.focus.clone() };
    // A panel that asks for a name can be typed in at once.
    let first = control.filter(|_| tree.focus.place.is_none() && world.is_playing());
    if let Some(field) = first.and_then(|control| world.enabled::<TextField>(control)) {
        world.shared_settings(field).begin_typing(world, field, None);
    }
    focus
}

fn is_disabled(world: &World, control: Obj) -> bool {
    settings_on::<Button>(world, control).is_some_and(|button| button.is_disabled(world, control))
}

/// Tells scripts that a tree's focus has moved, or that the row which has it shows another item.
pub(super) fn announce(world: &mut World, top: Obj) {
    let Some(Focus { control: Some(control), announced, .. }) = tree_of(world, top).map(|tree| &tree.focus) else {
        return;
    };
    let (control, item) = (*control, world.exists(*control).then(|| item_of(world, *control).cloned()));
    let now = item.map(|item| (control, item.unwrap_or_default()));
    if now.is_none() || now == *announced {
        return;
    }
    change_focus(world, top, |focus| focus.announced = now);
    world.emit(&FOCUSED, control, None);
    if let Some(function) = settings_on::<Button>(world, control).map(|button| button.focus_function.clone()) {
        call_with_item(world, control, &function);
    }
}

/// Gives the focus to an object, or to the first control below it, and scrolls that into view. Tells whether there is
/// such a control.
pub fn set_focus(world: &mut World, object: Obj) -> bool {
    arrange(world);
    let Some((tree, _)) = tree_with(world, object) else { return false };
    let is_below = |index: &usize| world.lineage(tree.nodes[*index].object).any(|above| above == object);
    let Some(index) = tree.key_controls(world).find(is_below) else { return false };
    focus_node(world, &tree.clone(), index);
    true
}

/// The same for the row of a list that shows the item at an index.
pub fn focus_item(world: &mut World, list: Obj, index: usize) -> bool {
    arrange(world);
    let Some(layout) = world.get::<Layout>(list) else { return false };
    if row_for(world, layout, index).is_none() {
        let line = index / world.settings(layout).line_length();
        world.state_mut(layout).scroll = line as f64 * world.state(layout).pitch;
        arrange(world);
    }
    row_for(world, layout, index).is_some_and(|row| set_focus(world, row))
}

/// The index of the item whose row has the focus, if that is in this list.
pub fn focused_item(world: &World, list: Obj) -> Option<usize> {
    let control = tree_with(world, list)?.0.focus.control.filter(|control| world.exists(*control))?;
    item_index(world, world.lineage(control).find(|member| world.parent(*member) == Some(list))?)
}

fn focus_node(world: &mut World, tree: &Tree, index: usize) {
    move_focus(world, tree.root, tree.nodes[index].object);
    reveal(world, tree, index);
}

/// One of the four directions.
#[derive(Clone, Copy)]
struct Way {
    axis: usize,
    sign: Fixed,
}

impl Way {
    /// How far apart two boxes are across it, or below 0 if they overlap there.
    fn offset(self, from: Rect, to: Rect) -> Fixed {
        let across = 1 - self.axis;
        (to.min[across] - from.max[across]).max(from.min[across] - to.max[across])
    }

    /// How far it is from the middle of one box to the near edge of another.
    fn distance(self, from: Rect, to: Rect) -> Fixed {
        self.sign * (if self.sign > 0 { to.min } else { to.max } - from.center())[self.axis]
    }

    fn skew(self, from: Rect, to: Rect) -> Fixed {
        (to.center() - from.center())[1 - self.axis].abs()
    }
}

/// Moves the focus to the nearest control that way. With none there it scrolls what can be scrolled, and at the end of
/// that it goes round to the other side.
pub(super) fn step_focus(world: &mut World, top: Obj, step: IVec2) {
    let axis = if step.y == 0 { X } else { Y };
    let way = Way { axis, sign: step[axis].into() };
    let Some(tree) = tree_of(world, top).cloned() else { return };
    let Some(from) = tree.focus.control.and_then(|control| tree.index_of(control)) else { return };
    if let Some(next) = neighbour(world, &tree, from, way) {
        return focus_node(world, &tree, next);
    }
    let holds_control = |scroller: usize| tree.controls(world).any(|it| tree.ancestors(it).any(|at| at == scroller));
    let scrollers = tree.scrollers_above(from).chain(tree.scrollers().filter(|scroller| !holds_control(*scroller)));
    let scrollers: Vec<_> = scrollers.filter(|scroller| tree.axis(*scroller) == axis).collect();
    let distance = way.sign as f64 * notch(world);
    if !scrollers.into_iter().any(|scroller| scroll_by(world, &tree, scroller, distance)) {
        wrap_around(world, tree.clone(), from, way);
    }
}

fn neighbour(world: &World, tree: &Tree, from: usize, way: Way) -> Option<usize> {
    let (here, scroller) = (tree.rect(world, from), tree.scrollers_above(from).next());
    let ranked = tree.key_controls(world).filter_map(|index| {
        let (there, is_fellow) = (tree.rect(world, index), tree.scrollers_above(index).next() == scroller);
        let (distance, offset) = (way.distance(here, there), way.offset(here, there));
        // In a grid, left and right keep to their line.
        let leaves_line = way.axis == X && offset >= 0 && tree.nodes[index].parent == tree.nodes[from].parent;
        let is_reachable = is_fellow || tree.is_in_view(world, index);
        let leaves_scroller = scroller.is_some() && !is_fellow;
        let rank = (leaves_scroller, distance + 2 * offset.max(0), way.skew(here, there));
        (distance > 0 && is_reachable && !(leaves_line && tree.nodes[from].is_flowed)).then_some((rank, index))
    });
    ranked.min().map(|(_, index)| index)
}

fn wrap_around(world: &mut World, mut tree: Tree, from: usize, way: Way) {
    let here = tree.rect(world, from);
    let furthest_back = |world: &World, tree: &Tree| {
        let in_view = tree.key_controls(world).filter(|index| tree.is_in_view(world, *index));
        let in_line = in_view.map(|index| (tree.rect(world, index), index)).filter(|it| way.offset(here, it.0) < 0);
        in_line.min_by_key(|(there, _)| (way.distance(here, *there), way.skew(here, *there))).map(|(_, index)| index)
    };
    let Some(mut target) = furthest_back(world, &tree) else { return };
    let scroller = tree.scrollers_above(target).find(|scroller| tree.axis(*scroller) == way.axis);
    if let Some(scroller) = scroller {
        // The far end of a list has no rows until it is scrolled to.
        set_scroll(world, &tree, scroller, if way.sign > 0 { 0.0 } else { f64::MAX });
        arrange(world);
        let Some(scrolled) = tree_of(world, tree.root).cloned() else { return };
        let Some(found) = furthest_back(world, &scrolled) else { return };
        (tree, target) = (scrolled, found);
    }
    focus_node(world, &tree, target);
}
