//! The language service. In these scripts, `§` is the cursor.

use ledge_engine::{Document, log::Level};
use ledge_tools::language::{Query, Script, Symbol, file_text};

use super::{PATH, STEERING, project};

const IMPORT: &str = "import \"scripts/steering.rhai\" as steering;\n";

fn ask<T>(marked: &str, question: impl FnOnce(&Script, &Document, usize) -> T) -> T {
    question(&Script::new(PATH, &marked.replace('§', "")), &project("").document(), marked.find('§').unwrap())
}

fn offers(marked: &str) -> Vec<String> {
    ask(marked, Script::completions).symbols.into_iter().map(|symbol| symbol.name).collect()
}

/// What is offered in the body of a function that has not been closed yet.
fn offers_in_update(marked: &str) -> Vec<String> {
    offers(&format!("fn update(me, dt) {{\n    {marked}"))
}

fn meaning(marked: &str) -> Symbol {
    ask(marked, Script::symbol_at).expect("it means something").1
}

/// The file and the line that a definition is on.
fn defined_at(marked: &str) -> (String, usize) {
    ask(marked, |script, document, at| {
        let location = script.definition(document, at).expect("it is declared");
        let text =
            if location.path == PATH { script.text().into() } else { file_text(document, &location.path).unwrap() };
        let line = text[..location.span.start].matches('\n').count() + 1;
        (location.path, line)
    })
}

#[test]
fn an_object_is_offered_only_what_objects_have() {
    assert_eq!(offers_in_update("me.play_§"), ["play_once", "play_sound"]);
    assert_eq!(offers_in_update("me.pus§"), [""; 0]);
}

#[test]
fn the_kind_before_a_dot_is_followed_through_calls_variables_and_fields() {
    assert_eq!(offers_in_update("player().position.len§"), ["length"]);
    assert_eq!(offers_in_update("let foes = find_tagged(\"foe\"); foes.pu§"), ["push"]);
    assert_eq!(offers("fn fields() { #{ target: object_field() } } fn f() { this.target.hu§"), ["hurt"]);
    assert_eq!(offers("fn start(me) { this.all = []; this.all.hu§"), [""; 0]);
}

#[test]
fn a_number_is_offered_arithmetic_but_not_the_games_functions() {
    assert_eq!(offers_in_update("me.x.ab§"), ["abs"]);
    assert_eq!(offers_in_update("me.x.wai§"), [""; 0]);
}

#[test]
fn a_value_of_unknown_kind_is_offered_every_member() {
    let offered = offers("fn helper(it) { it.§");
    assert!(["push", "position", "to_upper"].iter().all(|name| offered.iter().any(|it| it == name)));
}

#[test]
fn this_has_its_declared_and_its_assigned_fields() {
    let script =
        "fn fields() { #{ speed: 1, bag: #{ inner: 2 } } }\nfn start(me) { this.age = 0; if this.typo == 1 { this.§";
    assert_eq!(offers(script), ["speed", "bag", "age"]);
}

#[test]
fn game_has_the_projects_variables() {
    assert_eq!(offers_in_update("game.§"), ["lives", "score"]);
    assert_eq!(offers_in_update("me.text = `${game.sc§} points`;"), ["score"]);
}

#[test]
fn a_string_is_offered_what_its_argument_names() {
    for (marked, expected) in [
        ("me.play(\"§", &["sleep", "snarl"][..]),
        ("if me.clip == \"sn§\" {}", &["snarl"]),
        ("create(\"ball§\", me.position)", &["prefabs/fire_ball.json"]),
        ("me.get(\"Rigid§", &["Rigidbody2D"]),
        ("me.set(\"Rigidbody2D\", \"use_gr§", &["use_gravity"]),
        ("me.set(\"SpriteRenderer\", \"sprite\", \"§", &["assets/sheet.png"]),
        ("me.tween(\"opa§", &["opacity", "Panel.opacity"]),
        ("me.tween(\"x\", min(1, 2), 1, \"ease_o§", &["ease_out"]),
        ("me.after(1, \"§", &["update"]),
        ("find_tagged(\"§", &["foe"]),
        ("pressed(\"ju§", &["jump"]),
        ("switch_scene(\"§", &["main"]),
        ("let path = \"assets/§", &["assets/sheet.png"]),
        ("let map = #{}; map.get(\"§", &[]),
        ("print(\"§", &[]),
    ] {
        assert_eq!(offers_in_update(marked), expected, "{marked}");
    }
}

#[test]
fn a_module_offers_what_it_exports() {
    assert_eq!(offers(&format!("{IMPORT}fn f() {{ steering::§")), ["chase", "REACH"]);
}

#[test]
fn only_variables_in_scope_are_offered() {
    let script = "fn other(zq_no) {} fn f(zq_parameter) { { let zq_ended = 1; } for zq_done in [] {} let zq_local = 1;
        for (zq_item, zq_index) in [] { [].map(|zq_argument| zq§); let zq_later = 1; } }";
    assert_eq!(offers(script), ["zq_argument", "zq_item", "zq_index", "zq_local", "zq_parameter"]);
}

#[test]
fn after_fn_come_the_callbacks_that_are_missing() {
    assert_eq!(offers("fn on_death(me, other) {}\nfn on_d§"), ["on_dash"]);
}

#[test]
fn nothing_is_offered_where_no_known_name_belongs() {
    for marked in
        ["// me.§", "/* /* */ me.§ */", "let pla§", "let a = 1.§", "print(\"a\"§", "#{ pla§", "6 /§", "`me.§`"]
    {
        assert_eq!(offers_in_update(marked), [""; 0], "{marked}");
    }
}

