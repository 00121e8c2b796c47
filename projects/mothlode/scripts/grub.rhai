// Keeps its distance, swells, and spits.

import "scripts/bug.rhai" as bug;

fn fields() {
    #{ range: 150.0, spit_speed: 75.0 }
}

fn start(me) {
    loop {
        wait(random(1.2, 2));
        let miner = bug::chase(me);
        if miner != () && miner.position.distance(me.position) < this.range {
            let way = (miner.position - me.position).normalize();
            me.play("swell");
            wait(0.5);
            me.emit("spat");
            let spit = create("prefabs/spit.json", me.position);
            spit.velocity = way * this.spit_speed;
            me.play("walk");
        }
    }
}

fn on_death(me, other) {
    bug::reward(me, 30, 1.5);
}
