// Puts a body back where it began, again and again.

fn fields() { #{ interval: 5.0 } }

fn start(me) {
    let place = me.position;
    let velocity = me.velocity;
    loop {
        wait(this.interval);
        me.teleport(place.x, place.y);
        me.velocity = velocity;
    }
}
