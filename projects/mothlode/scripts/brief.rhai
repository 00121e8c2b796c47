// For an object that is only there to give off sound and particles, which outlive it.

fn start(me) {
    wait_ticks(2);
    me.destroy();
}
