//! `say`, `choose`, the dialogue box and the Dialogue component. The translations here are model-made.

use ledge_engine::{
    Input, World,
    components::SpriteRenderer,
    game::{dialogue, effects, interface},
    input::Replay,
    math::vector,
    playtest,
    project::Edit,
    trace,
};
use ledge_tests::{Game, Level, ObjectBuilder, level, object, png, tone, trigger};
use serde_json::{Value, json};

const BRANCHING: &str = r#"fn start(me) {
    say("Owl", "Which way?");
    this.way = choose(["Left", "Right"]);
    say("Owl", ["Left it is.", "Right it is."][this.way]);
    this.done = true;
}"#;

/// A corridor in a view of 320×180, whose pages appear at once.
fn corridor() -> Level {
    let level = level! {
        "P..........#"
        "############"
    };
    level.project(json!({ "view": [320, 180], "dialogue": { "letters_per_second": 0 } }))
}

fn talker(script: &str) -> Level {
    corridor().with(object("a")).script("a", script)
}

fn saying(statements: &str) -> Level {
    talker(&format!("fn start(me) {{ {statements} }}"))
}

fn tap<'a>(game: &'a mut Game, action: &str) -> &'a mut Game {
    game.hold(action, 1).wait(1)
}

fn page(game: &Game) -> Option<String> {
    dialogue::page_shown(&game.world)
}

/// Confirms until the box has closed, and gives each page that it showed.
fn read_all(game: &mut Game) -> Vec<String> {
    let mut pages = Vec::new();
    while dialogue::is_talking(&game.world) {
        assert!(pages.len() < 50, "the conversation ends");
        pages.extend(page(game));
        tap(game, "confirm");
    }
    pages
}

fn options(game: &Game) -> Vec<String> {
    interface::buttons(&game.world).into_iter().map(|button| button.label).collect()
}

fn click_at(game: &mut Game, at: [i16; 2]) -> &mut Game {
    game.step(Input { pointer: Some(at), click: true, ..Input::default() });
    game.wait(1)
}

fn part(world: &World, name: &str) -> ledge_engine::Obj {
    interface::part(world, world.find_id("@dialogue").expect("the box is open"), name).expect("it has that part")
}

#[test]
fn keys_take_a_conversation_down_a_branch() {
    let mut game = talker(BRANCHING).play();
    assert_eq!(options(tap(&mut game, "confirm")), ["Left", "Right"]);
    assert_eq!(read_all(tap(tap(&mut game, "down"), "confirm")), ["Right it is."]);
    assert_eq!((game.this("a"), game.log), (json!({ "way": 1, "done": true }), Vec::new()));
}

#[test]
fn the_pointer_alone_takes_a_conversation_down_a_branch() {
    let mut game = talker(BRANCHING).play();
    let button = interface::buttons(&click_at(&mut game, [5, 5]).world)[1].rect.center();
    assert_eq!(options(click_at(&mut game, [5, 5])).len(), 2, "a click beside the options chooses none");
    click_at(click_at(&mut game, vector(button).as_i16vec2().into()), [5, 5]);
    assert_eq!(game.this("a"), json!({ "way": 1, "done": true }));
}

#[test]
fn the_line_before_a_choice_stays_up() {
    let mut game = talker(BRANCHING).play();
    assert_eq!((page(tap(&mut game, "confirm")), game.count("said")), (Some("Which way?".into()), 1));
}

