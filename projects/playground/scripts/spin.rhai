// Turns a sprite. Its collider stays upright.

fn fields() {
    #{ speed: 540.0 }
}

fn update(me, dt) {
    me.rotation = (me.rotation + this.speed * dt) % 360.0;
}
