// Throws the frog upwards when it lands here.

fn fields() { #{ speed: 490.0 } }

fn on_trigger_stay(me, other) {
    if other == player() && other.vy > 0 {
        other.vy = -this.speed;
        me.play("bounce", false);
        me.emit("bounced");
    }
}
