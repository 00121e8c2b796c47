// Gives way a moment after a player has stepped on it, and comes back.

fn fields() {
    // With a `return_after` of 0 it stays gone until the room is built again.
    #{ crumble_after: 0.5, return_after: 2.5 }
}

fn on_collision(me, other, normal) {
    if normal.y > 0 && other != () && other.has("PlayerController") && !me.is_pending("crumble") {
        me.run("crumble");
    }
}

fn crumble(me) {
    me.emit("crumbling");
    me.tween("opacity", 0.4, this.crumble_after);
    wait(this.crumble_after);
    me.set("BoxCollider2D", "enabled", false);
    me.tween("opacity", 0, 0.1);
    if this.return_after > 0 {
        wait(this.return_after);
        // Coming back around someone would trap them.
        let size = vec2(16 * me.scale_x, 16 * me.scale_y);
        wait_until(|| objects_in(me.position, size).all(|other| !other.has("Rigidbody2D")));
        me.set("BoxCollider2D", "enabled", true);
        me.tween("opacity", 1, 0.15);
    }
}
