// Blows on every body inside this trigger.

fn fields() {
    #{ force: vec2(0, -2000) }
}

fn on_trigger_stay(me, other) {
    // A force lasts for one tick, so it is added again for as long as the body stays.
    if other.has("Rigidbody2D") {
        other.add_force(this.force.x, this.force.y);
    }
}
