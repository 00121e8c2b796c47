// The line of keys is only for the beginning of the first floor.

fn start(me) {
    me.active = game.floor == 1;
    wait(15);
    me.tween("opacity", 0, 1);
}
