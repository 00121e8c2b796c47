// The way down. Whoever steps in takes the other along.

fn start(me) {
    me.scale_x = 0;
    me.scale_y = 0;
    me.tween("scale", vec2(1, 1), 0.4, "overshoot");
    // A miner who is standing here gets a moment to step off, and mine what ore is left.
    wait(1.2);
    wait_until(|| players().some(|miner| miner.position.distance(me.position) < 16));
    game.floor += 1;
    let is_bottom = game.floor > load_data("data/floors.csv").len();
    switch_scene(if is_bottom { "lair" } else { "mine" }, "", "circle");
}
