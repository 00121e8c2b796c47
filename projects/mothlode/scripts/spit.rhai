// A slow shot of the enemy's. Rock stops it, and so does a flare.

fn start(me) {
    wait(7);
    me.kill();
}

fn on_collision(me, other, normal) {
    me.kill();
}
