//! Layouts that show the items of a list. Only the items in view have objects, which are used again as it scrolls.

use std::ops::Range;

use serde::Serialize;

use super::{
    Layout,
    describe::{children_in_flow, flow_of, given_position},
    tree::{Interface, Tree},
    widget::sizing_of,
    words::give_item,
};
use crate::{
    content::{ObjectTemplate, PrefabTemplate},
    game::sprites::SpriteRenderer,
    log::Level,
    math::vector,
    value::Value,
    world::{Handle, Obj, World, WorldError},
};

/// The most rows that one list has, however small they are.
const MAX_ROWS: usize = 2000;

/// A line that is partly in view, and one beyond each end for the focus to move to.
const SPARE_LINES: usize = 3;

/// An object that shows one item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Row {
    object: Obj,
    /// Unset while it is not needed.
    index: Option<usize>,
}

/// The part of a list that has objects.
pub(super) struct ShownRows {
    /// In the order of their items, each with its offset if not every item has a row.
    pub rows: Vec<(Obj, Option<f64>)>,
    /// How long the list is, if not every item has a row.
    pub full_length: Option<f64>,
}

/// Has an object's Layout show the items of a list, in place of its variable's.
pub fn fill(world: &mut World, object: Obj, items: Value) -> Result<(), WorldError> {
    let layout = world.require::<Layout>(object)?;
    world.state_mut(layout).items = Some(items);
    Ok(())
}

/// Sets what `{item}` stands for in the texts and buttons of a part of the interface, and of its children.
pub fn set_item(world: &mut World, object: Obj, item: Value) {
    if world.exists(object) && world.resource::<Interface>().items.get(&object) != Some(&item) {
        show_pictures(world, object, &item);
        world.resource_mut::<Interface>().items.insert(object, item);
        // A text that is in no panel or layout is never described, and would not get it otherwise.
        for member in world.family(object) {
            let item = item_of(world, member).cloned().unwrap_or_default();
            give_item(world, member, &item);
        }
    }
}

/// Gives each sprite that is named like a key of the item the image which that key names.
fn show_pictures(world: &mut World, object: Obj, item: &Value) {
    let old = world.resource::<Interface>().items.get(&object).cloned().unwrap_or_default();
    for member in world.family(object) {
        let Some(sprite) = world.get::<SpriteRenderer>(member) else { continue };
        let path_in = |item: &Value| item.as_map()?.get(world.name(member))?.as_str().map(String::from);
        let Some(path) = path_in(item).or_else(|| path_in(&old).map(|_| String::new())) else { continue };
        world.set_enabled(sprite, !path.is_empty());
        if !path.is_empty() && world.settings(sprite).sprite != path {
            world.change(sprite, |sprite| sprite.sprite = path);
        }
    }
}

/// What `{item}` stands for in an object.
pub(super) fn item_of(world: &World, object: Obj) -> Option<&Value> {
    world.lineage(object).find_map(|above| world.resource::<Interface>().items.get(&above))
}

/// The innermost row that an object is or is in, with its list.
fn row_of(world: &World, object: Obj) -> Option<(Handle<Layout>, Row)> {
    world.lineage(object).find_map(|member| {
        let layout = world.get::<Layout>(world.parent(member)?)?;
        Some((layout, *world.state(layout).rows.iter().find(|row| row.object == member)?))
    })
}

/// The index of the item that an object shows, if it is in a list.
pub fn item_index(world: &World, object: Obj) -> Option<usize> {
    row_of(world, object)?.1.index
}

/// The object that shows an item of a list, if that is in view.
pub(super) fn row_for(world: &World, layout: Handle<Layout>, index: usize) -> Option<Obj> {
    world.state(layout).rows.iter().find(|row| row.index == Some(index)).map(|row| row.object)
}

/// The object that a designer edits to change this one: for a copy in a list its model, and for a part of a Menu that
/// Menu's object. Any other object is its own.
pub fn original(world: &World, mut object: Obj) -> Obj {
    while world.is_generated(object) {
        let (id, top) = (world.id(object), world.lineage(object).last().unwrap_or(object));
        let source = match row_of(world, object).filter(|_| !world.is_generated(top)) {
            Some((layout, row)) => match id.strip_prefix(world.id(row.object)).and_then(|it| it.strip_prefix('/')) {
                Some(inner) => world.find_id(inner),
                None => world.state(layout).rows.first().map(|first| first.object),
            },
            None => world.id(top).rsplit_once('@').and_then(|(owner, _)| world.find_id(owner)),
        };
        match source.filter(|source| *source != object) {
            Some(source) => object = source,
            None => break,
        }
    }
    object
}

