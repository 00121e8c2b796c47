//! Writing scripts in the editor, also while they run.

use egui::{Event, Key, Modifiers, PointerButton::Primary};
use ledge_editor::session::SCRIPT_TEMPLATES;
use ledge_tests::{Desk, loose, thing};
use serde_json::{Value, json};

use crate::room;

const PATH: &str = "scripts/enemy.rhai";
const COUNTER: &str = "fn start(me) { this.steps = 0; }\nfn update(me, dt) {\n    this.steps += 1;\n}\n";

fn desk_with(source: &str) -> Desk {
    let mut desk = Desk::open(&room().with(thing("enemy")).script("enemy", source));
    desk.click("Object enemy").click("Edit the script");
    desk
}

/// Types as a keyboard does, a key at a time.
fn keys<'a>(desk: &'a mut Desk, text: &str) -> &'a mut Desk {
    for letter in text.chars() {
        match letter {
            '\n' => _ = desk.press(Key::Enter),
            '\t' => _ = desk.press(Key::Tab),
            _ => desk.send(Event::Text(letter.into())),
        }
    }
    desk.frames(2)
}

fn rewrite<'a>(desk: &'a mut Desk, source: &str) -> &'a mut Desk {
    desk.click("Script text").ctrl(Key::A).send(Event::Paste(source.into()));
    desk.frames(2)
}

fn text(desk: &mut Desk) -> String {
    desk.session().script_text(PATH).unwrap().unwrap()
}

fn steps(desk: &mut Desk) -> i64 {
    let world = desk.session().world();
    world.live_state(world.find_id("enemy").unwrap(), "Script").unwrap()["this"]["steps"].as_i64().unwrap()
}

/// How much the script counts in ten ticks.
fn pace(desk: &mut Desk) -> i64 {
    let before = steps(desk);
    (0..10).for_each(|_| desk.session().step());
    steps(desk) - before
}

#[test]
fn saving_reloads_a_running_script_with_its_state_and_a_syntax_error_leaves_the_old_one() {
    let mut desk = desk_with(COUNTER);
    desk.click("Play").frames(30).press(Key::F9);
    let before = steps(&mut desk);
    assert!(before > 25 && desk.shows("Steps now"));
    assert_eq!(pace(rewrite(&mut desk, &COUNTER.replace("+= 1", "+= 100"))), 10);
    assert_eq!(pace(desk.ctrl(Key::S)), 1000);
    assert_eq!(steps(&mut desk), before + 1010);
    assert!(desk.on_disk(PATH).contains("+= 100"));
    assert_eq!(pace(rewrite(&mut desk, &COUNTER.replace("+= 1", "+= * 5")).ctrl(Key::S)), 1000);
    assert!(desk.shows("line 3: ") && desk.shows("A version that is running goes on"));
}

#[test]
fn typing_goes_on_after_a_save_and_never_reaches_the_game() {
    let mut desk = desk_with(COUNTER);
    desk.click("Play").click("Script text").ctrl(Key::End);
    keys(keys(&mut desk, "// a").ctrl(Key::S), "b").key(Key::D, Key::D, true).frames(20);
    assert_eq!(text(&mut desk), format!("{COUNTER}// ab"));
    let world = desk.session().world();
    assert_eq!(world.position(world.find_id("player").unwrap()).x, 0.0);
}

#[test]
fn code_indents_and_whole_lines_shift_and_become_comments() {
    let mut desk = desk_with("");
    keys(desk.click("Script text"), "fn é() {\nif true {\nx\n}\n}\n\ty");
    assert_eq!(text(&mut desk), "fn é() {\n    if true {\n        x\n    }\n}\n    y");
    rewrite(&mut desk, "a\n\n  b\n").ctrl(Key::A).press(Key::Tab);
    assert_eq!(text(&mut desk), "    a\n\n      b\n");
    assert_eq!(text(desk.ctrl(Key::Slash)), "    // a\n\n      // b\n");
    assert_eq!(text(desk.ctrl(Key::Slash).holding(Modifiers::SHIFT, |desk| desk.press(Key::Tab))), "a\n\n  b\n");
}

#[test]
fn tab_completes_a_name_and_the_reference_explains_it() {
    let mut desk = desk_with("");
    assert!(keys(desk.click("Script text"), "me.add_im").shows("Tab: add_impulse"));
    assert!(keys(&mut desk, "\t").shows("me.add_impulse(x, y)"));
    assert_eq!(text(keys(&mut desk, "\t// add_im\t")), "me.add_impulse    // add_im    ");
}

#[test]
fn a_search_selects_each_match_in_turn() {
    let mut desk = desk_with(COUNTER);
    desk.ctrl(Key::F).enter("STEPS").press(Key::F3);
    assert_eq!(text(keys(&mut desk, "hops")), COUNTER.replace("steps +=", "hops +="));
}

#[test]
fn typing_is_undone_in_the_text_and_afterwards_as_one_step() {
    let mut desk = desk_with(COUNTER);
    keys(desk.click("Script text").ctrl(Key::End), "// one").frames(90);
    assert_eq!(text(keys(&mut desk, " two").ctrl(Key::Z)), format!("{COUNTER}// one"));
    desk.click("Viewport");
    assert_eq!(desk.session().undo_history().done().collect::<Vec<_>>(), ["Edit scripts/enemy.rhai"]);
    assert_eq!(text(desk.ctrl(Key::Z)), COUNTER);
    assert!(desk.session().unsaved().is_empty());
    assert_eq!(text(desk.ctrl(Key::Y)), format!("{COUNTER}// one"));
}

