//! What the world keeps about the interface: each tree as it was last laid out, and its focus.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec2;

use super::{
    Align, Direction, Justify, Panel,
    focus::Focus,
    widget::{Sizing, control_takes_keys, settings_on},
};
use crate::{
    math::{Anchor, Point, Rect, Transform, point, vector},
    value::Value,
    world::{Obj, Resource, StateVisitor, World},
};

/// What fills an object's box, as far as that decides its size.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    /// It has no box to lay out.
    Nothing,
    /// A widget that is at least so large, unless it is given a size.
    Widget(DVec2),
    /// A button's words as markup, and their height.
    Label { text: String, detail: String, size: f64 },
    /// A text field's hint, and the height of its text.
    Field { hint: String, size: f64 },
    /// A Text in a Layout.
    Text { words: String, font: String, size: f64, width: Option<f64>, anchor: Anchor, scale: DVec2 },
    /// A sprite in a Layout.
    Picture { corner: DVec2, size: DVec2 },
}

/// A Layout's settings, with the theme's in place of those that are unset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flow {
    pub direction: Direction,
    pub line_length: usize,
    pub gap: f64,
    pub padding: DVec2,
    pub align: Align,
    pub justify: Justify,
    pub is_mirrored: bool,
    pub is_list: bool,
    /// For a list with more items than rows: how long it would be with a row for each.
    pub full_length: Option<f64>,
}

/// One object of a tree. Equal nodes give an equal layout.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub object: Obj,
    /// The index of its parent, which comes before it.
    pub parent: Option<usize>,
    /// Whether its parent's Layout places it.
    pub is_flowed: bool,
    /// For a row of a list with more items than rows: how far along the list it is.
    pub list_offset: Option<f64>,
    /// Set for a widget.
    pub sizing: Option<Sizing>,
    pub flow: Option<Flow>,
    pub content: Content,
    /// Whether the player can work it.
    pub is_control: bool,
}

/// Where a node has come to lie.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placed {
    /// Its top-left, from its object's position.
    pub corner: DVec2,
    pub size: DVec2,
    /// Its top-left from its parent's, before any scrolling.
    pub location: DVec2,
    /// How far it can be scrolled.
    pub overflow: f64,
}

/// An object with a widget that has none above it, and all that is below it.
#[derive(Clone)]
pub(super) struct Tree {
    pub root: Obj,
    /// From back to front.
    pub nodes: Arc<[Node]>,
    /// One for each node.
    pub boxes: Arc<[Placed]>,
    pub focus: Focus,
}

#[derive(Clone, Default)]
pub(super) struct Interface {
    /// The objects that may have a running widget.
    pub widgets: BTreeSet<Obj>,
    /// From back to front.
    pub trees: Vec<Tree>,
    /// How far layouts have moved each object from the position that it was given, which decides its order.
    pub shifts: BTreeMap<Obj, Point>,
    /// What `{item}` stands for in an object and its children.
    pub items: BTreeMap<Obj, Value>,
    pub last_pointer: Option<[i16; 2]>,
    /// For how many ticks the direction that last moved the focus has been held.
    pub held_ticks: Option<u32>,
    pub are_players_held: bool,
    pub layouts_computed: u64,
}

impl Resource for Interface {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        // The nodes and the boxes follow from the objects.
        let Self { widgets: _, trees, shifts, items, last_pointer, held_ticks, are_players_held, layouts_computed: _ } =
            self;
        visitor.cosmetic(last_pointer);
        visitor.gameplay(&(shifts, items, held_ticks, are_players_held));
        for tree in trees {
            visitor.gameplay(&tree.focus);
        }
    }
}

pub(super) fn tree_of(world: &World, root: Obj) -> Option<&Tree> {
    world.resource::<Interface>().trees.iter().find(|tree| tree.root == root)
}

/// The tree that an object is in, and its index there.
pub(super) fn tree_with(world: &World, object: Obj) -> Option<(&Tree, usize)> {
    world.resource::<Interface>().trees.iter().find_map(|tree| Some((tree, tree.index_of(object)?)))
}

/// Whether an object is part of the interface: it has one of its components, or is below one that has.
pub fn is_part(world: &World, object: Obj) -> bool {
    tree_with(world, object).is_some()
}

