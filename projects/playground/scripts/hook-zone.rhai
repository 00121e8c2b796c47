// Takes over one part of the player's controller while they are inside this trigger.

fn fields() {
    // One of "refuse", "allow", "request", "steer" and "animation".
    #{ hook: "refuse" }
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        switch this.hook {
            "refuse" => other.refuse_jump(),
            "allow" => other.allow_jump(),
            "request" => other.request_jump(),
            // The way that they came in, so that the zone can be crossed from either side.
            "steer" => other.steer(if other.x < me.x { 1 } else { -1 }, 0),
            "animation" => other.choose_animation("climb"),
        }
    }
}

fn on_trigger_exit(me, other) {
    // A hook holds until it is released.
    if other.has("PlayerController") {
        other.release_jump();
        other.release_steering();
        other.release_animation();
    }
}