#[test]
fn text_that_is_still_being_typed_survives_a_crash_a_close_and_an_outside_change() {
    let mut desk = desk_with(COUNTER);
    rewrite(&mut desk, "fn half(").frames(70);
    desk.wait_until_work_is_kept();
    desk.crash();
    assert_eq!(text(desk.click("Restore")), "fn half(");

    rewrite(desk.ctrl(Key::S).click("Object enemy").click("Edit the script"), "// mine").ctrl(Key::Q);
    assert!(desk.shows("Save your changes?"));
    rewrite(desk.click("Cancel").ctrl(Key::S), "// mine again");
    std::fs::write(desk.path(PATH), "// theirs").unwrap();
    desk.wait_until("the editor asks", |desk| desk.shows("Changed by another program"));
    assert_eq!(desk.click("Overwrite with mine").on_disk(PATH), "// mine again");
    std::fs::write(desk.path(PATH), "// theirs again").unwrap();
    desk.wait_until("it reloads", |desk| text(desk) == "// theirs again");
}

#[test]
fn another_editor_gets_the_text_as_typed_and_what_it_saves_runs() {
    let mut desk = desk_with(COUNTER);
    desk.session().launch = |path| std::fs::write(path, std::fs::read_to_string(path)?.replace("+= 2", "+= 3"));
    rewrite(desk.click("Play").press(Key::F9), &COUNTER.replace("+= 1", "+= 2")).click("Open in another editor");
    desk.wait_until("it reloads", |desk| text(desk).contains("+= 3"));
    assert_eq!(pace(&mut desk), 30);
    desk.session().launch = |_| Err(std::io::Error::other("no launcher"));
    assert!(desk.click("Open in another editor").shows("could not be opened in another program: no launcher"));
}

#[test]
fn a_file_keeps_its_line_ends_and_byte_order_mark() {
    let mut desk = desk_with("\u{feff}// a\r\n// b\r\n");
    assert!(desk.click("Script text").ctrl(Key::End).session().unsaved().is_empty());
    assert_eq!(keys(&mut desk, "// c\n").ctrl(Key::S).on_disk(PATH), "\u{feff}// a\r\n// b\r\n// c\r\n");
}

#[test]
fn a_click_on_a_log_line_or_a_problem_goes_to_its_line() {
    let source = "fn start(me) {\n    log_info(\"hello\");\n}\nfn update(me, dt) {\n    me.fly();\n}\n";
    let mut desk =
        Desk::open(&room().with(thing("enemy")).script("enemy", source).file("scripts/bad.rhai", "\n\n  let;"));
    let mark = |desk: &mut Desk, line: &str, mark: &str| {
        let at = desk.rect_containing(line).center();
        keys(desk.click_at(at, Primary), mark);
    };
    desk.press(Key::F1).click("Play").frames(3).press(Key::F9).click("Object enemy");
    assert!(desk.shows("Switched off: line 5"));
    mark(&mut desk, "[scripts/enemy.rhai] line 5", "/*5*/");
    mark(&mut desk, "[scripts/enemy.rhai] hello", "/*2*/");
    assert_eq!(text(&mut desk), source.replace("me.fly", "/*5*/me.fly").replace("log_", "/*2*/log_"));
    desk.click("Problems panel").wait_until("the check ends", |desk| desk.shows("scripts/bad.rhai: line 3"));
    mark(&mut desk, "scripts/bad.rhai: line 3", "//");
    assert_eq!(desk.session().script_text("scripts/bad.rhai"), Some(Ok("\n\n  //let;".into())));
}

#[test]
fn every_template_makes_a_script_that_runs_on_the_selection_and_is_undone_at_once() {
    let mut desk = Desk::open(&room().with(loose("crate", [40, 0, 8, 8])));
    for (template, _) in SCRIPT_TEMPLATES {
        desk.click("Object crate").click("New script…").click(template).click("Create");
        assert_eq!(desk.value("crate.Script", "script"), "scripts/crate.rhai");
        desk.click("Play").frames(20).click("Stop");
        assert_eq!(desk.session().log.entries().map(|entry| entry.message.to_string()).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(desk.click("Undo").value("crate.Script", "script"), Value::Null);
        assert!(desk.session().unsaved().is_empty());
    }
}

#[test]
fn the_inspector_shows_objects_by_name_and_what_lies_inside_maps() {
    let mut desk =
        desk_with(r#"fn start(me) { this.prey = find("player"); this.bag = #{ keys: [1, 2], at: vec2(1.234, 2) }; }"#);
    desk.click("Play").frames(2);
    assert!(desk.shows("Prey now") && desk.shows("at: (1.23, 2), keys: (1, 2)") && !desk.shows("generation"));
    assert_eq!(desk.value("enemy.Script", "fields"), json!({}));
}

#[test]
fn an_opened_script_has_the_keys_and_a_name_that_the_project_lacks_is_marked() {
    let mut desk = desk_with(COUNTER);
    keys(desk.frames(2).ctrl(Key::End), "fn on_jump(me) { me.destory(); }");
    assert!(desk.shows("line 5: there is no function destory") && !desk.shows("No errors."));
}

#[test]
fn undo_in_the_text_does_not_bring_back_what_another_program_replaced() {
    let mut desk = desk_with(COUNTER);
    desk.click("Script text").frames(90);
    std::fs::write(desk.path(PATH), "// theirs").unwrap();
    desk.wait_until("the new text", |desk| text(desk) == "// theirs");
    assert_eq!(text(desk.frames(2).ctrl(Key::Z)), "// theirs");
}
