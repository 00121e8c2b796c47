// Raises a gate for good, when the frog runs into it or licks it.

fn fields() { #{ gate: object_field() } }

fn start(me) {
    if me.recall("pulled") == true {
        me.play("pulled");
        this.gate.y -= 60;
    }
}

fn on_trigger_enter(me, other) {
    if player() in [other, other.parent] && me.recall("pulled") != true {
        me.remember("pulled", true);
        me.play("pulled");
        me.emit("pulled");
        shake(1.5, 0.8);
        this.gate.tween("y", this.gate.y - 60, 0.8, "ease_in_out");
    }
}
