// A coin that a player collects by touching it.

fn start(me) {
    if !me.has("BoxCollider2D") {
        log_warning(`${me.name} has no BoxCollider2D, so it cannot be collected`);
    } else if !me.get("BoxCollider2D", "is_trigger") {
        log_warning(`${me.name} is solid, so it cannot be collected; turn on is_trigger`);
    }
    // A scene is built afresh each time it is entered, so the coin has to remember that it is gone.
    if me.recall("collected") == true {
        me.active = false;
    }
}

fn on_trigger_enter(me, other) {
    // Enemies and crates enter triggers too, and two players can arrive in the same tick.
    if me.active && other.has("PlayerController") {
        me.remember("collected", true);
        me.emit("collected");
        me.active = false;
    }
}
