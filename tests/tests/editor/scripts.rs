//! Writing scripts in the editor, also while they run.

use egui::{Event, Key, Modifiers, PointerButton::Primary};
use ledge_tests::{TestEditor, loose, object};
use ledge_tools::editing::scripts::SCRIPT_TEMPLATES;
use serde_json::{Value, json};

use crate::room;

const PATH: &str = "scripts/enemy.rhai";
const COUNTER: &str = "fn start(me) { this.steps = 0; }\nfn update(me, dt) {\n    this.steps += 1;\n}\n";

fn desk_with(source: &str) -> TestEditor {
    let mut editor = TestEditor::open(&room().with(object("enemy")).script("enemy", source));
    editor.click("Object enemy").click("Edit the script");
    editor
}

/// Types as a keyboard does, a key at a time.
pub fn keys<'a>(editor: &'a mut TestEditor, text: &str) -> &'a mut TestEditor {
    for letter in text.chars() {
        match letter {
            '\n' => _ = editor.press(Key::Enter),
            '\t' => _ = editor.press(Key::Tab),
            _ => editor.send(Event::Text(letter.into())),
        }
    }
    editor.frames(2)
}

fn rewrite<'a>(editor: &'a mut TestEditor, source: &str) -> &'a mut TestEditor {
    editor.click("Script text").ctrl(Key::A).send(Event::Paste(source.into()));
    editor.frames(2)
}

pub fn text(editor: &mut TestEditor) -> String {
    editor.session().script_text(PATH).unwrap().unwrap()
}

fn steps(editor: &mut TestEditor) -> i64 {
    let world = editor.session().world();
    world.live_state(world.find_id("enemy").unwrap(), "Script").unwrap()["this"]["steps"].as_i64().unwrap()
}

/// How much the script counts in ten ticks.
fn pace(editor: &mut TestEditor) -> i64 {
    let before = steps(editor);
    (0..10).for_each(|_| editor.session().step());
    steps(editor) - before
}

#[test]
fn saving_reloads_a_running_script_with_its_state_and_a_syntax_error_leaves_the_old_one() {
    let mut editor = desk_with(COUNTER);
    editor.click("Play").frames(30).press(Key::F9);
    let before = steps(&mut editor);
    assert!(before > 25 && editor.shows("Steps now"));
    assert_eq!(pace(rewrite(&mut editor, &COUNTER.replace("+= 1", "+= 100"))), 10);
    assert_eq!(pace(editor.ctrl(Key::S)), 1000);
    assert_eq!(steps(&mut editor), before + 1010);
    assert!(editor.on_disk(PATH).contains("+= 100"));
    assert_eq!(pace(rewrite(&mut editor, &COUNTER.replace("+= 1", "+= * 5")).ctrl(Key::S)), 1000);
    assert!(editor.shows("line 3: ") && editor.shows("A version that is running goes on"));
}

#[test]
fn typing_goes_on_after_a_save_and_never_reaches_the_game() {
    let mut editor = desk_with(COUNTER);
    editor.click("Play").click("Script text").ctrl(Key::End);
    keys(keys(&mut editor, "// a").ctrl(Key::S), "b").key(Key::D, Key::D, true).frames(20);
    assert_eq!(text(&mut editor), format!("{COUNTER}// ab"));
    let world = editor.session().world();
    assert_eq!(world.position(world.find_id("player").unwrap()).x, 0.0);
}

#[test]
fn code_indents_and_whole_lines_shift_and_become_comments() {
    let mut editor = desk_with("");
    keys(editor.click("Script text"), "fn é() {\nif true {\nx\n}\n}\n\ty");
    assert_eq!(text(&mut editor), "fn é() {\n    if true {\n        x\n    }\n}\n    y");
    rewrite(&mut editor, "a\n\n  b\n").ctrl(Key::A).press(Key::Tab);
    assert_eq!(text(&mut editor), "    a\n\n      b\n");
    assert_eq!(text(editor.ctrl(Key::Slash)), "    // a\n\n      // b\n");
    assert_eq!(text(editor.ctrl(Key::Slash).holding(Modifiers::SHIFT, |editor| editor.press(Key::Tab))), "a\n\n  b\n");
}

#[test]
fn tab_completes_a_name_and_the_reference_explains_it() {
    let mut editor = desk_with("");
    assert!(keys(editor.click("Script text"), "me.add_im").shows("Complete add_impulse"));
    assert!(keys(&mut editor, "\t").shows("me.add_impulse(x, y)"));
    assert_eq!(text(keys(&mut editor, "\t// add_im\t")), "me.add_impulse    // add_im    ");
}

#[test]
fn a_search_selects_each_match_in_turn() {
    let mut editor = desk_with(COUNTER);
    editor.ctrl(Key::F).enter("STEPS").press(Key::F3);
    assert_eq!(text(keys(&mut editor, "hops")), COUNTER.replace("steps +=", "hops +="));
}

#[test]
fn typing_is_undone_in_the_text_and_afterwards_as_one_step() {
    let mut editor = desk_with(COUNTER);
    keys(editor.click("Script text").ctrl(Key::End), "// one").frames(90);
    assert_eq!(text(keys(&mut editor, " two").ctrl(Key::Z)), format!("{COUNTER}// one"));
    editor.click("Viewport");
    assert_eq!(editor.session().undo_history().done().collect::<Vec<_>>(), ["Edit scripts/enemy.rhai"]);
    assert_eq!(text(editor.ctrl(Key::Z)), COUNTER);
    assert!(editor.session().unsaved().is_empty());
    assert_eq!(text(editor.ctrl(Key::Y)), format!("{COUNTER}// one"));
}

