// The level's name. It slides away, and does not come back for a retry.

fn start(me) {
    me.active = me.recall("shown") != true;
    me.remember("shown", true);
    wait(2.0);
    me.tween("y", me.y - 60, 0.4, "ease_in");
}
