// Turns a piece of scenery, by so many degrees a second.

fn fields() { #{ speed: 12.0 } }

fn start(me) {
    loop {
        me.tween("rotation", me.rotation + this.speed * 60, 60, "linear");
        wait(60);
    }
}
