//! How keys, pads and the pointer reach controls.

use ledge_engine::Input;
use ledge_tests::{Game, Level, object};
use serde_json::json;

use super::{box_of, button, buttons, child, drag, in_view, layout, lit, press, screen, themed};
use crate::{menus::tap, running::plain};

fn grid() -> Game {
    screen().with(layout(json!({ "direction": "grid", "columns": 3 }))).with_all(buttons("abcdefgh")).play()
}

/// Ten buttons of which three are in view.
fn long_column() -> Game {
    screen().with(layout(json!({ "size": [50, 34] }))).with_all(buttons("abcdefghij")).play()
}

fn with_player(fields: serde_json::Value) -> Level {
    themed(plain(json!({}))).with(layout(json!({}))).with(button("a", fields))
}

#[test]
fn the_first_control_has_the_focus_with_no_set_up() {
    assert_eq!(lit(&grid()), "a");
}

#[test]
fn the_directions_lead_through_a_grid_and_round_its_edges() {
    for (actions, reached) in [("right down", "e"), ("down down right", "h"), ("left", "c"), ("up", "g")] {
        assert_eq!(lit(press(&mut grid(), actions)), reached, "{actions}");
    }
}

#[test]
fn a_pad_moves_the_focus_and_presses() {
    let mut game = grid();
    tap(&mut game, "Pad1Right Pad1StickDown Pad1South");
    assert_eq!(game.events.iter().find(|event| event.kind == "pressed").unwrap().object, "e");
}

#[test]
fn a_held_direction_moves_on_by_itself_after_a_moment() {
    let mut game = long_column();
    assert_eq!([lit(game.hold("down", 20)), lit(game.hold("down", 10))], ["b", "d"]);
}

#[test]
fn the_focus_scrolls_its_button_into_view() {
    let mut game = long_column();
    assert_eq!(in_view(press(&mut game, "down down down down")), ["c", "d", "e"]);
}

#[test]
fn the_wheel_scrolls_and_the_focus_stays_in_view() {
    let mut game = long_column();
    game.step(Input { pointer: Some([1, 11]), wheel: -2, ..Input::default() });
    assert_eq!((in_view(&game), lit(&game)), (vec!["f".into(), "g".into(), "h".into()], "f".into()));
}

#[test]
fn dragging_a_list_scrolls_it_and_presses_nothing() {
    let mut game = long_column();
    drag(&mut game, &[[20, 30], [20, 20], [20, 6]]);
    assert_eq!((box_of(&game, "c")[1], game.count("pressed")), (0.0, 0));
}

#[test]
fn a_tap_in_a_list_presses_when_the_finger_lifts() {
    assert_eq!(drag(&mut long_column(), &[[20, 16], [21, 17]]).when("pressed"), [3]);
}

#[test]
fn the_scroll_bar_can_be_dragged_to_the_end() {
    assert_eq!(in_view(drag(&mut long_column(), &[[48, 2], [48, 100]])), ["h", "i", "j"]);
}

#[test]
fn a_button_that_is_scrolled_out_of_view_cannot_be_clicked() {
    assert_eq!(drag(&mut long_column(), &[[20, 53]]).count("pressed"), 0);
}

#[test]
fn the_keys_scroll_a_text_that_has_no_control() {
    let text = child("text", "page").with("Text", json!({ "text": "line\n".repeat(20), "size": 10 }));
    let page = child("page", "box").with("Layout", json!({ "size": [60, 40] }));
    let mut game = screen().with(layout(json!({}))).with(page).with(text).with_all(buttons("z")).play();
    assert_eq!(box_of(press(&mut game, "down down"), "text")[1], -60.0);
}

#[test]
fn the_player_stands_still_while_a_button_has_the_keys() {
    let mut game = with_player(json!({ "hides": "box" })).play();
    game.hold("right", 10).wait(1).hold("jump", 1);
    assert_eq!((game.player().left, game.count("jumped")), (0.0, 0));
    assert!(game.hold("right", 5).player().left > 0.0);
}

#[test]
fn a_button_of_the_hud_leaves_the_keys_to_the_player() {
    let mut game = with_player(json!({ "takes_keys": false })).play();
    game.wait(2).hold("jump", 1).click("a");
    assert_eq!((game.count("jumped"), game.when("pressed")), (1, vec![4]));
}

#[test]
fn the_panel_in_front_has_the_keys_and_the_one_behind_keeps_its_focus() {
    let front = object("front").at(100, 0).set(json!({ "active": false }));
    let front = front.with("Button", json!({ "text": "", "z_index": 200, "hides": "front" }));
    let level = screen().with(layout(json!({}))).with_all(buttons("ac")).with(front);
    let mut game = level.with(button("b", json!({ "shows": "front" }))).play();
    assert_eq!(lit(press(&mut game, "down confirm down confirm")), "b");
}

#[test]
fn a_panel_that_covers_the_game_keeps_clicks_from_what_is_behind_it() {
    let cover = object("cover").at(200, 100).with("Panel", json!({ "covers": true, "z_index": 200 }));
    let mut game = screen().with(layout(json!({}))).with_all(buttons("a")).with(cover).play();
    assert_eq!(drag(&mut game, &[[5, 5]]).count("pressed"), 0);
}

#[test]
fn a_shortcut_on_pause_closes_a_panel_in_place_of_pausing() {
    let mut game = with_player(json!({ "shortcut": "pause", "hides": "box" })).play();
    assert!(!press(&mut game, "pause").world.is_paused() && in_view(&game).is_empty());
}

#[test]
fn a_shortcut_on_pause_also_works_on_a_button_that_takes_no_keys() {
    let mut game = with_player(json!({ "shortcut": "pause", "hides": "box", "takes_keys": false })).play();
    assert!(!press(&mut game, "pause").world.is_paused() && in_view(&game).is_empty());
}

#[test]
fn the_pause_menu_takes_the_keys_from_a_panel() {
    assert_eq!(
        press(&mut with_player(json!({})).play(), "pause down up confirm")
            .events
            .iter()
            .filter(|event| event.kind == "pressed" && event.object == "a")
            .count(),
        0
    );
}

#[test]
fn a_button_in_the_level_is_clicked_where_the_camera_shows_it() {
    let camera = object("camera").with("Camera", json!({ "zoom": 2, "target": "sign" }));
    let sign = object("sign").at(1000, 0).with("Button", json!({ "size": [20, 10] }));
    assert_eq!(drag(&mut screen().with(camera).with(sign).play(), &[[195, 105]]).count("pressed"), 1);
}