/// Gives the items that are in view their rows. Gives nothing for a layout that is no list.
pub(super) fn update_rows(world: &mut World, layout: Handle<Layout>) -> Option<ShownRows> {
    let variable = &world.settings(layout).items;
    let bound = || (!variable.is_empty()).then(|| world.variable(variable).ok()).flatten();
    let Some(items) = world.state(layout).items.as_ref().or_else(bound).map(|it| it.as_list().cloned()) else {
        drop_rows(world, layout);
        return None;
    };
    if items.is_none() && world.is_playing() {
        let (list, variable) = (world.name(world.owner(layout)), &world.settings(layout).items);
        let text = format!("{list:?} shows nothing, since the variable {variable:?} holds no list");
        world.log_once(Level::Warning, "interface", text);
    }
    // The designer needs a row to look at.
    let items = items.filter(|items| !items.is_empty());
    let items = items.unwrap_or_else(|| std::iter::repeat_n(Value::Unit, (!world.is_playing()).into()).collect());
    if world.state(layout).rows.iter().any(|row| !world.exists(row.object)) {
        drop_rows(world, layout);
    }
    if world.state(layout).rows.is_empty() {
        let object = *children_in_flow(world, layout).first()?;
        world.state_mut(layout).rows.push(Row { object, index: None });
    }
    let wanted = wanted_items(world, layout, items.len());
    let rows = assign_rows(world, layout, wanted.clone());
    for row in &rows {
        world.set_active(row.object, row.index.is_some());
        if let Some(index) = row.index {
            set_item(world, row.object, items[index].clone());
        }
    }
    let (flow, pitch) = (flow_of(world, layout), world.state(layout).pitch);
    let is_partial = wanted.len() < items.len() && pitch > 0.0;
    let mut shown: Vec<_> = rows.iter().filter_map(|row| Some((row.index?, row.object))).collect();
    crate::sorting::sort(&mut shown);
    if world.state(layout).rows != rows {
        world.state_mut(layout).rows = rows;
    }
    let offset = |index: usize| is_partial.then_some((index / flow.line_length) as f64 * pitch);
    Some(ShownRows {
        rows: shown.into_iter().map(|(index, object)| (object, offset(index))).collect(),
        full_length: is_partial.then(|| items.len().div_ceil(flow.line_length) as f64 * pitch - flow.gap),
    })
}

/// The indices of the items that may be in view.
fn wanted_items(world: &World, layout: Handle<Layout>, count: usize) -> Range<usize> {
    let (settings, state) = (world.settings(layout), world.state(layout));
    let (axis, line_length) = (settings.direction.axis(), settings.line_length());
    if state.pitch == 0.0 {
        return 0..count.min(line_length);
    }
    let view = f64::from(world.content().project.view_size()[axis]);
    let given = sizing_of(world, world.owner(layout)).filter(|it| !it.grow && it.size[axis] > 0.0);
    let room = given.map_or(view, |sizing| sizing.size[axis]);
    let lines = ((room / state.pitch) as usize + 1 + SPARE_LINES).min(MAX_ROWS / line_length);
    let last_start = count.div_ceil(line_length).saturating_sub(lines);
    let first = ((state.scroll / state.pitch) as usize).saturating_sub(1).min(last_start);
    first * line_length..count.min((first + lines) * line_length)
}

/// A row keeps its item while that is wanted, so that the focus stays on it.
fn assign_rows(world: &mut World, layout: Handle<Layout>, wanted: Range<usize>) -> Vec<Row> {
    let mut rows = world.state(layout).rows.clone();
    let mut has_row = vec![false; wanted.len()];
    for row in &mut rows {
        row.index = row.index.filter(|index| wanted.contains(index));
        if let Some(index) = row.index {
            has_row[index - wanted.start] = true;
        }
    }
    let mut missing = wanted.zip(has_row).filter(|(_, has_row)| !has_row).map(|(index, _)| index);
    for row in rows.iter_mut().filter(|row| row.index.is_none()) {
        row.index = missing.next();
    }
    let mut model = None;
    for index in missing {
        let first = rows[0].object;
        let Some(model) = model.get_or_insert_with(|| model_of(world, first)).as_ref() else { break };
        let id = format!("{}@{}", world.id(first), rows.len());
        let Some(object) = world.generate(model, &id, Some(world.owner(layout))) else { break };
        // It shows the first row's pictures, which its own item must replace.
        let shown = item_of(world, first).cloned().unwrap_or_default();
        world.resource_mut::<Interface>().items.insert(object, shown);
        rows.push(Row { object, index: Some(index) });
    }
    rows
}

/// A list's first row as a prefab, without the copies that lists inside it have made.
fn model_of(world: &World, first: Obj) -> Option<PrefabTemplate> {
    let is_copy = |member: Obj| {
        let list = world.parent(member).and_then(|parent| world.get::<Layout>(parent));
        list.is_some_and(|list| world.state(list).rows.iter().skip(1).any(|row| row.object == member))
    };
    let is_own = |member: &Obj| !world.lineage(*member).take_while(|above| *above != first).any(is_copy);
    let template =
        |member: Obj| ObjectTemplate { position: vector(given_position(world, member)), ..world.template_of(member) };
    PrefabTemplate::of(world.family(first).into_iter().filter(is_own).map(template).collect())
}

/// Destroys a list's copies, and leaves its first row as the designer made it.
pub(super) fn drop_rows(world: &mut World, layout: Handle<Layout>) {
    if world.state(layout).rows.is_empty() {
        return;
    }
    let state = world.state_mut(layout);
    let rows = std::mem::take(&mut state.rows);
    state.pitch = 0.0;
    for copy in &rows[1..] {
        world.destroy(copy.object);
    }
    if world.exists(rows[0].object) {
        world.set_active(rows[0].object, true);
        world.resource_mut::<Interface>().items.remove(&rows[0].object);
    }
}

/// Notes how much room the rows of a tree's lists take. Tells whether any takes more than was known.
pub(super) fn measure_rows(world: &mut World, tree: &Tree) -> bool {
    let mut has_grown = false;
    for (node, placed) in tree.nodes.iter().zip(&*tree.boxes).filter(|(node, _)| node.is_flowed) {
        let parent = &tree.nodes[node.parent.unwrap_or_default()];
        let list = parent.flow.filter(|flow| flow.is_list).zip(world.enabled::<Layout>(parent.object));
        let Some((flow, layout)) = list else { continue };
        let pitch = (placed.size[flow.direction.axis()] + flow.gap).max(1.0);
        if pitch > world.state(layout).pitch {
            world.state_mut(layout).pitch = pitch;
            has_grown = true;
        }
    }
    has_grown
}
