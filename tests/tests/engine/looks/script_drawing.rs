use super::*;

fn drawing(body: &str) -> Game {
    stage([object("a")]).script("a", &format!("fn draw(me) {{\n{body}\n}}")).play()
}

#[test]
fn shapes_are_drawn_in_their_order() {
    let picture = shoot(&drawing(
        r##"draw_rect(vec2(10, 10), vec2(60, 60), "#0000ff");
            draw_circle(vec2(40, 40), 20, "#ff0000");
            draw_blend("add");
            draw_line(vec2(0, 40), vec2(160, 40), "#00ff00", 2);"##,
    ));
    let found = [(12, 12), (40, 30), (40, 40), (100, 39), (100, 41)].map(|(x, y)| rgb(&picture, x, y));
    assert_eq!(found, [[0, 0, 255], [255, 0, 0], [255, 255, 0], [0, 255, 0], [0; 3]]);
}

#[test]
fn drawing_cannot_change_the_game() {
    let game = drawing(r##"me.x += 10; draw_rect(me.position, vec2(4, 4), "#ffffff");"##);
    let hash = game.world.hash();
    assert!(shoot(&game) == shoot(&game) && game.world.hash() == hash);
}

#[test]
fn an_error_in_draw_is_reported_once_with_its_line() {
    let (game, mut camera) = (drawing(r#"draw_circle(vec2(0, 0), 4, "reddish");"#), Photographer::default());
    camera.players_view(&game.world);
    camera.players_view(&game.world);
    let problems = camera.renderer.take_problems();
    assert!(problems.len() == 1 && problems[0].cause.contains(r#"line 2: "reddish" is not a colour"#), "{problems:?}");
}

#[test]
fn drawing_outside_draw_is_an_error() {
    let game = stage([object("a")]).script("a", r#"fn start(me) { draw_text("a", vec2(0, 0)); }"#).play();
    assert_eq!(game.said("can only be called in `fn draw(me)`"), 1);
}
