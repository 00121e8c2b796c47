//! What scripts can do, and what they cannot.

use ledge_engine::components::Animator;
use ledge_tests::{Game, Level, loose, object, png, solid, trigger};
use serde_json::{Value, json};

use crate::{camera::filmed, running::plain};

pub fn scripted(source: &str) -> Level {
    Level::empty().with(object("it")).script("it", source)
}

/// Runs statements in the player's `start`, and gives what the last comes to.
#[track_caller]
pub fn answer(level: &Level, code: &str) -> Value {
    let game = level.clone().script("player", &format!("fn start(me) {{ this.answer = {{ {code} }}; }}")).play();
    assert_eq!(game.log, [""; 0], "{code}");
    game.this("player")["answer"].clone()
}

#[test]
fn fields_are_declared_overridden_and_keep_their_type() {
    let source = "fn fields() { #{ count: 1, speed: 1.5, word: `a`, at: vec2(1, 2), on: true } }";
    let fields = json!({ "count": 4.0, "speed": 3, "at": [5, 6] });
    let game = scripted(source).change("it", |it| it.with("Script", json!({ "fields": fields }))).play();
    assert_eq!(game.this("it"), json!({ "at": [5.0, 6.0], "count": 4, "on": true, "speed": 3.0, "word": "a" }));
}

#[test]
fn an_override_of_the_wrong_type_or_name_warns_and_is_not_used() {
    let fields = json!({ "fields": { "count": "many", "cuont": 2 } });
    let document = scripted("fn fields() { #{ count: 1 } }").change("it", |it| it.with("Script", fields)).document();
    assert_eq!(document.problems().iter().filter(|problem| !problem.is_error()).count(), 2);
    assert_eq!(Game::start(document).this("it"), json!({ "count": 1 }));
}

#[test]
fn this_is_part_of_the_world_and_of_no_other_object() {
    let source = "const STEP = 2; fn start(me) { this.seen = []; } fn update(me, dt) { this.seen.push(global::STEP); }";
    let mut game = scripted(source).with(object("other").running("it")).play();
    let before = game.wait(1).clone();
    assert_eq!((game.wait(2).this("other"), before.this("it")), (json!({ "seen": [2, 2, 2] }), json!({ "seen": [2] })));
}

#[test]
fn every_function_gives_its_documented_answer() {
    let clips = json!({ "animations": { "a": ["assets/a.png", "assets/a.png"] } });
    let level = filmed(plain(json!({})), json!({}))
        .player("Health", json!({}))
        .player("Animator", clips)
        .file("assets/a.png", png(2, 2, |_, _| [255; 4]))
        .with(solid("wall", [40, -50, 8, 64]).set(json!({ "name": "Wall" })))
        .with(object("hat").at(1, 2).set(json!({ "parent": "player" })));
    for (code, expected) in [
        (
            "[me.name, find(`Wall`).id, find_id(`hat`).parent == me, find(`nobody`)]",
            json!(["player", "wall", true, null]),
        ),
        ("me.name = `Hero`; find(`Hero`) == me", json!(true)),
        ("[me.has(`Health`), me.has(`Hazard`), me.grounded, me.active]", json!([true, false, true, true])),
        ("let wall = find(`Wall`); wall.destroy(); [wall.exists, wall.name]", json!([false, "Wall"])),
        ("me.x = 5; me.y -= 1.5; me.position", json!([5.0, -1.5])),
        ("me.position += vec2(1, -2); me.position.x += 1; me.position", json!([2.0, -2.0])),
        ("let hat = find(`hat`); hat.parent.x = 7; hat.x", json!(8.0)),
        ("me.teleport(3, -4); me.rotation = 90; me.scale_x = 2; find(`hat`).position", json!([1.0, -2.0])),
        ("me.faces_left = true; [me.faces_left, find(`hat`).x]", json!([true, 11.0])),
        ("me.vx = 5; me.add_impulse(1, -2); [me.vx, me.vy]", json!([6.0, -2.0])),
        ("me.vy = -5; me.stop(); me.vy", json!(0.0)),
        ("me.snap_edge(`right`, 40); me.x", json!(28.0)),
        ("me.hurt(2); me.heal(0.5); me.health", json!(1.5)),
        ("me.set(`PlayerController`, `speed`, 7); me.get(`PlayerController`, `speed`)", json!(7.0)),
        ("me.set(`BoxCollider2D`, `size`, vec2(2, 3)); me.get(`BoxCollider2D`, `size`)", json!([2.0, 3.0])),
        ("me.remember(`k`, #{ a: [1] }); [me.recall(`k`), me.recall(`other`)]", json!([{ "a": [1] }, null])),
        ("me.play(`a`, false, true); [me.clip, me.frame, me.looping, me.is_playing]", json!(["a", 1, false, true])),
        ("me.play_once(`a`); me.pause_animation(); me.is_playing", json!(false)),
        ("me.play(`a`, true, true); me.stop_animation(); me.frame", json!(0)),
        ("objects_at(vec2(41, 0)).map(|found| found.name)", json!(["Wall"])),
        ("objects_in(vec2(0, 0), vec2(50, 20)).len()", json!(3)),
        ("let hit = me.cast_ray(vec2(0, 5), vec2(80, 5)); [hit.object.id, hit.fraction]", json!(["wall", 0.5])),
        ("[me.cast_box(100, 0).position, me.cast_box(-100, 0)]", json!([[28.0, 0.0], null])),
        ("[camera().id, scene_name(), held(`left`), pressed(`jump`)]", json!(["camera", "main", false, false])),
        ("follow(find(`Wall`), true); world_from_screen(vec2(100, 50))", json!([40.0, -50.0])),
        ("switch_camera(camera()); snap_camera(); screen_from_world(me.position)", json!([100.0, 50.0])),
        ("[vec2(0, 0).normalize(), vec2(3, 4).length(), vec2(1, 2).dot(vec2(3, 4))]", json!([[0.0, 0.0], 5.0, 11.0])),
        ("[lerp(0, 10, 2), lerp(vec2(0, 0), vec2(2, 2), -1), clamp(5, 0, 1.5)]", json!([10.0, [0.0, 0.0], 1.5])),
        ("[pow(2, 3), sqrt(9), cos(0), atan(0, 1), -vec2(1, 2) * 2 / 4]", json!([8.0, 3.0, 1.0, 0.0, [-0.5, -1.0]])),
    ] {
        assert_eq!(answer(&level, code), expected, "{code}");
    }
}

