// Hops to and fro on one spot, and crouches first as a warning.

fn fields() {
    #{ period: 1.6, leap: 250.0, stride: 40.0 }
}

fn start(me) {
    me.every(this.period, "hop");
}

fn hop(me) {
    me.faces_left = !me.faces_left;
    me.play("crouch");
    wait(0.3);
    me.vx = if me.faces_left { -this.stride } else { this.stride };
    me.vy = -this.leap;
    me.play("leap", false);
}

fn on_collision(me, other, normal) {
    if normal.y < 0 {
        me.vx = 0;
        me.play("rest");
    }
}
