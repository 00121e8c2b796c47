// What happens to the whole picture. Other scripts call these with `camera().invoke`.

// The seconds are the game's, so at a scale of 0.25 they last four times as long.
fn slow_motion(me, scale, seconds) {
    set_time_scale(scale);
    set_effect("bloom", "strength", 1.2);
    me.tween("effect.bloom.strength", 0.6, seconds);
    me.after(seconds, "full_speed");
}

fn full_speed(me) {
    set_time_scale(1);
}

fn wince(me) {
    shake(5, 0.3);
    set_effect("vignette", "color", "#d01840");
    me.tween("effect.vignette.color", "#0c0618", 0.6);
}

// A sight under the mouse.
fn draw(me) {
    if pointer() != () && !is_in_menu() {
        draw_unlit(true);
        draw_z_index(50);
        draw_sprite("assets/sight.png", world_from_screen(pointer()) - vec2(6, 6));
    }
}
