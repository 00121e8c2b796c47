// Ends at a wall, at a player, or when it has flown for long.

fn fields() {
    #{ lifetime: 4.0 }
}

fn start(me) { me.after(this.lifetime, "vanish"); }

fn on_collision(me, other, normal) { vanish(me); }

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") { vanish(me); }
}

fn vanish(me) { me.destroy(); }
