use super::*;

const INVERT: &str = "fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0 - pixel.color.rgb, 1.0); }";

fn with_effects(effects: Value) -> Level {
    let level = stage([patch("a", "#804000", json!({})), hud("#ff0000")]);
    level.settings(json!({ "effects": effects })).file("shaders/invert.wgsl", INVERT)
}

#[test]
fn an_effect_leaves_the_hud_alone_unless_asked() {
    for (over_hud, expected) in [(false, [255, 0, 0]), (true, [0, 255, 255])] {
        let picture = photo(&with_effects(json!([{ "shader": "shaders/invert.wgsl", "over_hud": over_hud }])));
        assert_near(rgb(&picture, 80, 48), [127, 191, 255]);
        assert_near(rgb(&picture, 4, 4), expected);
    }
}

#[test]
fn the_projects_effects_come_after_the_scenes() {
    let level = with_effects(json!([{ "effect": "grade", "values": { "brightness": 0 } }]));
    assert_near(
        rgb(&photo(&level.project(json!({ "effects": [{ "shader": "shaders/invert.wgsl" }] }))), 80, 48),
        [255; 3],
    );
}

#[test]
fn a_script_tweens_an_effect() {
    let script =
        r#"fn start(me) { set_effect("grade", "brightness", 0); me.tween("effect.grade.brightness", 1.0, 1.0); }"#;
    let level = with_effects(json!([{ "effect": "grade" }])).script("a", script);
    assert_eq!(level.document().check(), []);
    assert_near(rgb(&shoot(level.play().wait(30)), 80, 48), [64, 32, 0]);
}

#[test]
fn bloom_spreads_only_what_is_bright() {
    let spot = |id: &str, color: &str, x: i32| patch(id, color, json!({ "size": [16, 16] })).at(x, 40);
    let level = stage([spot("bright", "#ffffff", 20), spot("dim", "#606060", 120)]);
    let picture = photo(&level.settings(json!({ "effects": [{ "effect": "bloom" }] })));
    assert!(red(&picture, 38, 48) > 40 && red(&picture, 138, 48) == 0);
}

#[test]
fn a_ripple_bends_the_picture_until_it_ends() {
    let level = stage([patch("a", "#ffffff", json!({ "size": [100, 96] }))]);
    let mut game = level.script("a", "fn start(me) { ripple(vec2(60, 48)); }").play();
    let still = photo(&stage([patch("a", "#ffffff", json!({ "size": [100, 96] }))]));
    assert!(shoot(game.wait(10)) != still && shoot(game.wait(30)) == still);
}

#[test]
fn the_stock_effects_look_as_they_did() {
    let effects =
        json!([{ "effect": "grade", "values": { "saturation": 0.5 } }, { "effect": "vignette" }, { "effect": "crt" }]);
    assert_matches_reference(&photo(&with_effects(effects)), "stock-effects");
}

#[test]
fn a_wipe_covers_the_left_first_and_a_circle_the_edges() {
    for (transition, expected) in [("wipe", [0, 0, 255]), ("circle", [0, 255, 0])] {
        let script = format!(r#"fn start(me) {{ switch_scene("other", "", "{transition}"); }}"#);
        let level = stage([patch("a", "#ffffff", json!({}))]).script("a", &script).scene("other", Level::empty());
        let picture = shoot(level.play().wait(6));
        assert_eq!([2, 80, 158].map(|x| red(&picture, x, 48)), expected, "{transition}");
    }
}
