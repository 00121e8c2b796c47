// The closing cutscene.

fn finale(me, heron) {
    let tad = player();
    tad.lock_input();
    for thing in find_tagged("draught") + find_tagged("shot") { thing.active = false; }
    find("Heron's health").active = false;
    play_music("");
    set_time_scale(0.3);
    wait(0.4);
    set_time_scale(1);
    wait_until(|| tad.grounded);
    say("Hush", "Enough. It isn't the bell, you know. It's the rain. It comes straight through this roof and on to her head.");
    say("Tad", "Is that all? She can have my umbrella.");

    heron.play("walk");
    heron.faces_left = heron.x > 90;
    heron.tween("x", 90, 1.5);
    let umbrella = find("Umbrella for the nest");
    umbrella.position = tad.center;
    umbrella.active = true;
    umbrella.tween("position", find("Nest").position - vec2(0, 24), 1.5, "ease_in_out");
    wait(1.5);
    umbrella.active = false;
    find("Nest").play("sheltered");
    play_sound("assets/sounds/found.ogg");
    heron.play("stand");
    heron.faces_left = false;
    say("Hush", "Oh. Nobody ever asked. Go on, then. Gently.");

    tad.steer(sign(me.x - tad.x), 0);
    wait_until(|| abs(tad.x - me.x) < 4);
    tad.release_steering();
    tad.request_jump();
    wait(0.3);
    for swing in [16, -16, 12] {
        play_sound("assets/sounds/bell.ogg");
        ripple(me.position + vec2(0, 40), 320, 1.2);
        shake(3, 0.5);
        me.tween("rotation", swing, 1.1, "ease_in_out");
        wait(1.1);
        find("Rain").active = true;
    }
    me.tween("rotation", 0, 1.5, "ease_in_out");
    tad.choose_animation("cheer");
    wait(2);
    switch_scene("ending", "", "circle");
}
