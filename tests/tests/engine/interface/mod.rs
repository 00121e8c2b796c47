//! Panels, layouts, buttons, bars, sliders and text fields.

mod controls;
mod focus;
mod layout;
mod lists;
mod looks;
mod menus;
mod typing;

use ledge_engine::{Input, game::interface, math::vector};
use ledge_tests::{Game, Level, ObjectBuilder, object};
use serde_json::{Value, json};

/// A small view, in which a button is 15 px tall.
fn screen() -> Level {
    themed(Level::empty())
}

fn themed(level: Level) -> Level {
    level.project(json!({ "view": [320, 180], "background": "#000000", "theme": { "text_size": 10, "spacing": 2 } }))
}

/// A Layout called `box`, at the top-left of the screen.
fn layout(fields: Value) -> ObjectBuilder {
    object("box").set(json!({ "screen_anchor": "topleft" })).with("Layout", fields)
}

fn child(id: &str, parent: &str) -> ObjectBuilder {
    object(id).set(json!({ "parent": parent }))
}

/// A Button in `box` that says its id.
fn button(id: &str, fields: Value) -> ObjectBuilder {
    child(id, "box").with("Button", json!({ "text": id })).with("Button", fields)
}

/// Such buttons of 40×10 px, one for each letter.
fn buttons(ids: &str) -> impl Iterator<Item = ObjectBuilder> {
    ids.chars().map(|id| button(&id.to_string(), json!({ "size": [40, 10] })))
}

/// An object's box as x, y, width and height.
fn box_of(game: &Game, id: &str) -> [f64; 4] {
    let rect = interface::box_of(&game.world, game.object(id)).expect("it has a box");
    let (corner, size) = (vector(rect.min), vector(rect.size()));
    [corner.x, corner.y, size.x, size.y].map(|length| (length * 100.0).round() / 100.0)
}

/// What the lit button says.
fn lit(game: &Game) -> String {
    interface::buttons(&game.world).into_iter().filter(|it| it.is_chosen).map(|it| it.label).collect()
}

/// What the buttons in view say.
fn in_view(game: &Game) -> Vec<String> {
    interface::buttons(&game.world).into_iter().map(|button| button.label).collect()
}

/// Presses each action for a tick, with a tick between them.
fn press<'a>(game: &'a mut Game, actions: &str) -> &'a mut Game {
    for action in actions.split(' ') {
        game.hold(action, 1).wait(1);
    }
    game
}

/// Puts the pointer's button down at the first point, moves through the rest, and lets go.
fn drag<'a>(game: &'a mut Game, points: &[[i16; 2]]) -> &'a mut Game {
    for (index, at) in points.iter().enumerate() {
        game.step(Input { pointer: Some(*at), click: index == 0, is_pointer_down: true, ..Input::default() });
    }
    game.step(Input { pointer: points.last().copied(), ..Input::default() });
    game
}
