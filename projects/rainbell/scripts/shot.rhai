// A spore, a feather or a wave of dust, which is gone after a while.

fn fields() { #{ seconds: 2.0 } }

fn start(me) {
    wait(this.seconds);
    me.emit("spent");
    me.destroy();
}
