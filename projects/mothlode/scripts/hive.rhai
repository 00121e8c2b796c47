// Makes the bugs, and does away with them.

// `data/floors.csv` has a column for each, with its share of a hundred bugs.
const KINDS = #{
    beetle: "prefabs/beetle.json",
    firetick: "prefabs/firetick.json",
    grub: "prefabs/grub.json",
    mite: "prefabs/mite.json",
    moth: "prefabs/moth.json",
};

// This floor's row of the table. The lair goes by the last row.
fn plan() {
    let floors = load_data("data/floors.csv");
    floors[min(game.floor, floors.len()) - 1]
}

// Makes a few bugs in each tick, so that a crowd pours out and no tick is slow.
fn hatch(place, count) {
    let room = plan().most_bugs - find_tagged("bug").len();
    for number in 0..min(count, room) {
        if game.cocoons == 0 {
            return;
        }
        let bug = create(any_kind(), place + vec2(random(4, 20), 0).rotated(random(0, 360)));
        toughen(bug, bug.health * plan().toughness);
        if number % 2 == 1 {
            wait_ticks(1);
        }
    }
}

fn any_kind() {
    let roll = random(0, 100);
    for kind in KINDS.keys() {
        roll -= plan()[kind];
        if roll < 0 {
            return KINDS[kind];
        }
    }
    KINDS.mite
}

// Two miners meet tougher bugs than one.
fn toughen(enemy, health) {
    enemy.set("Health", "max", if players().len() > 1 { health * 1.4 } else { health });
}

// Kills the bugs in a ring that spreads from a place, and then brings in all the gold.
fn wipe_out(place) {
    ripple(place, 300, 0.9);
    for miner in players() {
        miner.invoke("protect", 2.0);
    }
    for radius in range(16, 1200, 16) {
        for enemy in find_tagged("bug") + find_tagged("spit") {
            if enemy.position.distance(place) < radius {
                enemy.kill();
            }
        }
        wait_ticks(1);
    }
    for nugget in find_tagged("gold") {
        nugget.send("attract");
    }
}
