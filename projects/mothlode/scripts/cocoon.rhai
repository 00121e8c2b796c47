// Hatches bugs until it is burst.

import "scripts/hive.rhai" as hive;

fn fields() {
    #{ hatch_seconds: 3.5, gold: 8 }
}

fn start(me) {
    hive::toughen(me, hive::plan().cocoon_health);
    wait(random(0.5, this.hatch_seconds));
    loop {
        me.emit("hatched");
        hive::hatch(me.position, hive::plan().brood);
        wait(this.hatch_seconds);
    }
}

fn on_hurt(me, other) {
    me.child("Health bar").active = true;
    // More spill out at the first hit, and again with each third of its health.
    let thirds_left = ceiling(3 * me.health / me.get("Health", "max"));
    if thirds_left != this.thirds_left && me.health > 0 {
        this.thirds_left = thirds_left;
        me.emit("hatched");
        hive::hatch(me.position, hive::plan().brood * 2);
    }
}

fn on_death(me, other) {
    game.score += 250;
    hit_stop(0.08);
    create("prefabs/blast.json", me.position, #{ radius: 56.0, damage: 60.0 });
    create("prefabs/heart.json", me.position + vec2(0, 34));
    for nugget in 0..this.gold {
        create("prefabs/gold.json", me.position);
    }
    find("Floor").invoke("count_cocoon", me.position);
}
