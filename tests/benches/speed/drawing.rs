//! The processor's share of a frame for each way of drawing, beside a tenth as much of it.

use glam::UVec2;
use ledge_engine::{
    Input, World,
    draw::{DrawList, View},
    profile::Profile,
};
use ledge_tests::{Level, ObjectBuilder, Photographer, object, png};
use serde_json::{Value, json};

use crate::{
    frames::{dots, in_view, move_sprites, sprite_place},
    table::{median, row, seconds, timed},
};

const WINDOW: UVec2 = UVec2::new(1280, 720);

const SHADER: &str = "var<private> glow = 1.0; fn shade(pixel: Pixel) -> vec4f { return pixel.color * glow; }";

/// The time of a tick, of `change`, and of culling, sorting and batching the frame, and its number of draw calls.
fn preparing(mut world: World, mut change: impl FnMut(&mut World)) -> (f64, usize) {
    let (mut list, mut renderer) = (DrawList::default(), Photographer::default().renderer);
    let secs = median(7, |_| {
        let ((), secs) = timed(|| {
            world.step(Input::default());
            change(&mut world);
            list.build(&world, View::players(&world, WINDOW, 0.5));
        });
        let mut profile = Profile::default();
        profile.record(seconds, "GPU", || renderer.photograph(&list, WINDOW).expect("the picture can be drawn"));
        secs + profile.entries.iter().filter(|entry| entry.name != "GPU").map(|entry| entry.secs).sum::<f64>()
    });
    (secs, renderer.batch_count())
}

pub fn batches() {
    let [(few, _), (many, _)] = [10_000, 100_000].map(|count| {
        let world = dots(count).play().world;
        let sprites: Vec<_> = world.objects().collect();
        preparing(world, |world| move_sprites(&sprites, world))
    });
    row("SPRITES, moving, culling, sorting and batching 100,000", many, "a tenth as many", few);
}

/// So many objects all over the view, each with a component of one type.
fn scattered(count: i32, kind: &str, fields: impl Fn(i32) -> Value) -> Level {
    let one = |index: i32| {
        let [x, y] = sprite_place(index, 0);
        object(&format!("o{index:06}")).at(x, y).with(kind, fields(index))
    };
    dots(0).with_all((0..count).map(one))
}

fn sprites_with(count: i32, change: impl Fn(i32, ObjectBuilder) -> ObjectBuilder) -> Level {
    dots(0).with_all((0..).zip(in_view(count)).map(|(index, sprite)| change(index, sprite)))
}

fn many_images(count: i32) -> Level {
    let path = |index: i32| format!("assets/{}.png", index % (count / 5));
    let level = sprites_with(count, |index, sprite| sprite.with("SpriteRenderer", json!({ "sprite": path(index) })));
    (0..count / 5).fold(level, |level, index| {
        level.file(&path(index), png(8, 8, |_, _| [index as u8, (index >> 8) as u8, 0, 255]))
    })
}

fn animated(count: i32) -> Level {
    let frames = [[0, 0, 4, 8], [4, 0, 4, 8]].map(|region| json!({ "image": "assets/dot.png", "region": region }));
    let animator = json!({ "animations": { "walk": frames }, "default_animation": "walk" });
    sprites_with(count, |_, sprite| sprite.with("Animator", animator.clone()))
}

fn with_material(count: i32) -> Level {
    let fields = json!({ "material": "shaders/glow.wgsl", "material_values": { "glow": 0.5 } });
    sprites_with(count, |_, sprite| sprite.with("SpriteRenderer", fields.clone())).file("shaders/glow.wgsl", SHADER)
}

fn lights(count: i32) -> Level {
    let crates = (0..200).map(|index| {
        let [x, y] = sprite_place(index, 11);
        object(&format!("c{index}")).at(x, y).with("BoxCollider2D", json!({ "size": [16, 16], "casts_shadow": true }))
    });
    scattered(count, "Light", |_| json!({ "radius": 64 })).with_all(crates).settings(json!({ "ambient": "#202020" }))
}

fn buttons(count: i32) -> Level {
    let button = |index: i32| {
        let fields = json!({ "text": format!("Button {index}") });
        object(&format!("b{index:04}")).set(json!({ "parent": format!("column{}", index % 10) })).with("Button", fields)
    };
    let column = |index: i32| object(&format!("column{index}")).at(index * 128, 0).with("Layout", json!({}));
    Level::empty().with_all((0..10).map(column)).with_all((0..count).map(button))
}

fn script_among_props(count: i32) -> Level {
    let props =
        (0..count).map(|index| object(&format!("p{index}")).at(index * 20, 2000).with("SpriteRenderer", json!({})));
    let script = "fn draw(me) { draw_line(vec2(0, 0), vec2(100, 100), `#fff`, 2); }";
    Level::empty().with_all(props).with(object("pen")).script("pen", script)
}

/// A name, how many there are in the larger scene, and what makes a scene of so many.
type Feature = (&'static str, i32, fn(i32) -> Level);

const FEATURES: &[Feature] = &[
    ("sprites, with an image for every five", 10_000, many_images),
    ("animated sprites", 10_000, animated),
    ("turned sprites", 10_000, |count| sprites_with(count, |index, sprite| sprite.set(json!({ "rotation": index })))),
    ("sprites with a material", 10_000, with_material),
    ("lights among 200 crates", 1000, lights),
    ("texts of ten letters", 2000, |count| {
        scattered(count, "Text", |index| json!({ "text": format!("Text{index:06}") }))
    }),
    ("emitters of 100 particles", 1000, |count| {
        scattered(count, "Particles", |_| json!({ "rate": 100, "lifetime": 1 }))
    }),
    ("buttons", 200, buttons),
    ("props out of view, and a script that draws a line", 100_000, script_among_props),
];

pub fn features() {
    for (name, count, level) in FEATURES {
        let [(few, _), (many, calls)] = [count / 10, *count].map(|count| {
            let mut game = level(count).play();
            game.wait(60);
            preparing(game.world, |_| {})
        });
        row(&format!("A tick and a frame of {count} {name} (draw calls: {calls})"), many, "a tenth as many", few);
    }
}
