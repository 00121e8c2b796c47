// Gives way a moment after the frog has stepped on it, and comes back.

fn on_collision(me, other, normal) {
    if other == player() && normal.y > 0 && !me.is_pending("crumble") {
        me.run("crumble");
    }
}

fn crumble(me) {
    me.emit("crumbling");
    me.tween("color", "#c08878", 0.6);
    wait(0.6);
    me.set("BoxCollider2D", "enabled", false);
    me.tween("opacity", 0, 0.1);
    wait(2);
    me.set("BoxCollider2D", "enabled", true);
    me.tween("color", "#ffffff", 0.2);
}
