//! Layouts that repeat a row for each item of an array.

use glam::uvec2;
use ledge_engine::{
    Input,
    components::{SpriteRenderer, Text},
    draw::{DrawList, View},
    game::interface,
};
use ledge_tests::{Game, Level, object, png};
use serde_json::{Value, json};

use super::{button, child, in_view, layout, lit, press, screen};

const SHOP: &str = "
    fn buy(me, item, index) { this.bought = [item.name, index]; game.stock.remove(index); }
    fn look(me, item) { this.looked_at = item.name; }";

/// A list of so many wares, of which five are in view.
fn shop(count: usize, fields: Value) -> Level {
    let stock: Vec<_> = (0..count).map(|index| json!({ "name": format!("w{index}"), "price": index })).collect();
    let row = json!({ "text": "{item.name}", "detail": "{item.price:02}", "size": [0, 10] });
    let row = button("row", row).with("Button", json!({ "function": "buy", "focus_function": "look" }));
    let list = layout(json!({ "items": "stock", "size": [150, 58] })).with("Layout", fields);
    screen().project(json!({ "variables": { "stock": stock } })).with(list).with(row).script("box", SHOP)
}

#[test]
fn a_row_shows_each_item() {
    let shown = interface::buttons(&shop(2, json!({})).play().world);
    assert_eq!(Vec::from_iter(shown.iter().map(|it| [&*it.label, &*it.value])), [["w0", "00"], ["w1", "01"]]);
}

#[test]
fn a_variable_named_item_is_shown_outside_a_list() {
    let level = screen().project(json!({ "variables": { "item": "Sword" } })).with(layout(json!({})));
    assert_eq!(in_view(&level.with(button("a", json!({ "text": "Drop {item}" }))).play()), ["Drop Sword"]);
}

#[test]
fn a_rows_function_gets_its_item_and_index() {
    let mut game = shop(100, json!({})).play();
    assert_eq!(press(&mut game, "up up confirm").this("box")["bought"], json!(["w98", 98]));
}

#[test]
fn a_script_hears_which_item_has_the_focus() {
    assert_eq!(press(&mut shop(9, json!({})).play(), "down down").this("box")["looked_at"], "w2");
}

#[test]
fn the_focus_stays_near_when_its_item_is_removed() {
    let mut game = shop(3, json!({})).play();
    assert_eq!(lit(press(&mut game, "down confirm")), "w2");
    assert_eq!(lit(press(&mut game, "confirm")), "w0");
    assert!(in_view(press(&mut game, "confirm")).is_empty());
}

#[test]
fn the_keys_walk_through_every_item_of_a_long_list() {
    let mut game = shop(40, json!({})).play();
    for index in (1..40).chain([0]) {
        assert_eq!(lit(press(&mut game, "down")), format!("w{index}"));
    }
}

#[test]
fn a_long_grid_scrolls_by_whole_lines() {
    let mut game = shop(1000, json!({ "direction": "grid", "columns": 3 })).play();
    assert_eq!(lit(press(&mut game, &format!("right{}", " down".repeat(20)))), "w61");
}

#[test]
fn ten_thousand_items_have_as_many_objects_quads_and_layouts_as_a_hundred() {
    let cost = |count| {
        let mut game = shop(count, json!({})).play();
        for _ in 0..10 {
            game.step(Input { pointer: Some([1, 11]), wheel: -1, ..Input::default() });
        }
        let mut list = DrawList::default();
        list.build(&game.world, View::players(&game.world, uvec2(320, 180), 1.0));
        (game.world.objects().len(), list.quads().len(), interface::layouts_computed(&game.world))
    };
    assert_eq!(cost(10_000), cost(100));
    assert!(cost(10_000).0 <= 10);
}

#[test]
fn a_list_with_no_size_is_no_longer_than_the_view() {
    let game = shop(10_000, json!({ "size": [150, 0] })).play();
    assert_eq!(in_view(&game).len(), 15);
}

