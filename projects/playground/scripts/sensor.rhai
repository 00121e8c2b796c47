// Lights up while the player is in a box, or at a point. It asks the world, and so needs no collider.

fn fields() {
    // With no size it is a point.
    #{ size: vec2(0, 0) }
}

fn update(me, dt) {
    let found = if this.size == vec2(0, 0) {
        objects_at(me.position)
    } else {
        objects_in(me.position - this.size / 2, this.size)
    };
    let lit = find("Player") in found;
    me.set("SpriteRenderer", "color", if lit { "#ea4f4bc0" } else { "#9fd95780" });
}
