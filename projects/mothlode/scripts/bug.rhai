// What all bugs do: chase the nearest miner, and leave gold. The Navigator finds the way, so this needs no `update`.
// Mites and moths use it as it is, and the others' scripts import it.

fn fields() {
    #{ score: 10, gold: 0.3 }
}

fn start(me) {
    // Speeds that differ string a crowd out.
    me.set("Navigator", "speed", me.get("Navigator", "speed") * random(0.8, 1.2));
    loop {
        chase(me);
        wait(random(1, 2));
    }
}

fn on_death(me, other) {
    reward(me, this.score, this.gold);
}

// Gives the miner whom it now chases, or `()` if all have fallen.
fn chase(me) {
    let miner = nearest_miner(me.position);
    if miner != () && me.get("Navigator", "target") != miner {
        me.set("Navigator", "target", miner);
    }
    miner
}

fn nearest_miner(point) {
    let nearest = ();
    for miner in players() {
        if nearest == () || miner.position.distance(point) < nearest.position.distance(point) {
            nearest = miner;
        }
    }
    nearest
}

// `gold` is how many nuggets it leaves on average.
fn reward(me, score, gold) {
    game.score += score;
    game.squashed += 1;
    for nugget in 0..(gold + random()).to_int() {
        create("prefabs/gold.json", me.position);
    }
}
