//! The processor time of the editor's frame while it is used, in a small scene and in huge ones with the same view.
//! The whole interface runs and the draw list is built; nothing is sent to a GPU.

use std::time::Instant;

use egui::{Key, PointerButton};
use ledge_tests::{Desk, Level, thing};
use serde_json::json;

const FRAMES: usize = 200;

fn level(objects: i32, [columns, rows]: [usize; 2]) -> Level {
    let sprite = |id: &str, x, y| thing(id).at(x, y).with("SpriteRenderer", json!({ "size": [16, 16] }));
    // Only the first few lie in view.
    let props = (0..objects).map(|index| {
        sprite(&format!("prop{index}"), index % 300 * 24 + if index < 10 { 0 } else { 5000 }, -200 - index / 300 * 24)
    });
    Level::drawn(&vec!["#".repeat(columns); rows]).with_all(props).with(sprite("held", 0, -64))
}

/// The median of the milliseconds that a frame takes.
fn median(mut frame: impl FnMut(usize)) -> f64 {
    let time = |index| {
        let began = Instant::now();
        frame(index);
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..FRAMES).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[FRAMES / 2]
}

fn dragging(desk: &mut Desk, button: PointerButton, place: impl Fn(usize) -> [f64; 2]) -> f64 {
    let points: Vec<_> = (0..=FRAMES).map(place).map(|[x, y]| desk.screen(x, y)).collect();
    desk.point(points[0]);
    desk.button(points[0], button, true);
    let time = median(|index| desk.point(points[index + 1]));
    desk.button(points[FRAMES], button, false);
    desk.frames(2);
    time
}

fn measure(level: &Level) -> [f64; 4] {
    let mut desk = Desk::open(level);
    desk.harness.set_size([1920.0, 1080.0].into());
    desk.frames(3).session().log.print = false;
    let drag = dragging(&mut desk, PointerButton::Primary, |index| [4.0 + (index % 20) as f64 * 8.0, -60.0]);
    let scroll = dragging(&mut desk, PointerButton::Middle, |index| [(index % 20) as f64 * 4.0, 0.0]);
    let paint = dragging(desk.press(Key::Escape).press(Key::E), PointerButton::Primary, |index| {
        [(index % 20) as f64 * 16.0, (index / 20) as f64 * 16.0 + 8.0]
    });
    let undo = median(|index| {
        if index % 2 == 0 {
            desk.session().undo()
        } else {
            desk.session().redo()
        }
        desk.frames(1);
    });
    [paint, drag, scroll, undo]
}

fn main() {
    let small = measure(&level(100, [64, 32]));
    println!("| Scene | Painting | Dragging | Scrolling | Undoing |\n|---|---|---|---|---|");
    println!("| 100 objects, 64×32 tiles | {} |", small.map(|time| format!("{time:.2} ms")).join(" | "));
    for (name, level) in [("100,000 objects", level(100_000, [64, 32])), ("4096×1024 tiles", level(100, [4096, 1024]))]
    {
        let cells: Vec<_> = measure(&level)
            .iter()
            .zip(small)
            .map(|(time, small)| format!("{time:.2} ms ({:.1}×)", time / small))
            .collect();
        println!("| {name} | {} |", cells.join(" | "));
    }
}
