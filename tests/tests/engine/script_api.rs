//! Spawning, variables, messages, timers, tweens, chance, declared fields and modules.

use ledge_engine::{content::Catalog, game::text, project::Edit};
use ledge_tests::{Game, Level, level, loose, object, repository, solid};
use serde_json::json;

use crate::{
    camera::filmed,
    running::plain,
    scripts::{answer, scripted},
};

fn rewrite(game: &mut Game, path: &str, source: &str) {
    game.edit([Edit::Asset(path.into(), Some(source.as_bytes().into()))]);
}

#[test]
fn the_reference_page_matches_the_registered_functions() {
    let page = std::fs::read_to_string(repository().join("docs/script-reference.md")).unwrap().replace("\r\n", "\n");
    assert!(
        page == ledge_engine::script::reference(ledge_engine::Registry::standard().script_library()),
        "run `ledge schema DIR` and copy DIR/script-reference.md to docs/"
    );
}

#[test]
fn each_function_gives_its_documented_answer() {
    let level = plain(json!({ "dash_charges": 2 }))
        .project(json!({ "variables": { "score": 1, "pace": 0.5, "bag": [], "name": "Ida" } }))
        .with(object("a").set(json!({ "tags": ["foe"], "name": "Bat" })).with("Text", json!({})))
        .with(object("b").set(json!({ "tags": ["foe", "boss"], "name": "Bat", "parent": "a" })))
        .script("b", "fn fields() { #{ speed: 1.5 } }");
    for (code, expected) in [
        (
            "game.score += 2; game.bag.push(`key`); game.name += `!`; [game.score, game.bag, game.name]",
            json!([3, ["key"], "Ida!"]),
        ),
        ("game.pace = 1; [game.pace / 2, [7, 8][clamp(5, 0, 1)]]", json!([0.5, 8])),
        (
            "let b = find_id(`b`); b.scale_x = -1e-15; me.x = 100; me.set_parent(b); me.set_parent(()); me.x",
            json!(100.0),
        ),
        ("let game = 5; game + 1", json!(6)),
        (
            "[find_tagged(`foe`), find_all(`Bat`), find_with(`Script`)].map(|all| all.map(|it| it.id))",
            json!([["a", "b"], ["a", "b"], ["b", "player"]]),
        ),
        (
            "me.add_tag(`foe`); find_id(`a`).remove_tag(`foe`); [find_tagged(`foe`).len(), me.has_tag(`foe`)]",
            json!([2, true]),
        ),
        ("find_id(`a`).destroy(); find_tagged(`foe`)", json!([])),
        (
            "[find_id(`a`).children.len(), find_id(`a`).child(`Bat`).id, me.child(`Bat`), player() == me]",
            json!([1, "b", null, true]),
        ),
        ("let b = find_id(`b`); b.x = 9; me.x = 4; b.set_parent(me); me.x = 5; b.set_parent(()); b.x", json!(10.0)),
        ("let b = find_id(`b`); b.write(`speed`, 3); b.read(`speed`) / 2", json!(1.5)),
        ("[me.add(`Health`, #{ max: 7 }), me.health, me.add(`Health`)]", json!(["Health", 7.0, "Health#2"])),
        ("me.remove(`Rigidbody2D`); me.has(`Rigidbody2D`)", json!(false)),
        (
            "let a = find_id(`a`); a.color = `#f00`; a.opacity = 0.2; a.text = `Hi`; [a.color, a.opacity, a.text]",
            json!(["#ff000033", 0.2, "Hi"]),
        ),
        (
            "me.move_by(1, 2.0); me.move_by(1.0, 0.0); me.velocity = vec2(3, 4); [me.center, me.vy]",
            json!([[8.0, 9.0], 4.0]),
        ),
        ("me.refill(); [me.facing, me.is_dashing, me.dashes_left]", json!([[1.0, 0.0], false, 2])),
        (
            "[stick(), pointer(), clicked(), time(), is_paused(), can_continue()]",
            json!([[0.0, 0.0], null, false, 0.0, false, false]),
        ),
        ("set_volume(`music`, 0.25); [volume(`music`), volume(`master`)]", json!([0.25, 1.0])),
        (
            "[move_towards(0, 5, 2), move_towards(vec2(0, 0), vec2(0, 1), 2), vec2(0, 2).angle(), vec2(1, 0).rotated(90).y]",
            json!([2.0, [0.0, 1.0], 90.0, 1.0]),
        ),
    ] {
        assert_eq!(answer(&level, code), expected, "{code}");
    }
}