#[test]
fn a_name_means_its_line_of_the_reference_for_its_owner() {
    assert_eq!(meaning("fn f(me) { me.rem§ove(\"Health\"); }").signature, "me.remove(component)");
    assert_eq!(meaning("fn f() { [1].rem§ove(0); }").signature, "list.remove(index)");
}

#[test]
fn a_function_of_a_script_is_explained_by_the_comment_above_it() {
    let symbol = meaning(&format!("{IMPORT}fn f(me) {{ steering::cha§se(me, 1); }}"));
    assert_eq!((&*symbol.signature, &*symbol.doc), ("chase(me, goal)", "Walks to a goal."));
}

#[test]
fn a_field_is_explained_by_its_first_value() {
    let symbol = meaning("fn fields() { #{ at: vec2(1, 2), hp: 3 } } fn f() { this.a§t }");
    assert_eq!(symbol.signature, "this.at = vec2(1, 2)");
}

#[test]
fn each_kind_of_name_leads_to_its_definition() {
    let start = format!(
        "{IMPORT}const PACE = 2;\nfn fields() {{ #{{ hp: 3 }} }}\nfn blink(me) {{}}\nfn f(me) {{\nlet a = 1;\n"
    );
    for (marked, path, line) in [
        ("§a", PATH, 6),
        ("let a = §a + 1;", PATH, 6),
        ("PA§CE", PATH, 2),
        ("this.hp§ = 1", PATH, 3),
        ("bl§ink(me)", PATH, 4),
        ("me.run(\"bl§ink\")", PATH, 4),
        ("steering::ch§ase(me, 1)", "scripts/steering.rhai", 5),
        ("st§eering::REACH", "scripts/steering.rhai", 1),
        ("create(\"prefabs/§fire_ball.json\")", "prefabs/fire_ball.json", 1),
        ("game.sc§ore", "project.json", 1),
    ] {
        assert_eq!(defined_at(&format!("{start}{marked}")), (path.into(), line), "{marked}");
    }
}

#[test]
fn every_warning_is_placed_on_its_name() {
    let script =
        Script::new(PATH, "fn start(me) {\n  /* 敵 */ me.destory();\n  me.play(\"slep\");\n  game.scor += 1;\n}");
    let found = script.diagnostics(&project("").document());
    let places: Vec<_> = found.iter().map(|it| (it.line, &script.text()[it.span.clone()])).collect();
    assert_eq!(places, [(2, "destory"), (3, "\"slep\""), (4, "scor")]);
}

#[test]
fn an_error_in_a_module_is_placed_on_its_import() {
    let document = project("").file("scripts/steering.rhai", "\n\n\nfn (").document();
    let [error] = &Script::new(PATH, &format!("\n{IMPORT}")).diagnostics(&document)[..] else { panic!("one error") };
    assert_eq!((error.level, error.line), (Level::Error, 2));
    assert!(error.message.starts_with("scripts/steering.rhai: line 4"), "{}", error.message);
}

#[test]
fn brackets_pair_across_strings_and_comments() {
    let pair = |marked| ask(marked, |script, _, at| script.brackets_at(at));
    assert_eq!(pair("f(§\")\" /* ) */)"), Some((1..2, Some(13..14))));
    assert_eq!(pair("{ f( }§"), Some((5..6, Some(0..1))));
    assert_eq!(pair("{ f§( }"), Some((3..4, None)));
}

#[test]
fn a_search_can_mind_case_and_whole_words() {
    let count =
        |matches_case, whole_words| Query { text: "été".into(), matches_case, whole_words }.find("Été été étés").len();
    assert_eq!([count(false, false), count(true, false), count(false, true), count(true, true)], [3, 2, 2, 1]);
}

#[test]
fn replacing_in_all_scripts_keeps_line_ends_and_byte_order_marks() {
    let mut document = project("\u{feff}// chase\r\n").document();
    document.apply(Query { text: "chase".into(), ..Query::default() }.replace_in_scripts(&document, "hunt")).unwrap();
    assert_eq!(&**document.asset(PATH).unwrap(), "\u{feff}// hunt\r\n".as_bytes());
    assert_eq!(file_text(&document, "scripts/steering.rhai"), Some(STEERING.replace("chase", "hunt")));
}

#[test]
fn every_answer_lies_inside_the_text_however_that_is_jumbled() {
    let pieces =
        "fn |let |for |this|me|game|a|敵|.|::|(|)|[|]|{|}|#{|${|`|\"|\\|//|/*|*/|,|;|=|:|\n|1|play|set|import | as ";
    let pieces: Vec<_> = pieces.split('|').chain(["|"]).collect();
    let (document, mut random) = (project("").document(), fastrand::Rng::with_seed(16));
    for _ in 0..150 {
        let text: String = (0..14).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let script = Script::new(PATH, &text);
        let mut spans: Vec<_> = script.diagnostics(&document).into_iter().map(|it| it.span).collect();
        for at in (0..=text.len()).filter(|at| text.is_char_boundary(*at)) {
            spans.push(script.completions(&document, at).span);
            spans.extend(script.symbol_at(&document, at).map(|(span, _)| span));
            spans.extend(script.brackets_at(at).map(|(span, _)| span));
            assert!(script.chain_at(at).is_none_or(|chain| !chain.is_empty()), "{text:?}");
        }
        assert!(spans.into_iter().all(|span| text.get(span).is_some()), "{text:?}");
    }
}
