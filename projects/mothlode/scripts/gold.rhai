// A nugget hops out, and flies to the miner whose magnet touches it.

import "scripts/bug.rhai" as bug;

fn fields() {
    #{ scatter: 14.0, seconds: 30.0 }
}

fn start(me) {
    me.tween("position", me.position + vec2(random(0, this.scatter), 0).rotated(random(0, 360)), 0.3, "ease_out");
    me.after(this.seconds, || me.destroy());
    wait(0.3);
    me.set("CircleCollider2D", "enabled", true);
    wait_for("attract");

    let speed = 60.0;
    loop {
        let miner = bug::nearest_miner(me.position);
        if miner == () {
            return;
        }
        if miner.position.distance(me.position) < 6 {
            break;
        }
        speed += 12;
        me.position = move_towards(me.position, miner.position, speed / 60);
        wait_ticks(1);
    }
    game.gold += 1;
    game.score += 5;
    // The chime rises as the next upgrade comes nearer.
    play_sound("assets/sounds/gold.ogg", 1, 0.8 + 0.6 * min(1.0, 1.0 * game.gold / game.price));
    me.destroy();
}

fn on_trigger_enter(me, other) {
    me.send("attract");
}
