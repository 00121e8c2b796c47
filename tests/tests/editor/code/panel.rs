//! The Code panel.

use egui::{Key, Modifiers, PointerButton::Primary, vec2};
use ledge_tests::TestEditor;

use super::{STEERING, project};
use crate::scripts::{keys, text};

fn editing(source: &str) -> TestEditor {
    let mut editor = TestEditor::open(&project(source));
    editor.click("Object enemy").click("Edit the script").frames(2).ctrl(Key::End);
    editor
}

#[test]
fn typing_shows_completions_with_the_reference_line_of_the_first() {
    let mut editor = editing("");
    keys(&mut editor, "me.des");
    assert!(editor.shows("Complete destroy") && editor.shows("me.destroy(): Removes it and its children."));
}

#[test]
fn arrows_choose_a_completion_and_enter_takes_it() {
    let mut editor = editing("");
    keys(&mut editor, "me.play(\"").press(Key::ArrowDown);
    assert_eq!(text(keys(&mut editor, "\n\");")), "me.play(\"snarl\");");
}

#[test]
fn a_click_takes_a_completion_and_typing_goes_on() {
    let mut editor = editing("");
    keys(&mut editor, "game.").click("Complete score");
    assert_eq!(text(keys(&mut editor, " += 1;")), "game.score += 1;");
    assert_eq!(editor.session().undo_history().done().count(), 0);
}

#[test]
fn escape_closes_the_list_and_leaves_the_keyboard_in_the_text() {
    let mut editor = editing("");
    keys(&mut editor, "me.des").press(Key::Escape);
    assert_eq!(text(keys(&mut editor, "\n")), "me.des\n");
}

#[test]
fn enter_after_a_whole_name_begins_a_line() {
    assert_eq!(text(keys(&mut editing(""), "me.play\n")), "me.play\n");
}

#[test]
fn a_completed_callback_has_its_parameters() {
    assert_eq!(text(keys(&mut editing(""), "fn on_hu\t")), "fn on_hurt(me, other)");
}

#[test]
fn next_problem_visits_every_warning() {
    let mut editor = editing("fn start(me) {\n    me.destory();\n    me.play(\"slep\");\n}\n");
    assert!(editor.click("Next problem").shows("line 2: there is no function destory"));
    assert!(editor.press(Key::F8).frames(2).shows("line 3: there is no clip"));
}

#[test]
fn a_name_under_the_pointer_is_explained() {
    let mut editor = editing("restart_scene();\n\n");
    let name = editor.rect("Gutter 1").right_center() + vec2(30.0, 0.0);
    editor.frames(30).point(name);
    assert!(editor.frames(40).shows("restart_scene(): "));
}

#[test]
fn a_definition_in_a_module_is_gone_to_and_come_back_from() {
    let source = "import \"scripts/steering.rhai\" as s; fn f(me) {\ns::chase(me, 1); }";
    let mut editor = editing(source);
    let name = editor.rect("Gutter 2").right_center() + vec2(40.0, 0.0);
    editor.holding(Modifiers::COMMAND, |editor| editor.click_at(name, Primary)).frames(2);
    keys(&mut editor, "go");
    assert_eq!(editor.session().script_text("scripts/steering.rhai"), Some(Ok(STEERING.replace("chase", "go"))));
    keys(editor.click("Back from the definition").press(Key::End), " ");
    assert_eq!(text(&mut editor), format!("{source} "));
}

#[test]
fn replace_changes_one_match_at_a_time() {
    let mut editor = editing("// hp hp hp\n");
    editor.ctrl(Key::H).enter("hp").click("Replace with");
    keys(&mut editor, "hp2").click("Replace").click("Replace");
    assert_eq!(text(&mut editor), "// hp2 hp2 hp\n");
}

#[test]
fn replace_all_is_undone_in_one_step() {
    let mut editor = editing("// hp hp\n");
    editor.click("Find and replace").enter("hp").click("Replace with");
    assert_eq!(text(keys(&mut editor, "life").click("Replace all")), "// life life\n");
    assert_eq!(text(editor.ctrl(Key::Z)), "// hp hp\n");
}

#[test]
fn a_match_in_another_script_opens_it_at_the_match() {
    let mut editor = editing("// reach\n");
    editor.ctrl(Key::F).enter("reach").click("In all scripts");
    assert!(editor.shows("2 in all"));
    keys(editor.click("steering.rhai:1").frames(2), "FAR");
    assert_eq!(editor.session().script_text("scripts/steering.rhai"), Some(Ok(STEERING.replace("REACH", "FAR"))));
}

#[test]
fn replacing_in_all_scripts_takes_in_the_draft_and_is_one_edit() {
    let mut editor = editing("");
    keys(&mut editor, "// chase").ctrl(Key::F).enter("chase").click("In all scripts").click("Replace with");
    assert_eq!(text(keys(&mut editor, "hunt").click("Replace in all scripts")), "// hunt");
    assert_eq!(editor.session().unsaved().len(), 2);
    assert_eq!(text(editor.click("Undo")), "// chase");
    assert_eq!(editor.session().script_text("scripts/steering.rhai"), Some(Ok(STEERING.into())));
}

#[test]
fn typing_lands_at_the_cursor_below_a_comment_in_any_script() {
    for comment in ["// ボスは休む", "// مرحبا بالعالم", "// שלום עולם", "// น้ำ नमस्ते 🐉"]
    {
        let mut editor = editing(&format!("{comment}\n0123456789\n"));
        keys(editor.ctrl(Key::Home).press(Key::ArrowDown), "/");
        assert_eq!(text(&mut editor), format!("{comment}\n/0123456789\n"));
    }
}

#[test]
fn in_a_window_of_1400_pixels_the_level_and_the_code_both_have_room() {
    let mut editor = editing("");
    editor.click("Close the code panel").harness.set_size(vec2(1400.0, 850.0));
    let whole = editor.frames(3).rect("Viewport").width();
    editor.press(Key::F4).frames(3);
    assert!(editor.rect("Viewport").width() > 580.0 && editor.rect("Script text").width() > 520.0);
    assert!((editor.click("Close the code panel").frames(3).rect("Viewport").width() - whole).abs() < 2.0);
}
