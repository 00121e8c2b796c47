//! What a screen full of text costs a frame.

use glam::UVec2;
use ledge_engine::draw::{DrawList, View};
use ledge_tests::{Level, object};
use serde_json::json;

use crate::table::{row, time_each};

/// A frame of 25 lines of 80 letters, each of which shows the variable `n`.
fn frame_secs(changes_each_frame: bool) -> f64 {
    let line = |index: i32| {
        let text =
            format!("{index:02} {{n:06}} The quick brown fox jumps over the lazy dog, and over the hedge again.");
        object(&format!("line{index}")).at(0, index * 24).with("Text", json!({ "text": text, "size": 24 }))
    };
    let mut world = Level::empty().project(json!({ "variables": { "n": 0 } })).with_all((0..25).map(line)).play().world;
    let (mut list, mut frame) = (DrawList::default(), 0i64);
    time_each(100, || {
        frame += i64::from(changes_each_frame);
        world.set_variable("n", frame.into()).expect("the project declares it");
        list.build(&world, View::players(&world, UVec2::new(1280, 720), 0.5));
    })
}

pub fn screen_of_letters() {
    row("A draw list of 2,000 unchanged letters", frame_secs(false), "all shaped anew", frame_secs(true));
}
