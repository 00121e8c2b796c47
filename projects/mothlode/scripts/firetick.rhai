// Blows up when it dies, and takes rock and other bugs with it. Next to a miner it lights its own fuse.

import "scripts/bug.rhai" as bug;

fn start(me) {
    loop {
        wait(0.3);
        let miner = bug::chase(me);
        if miner != () && miner.position.distance(me.position) < 36 {
            break;
        }
    }
    me.set("Navigator", "speed", 0);
    me.tween("scale", vec2(1.5, 1.5), 0.8);
    for blink in 0..4 {
        me.flash("#ffffff", 0.15);
        wait(0.2);
    }
    this.is_lit = true;
    me.kill();
}

fn on_death(me, other) {
    bug::reward(me, 20, 1);
    create("prefabs/blast.json", me.position, #{ radius: 38.0, damage: 60.0, hurts_miners: this.is_lit == true });
}
