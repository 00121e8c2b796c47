// Starts the spikes' cycle, whose last frame switches the Hazard's trigger on. A delay staggers them.

fn fields() {
    #{ delay: 0.0 }
}

fn start(me) {
    wait(this.delay);
    me.play("cycle");
}
