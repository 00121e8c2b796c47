// Floats up and down.

fn fields() {
    #{ height: 4.0, seconds: 1.5 }
}

fn start(me) {
    let top = me.y;
    loop {
        for y in [top + this.height, top] {
            me.tween("y", y, this.seconds, "ease_in_out");
            wait(this.seconds);
        }
    }
}
