//! The interface, for scripts.

use glam::DVec2;
use ledge_script::{Library, List};

use super::{
    Bar, Layout, Slider, TextField, fill, focus_item, is_under_pointer, lists::item_of, routing::has_taken_keys,
    set_focus, set_item, tree::tree_with,
};
use crate::{
    script::READS_UNKNOWN,
    value::Value,
    world::{Obj, World, WorldError},
};

/// What an object's control stands at, or its bar shows.
fn value_of(world: &mut World, object: Obj) -> Value {
    if let Some(slider) = world.get::<Slider>(object) {
        return world.settings(slider).value(world, slider).into();
    }
    if let Some(field) = world.get::<TextField>(object) {
        return world.settings(field).text(world, field).into();
    }
    world.get::<Bar>(object).map(|bar| world.settings(bar).share(world, object)).into()
}

fn scroll_to(world: &mut World, object: Obj, distance: f64) -> Result<(), WorldError> {
    let layout = world.require::<Layout>(object)?;
    world.state_mut(layout).scroll = distance.max(0.0);
    Ok(())
}

pub(super) fn declare(library: &mut Library) {
    library
        .section("Interface", "See [the interface](interface.md).")
        .function(
            "me.show_items(items)",
            "Has its Layout repeat its first child for each item of an array. Call it again when the array has changed.",
            |world: &mut World, me: Obj, items: &List| fill(world, me, Value::List(items.clone())),
        )
        .function(
            "me.show_item(item)",
            "Sets what `{item}` stands for in its texts and buttons, and its children's.",
            |world: &mut World, me: Obj, item: Value| set_item(world, me, item),
        )
        .costs(60)
        .function("me.shown_item()", "That value, or in a list its row's item, or `()`.", |world: &mut World, me: Obj| {
            item_of(world, me).cloned()
        })
        .function(
            "me.focus()",
            "Gives the focus to it or to the first control below it, and scrolls that into view.",
            |world: &mut World, me: Obj| _ = set_focus(world, me),
        )
        .costs(5000)
        .function("me.focus(index)", "The same for a row of its list.", |world: &mut World, me: Obj, index: i64| {
            focus_item(world, me, index.max(0) as usize);
        })
        .costs(5000)
        .function("me.has_focus()", "", |world: &mut World, me: Obj| {
            tree_with(world, me).is_some_and(|(tree, _)| tree.focus.control == Some(me))
        })
        .function("me.scroll_to(distance)", "Scrolls its Layout to so many pixels from its beginning.", scroll_to)
        .function("me.control_value()", "Its Slider's number, its TextField's text, or how full its Bar is.", value_of)
        .function("is_in_menu()", "Whether this tick's keys and pads work buttons.", |world: &mut World| {
            has_taken_keys(world)
        })
        .function(
            "is_pointer_on_interface()",
            "Whether a panel or a control is under the mouse, so that a click is not meant for the level.",
            |world: &mut World| {
                world.input().pointer.is_some_and(|at| is_under_pointer(world, DVec2::from(at.map(f64::from))))
            },
        )
        .reads(READS_UNKNOWN);
}