fn filled_by_script(items: &str, row: impl IntoIterator<Item = ledge_tests::ObjectBuilder>) -> Game {
    let level = screen().with(layout(json!({ "size": [100, 40] }))).with_all(row);
    let level = level.file("a.png", png(4, 4, |_, _| [255; 4])).file("b.png", png(4, 4, |_, _| [9; 4]));
    level.script("box", &format!("fn start(me) {{ {items} }}")).play()
}

#[test]
fn a_script_fills_a_list_and_focuses_a_distant_item() {
    let script = "let all = []; for n in 0..500 { all.push(n); } me.show_items(all); me.focus(321);";
    assert_eq!(lit(&filled_by_script(script, [button("row", json!({ "text": "{item}" }))])), "321");
}

#[test]
fn a_sprite_that_is_named_like_a_key_shows_the_items_image() {
    let row = [child("row", "box").with("Layout", json!({})), child("icon", "row").with("SpriteRenderer", json!({}))];
    let game = filled_by_script("me.show_items([#{ icon: `a.png` }, #{ icon: `b.png` }, #{}]);", row);
    let world = &game.world;
    let images = world.named("icon").filter_map(|icon| world.enabled::<SpriteRenderer>(icon));
    assert_eq!(Vec::from_iter(images.map(|sprite| &*world.settings(sprite).sprite)), ["a.png", "b.png"]);
}

#[test]
fn an_item_that_is_disabled_cannot_be_pressed() {
    let mut game = filled_by_script("me.show_items([#{ disabled: true }, #{}]);", [button("row", json!({}))]);
    assert_eq!(press(&mut game, "confirm down confirm").when("pressed"), [5]);
}

#[test]
fn an_edit_of_the_first_row_reaches_them_all() {
    let mut game = shop(3, json!({})).play();
    press(&mut game, "down").set("row.Button", "text", "A {item.name}");
    assert_eq!((in_view(&game).join(","), lit(&game)), ("A w0,A w1,A w2".into(), "A w1".into()));
}

#[test]
fn rows_leave_the_ids_of_spawned_objects_as_they_were() {
    let spawned_id = |count| {
        let mut game = shop(count, json!({})).prefab("coin", [ledge_tests::object("coin")]).play();
        let coin = game.world.spawn_prefab("prefabs/coin.json", Default::default()).unwrap();
        game.world.id(coin).to_owned()
    };
    assert_eq!(spawned_id(50), spawned_id(1));
}

#[test]
fn a_clone_goes_on_exactly_as_its_world_does() {
    let mut game = shop(50, json!({})).play();
    let mut clone = game.hold("down", 60).clone();
    let [first, second] = [&mut game, &mut clone].map(|game| press(game.hold("down", 30), "confirm").world.hash());
    assert_eq!(first, second);
}

#[test]
fn a_list_whose_variable_holds_no_list_says_so() {
    let mut game = shop(0, json!({})).project(json!({ "variables": { "stock": 5 } })).play();
    assert_eq!(game.wait(2).said("the variable \"stock\" holds no list"), 1);
}

#[test]
fn a_persistent_list_keeps_its_rows_and_focus_in_the_next_scene() {
    let level = shop(50, json!({})).change("box", |list| list.set(json!({ "persistent": true })));
    let mut game = level.scene("next", Level::empty()).play();
    press(&mut game, "up").world.switch_scene("next", Default::default(), Default::default());
    assert_eq!((lit(press(game.wait(60), "up")), game.world.scene_name()), ("w48".into(), "next"));
}

#[test]
fn a_text_outside_any_layout_shows_its_item() {
    let banner = object("banner").with("Text", json!({ "text": "Welcome to {item}" }));
    let game = screen().with(banner).script("banner", r#"fn start(me) { me.show_item("Rushmarket"); }"#).play();
    let text = game.part::<Text>("banner");
    assert_eq!(game.world.settings(text).filled_in(&game.world, text), "Welcome to Rushmarket");
}
