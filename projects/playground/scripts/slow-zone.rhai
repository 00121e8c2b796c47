// Slows the game while a player is inside.

fn on_trigger_stay(me, other) {
    if other.has("PlayerController") {
        set_time_scale(0.33);
    }
}

fn on_trigger_exit(me, other) {
    set_time_scale(1);
}
