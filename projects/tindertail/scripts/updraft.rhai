// A column of rising air that carries the player and gives the dash back. Its scale is its size in tiles.
// With a `lull` it stops now and then.

fn fields() {
    #{ speed: 150.0, blows: 2.2, lull: 0.0 }
}

fn start(me) {
    blow(me);
    while this.lull > 0 {
        wait(this.blows);
        rest(me);
        wait(this.lull);
        blow(me);
    }
}

fn blow(me) {
    this.calm = false;
    me.set("Particles", "rate", me.scale_x * me.scale_y * 6);
    me.tween("opacity", 1, 0.15);
}

fn rest(me) {
    this.calm = true;
    me.set("Particles", "rate", 0);
    me.tween("opacity", 0.25, 0.15);
}

fn on_trigger_stay(me, other) {
    if !this.calm && other == player() && !other.is_dashing {
        // It weakens at the top, so that the player hovers there and does not bob in and out.
        let depth = other.y - (me.y - me.scale_y * 16);
        let rise = min(this.speed, depth * 10);
        other.vy = min(other.vy, max(other.vy - 60, -rise));
        other.refill();
    }
}
