//! Lines, pages, carets and the typewriter.

use glam::dvec2;
use ledge_tests::assert_near;

use super::*;

/// The width of a letter of the built-in font at a size of 20.
const LETTER: f64 = 20.0 * 1233.0 / 2384.0;

#[test]
fn lines_break_after_spaces_and_hyphens() {
    let game = Level::empty().play();
    assert_eq!(lines_of(&game, "one two well-known", 7.5 * LETTER), ["one two ", "well-", "known"]);
}

#[test]
fn a_no_break_space_holds_words_together() {
    let game = Level::empty().play();
    assert_eq!(lines_of(&game, "for 10\u{a0}km", 7.5 * LETTER), ["for ", "10\u{a0}km"]);
}

#[test]
fn a_word_that_is_wider_than_a_line_is_cut() {
    assert_eq!(lines_of(&Level::empty().play(), "Aaaaaaah no", 5.5 * LETTER), ["Aaaaa", "aah ", "no"]);
}

#[test]
fn japanese_wraps_and_no_line_begins_with_its_punctuation() {
    let game = in_every_script();
    for width in (60..200).step_by(7).map(f64::from) {
        let lines = lines_of(&game, JAPANESE, width);
        assert!(lines.len() > 2 && lay_out(&game, JAPANESE, Some(width)).size().x <= width + 0.05);
        assert!(lines.iter().all(|line| !line.starts_with(['、', '。'])), "{lines:?}");
    }
}

#[test]
fn every_kind_of_line_end_breaks_once() {
    assert_eq!(lines_of(&Level::empty().play(), "a\r\nb\n\nc\rd\n", 500.0), ["a\r\n", "b\n", "\n", "c\r", "d\n"]);
}

#[test]
fn a_text_does_not_wrap_at_the_width_that_was_measured_for_it() {
    let game = in_every_script();
    for text in ["one two three", JAPANESE, "مرحبا بكم في اللعبة"] {
        let measured = lay_out(&game, text, None).size().x as f32;
        assert_eq!(lay_out(&game, text, Some(measured.into())).line_count(), 1, "{text}");
    }
}

#[test]
fn a_page_begins_with_the_tags_that_are_open() {
    let text = "[wave]one [color=#f00]two[/wave] three[/color] four";
    let pages = lay_out(&Level::empty().play(), text, Some(5.5 * LETTER)).pages(text, 2);
    assert_eq!(pages, ["[wave]one [color=#f00]two[/wave] ", "[color=#f00]three[/color] four"]);
}

#[test]
fn a_page_of_arabic_that_begins_with_a_latin_word_keeps_its_direction() {
    let (game, text) = (in_every_script(), "مرحبا Ledge");
    let pages = lay_out(&game, text, Some(6.0 * LETTER)).pages(text, 1);
    assert!(pages.len() == 2 && lay_out(&game, &pages[1], None).is_right_to_left(), "{pages:?}");
}

#[test]
fn a_caret_stands_between_letters() {
    let layout = lay_out(&Level::empty().play(), "ab é\ncd ", None);
    for (byte, letters, line) in [(0, 0.0, 0.0), (3, 3.0, 0.0), (5, 4.0, 0.0), (6, 0.0, 1.0), (9, 3.0, 1.0)] {
        let caret = layout.caret(byte);
        assert!(caret.abs_diff_eq(dvec2(letters * LETTER, line * 20.0), 1e-9), "{byte}: {caret}");
        assert_eq!(layout.byte_at(caret + dvec2(2.0, 10.0)), byte);
    }
}

#[test]
fn an_empty_text_is_one_line_with_a_caret() {
    let layout = lay_out(&Level::empty().play(), "", None);
    assert_eq!((layout.size(), layout.caret(0), layout.letter_count()), (dvec2(0.0, 20.0), dvec2(0.0, 0.0), 0));
}

#[test]
fn a_letter_with_its_marks_an_icon_and_a_prompt_count_as_one_each() {
    let layout = lay_out(&in_every_script(), "x\u{323}\u{301}بَ[icon=a.png][key=Space|Pad A|jump]", None);
    assert_eq!(layout.letter_count(), 4);
}

#[test]
fn revealed_letters_stand_where_they_will_when_all_show() {
    let drawn = |reveal: f64| {
        pictures(&showing(json!({ "text": "abc defghi", "width": 60, "anchor": "midtop", "reveal": reveal })).play())
    };
    let all = drawn(1.0);
    // The space has no picture.
    for (reveal, shown) in [(0.0, 0), (0.3, 3), (0.5, 4), (0.99, 8)] {
        assert_eq!(drawn(reveal), all[..shown], "{reveal}");
    }
}

#[test]
fn a_tween_of_reveal_types_a_text_out() {
    let script = r#"fn start(me) { me.tween("Text.reveal", 1.0, me.letter_count / 10.0, "linear"); }"#;
    let mut game = showing(json!({ "text": "0123456789", "reveal": 0 })).script("words", script).play();
    assert_eq!(pictures(game.wait(33)).len(), 5);
    assert_eq!(pictures(game.wait(30)).len(), 10);
}

#[test]
fn scripts_measure_texts() {
    let script = r#"fn start(me) {
        this.own = me.text_size.x;
        this.loose = measure_text("ab cd", 20).x;
        this.wrapped = measure_text("ab cd", 20, 30).y;
    }"#;
    let level = showing(json!({ "text": "[wave]n={n}", "markup": true, "size": 20 }));
    let mut game = level.project(json!({ "variables": { "n": 100 } })).script("words", script).play();
    let found = game.wait(1).this("words");
    assert_near!(found["own"].as_f64().unwrap(), 5.0 * LETTER);
    assert_near!(found["loose"].as_f64().unwrap(), 5.0 * LETTER);
    assert_eq!(found["wrapped"], 40.0);
}

#[test]
fn measuring_a_huge_text_stops_the_script_instead_of_the_game() {
    let script =
        r#"fn start(me) { let s = "word "; for i in 0..20 { s += s; } measure_text(s, 20); this.done = true; }"#;
    let mut game = showing(json!({})).script("words", script).play();
    assert_eq!(game.wait(1).this("words")["done"], Value::Null);
    assert_eq!((game.log.len(), game.world.content().fonts("").letters_shaped()), (1, 0));
}

#[test]
fn any_mix_of_scripts_and_tags_gives_lines_that_cover_the_text() {
    let pieces =
        ["a", " ", "\n", "\r", "ب", "ש", "日", "\u{301}", "\u{200d}", "\u{202e}", "\u{2067}", "\u{1c}", "1", "-"];
    let pieces =
        [&pieces[..], &["[", "]", "[wave]", "[/wave]", "[icon=x]", "[key=A|B c|]", "[prompt=|]", "😀"]].concat();
    let game = in_every_script();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let text: String = (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let width = random.f64() * 100.0;
        assert_eq!(lines_of(&game, &text, width).concat(), text);
        let layout = lay_out(&game, &text, Some(width));
        assert!(text.is_char_boundary(layout.byte_at(layout.caret(text.len() / 2))), "{text:?}");
    }
}
