// Shakes the view when the player comes into this trigger.

fn fields() {
    #{ reach: 4.0, seconds: 0.6 }
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        shake(this.reach, this.seconds);
    }
}
