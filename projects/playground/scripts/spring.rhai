// Throws whatever touches it into the air.

fn fields() {
    #{ speed: 480.0 }
}

fn on_trigger_enter(me, other) {
    if other.has("Rigidbody2D") {
        // An impulse would add to the fall, so a long drop would give a small bounce.
        other.vy = -this.speed;
        me.play_once("bounce");
    }
}
