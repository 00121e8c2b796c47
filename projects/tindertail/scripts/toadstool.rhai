// Throws the player seven tiles up, and gives the dash back.

fn fields() {
    #{ speed: 460.0 }
}

// A dash holds its height, so a throw is repeated for as long as the player is still here.
fn on_trigger_stay(me, other) {
    if other == player() && other.vy >= 0 && !other.is_dashing {
        other.vy = -this.speed;
        other.refill();
        me.play_once("bounce");
        me.emit("bounced");
    }
}
