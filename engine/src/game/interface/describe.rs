//! Reads a tree's objects into the nodes that are laid out.

use glam::DVec2;

use super::{
    Bar, Button, Layout, Panel, Slider, TextField, lists, setting_of,
    tree::{Content, Flow, Interface, Node},
    widget::{control_takes_keys, settings_on, sizing_of},
    words,
};
use crate::{
    game::{sprites::SpriteRenderer, text::Text},
    math::{Point, X},
    sorting,
    typography::markup,
    value::Value,
    world::{Handle, Obj, World},
};

/// Objects that lie deeper are left out, so that describing and laying out cannot overflow the stack.
const MAX_DEPTH: usize = 48;

/// The sizes of widgets that have been given none, in heights of the theme's text.
const EMPTY_PANEL: DVec2 = DVec2::new(8.0, 4.0);
const BAR: DVec2 = DVec2::new(6.0, 0.6);
const SLIDER: DVec2 = DVec2::new(8.0, 1.2);

/// Where an object stands in its tree.
#[derive(Clone, Default)]
struct Context {
    parent: Option<usize>,
    depth: usize,
    is_flowed: bool,
    list_offset: Option<f64>,
    item: Value,
}

/// The nodes of the tree with this top object. On the way, lists get their rows and texts their items.
pub(super) fn describe(world: &mut World, root: Obj) -> Vec<Node> {
    let mut nodes = Vec::new();
    let item = lists::item_of(world, root).cloned().unwrap_or_else(|| default_item(world));
    add_node(world, root, Context { item, ..Context::default() }, &mut nodes);
    nodes
}

/// What `{item}` stands for outside a list: the project's variable of that name, if it has one.
fn default_item(world: &World) -> Value {
    if world.content().project.variables.contains_key("item") {
        return world.variable("item").ok().cloned().unwrap_or_default();
    }
    // A designer sees `{item.name}` where a player sees nothing.
    if world.is_playing() { "".into() } else { Value::Unit }
}

fn add_node(world: &mut World, object: Obj, mut context: Context, nodes: &mut Vec<Node>) {
    if let Some(own) = world.resource::<Interface>().items.get(&object) {
        context.item = own.clone();
    }
    words::give_item(world, object, &context.item);
    let layout = world.enabled::<Layout>(object);
    let list = layout.and_then(|layout| lists::update_rows(world, layout));
    let (index, sizing) = (nodes.len(), sizing_of(world, object));
    let flow = layout.map(|layout| Flow {
        is_list: list.is_some(),
        full_length: list.as_ref().and_then(|list| list.full_length),
        ..flow_of(world, layout)
    });
    nodes.push(Node {
        object,
        parent: context.parent,
        is_flowed: context.is_flowed,
        list_offset: context.list_offset,
        sizing,
        flow,
        content: match sizing {
            Some(_) => widget_content(world, object, &context.item),
            None if context.is_flowed => picture_content(world, object),
            None => Content::Nothing,
        },
        is_control: sizing.is_some() && control_takes_keys(world, object).is_some(),
    });
    if context.depth == MAX_DEPTH {
        return;
    }
    let flowed = match (list, layout) {
        (Some(list), _) => list.rows,
        (None, Some(layout)) => children_in_flow(world, layout).into_iter().map(|child| (child, None)).collect(),
        (None, None) => Vec::new(),
    };
    let mut free = world.unsorted_children(object).to_vec();
    let is_left_out = |child: Obj| match flow {
        Some(Flow { is_list: false, .. }) => has_box(world, child),
        _ => flowed.iter().any(|(row, _)| *row == child),
    };
    free.retain(|child| world.is_active(*child) && !is_left_out(*child));
    sorting::sort_by_key(&mut free, |child| (z_index_of(world, *child), world.sort_key(*child)));
    let flowed = flowed.into_iter().filter(|(child, _)| world.is_active(*child)).collect::<Vec<_>>();
    let below = Context { parent: Some(index), depth: context.depth + 1, item: context.item, ..Context::default() };
    for (child, list_offset) in flowed {
        add_node(world, child, Context { is_flowed: true, list_offset, ..below.clone() }, nodes);
    }
    for child in free {
        add_node(world, child, below.clone(), nodes);
    }
}

