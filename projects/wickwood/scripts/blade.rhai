// The sword in mid-swing. It is active only then, and its Hazard does the harm.

fn on_message(me, name, way) {
    if name == "swing" {
        // Colliders do not turn, so the square box moves round the keeper's middle and only the picture turns.
        me.position = me.parent.position + vec2(0, -7) + way * 12;
        me.rotation = way.angle();
        me.active = true;
        me.play("swing", false);
        me.emit("swung");
    }
}

fn on_animation_finished(me) {
    me.active = false;
}
