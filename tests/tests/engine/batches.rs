//! Components that update in one loop, and that keep their siblings' handles.

use ledge_engine::components::{Animator, PlayerController, Rigidbody2D};
use ledge_tests::{Level, loose, object};
use serde_json::json;

use crate::running::plain;

/// Three bodies of one kind that drift to the right at a pixel a tick, with a script that runs between the first two.
fn drifters(between: &str) -> [f64; 3] {
    let body = json!({ "use_gravity": false, "velocity": [60, 0] });
    let drifter = |id: &str, y: i32| loose(id, [0, y, 4, 4]).with("Rigidbody2D", body.clone());
    let source = format!("fn update(me, dt) {{ {between} }}");
    let level = Level::empty().with_all([drifter("a", 0), drifter("c", 10), drifter("d", 20), object("b")]);
    let level = level.script("b", &source).change("b", |it| it.with("Script", json!({ "update_order": -100 })));
    let mut game = level.play();
    game.wait(1);
    ["a", "c", "d"].map(|id| game.world.position(game.object(id)).x)
}

#[test]
fn a_component_that_an_earlier_one_switches_off_does_not_update() {
    assert_eq!(drifters(r#"find("d").set("Rigidbody2D", "enabled", false);"#), [1.0, 1.0, 0.0]);
    assert_eq!(drifters(r#"find("c").active = false;"#), [1.0, 0.0, 1.0]);
}

#[test]
fn a_component_updates_with_the_settings_that_an_earlier_one_has_given_it() {
    let [a, c, d] = drifters(r#"find("d").set("Rigidbody2D", "drag", 600.0);"#);
    assert_eq!([a, c], [1.0; 2]);
    assert!(d < 0.01, "{d}");
}

#[test]
fn a_controller_steers_a_body_that_it_gets_in_play() {
    let mut game = plain(json!({ "speed": 120 })).play();
    let (player, old) = (game.object("player"), game.part::<Rigidbody2D>("player"));
    game.world.remove(old);
    game.wait(3);
    let new = game.world.add(player, Rigidbody2D::default()).unwrap();
    game.hold("right", 2);
    assert_eq!(game.world.state(new).velocity.x, 120.0);
}

#[test]
fn a_controller_leaves_a_disabled_body_alone() {
    let mut game = plain(json!({ "speed": 120 })).play();
    let body = game.part::<Rigidbody2D>("player");
    game.world.set_enabled(body, false);
    assert_eq!(game.hold("right", 5).player().left, 10.0);
    assert_eq!(game.world.state(body).velocity.x, 0.0);
}

#[test]
fn a_controller_chooses_its_clip_again_after_another_has_played_or_its_map_has_changed() {
    let clip = json!({ "image": "", "count": 2 });
    let animator = json!({ "animations": { "idle": clip, "wave": clip, "nap": clip } });
    let mut game = plain(json!({})).player("Animator", animator).play();
    let (animator, controller) = (game.part::<Animator>("player"), game.part::<PlayerController>("player"));
    Animator::play(&mut game.wait(3).world, animator, "wave", true, false);
    assert_eq!(game.wait(1).world.state(animator).clip.as_deref(), Some("idle"));
    game.world.change(controller, |controller| controller.anim_map.idle = "nap".into());
    assert_eq!(game.wait(1).world.state(animator).clip.as_deref(), Some("nap"));
}
