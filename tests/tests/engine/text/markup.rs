//! What tags do to a text.

use ledge_engine::Color;
use ledge_tests::png;

use super::*;

fn marked_up(text: &str) -> Level {
    showing(json!({ "text": text, "markup": true }))
}

#[test]
fn colours_nest() {
    let game = marked_up("a[color=#f00]b[color=#00f]c[/color]d[/color]e").play();
    let colors = quads(&frame(&game, Device::Keyboard)).into_iter().map(|quad| quad.color);
    assert_eq!(Vec::from_iter(colors), [0xffffff, 0xff0000, 0x0000ff, 0xff0000, 0xffffff].map(Color::rgb));
}

#[test]
fn coloured_letters_fade_with_their_text() {
    let game = showing(json!({ "text": "[color=#f00]a", "markup": true, "color": "#ffffff80" })).play();
    assert_eq!(quads(&frame(&game, Device::Keyboard))[0].color, Color([255, 0, 0, 128]));
}

#[test]
fn tags_take_no_room() {
    assert_eq!(pictures(&marked_up("a[color=#f00]b[/color] [[c]").play()), plain("ab [c]"));
}

#[test]
fn without_markup_tags_are_shown() {
    assert_eq!(plain("[wave][[").len(), 8);
}

#[test]
fn only_the_letters_inside_a_wave_or_a_shake_move() {
    for tag in ["wave", "shake"] {
        let mut game = marked_up(&format!("a[{tag}]b[/{tag}]c")).play();
        let frames: Vec<_> = (0..12).map(|_| pictures(game.wait(4))).collect();
        let moves = |letter: usize| frames.iter().any(|frame| frame[letter] != frames[0][letter]);
        assert_eq!([0, 1, 2].map(moves), [false, true, false], "{tag}");
    }
}

#[test]
fn an_icon_is_as_high_as_a_line_and_keeps_its_colours() {
    let level = showing(json!({ "text": "[icon=assets/wide.png]", "markup": true, "color": "#f00" }));
    let game = level.file("assets/wide.png", png(8, 4, |_, _| [255; 4])).play();
    let icon = quads(&frame(&game, Device::Keyboard))[0];
    assert_eq!((icon.across.x, icon.down.y, icon.color), (32.0, 16.0, Color::WHITE));
}

#[test]
fn tags_that_never_end_do_not_pile_up() {
    let text = "[color=#f00]a ".repeat(1000);
    let pages = lay_out(&Level::empty().play(), &text, Some(20.0)).pages(&text, 999);
    assert_eq!(pages[1].matches("[color").count(), 65);
}

#[test]
fn what_a_variable_holds_is_never_markup() {
    for (text, value, shown) in [
        ("{name}", "[color=#f00]x[[", "[color=#f00]x[["),
        ("[{name}]", "wave", "[wave]"),
        ("[[{name}", "[shake]", "[[shake]"),
        ("{name}wave]", "[", "[wave]"),
        ("{name}", "{key:jump}", "{key:jump}"),
    ] {
        let game = Game::start(marked_up(text).project(json!({ "variables": { "name": value } })).document());
        let expected = showing(json!({ "text": "{shown}" })).project(json!({ "variables": { "shown": shown } }));
        let drawn = pictures(&game);
        assert_eq!((drawn.len(), &drawn), (shown.len(), &pictures(&expected.play())), "{text}");
    }
}

#[test]
fn what_tr_fills_in_is_drawn_as_it_was_typed() {
    let filled = r#"tr("{n}!", #{ n: "[wave]{secret}" })"#;
    let typed = plain("[wave]{secret}!");
    for markup in [false, true] {
        let level = showing(json!({ "markup": markup })).project(json!({ "variables": { "secret": 42 } }));
        let game = level.script("words", &format!("fn start(me) {{ me.text = {filled}; }}")).play();
        assert_eq!(pictures(&game), typed);
    }
    let script = format!(r##"fn draw(me) {{ draw_text({filled}, me.position, "#fff", 16); }}"##);
    assert_eq!(pictures(showing(json!({ "text": "" })).script("words", &script).play().wait(1)).len(), typed.len());
}
