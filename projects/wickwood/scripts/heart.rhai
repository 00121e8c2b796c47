// Gives the keeper one heart back.

fn on_trigger_enter(me, other) {
    if other == player() {
        other.heal(1);
        me.emit("collected");
        me.destroy();
    }
}