#[test]
fn a_mistake_is_named_in_the_words_of_the_reference() {
    for (code, words) in [
        ("game.scroe = 1", "no variable \"scroe\"; did you mean \"score\"?"),
        ("game.score = `ten`", "expected a value like 0 for the variable"),
        ("game.score = 0.0 / 0.0", "expected a value like 0"),
        ("me.set(`Script`, `script`, ``)", "cannot be set in play"),
        ("} let speed = random(); fn other() {", "only `const` and `import`"),
        ("} const SPEED = random(); fn other() {", "cannot reach the game"),
        ("me.telport(1, 2)", "did you mean \"teleport\"?"),
        ("me.teleport(1)", "it is written me.teleport(x, y)"),
        ("me.rotaton", "did you mean \"rotation\"?"),
        ("me.grounded = true", "grounded cannot be set"),
        ("find(`nobody`).x", "is used on ()"),
        ("me.after(1, `strat`)", "did you mean \"start\"?"),
        ("me.tween(`x`, vec2(1, 2), 1)", "expected a value like 0.0 for x"),
        ("me.tween(`x`, 1, -1)", "expected a time"),
        ("me.tween(`x`, 1, 1, `wobble`)", "ease_in_out"),
        ("me.add(`Helth`)", "did you mean \"Health\"?"),
        ("me.add(`Health`, #{ max: -1 })", "Health.max: expected a number from 0"),
        ("loop { me.add(`Health`); }", "256 components"),
        ("create(`prefabs/none.json`, vec2(0, 0))", "no usable prefab"),
        ("let text = `x`; loop { text += text; }", "at most 4 MB"),
    ] {
        let level = scripted(&format!("fn start(me) {{ {code} }}")).project(json!({ "variables": { "score": 0 } }));
        let game = level.play();
        assert_eq!(game.said(words), 1, "{code}: {:?}", game.log);
    }
}

#[test]
fn a_created_prefab_has_its_children_its_fields_and_its_own_links() {
    let aim = json!({ "fields": { "tip": { "object": "tip" } } });
    let tip = object("tip").at(3, 0).set(json!({ "parent": "arrow" })).with("Camera", json!({ "target": "arrow" }));
    let level =
        scripted("fn start(me) { for i in 1..3 { create(`prefabs/arrow.json`, vec2(10 * i, 0), #{ speed: i }); } }")
            .prefab("arrow", [object("arrow").running("arrow").with("Script", aim), tip])
            .file(
                "scripts/arrow.rhai",
                "fn fields() { #{ speed: 0.0, tip: object_field() } } fn start(me) { this.tip = this.tip.x; }",
            )
            .with(object("placed").at(50, 0).set(json!({ "prefab": "prefabs/arrow.json" })));
    let game = level.play();
    assert_eq!(
        ["arrow#1", "arrow#2", "placed"].map(|id| game.this(id)),
        [(1.0, 13.0), (2.0, 23.0), (0.0, 53.0)].map(|(speed, tip)| json!({ "speed": speed, "tip": tip }))
    );
    let target = game.world.find_field(game.object("arrow#2/tip"), "Camera", "target").unwrap();
    assert_eq!(game.world.field(target), Ok("arrow#2".into()));
}

#[test]
fn declared_fields_keep_their_order_and_their_links_are_checked() {
    let source = "fn fields() { #{ mood: choice_field([`calm`, `wild`]), art: image_field(`assets/gone.png`), aim: object_field() } }";
    let fields = json!({ "fields": { "mood": "sad", "aim": { "object": "nobody" } } });
    let document = scripted(source).change("it", |it| it.with("Script", fields)).document();
    let program = document.content().assets.script("scripts/it.rhai").unwrap().clone().unwrap();
    assert_eq!(program.fields().map(|field| &*field.name).collect::<Vec<_>>(), ["mood", "art", "aim"]);
    let places: Vec<_> = document.problems().iter().map(|problem| problem.place.rsplit('.').next().unwrap()).collect();
    assert_eq!(places, ["mood", "art", "aim"]);
}