/// Whether a Layout places an object.
pub fn is_flowed(world: &World, object: Obj) -> bool {
    tree_with(world, object).is_some_and(|(tree, index)| tree.nodes[index].is_flowed)
}

/// The box that an object has been given, in the world, if it has a widget or is placed by a Layout.
pub fn box_of(world: &World, object: Obj) -> Option<Rect> {
    let (tree, index) = tree_with(world, object)?;
    (tree.nodes[index].content != Content::Nothing).then(|| tree.rect(world, index))
}

/// The children that an object's Layout places, in their order.
pub fn flowed_children(world: &World, object: Obj) -> Vec<Obj> {
    let Some((tree, index)) = tree_with(world, object) else { return Vec::new() };
    tree.nodes.iter().filter(|node| node.is_flowed && node.parent == Some(index)).map(|node| node.object).collect()
}

/// An object's transform, without the mirroring that it gets from a parent which faces left.
pub(super) fn unmirrored(transform: Transform) -> Transform {
    Transform { scale: transform.scale.abs(), ..transform }
}

/// The upright box in the world around a box in an object's own pixels.
pub(super) fn bounds(transform: Transform, corner: DVec2, size: DVec2) -> Rect {
    let place = |share: DVec2| transform.position + point(transform.offset(corner + size * share));
    let [a, b, c, d] = [DVec2::ZERO, DVec2::ONE, DVec2::X, DVec2::Y].map(place);
    Rect::spanning(a, b).union(Rect::spanning(c, d))
}

impl Tree {
    pub fn index_of(&self, object: Obj) -> Option<usize> {
        self.nodes.iter().position(|node| node.object == object)
    }

    pub fn z_index(&self) -> i32 {
        self.nodes[0].sizing.unwrap_or_default().z_index
    }

    /// The nodes above one, from its parent up.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[index].parent, |above| self.nodes[*above].parent)
    }

    /// The nodes that the player can work.
    pub fn controls(&self, world: &World) -> impl Iterator<Item = usize> {
        let is_there = |object: Obj| world.exists(object) && world.is_active(object);
        (0..self.nodes.len()).filter(move |index| self.nodes[*index].is_control && is_there(self.nodes[*index].object))
    }

    /// Those of them that keys and pads reach.
    pub fn key_controls(&self, world: &World) -> impl Iterator<Item = usize> {
        self.controls(world).filter(|index| control_takes_keys(world, self.nodes[*index].object) == Some(true))
    }

    /// Whether a control is shown as having the focus.
    pub fn is_lit(&self, world: &World, control: Obj) -> bool {
        let takes_keys = control_takes_keys(world, control) == Some(true);
        Some(control) == if takes_keys { self.focus.control } else { self.focus.hovered }
    }

    /// Whether it has a Panel that dims all that is behind it.
    pub fn covers_game(&self, world: &World) -> bool {
        let covers = |object| settings_on::<Panel>(world, object).is_some_and(|panel| panel.covers);
        self.nodes.iter().any(|node| node.sizing.is_some() && world.is_active(node.object) && covers(node.object))
    }

    /// A node's box in the world.
    pub fn rect(&self, world: &World, index: usize) -> Rect {
        let (node, placed) = (&self.nodes[index], self.boxes[index]);
        // The box of a Text or a sprite has its own scale in it already.
        let scaled_by = node.parent.filter(|_| node.sizing.is_none()).map_or(node.object, |it| self.nodes[it].object);
        let transform = Transform { scale: world.transform(scaled_by).scale.abs(), ..world.transform(node.object) };
        bounds(transform, placed.corner, placed.size)
    }

    /// The same in the project's view.
    pub fn rect_in_view(&self, world: &World, index: usize) -> Rect {
        let rect = self.rect(world, index);
        if world.is_on_screen(self.root) {
            return rect;
        }
        let camera = world.camera_view(1.0);
        let [min, max] = [rect.min, rect.max].map(|corner| point(camera.screen_from_world(vector(corner))));
        Rect { min, max }
    }

    /// A point of the view as the tree's own boxes have it.
    pub fn point_from_view(&self, world: &World, at: DVec2) -> Point {
        point(if world.is_on_screen(self.root) { at } else { world.camera_view(1.0).world_from_screen(at) })
    }
}
