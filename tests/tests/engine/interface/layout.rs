//! Where a Layout puts its children.

use ledge_engine::{World, game::interface};
use ledge_tests::Game;
use serde_json::json;

use super::{box_of, button, buttons, child, in_view, layout, screen};

#[test]
fn a_column_fits_its_children_inside_a_panels_edge() {
    let game = screen().with(layout(json!({})).with("Panel", json!({}))).with_all(buttons("ab")).play();
    let boxes = ["box", "a", "b"].map(|id| box_of(&game, id));
    assert_eq!(boxes, [[0.0, 0.0, 44.0, 26.0], [2.0, 2.0, 40.0, 10.0], [2.0, 14.0, 40.0, 10.0]]);
}

#[test]
fn a_child_that_grows_takes_the_rest_of_a_row() {
    let row = layout(json!({ "direction": "row", "size": [200, 20] }));
    let game = screen().with(row).with_all(buttons("ac")).with(button("b", json!({ "grow": true }))).play();
    assert_eq!([box_of(&game, "b"), box_of(&game, "c")], [[42.0, 0.0, 116.0, 20.0], [160.0, 5.0, 40.0, 10.0]]);
}

#[test]
fn a_grids_short_last_line_keeps_to_the_columns() {
    let grid = layout(json!({ "direction": "grid", "columns": 3, "size": [94, 0] }));
    let game = screen().with(grid).with_all(["a", "b", "c", "d", "e"].map(|id| button(id, json!({})))).play();
    assert_eq!([box_of(&game, "b"), box_of(&game, "e")], [[32.0, 0.0, 30.0, 15.0], [32.0, 17.0, 30.0, 15.0]]);
}

#[test]
fn children_follow_the_order_of_their_own_positions() {
    let mut game = screen().with(layout(json!({}))).with_all(buttons("abc")).change("a", |it| it.at(0, 5)).play();
    assert_eq!(in_view(&game), ["b", "c", "a"]);
    game.set("b", "position", json!([0, 9]));
    assert_eq!(in_view(game.wait(2)), ["c", "a", "b"]);
}

#[test]
fn an_inactive_child_leaves_no_gap_and_comes_back_to_its_place() {
    let mut game = screen().with(layout(json!({}))).with_all(buttons("abc")).play();
    let middle = game.object("b");
    game.world.set_active(middle, false);
    assert_eq!(box_of(game.wait(1), "c")[1], 12.0);
    game.world.set_active(middle, true);
    assert_eq!(in_view(game.wait(1)), ["a", "b", "c"]);
}

#[test]
fn a_child_goes_back_to_its_own_position_when_the_layout_is_switched_off() {
    let mut game = screen().with(layout(json!({}))).with_all(buttons("ab")).change("b", |it| it.at(70, 80)).play();
    game.set("box.Layout", "enabled", false);
    assert_eq!(box_of(&game, "b")[..2], [70.0, 80.0]);
}

#[test]
fn a_text_wraps_at_the_width_of_its_column() {
    let text = child("a", "box").with("Text", json!({ "text": "one two three four five six", "size": 10 }));
    let game = screen().with(layout(json!({ "size": [60, 0] }))).with(text).with_all(buttons("b")).play();
    assert_eq!([box_of(&game, "a"), box_of(&game, "b")], [[0.0, 0.0, 60.0, 30.0], [10.0, 32.0, 40.0, 10.0]]);
}

#[test]
fn a_long_button_is_no_wider_than_the_column_that_aligns_it() {
    let column = layout(json!({ "size": [60, 0], "align": "end" }));
    let game = screen().with(column).with(button("a", json!({ "text": "An answer that is far too long" }))).play();
    assert_eq!(box_of(&game, "a"), [0.0, 0.0, 60.0, 15.0]);
}

#[test]
fn a_sprite_is_placed_by_its_box_whatever_its_anchor() {
    let sprite = child("b", "box").with("SpriteRenderer", json!({ "size": [8, 6], "anchor": "center" }));
    let game = screen().with(layout(json!({ "direction": "row" }))).with_all(buttons("a")).with(sprite).play();
    assert_eq!(game.world.position(game.object("b")).to_array(), [46.0, 5.0]);
}

#[test]
fn an_anchored_panel_keeps_to_its_corner_as_it_grows() {
    let panel = layout(json!({ "anchor": "bottomright" })).set(json!({ "screen_anchor": "bottomright" }));
    assert_eq!(box_of(&screen().with(panel).with_all(buttons("ab")).play(), "box"), [280.0, 158.0, 40.0, 22.0]);
}

#[test]
fn a_tree_is_laid_out_again_only_when_it_changes() {
    let level = screen().project(json!({ "variables": { "coins": 1, "other": 1 } })).with(layout(json!({})));
    let mut game = level.with(button("a", json!({ "text": "{coins} coins" }))).play();
    let count_after = |game: &mut Game, variable: &str| {
        game.world.set_variable(variable, 1000_i64.into()).unwrap();
        interface::layouts_computed(&game.hold("down", 100).world)
    };
    assert_eq!([count_after(&mut game, "other"), count_after(&mut game, "coins")], [1, 2]);
}

#[test]
fn a_scene_that_is_only_looked_at_is_laid_out_too() {
    let document = screen().with(layout(json!({}))).with_all(buttons("ab")).document();
    let world = World::preview(document.content().clone(), "main").unwrap();
    assert_eq!(world.position(world.find_id("b").unwrap()).y, 12.0);
}

#[test]
fn layouts_nested_thousands_deep_do_not_overflow_the_stack() {
    let id = |depth: usize| if depth == 0 { "box".into() } else { format!("n{depth}") };
    let nested = (1..2000).map(|depth| child(&id(depth), &id(depth - 1)).with("Layout", json!({ "padding": [1, 0] })));
    assert!(box_of(screen().with(layout(json!({}))).with_all(nested).play().wait(1), "box")[2] > 40.0);
}

#[test]
fn a_row_is_mirrored_in_a_language_that_is_read_from_the_right() {
    let level = screen().project(json!({ "language": "ar" })).with(layout(json!({ "direction": "row" })));
    assert_eq!(box_of(&level.with_all(buttons("ab")).play(), "a")[0], 42.0);
}

#[test]
fn a_button_is_as_wide_as_its_translation() {
    let catalogue =
        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\nmsgid \"a\"\nmsgstr \"Annuler\"\n";
    let mut game =
        screen().file("locales/fr.po", catalogue).with(layout(json!({}))).with(button("a", json!({}))).play();
    let narrow = box_of(&game, "a")[2];
    game.world.set_language("fr").unwrap();
    assert!(in_view(game.wait(1)) == ["Annuler"] && box_of(&game, "a")[2] > 2.0 * narrow);
}