#[test]
fn messages_reach_one_object_or_all_in_their_order_and_in_the_same_tick() {
    let listener = "fn on_message(me, name, value) { game.heard += `${me.id}:${name}:${value} `; }";
    let level = scripted("fn update(me, dt) { find_id(`b`).send(`one`, 1); broadcast(`all`); }")
        .project(json!({ "variables": { "heard": "" } }))
        .with(object("b").set(json!({ "active": false })))
        .with(object("a").running("b"));
    assert_eq!(level.script("b", listener).play().wait(1).variable("heard"), "b:one:1 a:all: b:all: ");
}

#[test]
fn timers_fire_on_their_tick_repeat_are_replaced_and_can_be_cancelled() {
    let source = "
        fn start(me) { me.active = false; me.every(0.1, `beat`); me.after(9, `end`); me.after(0.35, `end`); }
        fn beat(me) { me.emit(`beat`); }
        fn end(me) { me.cancel(`beat`); me.emit(`end`); }";
    let mut game = scripted(source).play();
    assert_eq!((game.wait(600).when("beat"), game.when("end")), (vec![6, 12, 18], vec![21]));
}

#[test]
fn a_tween_ends_exactly_on_its_value_and_says_so() {
    let source = "
        fn start(me) {
            me.tween(`x`, 30, 0.5); me.tween(`scale`, 2, 0.1, `overshoot`); me.tween(`color`, `#000`, 0.2, `bounce`);
            camera().tween(`Camera.zoom`, 3, 1, `ease_out`);
            this.done = [];
        }
        fn on_tween_finished(me, property) { this.done += property; }";
    let level = filmed(plain(json!({})), json!({})).with(object("it").with("SpriteRenderer", json!({})));
    let mut game = level.script("it", source).play();
    assert_eq!(game.wait(15).seen("it").left, 15.0);
    let it = game.wait(60).object("it");
    assert_eq!(
        (game.seen("it").left, game.world.transform(it).scale.y, game.world.camera_view(1.0).zoom),
        (30.0, 2.0, 3.0)
    );
    assert_eq!(
        (game.world.color(it), &game.this("it")["done"]),
        (Some(ledge_engine::Color::BLACK), &json!(["scale", "color", "x"]))
    );
}

#[test]
fn chance_covers_its_range_and_rewinds_with_the_world() {
    let mut game =
        scripted("fn start(me) { this.dice = []; } fn update(me, dt) { this.dice += random_int(1, 6); }").play();
    let mut earlier = game.wait(10).clone();
    let dice: Vec<i64> = serde_json::from_value(game.wait(590).this("it")["dice"].clone()).unwrap();
    assert!((1..=6).all(|face| (70..130).contains(&dice.iter().filter(|die| **die == face).count())));
    assert_eq!(earlier.wait(590).this("it"), game.this("it"));
    let first =
        |seed| scripted(&format!("fn start(me) {{ seed_random({seed}); this.x = random(5, 6); }}")).play().this("it");
    assert!(first(1) == first(1) && first(1) != first(2));
}

#[test]
fn both_sides_hear_once_of_a_collision() {
    let source =
        "fn start(me) { this.met = []; } fn on_collision(me, other, normal) { this.met += `${other} ${normal}`; }";
    let level = level! { "P....." "######" }.with(solid("wall", [40, 0, 8, 16]).running("player"));
    let mut game = level.script("player", source).play();
    assert_eq!(game.hold("right", 60).this("player")["met"], json!([" [0, -1]", "wall [-1, 0]"]));
    assert_eq!(game.this("wall")["met"], json!(["player [1, 0]"]));
}

#[test]
fn a_hit_stop_freezes_everything_and_loses_no_press() {
    let level =
        plain(json!({})).with(loose("stone", [100, -200, 4, 4])).script("player", "fn on_dash(me) { hit_stop(0.1); }");
    let mut game = level.controller(json!({ "dash_speed": 100, "jump_buffer_time": 0 })).play();
    let frozen = game.hold("dash", 1).seen("stone");
    assert_eq!(game.hold("jump", 1).wait(5).seen("stone"), frozen);
    assert_eq!(game.wait(1).when("jumped"), [8]);
}

fn with_modules(helper: &str) -> Level {
    scripted("import \"scripts/outer.rhai\" as outer;\nfn update(me, dt) { outer::push(me); this.step = outer::STEP; }")
        .file(
            "scripts/outer.rhai",
            "import \"scripts/helper.rhai\" as helper; export const STEP = 2; fn push(me) { helper::push(me); }",
        )
        .file("scripts/helper.rhai", helper)
}

