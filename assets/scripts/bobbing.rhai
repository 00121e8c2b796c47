// Floats up and down.

fn fields() {
    #{ height: 4.0, seconds: 2.0 }
}

fn start(me) {
    this.home = me.y;
    this.turns = 0.0;
}

fn update(me, dt) {
    this.turns = (this.turns + dt / this.seconds) % 1.0;
    me.y = this.home + this.height * sin(to_radians(360.0 * this.turns));
}
