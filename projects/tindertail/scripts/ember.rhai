// Lights the fox's tail, which gives it the dash. A retry builds a new fox, so the ember lights that one too.

fn start(me) {
    if me.recall("collected") == true {
        broadcast("ember");
        me.active = false;
    }
}

fn on_trigger_enter(me, other) {
    if me.active && other == player() {
        broadcast("ember");
        me.remember("collected", true);
        me.emit("collected");
        me.active = false;
        shake(3, 0.4);
        hit_stop(0.2);
    }
}
