//! Fonts, joining, direction and the cache.

use ledge_engine::{
    project::{Address, Edit},
    typography::Font,
};
use ledge_tests::{Level, SystemFont, assert_near, object};
use serde_json::json;

use super::*;

#[test]
fn arabic_letters_join() {
    let game = in_every_script();
    let [joined, apart] = ["", "\u{200c}"].map(|glue| lay_out(&game, &["ب"; 7].join(glue), None).size().x);
    assert!(joined < 0.6 * apart, "{joined} {apart}");
}

#[test]
fn arabic_letters_join_across_a_change_of_colour() {
    let game = in_every_script();
    assert_eq!(lay_out(&game, "بب[color=#f00]بب", None).size(), lay_out(&game, "بببب", None).size());
}

#[test]
fn latin_words_and_numbers_run_left_to_right_inside_arabic() {
    let text = "لديك 25 من Ledge هنا";
    let layout = lay_out(&in_every_script(), text, None);
    let x_after = |part: &str| layout.caret(text.find(part).unwrap() + part.chars().next().unwrap().len_utf8()).x;
    let from_the_left = ["هنا", "Led", "ge", "من", "25", "لديك"].map(x_after);
    assert!(layout.is_right_to_left() && from_the_left.is_sorted(), "{from_the_left:?}");
}

#[test]
fn a_right_to_left_paragraph_begins_at_the_right_of_its_width() {
    let layout = lay_out(&in_every_script(), "مرحبا\nHello", Some(300.0));
    let lines: Vec<_> = layout.lines().collect();
    assert_eq!([lines[0].corner.x + lines[0].width, lines[1].corner.x], [300.0, 0.0]);
}

#[test]
fn a_font_s_kerning_is_used() {
    let level = Level::empty().with_fallback_fonts(&[SystemFont::Arabic]);
    let game = level.project(json!({ "font": SystemFont::Arabic.path() })).play();
    let width = |text| lay_out(&game, text, None).size().x;
    assert!(width("AV") < width("A") + width("V") - 0.5);
}

#[test]
fn fallback_fonts_are_tried_in_order() {
    // Both of these have the circled 1, and the built-in font has not.
    let drawn = |fonts: &[SystemFont]| pictures(&showing(json!({ "text": "①" })).with_fallback_fonts(fonts).play());
    let (arabic, japanese) = (SystemFont::Arabic, SystemFont::Japanese);
    assert_ne!(drawn(&[arabic]), drawn(&[japanese]));
    assert_eq!(drawn(&[japanese, arabic]), drawn(&[japanese]));
}

#[test]
fn a_letter_that_the_project_s_font_lacks_comes_from_the_built_in_one() {
    let game = in_pixel_font(Level::empty()).play();
    assert_eq!(game.world.content().fonts("").missing_letters("Ωж 日本\u{200f}"), ['日', '本']);
}

#[test]
fn an_accent_that_is_stored_apart_from_its_letter_is_drawn_as_one_with_it() {
    let drawn = |text| pictures(&in_pixel_font(showing(json!({ "text": text }))).play());
    assert_eq!(drawn("cafe\u{301}s"), drawn("cafés"));
}

#[test]
fn post_script_outlines_are_drawn() {
    let level = showing(json!({ "text": "lo", "size": 100, "font": SystemFont::PostScript.path() }));
    let letters = quads(&frame(&level.with_fallback_fonts(&[SystemFont::PostScript]).play(), Device::Keyboard));
    let [tall, round] = [letters[0], letters[1]].map(|quad| quad.down.y / quad.across.x);
    assert!(tall > 3.0 && (0.9..1.3).contains(&round), "{tall} {round}");
}

#[test]
fn size_is_the_height_of_a_line() {
    // Hack's letters are 1233 units wide, and its lines 2384 high.
    let size = lay_out(&Level::empty().play(), "abcd\nef", None).size();
    assert_near!(size.x, 4.0 * 20.0 * 1233.0 / 2384.0);
    assert_eq!(size.y, 40.0);
}

#[test]
fn a_screen_of_unchanged_letters_is_shaped_once() {
    let line = |index: i32| {
        let fields = json!({ "text": format!("{index:02}{}", "word ".repeat(15) + "end"), "size": 8, "width": 400 });
        object(&format!("line{index}")).at(0, 8 * index).with("Text", fields)
    };
    let mut game = Level::empty().project(json!({ "view": VIEW })).with_all((0..25).map(line)).play();
    let mut list = DrawList::default();
    for scale in [1, 1, 2, 3] {
        list.build(&game.world, View::players(&game.world, VIEW * scale, 1.0));
        assert_eq!(game.world.content().fonts("").letters_shaped(), 2000);
        game.wait(1);
    }
}

#[test]
fn a_text_in_use_stays_cached_while_many_others_come_and_go() {
    let game = Level::empty().play();
    for frame in 0..1000 {
        lay_out(&game, "constant", None);
        lay_out(&game, &format!("{frame:0100}"), None);
    }
    assert_eq!(game.world.content().fonts("").letters_shaped(), 8 + 1000 * 100);
}

#[test]
fn five_thousand_texts_that_are_used_in_turn_are_each_shaped_once() {
    let game = Level::empty().play();
    for index in (0..5000).cycle().take(15_000) {
        lay_out(&game, &format!("{index:010}"), None);
    }
    assert_eq!(game.world.content().fonts("").letters_shaped(), 5000 * 10);
}

#[test]
fn a_changed_list_of_fallback_fonts_shows_at_once() {
    let mut game = showing(json!({ "text": "日本" })).with_fallback_fonts(&[SystemFont::Japanese]).play();
    let before = pictures(&game);
    game.edit([Edit::Set(Address::file("project.json"), "fallback_fonts".into(), None)]);
    assert_ne!(pictures(&game), before);
}

#[test]
fn a_damaged_font_never_panics() {
    let whole = fs::read(repository().join("assets/kit").join(PIXEL_FONT)).unwrap();
    let mut usable = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = whole.clone();
        for _ in 0..20 {
            let reach = if random.bool() { 600 } else { bytes.len() };
            bytes[random.usize(..reach)] = random.u8(..);
        }
        if Font::from_file(bytes.as_slice().into()).is_ok() {
            let level =
                showing(json!({ "text": "Sag2 é 0123 wxyz", "outline": "#000", "width": 50, "font": PIXEL_FONT }));
            frame(&Game::start(level.file(PIXEL_FONT, bytes).document()), Device::Keyboard);
            usable += 1;
        }
    }
    assert!(usable > 50, "{usable}");
}
