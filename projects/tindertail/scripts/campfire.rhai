// A checkpoint that also heals.

fn on_trigger_enter(me, other) {
    if other == player() {
        other.heal(other.get("Health", "max"));
    }
}