pub(super) fn flow_of(world: &World, layout: Handle<Layout>) -> Flow {
    let (settings, object, spacing) = (world.settings(layout), world.owner(layout), world.content().project.spacing());
    let has_edge = world.enabled::<Panel>(object).is_some() || world.enabled::<Button>(object).is_some();
    Flow {
        direction: settings.direction,
        line_length: settings.line_length(),
        gap: settings.gap.unwrap_or(spacing),
        padding: settings.padding.map_or(DVec2::splat(if has_edge { spacing } else { 0.0 }), DVec2::from),
        align: settings.align,
        justify: settings.justify,
        is_mirrored: settings.mirrors && words::is_mirrored(world),
        is_list: false,
        full_length: None,
    }
}

fn has_box(world: &World, object: Obj) -> bool {
    world.enabled::<Text>(object).is_some()
        || world.enabled::<SpriteRenderer>(object).is_some()
        || sizing_of(world, object).is_some()
}

/// The position that an object was given, whatever a layout has made of it.
pub fn given_position(world: &World, object: Obj) -> Point {
    let shift = world.resource::<Interface>().shifts.get(&object);
    world.local_transform(object).position - shift.copied().unwrap_or_default()
}

/// The children that a layout places, active or not, in their order. Those that were made in play come last.
pub(super) fn children_in_flow(world: &World, layout: Handle<Layout>) -> Vec<Obj> {
    let (object, is_row) = (world.owner(layout), world.settings(layout).direction.axis() == X);
    let mut children = world.unsorted_children(object).to_vec();
    children.retain(|child| has_box(world, *child));
    children.sort_by_cached_key(|child| {
        let at = given_position(world, *child);
        (world.spawn_number(*child), if is_row { [at.x, at.y] } else { [at.y, at.x] }, world.sort_key(*child))
    });
    children
}

/// What orders an object among those of its siblings that no layout places.
fn z_index_of(world: &World, object: Obj) -> i32 {
    let of_text = || settings_on::<Text>(world, object).map(|text| text.z_index);
    let of_sprite = || settings_on::<SpriteRenderer>(world, object).map(|sprite| sprite.z_index);
    let of_widget = sizing_of(world, object).map(|sizing| sizing.z_index.saturating_sub(super::widget::Z_INDEX));
    of_widget.or_else(of_text).or_else(of_sprite).unwrap_or_default()
}

fn widget_content(world: &World, object: Obj, item: &Value) -> Content {
    let text_size = world.content().project.text_size();
    if let Some(button) = settings_on::<Button>(world, object) {
        let [text, detail] = [&button.text, &button.detail].map(|source| words::shown(world, source, item));
        let setting = button
            .action
            .filter(|_| detail.is_empty())
            .map(|action| markup::escape(&setting_of(world, action)).into_owned());
        return Content::Label { text, detail: setting.unwrap_or(detail), size: button.text_size.unwrap_or(text_size) };
    }
    if let Some(field) = settings_on::<TextField>(world, object) {
        let hint = words::shown(world, &field.hint, item);
        return Content::Field { hint, size: field.text_size.unwrap_or(text_size) };
    }
    let least = if world.enabled::<Slider>(object).is_some() {
        SLIDER
    } else if world.enabled::<Bar>(object).is_some() {
        BAR
    } else if world.enabled::<Layout>(object).is_none() {
        EMPTY_PANEL
    } else if !world.has_children(object) && !world.is_playing() {
        // The designer needs something to point at.
        EMPTY_PANEL / 2.0
    } else {
        DVec2::ZERO
    };
    Content::Widget((least * text_size).round())
}

fn picture_content(world: &World, object: Obj) -> Content {
    let scale = world.local_transform(object).scale.abs();
    match world.enabled::<Text>(object) {
        Some(text) => {
            let settings = world.settings(text);
            let Text { size, width, anchor, .. } = *settings;
            let (words, font) = (settings.filled_in(world, text).into_owned(), settings.font.clone());
            Content::Text { words, font, size, width, anchor, scale }
        }
        None => {
            let (corner, size) = SpriteRenderer::resting_box(world, object).unwrap_or_default();
            Content::Picture { corner: corner * scale, size: size * scale }
        }
    }
}
