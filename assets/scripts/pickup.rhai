// Disappears when a player touches it. The object needs a BoxCollider2D that is a trigger.

fn fields() {
    #{ heals: 1.0 }
}

fn on_trigger_enter(me, other) {
    if me.active && other.has("PlayerController") {
        if other.has("Health") {
            other.heal(this.heals);
        }
        // An AudioSource or Particles on the object can answer this event.
        me.emit("collected");
        me.active = false;
    }
}
