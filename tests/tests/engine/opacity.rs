//! Fading sprites and texts.

use ledge_tests::{Game, Level, Photographer, assert_near, object};
use serde_json::json;

fn fading(component: &str, script: &str) -> Game {
    Level::empty().with(object("it").with(component, json!({}))).script("it", script).play()
}

#[test]
fn steps_of_opacity_that_are_smaller_than_a_colour_holds_add_up() {
    for component in ["SpriteRenderer", "Text"] {
        // Another change to the component, as an animation or a counter makes, must not lose the remainder.
        let script = format!("fn update(me, dt) {{ me.opacity -= 0.001; me.set(`{component}`, `z_index`, 1); }}");
        let mut game = fading(component, &script);
        game.wait(600);
        assert_near!(game.world.opacity(game.object("it")).unwrap(), 0.4, 1e-9);
        assert_eq!(game.world.color(game.object("it")).unwrap().0[3], 102);
    }
}

#[test]
fn opacity_reads_as_it_was_last_set_by_any_means() {
    for (change, wanted) in [
        ("me.opacity = 0.5", 0.5),
        ("me.opacity = 7", 1.0),
        ("me.opacity = 0.999; me.color = `#fff`", 1.0),
        ("me.opacity = 0.5; me.set(`Text`, `color`, `#ffffff33`)", 0.2),
    ] {
        let game = fading("Text", &format!("fn start(me) {{ {change}; this.seen = me.opacity; }}"));
        assert_eq!(game.this("it")["seen"], wanted, "{change}");
    }
}

#[test]
fn worlds_that_differ_by_a_small_step_of_opacity_have_different_hashes() {
    let hash = |opacity| {
        let mut game = fading("Text", "");
        let it = game.object("it");
        game.world.set_opacity(it, opacity);
        game.world.hash()
    };
    assert_ne!(hash(0.6001), hash(0.6002));
}

#[test]
fn a_text_fades_with_its_outline_as_one_picture() {
    let greys = |opacity: f64| {
        let label = json!({ "text": "I", "size": 80, "outline": "#000" });
        let mut game = Level::empty()
            .project(json!({ "background": "#646464", "view": [96, 96] }))
            .with(object("it").at(8, 4).with("Text", label))
            .play();
        let it = game.object("it");
        game.world.set_opacity(it, opacity);
        let picture = Photographer::default().players_view(&game.world);
        let greys = || picture.pixels().map(|pixel| f64::from(pixel.0[0]));
        (greys().fold(255.0, f64::min), greys().fold(0.0, f64::max))
    };
    for (opacity, outline, letter) in [(1.0, 0.0, 255.0), (0.5, 50.0, 177.5), (0.0, 100.0, 100.0)] {
        let (darkest, lightest) = greys(opacity);
        assert_near!(darkest, outline, 1.5);
        assert_near!(lightest, letter, 1.5);
    }
}
