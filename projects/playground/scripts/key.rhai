// A key that a player picks up by touching it. The door that names it then opens.

fn start(me) {
    if me.recall("taken") == true {
        me.active = false;
    }
}

fn on_trigger_enter(me, other) {
    if me.active && other.has("PlayerController") {
        // The door reads this, and it outlasts a retry.
        me.remember("taken", true);
        me.emit("collected");
        me.active = false;
    }
}