#[test]
fn a_script_hears_what_happens_to_its_object() {
    let source = r#"
        fn start(me) { this.heard = []; }
        fn on_jump(me) { this.heard += "jump"; me.emit("shout"); }
        fn on_land(me) { this.heard += "land"; }
        fn on_dash(me) { this.heard += "dash"; }
        fn on_event(me, name) { this.heard += name; }
        fn on_trigger_enter(me, other) { this.heard += `in ${other}`; }
        fn on_hurt(me, other) { this.heard += `hurt by ${other}`; }
        fn on_death(me, other) { this.heard += `killed by ${other}`; }"#;
    let level = plain(json!({ "dash_speed": 600 })).player("Health", json!({ "max": 1 })).script("player", source);
    let mut game = level.with(trigger("saw", [40, 0, 9, 9]).with("Hazard", json!({}))).play();
    let heard = json!(["jump", "shout", "land", "dash", "in saw", "hurt by saw", "killed by saw"]);
    assert_eq!(game.hold("jump", 100).hold("dash", 20).this("player")["heard"], heard);
}

#[test]
fn an_enemys_script_hears_of_a_stomp_and_of_its_clip_ending() {
    let source = "
        fn on_stomp(me, other) { me.play_once(`flat`); other.allow_jump(); other.choose_animation(`flat`); }
        fn on_animation_finished(me) { restart_scene(); }";
    let clips = json!({ "animations": { "flat": ["assets/a.png"] } });
    let enemy = trigger("enemy", [0, 20, 12, 8]).with("Hazard", json!({ "stompable": true })).with("Health", json!({}));
    let level = Level::empty().player_at(0, 0).player("Animator", clips.clone()).with(enemy.with("Animator", clips));
    let mut game = level.script("enemy", source).file("assets/a.png", png(2, 2, |_, _| [255; 4])).play();
    game.until("", |game| game.count("stomped") > 0);
    assert_eq!(game.hold("jump", 1).count("jumped"), 1);
    assert_eq!(game.state::<Animator>("player").clip.as_deref(), Some("flat"));
    assert_eq!((game.wait(5).count("scene_changed"), game.player().top), (1, 0.0));
}

#[test]
fn a_script_can_take_over_the_controller_and_give_it_back() {
    let source = r#"
        fn start(me) { me.steer(-1, 0); me.refuse_jump(); }
        fn update(me, dt) {
            if pressed("confirm") { me.release_steering(); me.release_jump(); me.request_jump(); }
        }"#;
    let mut game = plain(json!({ "speed": 60 })).script("player", source).play();
    assert_eq!((game.hold("right jump", 10).player().left, game.count("jumped")), (-10.0, 0));
    assert_eq!((game.hold("confirm", 1).hold("right", 5).player().left, game.when("jumped")), (-6.0, vec![12]));
}

