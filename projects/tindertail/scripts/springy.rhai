// A creature to bounce on. The bounce gives the dash back.

fn on_stomp(me, other) {
    other.refill();
    hit_stop(0.04);
}

// Flyers are stepping stones, so they have Health and never lose it: a level stays passable in both directions.
fn on_hurt(me, other) {
    me.heal(1);
    me.scale_y = 0.6;
    me.tween("scale_y", 1, 0.25, "ease_out");
}
