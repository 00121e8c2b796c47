// Shows where this object's box would land if it were dropped.

fn fields() {
    #{ marker: "Landing place", reach: 160.0 }
}

fn update(me, dt) {
    let hit = me.cast_box(0, this.reach);
    let share = if hit == () { 1.0 } else { hit.fraction };
    // Rhai can assign to a variable's property, but not to that of a call's result.
    let marker = find(this.marker);
    marker.position = me.position + vec2(0, this.reach * share);
}
