// Struck with the sword, it sends the room's crates back to where they began.

fn on_trigger_enter(me, other) {
    if other.has_tag("blade") {
        me.play("pulled", false);
        me.emit("pulled");
        broadcast("reset");
    }
}

fn on_animation_finished(me) {
    me.play("rest");
}
