//! Making a HUD: fixing an object to the screen, and putting it into every scene.

use glam::DVec2;
use ledge_engine::Content;
use ledge_tests::{Level, TestEditor, object};
use ledge_tools::{
    editing::{every_scene, prefabs, screen_anchor},
    session::Session,
};
use serde_json::json;

use crate::room;

/// A text at a point, in a level whose camera looks at (1000, 500).
fn far_text(x: i32, y: i32) -> Level {
    let eye = object("eye").at(1000, 500).with("Camera", json!({}));
    Level::empty().with_all([eye, object("score").at(x, y).with("Text", json!({}))])
}

/// Where the editor shows the text.
fn shown_at(session: &Session) -> DVec2 {
    session.world().position(session.world().find_id("score").unwrap())
}

fn anchored_positions(content: &Content, scene: &str) -> Vec<DVec2> {
    let objects = content.scene(scene).unwrap().objects.values();
    objects.filter(|object| object.screen_anchor.is_some()).map(|object| object.position).collect()
}

#[test]
fn an_object_stays_in_place_as_its_screen_anchor_is_ticked_changed_and_unticked() {
    let mut editor = TestEditor::open(&far_text(1050, 540));
    editor.click("Object score").click("More").click("Set screen_anchor");
    assert!(editor.value("score", "screen_anchor").is_string());
    assert_eq!(shown_at(editor.session()), DVec2::new(1050.0, 540.0));
    screen_anchor::set_screen_anchor(editor.session(), Some(&json!("bottomright")));
    assert_eq!(shown_at(editor.session()), DVec2::new(1050.0, 540.0));
    editor.frames(2).click("Set screen_anchor");
    assert_eq!(
        [editor.value("score", "screen_anchor"), editor.value("score", "position")],
        [json!(null), json!([1050, 540])]
    );
}

#[test]
fn an_object_that_is_out_of_sight_comes_on_to_the_screen_when_it_is_anchored() {
    let mut session = Session::new(far_text(9000, 0).document());
    session.select("score");
    screen_anchor::set_screen_anchor(&mut session, Some(&json!("topleft")));
    assert_eq!(anchored_positions(session.content(), "main"), [DVec2::new(640.0, 360.0)]);
}

#[test]
fn a_prefab_that_is_put_in_every_scene_replaces_its_instance_and_keeps_its_place() {
    let score = object("k3").at(20, 10).set(json!({ "name": "Score", "screen_anchor": "topleft" }));
    let level = room().with(score.with("Text", json!({}))).with(object("star").set(json!({ "parent": "k3" })));
    let mut editor =
        TestEditor::open(&level.with(object("eye").with("Camera", json!({ "target": "k3" }))).scene("cave", room()));
    editor.session().select("k3");
    prefabs::make_prefab(editor.session(), "score").unwrap();
    editor.frames(3).context("prefabs/score.json", "In every scene");
    for scene in ["main", "cave"] {
        assert_eq!(anchored_positions(editor.session().content(), scene), [DVec2::new(20.0, 10.0)], "{scene}");
    }
    assert!(editor.session().is_shared("score"));
    assert_eq!(editor.value("eye.Camera", "target"), "score");
}

#[test]
fn an_instance_that_differs_becomes_its_scenes_own_version_of_the_shared_object() {
    let instance = |x| object("k3").at(x, 10).set(json!({ "prefab": "prefabs/score.json" }));
    let level = room().prefab("score", [object("text").set(json!({ "screen_anchor": "topleft" }))]);
    let mut session = Session::new(level.with(instance(20)).scene("cave", room().with(instance(70))).document());
    every_scene::set_in_every_scene(&mut session, "prefabs/score.json", true);
    assert_eq!(anchored_positions(session.content(), "cave"), [DVec2::new(70.0, 10.0)]);
}
