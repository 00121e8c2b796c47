//! Keeps every tree laid out, and its objects where the layout has them.

use std::collections::BTreeMap;

use super::{
    Layout,
    describe::{describe, given_position},
    flexbox::lay_out,
    focus, lists,
    scrolling::set_scroll,
    tree::{Content, Interface, Tree},
    widget::sizing_of,
    words,
};
use crate::{
    math::{Point, Transform, point},
    sorting,
    world::{Obj, World},
};

/// A list learns the size of its rows from one layout, and so how many it needs for the next.
const MAX_PASSES: usize = 4;

/// Brings the interface up to date with its objects. The end of each tick does so, and only code that needs the boxes
/// at once has to call it. A tree that has not changed is not laid out again.
pub fn arrange(world: &mut World) {
    if world.resource::<Interface>().widgets.is_empty() {
        return;
    }
    forget_what_is_gone(world);
    let widgets = &world.resource::<Interface>().widgets;
    let is_root = |object: &Obj| !world.lineage(*object).skip(1).any(|above| widgets.contains(&above));
    let roots = world.in_order(widgets.iter().copied().filter(is_root));
    let old = world.resource::<Interface>().trees.iter().map(|tree| (tree.root, tree.clone()));
    let (mut old, mut trees): (BTreeMap<_, _>, _) = (old.collect(), Vec::new());
    for root in roots {
        let empty = || Tree { root, nodes: [].into(), boxes: [].into(), focus: Default::default() };
        trees.push(laid_out(world, old.remove(&root).unwrap_or_else(empty)));
    }
    sorting::sort_by_key(&mut trees, Tree::z_index);
    place_objects(world, &trees);
    for tree in &mut trees {
        tree.focus = focus::settled(world, tree);
    }
    let old = &world.resource::<Interface>().trees;
    let is_same = |(old, new): (&Tree, &Tree)| std::sync::Arc::ptr_eq(&old.nodes, &new.nodes) && old.focus == new.focus;
    if old.len() != trees.len() || !old.iter().zip(&trees).all(is_same) {
        world.resource_mut::<Interface>().trees = trees;
    }
}

/// How many times a tree has been laid out in this world's life.
pub fn layouts_computed(world: &World) -> u64 {
    world.resource::<Interface>().layouts_computed
}

pub(super) fn end_tick(world: &mut World) {
    let interface = world.resource::<Interface>();
    // With no interface it is forgotten, so that a mouse which only lay about leaves no trace in the hash.
    let pointer = world.input().pointer.filter(|_| !interface.widgets.is_empty());
    if interface.last_pointer != pointer {
        world.resource_mut::<Interface>().last_pointer = pointer;
    }
    arrange(world);
}

/// An edit may have changed a list's first row, a font or the theme, none of which the nodes show.
pub(super) fn after_edit(world: &mut World) {
    for layout in world.all::<Layout>() {
        lists::drop_rows(world, layout);
    }
    if !world.resource::<Interface>().trees.is_empty() {
        for tree in &mut world.resource_mut::<Interface>().trees {
            tree.nodes = [].into();
        }
    }
    arrange(world);
}

fn forget_what_is_gone(world: &mut World) {
    let interface = world.resource::<Interface>();
    let has_widget =
        |object: Obj| world.exists(object) && world.is_active(object) && sizing_of(world, object).is_some();
    let gone: Vec<_> = interface.widgets.iter().copied().filter(|object| !has_widget(*object)).collect();
    let destroyed: Vec<_> = interface.items.keys().copied().filter(|object| !world.exists(*object)).collect();
    for object in gone {
        world.resource_mut::<Interface>().widgets.remove(&object);
    }
    for object in destroyed {
        world.resource_mut::<Interface>().items.remove(&object);
    }
}

fn laid_out(world: &mut World, mut tree: Tree) -> Tree {
    for _ in 0..MAX_PASSES {
        let nodes = describe(world, tree.root);
        if *nodes == *tree.nodes {
            break;
        }
        tree.boxes = lay_out(world, &nodes).into();
        tree.nodes = nodes.into();
        world.resource_mut::<Interface>().layouts_computed += 1;
        if !lists::measure_rows(world, &tree) {
            break;
        }
    }
    tree
}

/// Moves each object that a layout places, and puts back those that none does any more.
fn place_objects(world: &mut World, trees: &[Tree]) {
    let mut shifts = BTreeMap::new();
    for tree in trees {
        let mut scrolls = vec![0.0; tree.nodes.len()];
        for (index, (node, placed)) in tree.nodes.iter().zip(&*tree.boxes).enumerate() {
            if let Some(layout) = node.flow.and_then(|_| world.enabled::<Layout>(node.object)) {
                scrolls[index] = set_scroll(world, tree, index, world.state(layout).scroll);
            }
            let Some((parent, flow)) = node.parent.and_then(|at| Some((at, tree.nodes[at].flow?))) else { continue };
            if !node.is_flowed {
                continue;
            }
            let mut location = placed.location;
            location[flow.direction.axis()] -= scrolls[parent];
            let position = point(tree.boxes[parent].corner + location - placed.corner);
            let given = given_position(world, node.object);
            move_to(world, node.object, position);
            shifts.insert(node.object, world.local_transform(node.object).position - given);
            if let Content::Text { scale, .. } = node.content {
                words::give_width(world, node.object, Some(placed.size.x / scale.x));
            }
        }
    }
    let old = &world.resource::<Interface>().shifts;
    if *old == shifts {
        return;
    }
    let released = old.keys().copied().filter(|object| !shifts.contains_key(object) && world.exists(*object));
    for object in released.collect::<Vec<_>>() {
        move_to(world, object, given_position(world, object));
        words::give_width(world, object, None);
    }
    world.resource_mut::<Interface>().shifts = shifts;
}

fn move_to(world: &mut World, object: Obj, position: Point) {
    let local = world.local_transform(object);
    if local.position != position {
        world.teleport_locally(object, Transform { position, ..local });
    }
}
