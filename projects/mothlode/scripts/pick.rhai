// Circles a miner, evenly spaced with the other picks, and cuts what it meets.

fn fields() {
    #{ number: 0, radius: 32.0, degrees_a_second: 260.0 }
}

fn update(me, dt) {
    let angle = time() * this.degrees_a_second + this.number * 360.0 / game.picks;
    me.position = me.parent.position + vec2(this.radius, 0).rotated(angle);
    me.rotation += 900 * dt;
}

fn on_trigger_enter(me, other) {
    other.hurt(game.damage * 2, me.parent);
}
