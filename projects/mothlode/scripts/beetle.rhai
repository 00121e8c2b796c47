// Glows, and then charges in a straight line, through any rock in its way.

import "scripts/bug.rhai" as bug;
import "scripts/rock.rhai" as rock;

fn fields() {
    #{ range: 130.0, charge_speed: 190.0, charge_ticks: 50 }
}

fn start(me) {
    loop {
        wait(random(1, 2));
        let miner = bug::chase(me);
        if miner != () && miner.position.distance(me.position) < this.range {
            charge(me, (miner.position - me.position).normalize());
        }
    }
}

fn charge(me, way) {
    me.set("Navigator", "enabled", false);
    me.stop();
    me.faces_left = way.x < 0;
    me.play("rage");
    wait(0.7);
    me.emit("charged");
    for tick in 0..this.charge_ticks {
        me.velocity = way * this.charge_speed;
        rock::smash(me.position + way * 8, 18);
        wait_ticks(1);
    }
    me.play("walk");
    me.set("Navigator", "enabled", true);
}

fn on_death(me, other) {
    bug::reward(me, 80, 4);
    shake(2, 0.15);
}