#[test]
fn an_option_that_is_left_out_keeps_the_others_indices() {
    let mut game = saying(r#"this.got = ask("", "Well?", [if false { "Buy" }, "Leave"]);"#).play();
    assert_eq!(options(&game), ["Leave"]);
    assert_eq!(tap(&mut game, "confirm").this("a")["got"], 1);
}

#[test]
fn a_choice_with_no_options_is_an_error() {
    assert_eq!(saying("choose([]);").play().said("expected from 1 to 200 options, found 0"), 1);
}

fn typed(script: &str) -> Level {
    saying(script).project(json!({ "dialogue": { "letters_per_second": 30 } }))
}

#[test]
fn the_first_press_shows_the_whole_line() {
    let mut game = typed(r#"say("", "One"); say("", "A line that takes a while");"#).play();
    tap(game.wait(10), "confirm");
    let still_up = [(); 2].map(|()| dialogue::is_talking(&tap(&mut game, "confirm").world));
    assert_eq!(still_up, [true, false]);
}

#[test]
fn letters_sound_in_their_speakers_voice() {
    let speakers = json!([{ "name": "Owl", "pitch": 2 }]);
    let settings = json!({ "dialogue": { "letters_per_second": 10, "sound": "blip.wav", "speakers": speakers } });
    let mut game = saying(r#"say("Owl", "Hoot");"#).project(settings).file("blip.wav", tone(&[(440.0, 0.05)])).play();
    let pitches =
        (0..60).flat_map(|_| effects::cues(&game.wait(1).world).iter().map(|cue| cue.pitch).collect::<Vec<_>>());
    assert_eq!(pitches.collect::<Vec<_>>(), [2.0; 4]);
}

#[test]
fn skipping_stops_at_a_choice() {
    let mut game = typed(r#"for n in 0..5 { say("", "A line that takes a while"); } choose(["On"]);"#).play();
    assert_eq!((options(game.hold("dash", 60)), game.count("said")), (vec!["On".into()], 5));
}

#[test]
fn a_key_that_was_down_before_the_line_does_not_skip_it() {
    let mut game = typed(r#"wait_ticks(5); say("", "Look out");"#).play();
    assert!(dialogue::is_talking(&game.hold("dash", 120).world));
}

#[test]
fn a_long_line_breaks_into_pages_that_lose_no_word() {
    let line = "Every word of this has to be read by someone. ".repeat(12);
    let pages = read_all(&mut saying(&format!("say(\"Owl\", {line:?});")).play());
    assert!(pages.len() > 2);
    assert_eq!(pages.concat(), line);
}

#[test]
fn a_page_fits_in_the_box() {
    let level = saying(&format!("say(\"Owl\", {:?}, \"owl.png\");", "Many short words here. ".repeat(30)));
    let game = level.file("owl.png", png(8, 8, |_, _| [255; 4])).play();
    let [words, line] = ["Words", "Line"].map(|name| interface::box_of(&game.world, part(&game.world, name)).unwrap());
    assert_eq!(line.union(words), line);
    assert!((vector(words.size()).y - 3.0 * game.world.content().project.text_size()).abs() < 0.1);
}

#[test]
fn a_speaker_gets_the_portrait_that_the_project_gives_them() {
    let level = saying(r#"say("Owl", "Hoot"); say("", "It flies off.");"#).file("owl.png", png(8, 8, |_, _| [255; 4]));
    let speakers = json!([{ "name": "Owl", "portrait": "owl.png" }]);
    let mut game = level.project(json!({ "dialogue": { "letters_per_second": 0, "speakers": speakers } })).play();
    let portrait = part(&game.world, "Portrait");
    assert_eq!(game.world.settings(game.world.get::<SpriteRenderer>(portrait).unwrap()).sprite, "owl.png");
    assert!(!tap(&mut game, "confirm").world.is_active(portrait));
}

#[test]
fn what_a_variable_holds_stays_text() {
    let level = saying(r#"say("", "[wave]Hello[/wave], {name}");"#);
    let game = level.project(json!({ "variables": { "name": "[shake]{score}", "score": 1 } })).play();
    assert_eq!(
        trace::state(&game.world)["events"][0],
        json!({ "kind": "said", "object": "a", "text": "Hello, [shake]{score}" })
    );
}

#[test]
fn players_stand_still_until_the_box_closes() {
    let mut game = saying(r#"say("", "Halt");"#).play();
    let before = game.wait(2).player();
    assert_eq!(game.hold("right", 20).player(), before);
    assert_eq!(game.hold("jump", 10).player(), before, "the press that closes the box is no jump");
    assert!(game.hold("right", 5).player().left > before.left);
}

#[test]
fn a_press_in_the_box_begins_no_second_conversation() {
    let script = r#"fn start(me) { this.talks = 0; me.every(1.0 / 60.0, "look"); }
                    fn look(me) { if pressed("confirm") { this.talks += 1; say("", "One"); say("", "Two"); } }"#;
    let mut game = talker(script).play();
    assert_eq!(read_all(tap(game.wait(2), "confirm")), ["One", "Two"]);
    assert_eq!(game.this("a")["talks"], 1);
}

#[test]
fn two_scripts_that_talk_at_once_take_turns() {
    let script = r#"fn start(me) { say("", me.name + " begins"); say("", me.name + " ends"); }"#;
    let mut game = talker(script).with(object("b").running("a")).play();
    assert_eq!(read_all(&mut game), ["a begins", "a ends", "b begins", "b ends"]);
}

#[test]
fn the_box_goes_with_its_talker() {
    let mut game = talker(BRANCHING).play();
    let count = corridor().play().world.objects().len();
    game.world.destroy(game.object("a"));
    assert!(game.hold("right", 5).player().vx > 0.0);
    assert_eq!((page(&game), game.world.objects().len()), (None, count));
}

#[test]
fn a_cancelled_task_closes_the_box() {
    let script = r#"fn start(me) { me.run("talk"); wait(0.1); me.cancel("talk"); } fn talk(me) { say("", "So"); }"#;
    assert_eq!(page(talker(script).play().wait(10)), None);
}

#[test]
fn a_change_of_scene_ends_a_conversation() {
    let mut game = talker(BRANCHING)
        .with(object("b"))
        .script("b", r#"fn start(me) { wait(0.1); switch_scene("next"); }"#)
        .scene("next", corridor())
        .play();
    assert!(game.wait(90).hold("right", 5).player().vx > 0.0);
    assert_eq!((game.world.scene_name(), page(&game), game.log.len()), ("next", None, 0));
}

#[test]
fn a_talker_that_comes_along_says_its_line_in_the_next_scene() {
    let script = r#"fn start(me) { wait(0.1); switch_scene("next"); say("", "Here we are"); this.done = true; }"#;
    let level = talker(script).change("a", |it| it.set(json!({ "persistent": true })));
    let mut game = level.scene("next", corridor()).play();
    assert_eq!(read_all(game.wait(90)), ["Here we are"]);
    assert_eq!((game.this("a")["done"].clone(), game.count("said")), (json!(true), 1));
}

#[test]
fn the_death_screen_takes_the_place_of_the_box() {
    let mut game = talker(BRANCHING).play();
    game.world.hurt(game.object("player"), 1.0, None);
    assert_eq!((page(game.wait(30)), options(&game)[0].as_str()), (None, "Retry"));
}

#[test]
fn a_line_outlasts_the_pause_menu() {
    let mut game = talker(BRANCHING).play();
    assert!(tap(&mut game, "pause").world.is_paused());
    assert!(!tap(&mut game, "confirm").world.is_paused());
    assert_eq!((page(&game), options(&game).len()), (Some("Which way?".into()), 0));
}

#[test]
fn a_script_can_pause_the_game_while_it_talks() {
    let mut game = saying(r#"pause_game(); say("", "One"); say("", "Two"); resume_game();"#).play();
    assert_eq!((read_all(game.wait(1)).len(), game.world.is_paused()), (2, false));
}

#[test]
fn a_call_goes_on_waiting_in_its_own_pause() {
    for before in ["", "me.active = false;"] {
        let script = format!(r#"{before} pause_game(); say("a", "hi"); wait(0.05); say("a", "x"); resume_game();"#);
        let mut game = saying(&script).play();
        assert_eq!([read_all(game.wait(1)), read_all(game.wait(5))], [["hi"], ["x"]]);
        assert!(!game.world.is_paused());
    }
}

#[test]
fn a_pause_ends_with_the_talker_that_began_it() {
    let mut game = saying(r#"pause_game(); say("", "One"); resume_game();"#).play();
    let talker = game.wait(1).object("a");
    game.world.destroy(talker);
    assert!(!game.wait(1).world.is_paused());
}

#[test]
fn a_talker_that_is_switched_off_in_its_own_pause_is_heard_out() {
    let mut game = saying(r#"pause_game(); say("", "One"); say("", "Two"); resume_game();"#).play();
    let talker = game.wait(1).object("a");
    game.world.set_active(talker, false);
    assert_eq!((read_all(game.wait(2)).len(), game.world.is_paused()), (2, false));
}

#[test]
fn a_button_that_hides_its_own_panel_has_its_whole_conversation() {
    let button = object("go").with("Button", json!({ "text": "Go", "hides": "go", "function": "talk" }));
    let script = r#"fn talk(me) { say("", "One"); say("", "Two"); wait(0.05); this.done = true; }"#;
    let mut game = corridor().with(button).script("go", script).play();
    assert_eq!(read_all(tap(game.wait(1), "confirm")), ["One", "Two"]);
    assert_eq!(game.wait(5).this("go")["done"], true);
}

#[test]
fn what_tr_fills_in_stays_text_in_a_line_and_a_choice() {
    let script = r#"let it = #{ a: "[wave]{secret}[[", b: "wave", c: "secret" };
        ask("", tr("{a} [{b}] {{c}}", it), [tr_n("{a}", "{n} {a}", 2, it)]);"#;
    let game = saying(script).project(json!({ "variables": { "secret": 42 } })).play();
    assert_eq!(page(&game).as_deref(), Some("[wave]{secret}[[ [wave] {secret}"));
    assert_eq!(options(&game), ["2 [wave]{secret}[["]);
}

#[test]
fn a_choice_reads_its_own_tags_and_not_those_in_a_variable() {
    let level = saying(r#"choose(["[color=#f00]Red[/color] {name}"]);"#);
    assert_eq!(options(&level.project(json!({ "variables": { "name": "[wave]" } })).play()), ["Red [wave]"]);
}

#[test]
fn a_pickup_that_has_switched_itself_off_is_still_heard() {
    let mut game = saying(r#"me.active = false; say("", "A key!");"#).play();
    assert_eq!(read_all(game.wait(5)), ["A key!"]);
}

#[test]
fn a_clone_in_the_middle_of_a_choice_goes_its_own_way() {
    let mut game = talker(BRANCHING).play();
    let (mut same, mut other) = (tap(&mut game, "confirm").clone(), game.clone());
    assert_ne!(tap(&mut other, "down").world.hash(), same.clone().wait(2).world.hash());
    assert_eq!([read_all(&mut game), read_all(&mut same)].map(|pages| pages[1].clone()), ["Left it is."; 2]);
    assert_eq!((read_all(&mut other)[1].as_str(), game.world.hash()), ("Right it is.", same.world.hash()));
}

#[test]
fn a_line_follows_a_change_of_language() {
    let catalogue = "msgid \"Which way?\"\nmsgstr \"Par où ?\"\nmsgid \"Left\"\nmsgstr \"À gauche\"";
    let mut game = talker(BRANCHING).file("locales/fr.po", catalogue).play();
    tap(&mut game, "confirm").world.use_language("fr").unwrap();
    assert_eq!(
        (page(game.wait(1)), options(&game)),
        (Some("Par où ?".into()), vec!["À gauche".into(), "Right".into()])
    );
}

#[test]
fn a_line_follows_an_edit_to_its_translation() {
    let mut game = talker(BRANCHING).file("locales/fr.po", "").play();
    game.world.use_language("fr").unwrap();
    game.wait(1).edit([Edit::Asset(
        "locales/fr.po".into(),
        Some(b"msgid \"Which way?\"\nmsgstr \"Par ici ?\"".as_slice().into()),
    )]);
    assert_eq!(page(&game).as_deref(), Some("Par ici ?"));
}

fn restyled(words: &str) -> Level {
    let child = |id: &str, parent: &str| object(id).set(json!({ "parent": parent }));
    let objects = [
        object("box").with("Layout", json!({ "anchor": "midbottom" })),
        child(words, "box").with("Text", json!({ "width": 40, "size": 10 })),
        child("Choices", "box").with("Layout", json!({})),
        child("option", "Choices").with("Button", json!({ "text": "> {item}" })),
    ];
    let settings = json!({ "dialogue": { "prefab": "prefabs/box.json", "lines": 1, "letters_per_second": 0 } });
    talker(BRANCHING).prefab("box", objects).project(settings)
}

#[test]
fn a_prefab_replaces_the_box() {
    let mut game = restyled("Words").play();
    assert_eq!(page(&game).as_deref(), Some("Which "));
    assert_eq!(options(tap(tap(&mut game, "confirm"), "confirm")), ["> Left", "> Right"]);
}

#[test]
fn a_prefab_that_lacks_a_part_gives_way_to_the_built_in_box() {
    let game = restyled("Wrds").play();
    assert_eq!((page(&game).as_deref(), game.said("needs a Text named Words")), (Some("Which way?"), 1));
}

#[test]
fn the_box_keeps_clear_of_the_player() {
    let top_of_box = |y: f64| {
        let level =
            Level::empty().project(json!({ "view": [320, 180] })).player_at(50, y).body(json!({ "gravity": 0 }));
        let mut game = level.script("player", r#"fn start(me) { wait_ticks(1); say("", "Hello"); }"#).play();
        let world = &game.wait(3).world;
        vector(interface::box_of(world, part(world, "Line")).unwrap().min).y
    };
    assert!(top_of_box(40.0) > 90.0 && top_of_box(150.0) == 4.0);
}

/// A villager whose trigger the player starts in.
fn villager(id: &str, x: i32, fields: Value) -> ObjectBuilder {
    trigger(id, [x, 0, 32, 16]).with("Dialogue", fields)
}

fn lines(texts: &[&str]) -> Value {
    json!({ "lines": texts.iter().map(|text| json!({ "text": text })).collect::<Vec<_>>() })
}

#[test]
fn a_villager_talks_only_to_a_player_who_is_near() {
    let mut game = corridor().with(villager("elder", 0, lines(&["One", "Two"]))).play();
    assert_eq!(read_all(tap(game.wait(1), "confirm")), ["One", "Two"]);
    assert_eq!(page(tap(game.hold("right", 30), "confirm")), None);
}

#[test]
fn the_nearer_of_two_villagers_answers() {
    let villagers = [villager("a", -20, lines(&["Far"])), villager("b", 4, lines(&["Near"]))];
    assert_eq!(read_all(tap(corridor().with_all(villagers).play().wait(1), "confirm")), ["Near"]);
}

#[test]
fn a_click_on_a_villager_begins_its_conversation() {
    let mut game = corridor().with(villager("elder", 0, lines(&["One"]))).play();
    assert_eq!(page(click_at(game.wait(1), [200, 100])), None);
    assert_eq!(page(click_at(&mut game, [16, 8])).as_deref(), Some("One"));
}

fn quest() -> Level {
    let choices = json!([{ "text": "No", "reply": "Pity." }, { "text": "Yes", "reply": "Good.", "sets": "helps" }]);
    let lines = json!([
        { "text": "Will you help?", "unless": "helps", "choices": choices },
        { "text": "Go east.", "only_if": "helps" },
    ]);
    corridor().with(villager("elder", 0, json!({ "lines": lines }))).project(json!({ "variables": { "helps": false } }))
}

#[test]
fn a_villagers_lines_branch_by_what_was_chosen() {
    let mut game = quest().play();
    assert_eq!(read_all(tap(game.wait(1), "confirm")), ["Will you help?", "Pity."]);
    assert_eq!(read_all(tap(tap(&mut game, "confirm"), "down")), ["Will you help?", "Good.", "Go east."]);
    assert_eq!(read_all(tap(&mut game, "confirm")), ["Go east."]);
}

#[test]
fn a_conversation_that_is_had_once_stays_over_after_a_retry() {
    let warning =
        villager("warning", 0, lines(&["Careful"])).with("Dialogue", json!({ "starts_on": "touch", "once": true }));
    let mut game = corridor().with(warning).play();
    assert_eq!(read_all(game.wait(2)), ["Careful"]);
    game.world.retry();
    assert_eq!(page(game.wait(60)), None);
}

#[test]
fn a_script_goes_on_after_a_villagers_own_lines() {
    let level = corridor().with(villager("elder", 0, lines(&["One"])));
    let mut game = level.script("elder", r#"fn on_talk(me, other) { say("", other.name); }"#).play();
    assert_eq!(read_all(tap(game.wait(1), "confirm")), ["One", "player"]);
}

#[test]
fn a_test_can_expect_a_line() {
    let content = quest().document().content().clone();
    let verdict = |line: &str| {
        let inputs = json!([[2, []], [1, ["confirm"]], [1, ["down"]], [1, ["confirm"]]]);
        let text = json!({ "format": 1, "expect": { "says": [line] }, "inputs": inputs }).to_string();
        let replay = Replay::parse("test.json", text.as_bytes(), &content.actions).unwrap();
        playtest::check(&content, &replay).unwrap().map(drop).map_err(|failure| failure.cause)
    };
    assert_eq!([verdict("Good"), verdict("Pity.")], [Ok(()), Err("nobody said \"Pity.\"".into())]);
}

#[test]
fn a_check_finds_bad_markup_and_missing_letters_in_lines() {
    let level = saying("say(\"\", \"[wave]Hi[/shake]\");\nchoose([\"[1] Go\", \"左\"]);").with(villager(
        "b",
        0,
        lines(&["Fine", "[shake]No[/wave]"]),
    ));
    let places: Vec<_> = level.document().check().into_iter().map(|problem| problem.place).collect();
    assert_eq!(places, ["object \"b\", Dialogue.lines[1].text", "line 1", "line 2"]);
}

#[test]
fn a_talker_that_was_switched_off_holds_nobody_up() {
    let mut game = talker(BRANCHING).with(villager("elder", 0, lines(&["One"]))).play();
    game.world.set_active(game.object("a"), false);
    assert_eq!(read_all(tap(game.wait(2), "confirm")), ["One"]);
    game.world.set_active(game.object("a"), true);
    assert_eq!(page(game.wait(1)).as_deref(), Some("Which way?"));
}
