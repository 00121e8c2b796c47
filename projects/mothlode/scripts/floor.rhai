// Runs one floor of the mine, from digging it to opening the way down. Its row of `data/floors.csv` says what is in it.

import "scripts/cave.rhai" as cave;
import "scripts/hive.rhai" as hive;

fn fields() {
    #{ map: object_field(), ground: object_field(), swarm_seconds: 14.0 }
}

fn start(me) {
    let plan = hive::plan();
    this.map.set("Tilemap", "tileset", plan.tileset);
    this.ground.set("SpriteRenderer", "sprite", plan.ground);
    this.chambers = cave::dig(this.map, plan.columns, plan.rows);

    let entrance = this.chambers[plan.columns + 1];
    for miner in players() {
        miner.teleport(entrance.x + 16 * (miner.player_number - 1), entrance.y);
    }
    snap_camera();

    let places = this.chambers.filter(|place| place.distance(entrance) > 200);
    places.shuffle();
    game.cocoons = 0;
    for place in places.extract(0, plan.cocoons) {
        create("prefabs/cocoon.json", place);
        game.cocoons += 1;
    }
    broadcast("announce", #{ title: plan.name, text: "Burst every cocoon" });
    me.run("send_swarms");
}

// Now and then a crowd sets out from three chambers that nobody can see.
fn send_swarms(me) {
    wait(5);
    loop {
        let miners = players();
        let hidden = this.chambers.filter(|place| miners.all(|miner| miner.position.distance(place) > 250));
        hidden.shuffle();
        play_sound("assets/sounds/screech.ogg", 0.5, 1.4);
        shake(1.5, 0.8);
        for place in hidden.extract(0, 3) {
            hive::hatch(place, hive::plan().swarm / 3);
        }
        wait(this.swarm_seconds);
    }
}

// Each cocoon calls this as it bursts.
fn count_cocoon(me, place) {
    game.cocoons -= 1;
    if game.cocoons == 0 {
        me.cancel("send_swarms");
        me.run("finish", place);
    }
}

fn finish(me, place) {
    camera().invoke("slow_motion", 0.2, 0.35);
    hive::wipe_out(place);
    play_sound("assets/sounds/cleared.ogg");
    broadcast("announce", #{ title: "Floor cleared", text: "Climb down the shaft" });
    wait(0.6);
    create("prefabs/shaft.json", place);
}
