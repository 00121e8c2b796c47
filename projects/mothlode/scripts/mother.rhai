// The last fight. Each attack is a function that waits, and the angrier she is, the more of them she uses.

import "scripts/bug.rhai" as bug;
import "scripts/hive.rhai" as hive;
import "scripts/rock.rhai" as rock;

fn start(me) {
    this.home = me.position;
    this.goal = ();
    hive::toughen(me, me.health);
    // The hive hatches bugs while a cocoon is left, and she counts as one.
    game.cocoons = 1;
    game.mother_health = 100;
    broadcast("announce", #{ title: "The Moth Mother", text: "She sleeps on the gold no more" });
    screech(me);
    wait(1.5);
    loop {
        fly_to(me, this.home + vec2(random(-130, 130), random(-10, 90)), 1.2);
        rings(me);
        dive(me);
        if anger(me) > 0 {
            fly_to(me, this.home + vec2(0, 60), 0.9);
            spiral(me);
        }
        screech(me);
        hive::hatch(me.position, 30 + 25 * anger(me));
        if anger(me) > 1 {
            dive(me);
            dive(me);
        }
    }
}

// 0, 1 or 2, as she loses each third of her health.
fn anger(me) {
    min(2, (3 - 3 * me.health / me.get("Health", "max")).to_int())
}

fn fly_to(me, place, seconds) {
    me.tween("position", place, seconds, "ease_in_out");
    wait(seconds);
}

fn screech(me) {
    me.emit("screeched");
    ripple(me.position, 200, 0.8);
    shake(3, 0.6);
    wait(0.6);
}

fn spit(me, degrees, speed) {
    let shot = create("prefabs/spit.json", me.position);
    shot.velocity = vec2(speed, 0).rotated(degrees);
}

fn rings(me) {
    for ring in 0..3 + anger(me) {
        me.emit("spat");
        for number in 0..18 {
            spit(me, number * 20 + ring * 10, 68);
        }
        wait(0.7);
    }
}

fn spiral(me) {
    for step in 0..26 {
        me.emit("spat");
        for arm in 0..3 {
            spit(me, arm * 120 + step * 17, 78);
        }
        wait(0.14);
    }
}

fn dive(me) {
    let miner = bug::nearest_miner(me.position);
    if miner == () {
        return;
    }
    this.goal = miner.position;
    me.play("rage");
    wait(0.8);
    me.emit("dived");
    me.tween("position", this.goal, 0.45, "ease_in");
    wait(0.45);
    rock::smash(me.position, 44);
    create("prefabs/blast.json", me.position, #{ radius: 40.0, damage: 0.0, hurts_miners: true });
    this.goal = ();
    me.play("fly");
    wait(0.7);
}

// Shows where a dive will land.
fn draw(me) {
    if this.goal != () {
        draw_unlit(true);
        draw_z_index(-1);
        draw_circle(this.goal, 40, "#ff306050");
        draw_circle(this.goal, 40 * fraction(time() * 3), "#ff306050");
    }
}

fn on_hurt(me, other) {
    game.mother_health = 100 * me.health / me.get("Health", "max");
}

fn on_death(me, other) {
    game.score += 5000;
    game.cocoons = 0;
    create("prefabs/mother-falling.json", me.position);
}
