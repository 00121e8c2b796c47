// A wall that only the dash's flame gets through.

fn on_trigger_enter(me, other) {
    if other.has_tag("fire") {
        me.emit("burned");
        shake(2, 0.15);
        me.destroy();
    }
}
