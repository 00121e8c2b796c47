//! A long list, beside a short one that fills the same panel.

use glam::UVec2;
use ledge_engine::{
    Input,
    draw::{DrawList, View},
};
use ledge_tests::{Level, object};
use serde_json::json;

use crate::table::{row, time_each};

/// The time of a tick and a draw list of a list with twelve rows in view, while the wheel turns so many notches a tick.
fn frame_of(items: usize, notches: i8) -> f64 {
    let stock: Vec<_> = (0..items).map(|index| json!({ "name": format!("Ware {index}"), "price": index })).collect();
    let list = object("list").with("Layout", json!({ "items": "stock", "size": [500, 700], "gap": 2 }));
    let button = json!({ "text": "{item.name}", "detail": "{item.price}" });
    let row = object("row").set(json!({ "parent": "list" })).with("Button", button);
    let mut world =
        Level::empty().project(json!({ "variables": { "stock": stock } })).with_all([list, row]).play().world;
    let mut list = DrawList::default();
    time_each(400, || {
        // Down and up again, so that the short list never rests at its end.
        let wheel = if (world.tick() / 40).is_multiple_of(2) { -notches } else { notches };
        world.step(Input { pointer: Some([10, 10]), wheel, ..Input::default() });
        list.build(&world, View::players(&world, UVec2::new(1280, 720), 1.0));
    })
}

pub fn lists() {
    for (doing, notches) in [("at rest", 0), ("scrolling", 1)] {
        let name = format!("A tick and a draw list of a list of 10,000 rows, {doing}");
        row(&name, frame_of(10_000, notches), "100 rows", frame_of(100, notches));
    }
}
