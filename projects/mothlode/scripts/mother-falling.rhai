// The Moth Mother comes apart in slow motion, and the game ends.

import "scripts/hive.rhai" as hive;

fn start(me) {
    game.is_won = true;
    play_music("");
    camera().invoke("slow_motion", 0.35, 1.0);
    me.run(|me| hive::wipe_out(me.position));
    me.tween("material.amount", 1.0, 1.4, "ease_in");
    for burst in 0..9 {
        create("prefabs/blast.json", me.position + vec2(random(-40, 40), random(-26, 26)), #{ radius: 34.0 });
        wait(0.15);
    }
    play_sound("assets/sounds/cleared.ogg");
    broadcast("announce", #{ title: "The mother lode!", text: "" });
    for nugget in 0..120 {
        create("prefabs/gold.json", me.position, #{ scatter: 110.0 });
        wait_ticks(1);
    }
    wait(0.4);
    broadcast("attract");
    wait(2.2);
    switch_scene("ending");
}