#[test]
fn text_that_is_still_being_typed_survives_a_crash_a_close_and_an_outside_change() {
    let mut editor = desk_with(COUNTER);
    rewrite(&mut editor, "fn half(").frames(70);
    editor.wait_until_work_is_kept();
    editor.crash();
    assert_eq!(text(editor.click("Restore")), "fn half(");

    rewrite(editor.ctrl(Key::S).click("Object enemy").click("Edit the script"), "// mine").ctrl(Key::Q);
    assert!(editor.shows("Save your changes?"));
    rewrite(editor.click("Cancel").ctrl(Key::S), "// mine again");
    std::fs::write(editor.path(PATH), "// theirs").unwrap();
    editor.wait_until("the editor asks", |editor| editor.shows("Changed by another program"));
    assert_eq!(editor.click("Overwrite with mine").on_disk(PATH), "// mine again");
    std::fs::write(editor.path(PATH), "// theirs again").unwrap();
    editor.wait_until("it reloads", |editor| text(editor) == "// theirs again");
}

#[test]
fn another_editor_gets_the_text_as_typed_and_what_it_saves_runs() {
    let mut editor = desk_with(COUNTER);
    editor.session().launch = |path| std::fs::write(path, std::fs::read_to_string(path)?.replace("+= 2", "+= 3"));
    rewrite(editor.click("Play").press(Key::F9), &COUNTER.replace("+= 1", "+= 2")).click("Open in another editor");
    editor.wait_until("it reloads", |editor| text(editor).contains("+= 3"));
    assert_eq!(pace(&mut editor), 30);
    editor.session().launch = |_| Err(std::io::Error::other("no launcher"));
    assert!(editor.click("Open in another editor").shows("could not be opened in another program: no launcher"));
}

#[test]
fn a_file_keeps_its_line_ends_and_byte_order_mark() {
    let mut editor = desk_with("\u{feff}// a\r\n// b\r\n");
    assert!(editor.click("Script text").ctrl(Key::End).session().unsaved().is_empty());
    assert_eq!(keys(&mut editor, "// c\n").ctrl(Key::S).on_disk(PATH), "\u{feff}// a\r\n// b\r\n// c\r\n");
}

#[test]
fn a_click_on_a_log_line_or_a_problem_goes_to_its_line() {
    let source = "fn start(me) {\n    log_info(\"hello\");\n}\nfn update(me, dt) {\n    me.fly();\n}\n";
    let mut editor =
        TestEditor::open(&room().with(object("enemy")).script("enemy", source).file("scripts/bad.rhai", "\n\n  let;"));
    let mark = |editor: &mut TestEditor, line: &str, mark: &str| {
        let at = editor.rect_containing(line).center();
        keys(editor.click_at(at, Primary), mark);
    };
    editor.session().debugger.stops_at_errors = false;
    editor.press(Key::F1).click("Play").frames(3).press(Key::F9).click("Object enemy");
    assert!(editor.shows("Failed in play: line 5"));
    mark(&mut editor, "[scripts/enemy.rhai] line 5", "/*5*/");
    mark(&mut editor, "[scripts/enemy.rhai] hello", "/*2*/");
    assert_eq!(text(&mut editor), source.replace("me.fly", "/*5*/me.fly").replace("log_", "/*2*/log_"));
    editor.click("Problems panel").wait_until("the check ends", |editor| editor.shows("scripts/bad.rhai: line 3"));
    mark(&mut editor, "scripts/bad.rhai: line 3", "//");
    assert_eq!(editor.session().script_text("scripts/bad.rhai"), Some(Ok("\n\n  //let;".into())));
}

#[test]
fn every_template_makes_a_script_that_runs_on_the_selection_and_is_undone_at_once() {
    let mut editor = TestEditor::open(&room().with(loose("crate", [40, 0, 8, 8])));
    for (template, _) in SCRIPT_TEMPLATES {
        editor.click("Object crate").click("New script…").click(template).click("Create");
        assert_eq!(editor.value("crate.Script", "script"), "scripts/crate.rhai");
        editor.click("Play").frames(20).click("Stop");
        assert_eq!(
            editor.session().messages.log.entries().map(|entry| entry.message.to_string()).collect::<Vec<_>>(),
            [""; 0]
        );
        assert_eq!(editor.click("Undo").value("crate.Script", "script"), Value::Null);
        assert!(editor.session().unsaved().is_empty());
    }
}

#[test]
fn the_inspector_shows_objects_by_name_and_what_lies_inside_maps() {
    let mut editor =
        desk_with(r#"fn start(me) { this.prey = find("player"); this.bag = #{ keys: [1, 2], at: vec2(1.234, 2) }; }"#);
    editor.click("Play").frames(2);
    assert!(editor.shows("Prey now") && editor.shows("at: (1.23, 2), keys: [1, 2]") && !editor.shows("generation"));
    assert_eq!(editor.value("enemy.Script", "fields"), json!({}));
}

#[test]
fn an_opened_script_has_the_keys_and_a_name_that_the_project_lacks_is_marked() {
    let mut editor = desk_with(COUNTER);
    keys(editor.frames(2).ctrl(Key::End), "fn on_jump(me) { me.destory(); }");
    assert!(editor.shows("line 5: there is no function destory") && !editor.shows("No errors."));
}

#[test]
fn undo_in_the_text_does_not_bring_back_what_another_program_replaced() {
    let mut editor = desk_with(COUNTER);
    editor.click("Script text").frames(90);
    std::fs::write(editor.path(PATH), "// theirs").unwrap();
    editor.wait_until("the new text", |editor| text(editor) == "// theirs");
    assert_eq!(text(editor.frames(2).ctrl(Key::Z)), "// theirs");
}