#[test]
fn a_script_switches_scenes_and_logs_at_three_levels() {
    let source = "fn update(me, dt) { log_info(vec2(1, 2)); log_warning(`w`); log_error(me); switch_scene(`cave`); }";
    let mut game = scripted(source).scene("cave", Level::empty()).play();
    assert_eq!(game.wait(30).world.scene_name(), "cave");
    let source = "[scripts/it.rhai]";
    assert_eq!(
        game.log,
        [format!("[INFO]{source} [1, 2]"), format!("[WARNING]{source} w"), format!("[ERROR]{source} it")]
    );
}

#[test]
fn a_failing_script_is_logged_once_with_its_line_and_the_game_goes_on() {
    for (source, cause) in [
        ("fn update(me, dt) {\n let = 1; }", "line 2"),
        ("fn update(me, dt) {\n\n me.nonsense(); }", "line 3"),
        ("fn update(me) {}", "expected fn update(me, dt)"),
        ("fn update(me, dt) { me.vx = 1; }", "has no Rigidbody2D"),
        ("fn update(me, dt) { me.x = `far`; }", "expected a number"),
        ("fn update(me, dt) { held(`jupm`); }", "jump"),
        ("fn update(me, dt) { me.set(`Script`, `scirpt`, 1); }", "has no field"),
        ("fn update(me, dt) { let zero = 0; 1 / zero }", "line 1"),
        ("fn fields() { find(`it`) }", "cannot reach the game"),
    ] {
        let mut game = scripted(source).with(loose("stone", [0, 0, 8, 8])).play();
        assert!(game.wait(10).seen("stone").top > 5.0);
        assert!(
            matches!(&game.log[..], [line] if line.starts_with("[ERROR][scripts/it.rhai]") && line.contains(cause)),
            "{source}: {:?}",
            game.log
        );
    }
}

#[test]
fn a_script_cannot_run_away_or_reach_outside() {
    for code in [
        "loop {}",
        "update(me, dt)",
        "let text = `x`; loop { text += text; }",
        "let list = [1]; loop { list += list; }",
        "let list = []; list.pad(1_000_000_000, 0);",
        "loop { this.deep = [this.deep]; }",
        "let text = `x`; text.pad(900_000, `x`); text.replace(`x`, text);",
        "import `other` as other;",
        "eval(`1`)",
        "this.f = Fn(`update`).curry(this.f, this.f);",
        "let text = ``; text.pad(200000, `a`); text.replace(`a`, text);",
        "let deep = []; for i in 0..90000 { deep = [take(deep)]; } print(deep);",
        "sleep(100)",
        "timestamp()",
        "2.0 ** 0.5",
    ] {
        let mut game = scripted(&format!("fn update(me, dt) {{ {code} }}")).file("other.rhai", "").play();
        assert_eq!((game.wait(3).said("[ERROR][scripts/it.rhai]"), game.log.len()), (1, 1), "{code}");
    }
}

#[test]
fn a_loop_that_logs_is_cut_short_and_its_error_is_still_told() {
    let game = scripted("fn start(me) { loop { log_info(1); } }").play();
    assert_eq!((game.log.len(), game.said("the rest were dropped"), game.said("million steps")), (1002, 1, 1));
}

#[test]
fn text_can_be_replaced() {
    let code = r#"let text = "a-b a"; text.replace("a", "xy"); text.replace('-', "+"); text"#;
    assert_eq!(answer(&Level::empty().player_at(0, 0), code), "xy+b xy");
}

#[test]
fn events_that_set_each_other_off_for_ever_are_cut_short() {
    let source = "fn start(me) { me.emit(`again`); } fn on_event(me, name) { me.emit(`again`); }";
    assert_eq!(scripted(source).play().wait(2).said("events keep setting off"), 1);
}

#[test]
fn a_kept_object_that_has_been_destroyed_is_an_error_and_not_a_crash() {
    let source = "
        fn start(me) { this.kept = find(`victim`); this.kept.destroy(); }
        fn update(me, dt) { this.exists = this.kept.exists; this.kept.x; this.kept.x = 1; }";
    let mut game = scripted(source).with(solid("victim", [0, 0, 8, 8])).play();
    assert_eq!((game.wait(5).said("has been destroyed"), &game.this("it")["exists"]), (1, &json!(false)));
}

#[test]
fn a_number_that_is_not_one_never_reaches_the_world() {
    let code = "let nan = 0.0 / 0.0; me.x = nan; me.rotation = nan; me.scale_y = nan; me.vx = nan; me.hurt(nan);
                me.heal(nan); me.add_force(nan, 0); me.add_impulse(1e300, 0); me.snap_edge(`top`, nan); shake(nan, 1);";
    let level = filmed(plain(json!({})), json!({})).player("Health", json!({}));
    let mut game = level.clone().script("player", &format!("fn update(me, dt) {{ {code} }}")).play();
    assert_eq!(game.wait(5).player(), level.play().player());
    assert!(game.world.camera_view(1.0).top_left.is_finite() && game.said("refused") > 0);
}