#[test]
fn a_module_is_shared_and_reloads_with_those_who_import_it() {
    let mut game = with_modules("fn push(me) { me.x += 1; }").play();
    assert_eq!((game.wait(2).seen("it").left, game.this("it")), (2.0, json!({ "step": 2 })));
    rewrite(&mut game, "scripts/helper.rhai", "fn push(me) { me.x += 10; }");
    assert_eq!(game.wait(1).seen("it").left, 12.0);
}

#[test]
fn a_fault_in_a_module_names_that_module() {
    for (helper, words) in [
        ("fn push(me) {\n me.nonsense(); }", "[scripts/helper.rhai] line 2"),
        ("\n\nfn push(me) { let = ; }", "[scripts/helper.rhai] line 3"),
        ("const IT = find(`it`);", "cannot reach the game"),
        ("import \"scripts/outer.rhai\" as outer;", "go in a circle"),
        ("import \"scripts/outr.rhai\" as outer;", "did you mean \"scripts/outer.rhai\"?"),
    ] {
        let mut game = Game::start(with_modules(helper).document());
        assert_eq!((game.wait(2).said(words), game.log.len()), (1, 1), "{:?}", game.log);
    }
}

#[test]
fn a_reload_keeps_state_but_takes_a_changed_default() {
    let source =
        |speed| format!("fn fields() {{ #{{ speed: {speed}, laps: 0 }} }} fn update(me, dt) {{ this.laps += 1; }}");
    let own = object("own").running("it").with("Script", json!({ "fields": { "speed": 5 } }));
    let mut game = scripted(&source(1)).with(own).play();
    rewrite(game.wait(3), "scripts/it.rhai", &source(2));
    assert_eq!([game.this("it"), game.this("own")], [2, 5].map(|speed| json!({ "laps": 3, "speed": speed })));
}

#[test]
fn a_text_shows_variables_and_keys_and_leaves_other_braces() {
    let game = Level::empty().project(json!({ "variables": { "n": 7, "t": 1.25, "who": "Zoé {n}" } })).play();
    let filled = text::fill_in(&game.world, "{n} {n:03} {t} {t:.0} {who} {key:jump} {other} {{n}} {n:999} {");
    assert_eq!(filled, "7 007 1.25 1 Zoé {n} Space {other} {7} 7 {");
}

#[test]
fn a_check_finds_slips_in_lines_that_have_not_run() {
    let source =
        "fn helper(me) { let game = #{ own: || 1 }; game.own(); [1].map(|it| it.abs()); 1 in [1]; type_of(me); }
        fn on_death(me, other) { helper(me); me.destory();
            game.scoer += 1; game.score.abs();
            if pressed(`jupm`) { create(\"prefabs/gone.json\", me.position); } }";
    let problems = scripted(source).project(json!({ "variables": { "score": 0 } })).document().check();
    assert_eq!(
        problems.iter().map(|problem| problem.message().text).collect::<Vec<_>>(),
        [
            "line 2: there is no function destory; did you mean \"destroy\"?",
            "line 3: there is no variable \"scoer\"; did you mean \"score\"?",
            "line 4: there is no action \"jupm\"; did you mean \"jump\"?",
            "line 4: there is no prefab \"prefabs/gone.json\"",
        ]
    );
}

#[test]
fn a_box_that_would_end_flush_with_a_wall_has_room() {
    let level = plain(json!({})).with(solid("wall", [28, 0, 8, 14]));
    assert_eq!(answer(&level, "[me.cast_box(16, 0) == (), me.cast_box(16.1, 0) == ()]"), json!([true, false]));
}

#[test]
fn a_test_can_set_and_expect_variables() {
    let level = scripted("fn update(me, dt) { game.score += 1; }").project(json!({ "variables": { "score": 0 } }));
    let content = level.document().content().clone();
    let verdict = |wanted: i32| {
        let file = json!({ "format": 1, "variables": { "game.score": 10 }, "expect": { "variables": { "score": wanted } }, "inputs": [[5, []]] });
        let replay =
            ledge_engine::input::Replay::parse("r.json", file.to_string().as_bytes(), &content.actions).unwrap();
        ledge_engine::playtest::check(&content, &replay).unwrap().map_err(|failure| failure.cause)
    };
    assert_eq!(verdict(15), Ok(5));
    assert!(verdict(3).is_err_and(|cause| cause.starts_with("score was never 3")));
}
