// A lift that waits for its passenger.

fn on_trigger_enter(me, other) {
    if other == player() {
        me.set("PathMover", "enabled", true);
    }
}
