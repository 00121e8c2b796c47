// The end of a level. The lantern lights, and the fox skips on by itself to the exit that is the gate's child.

fn on_trigger_enter(me, other) {
    if other == player() && this.lit != true {
        this.lit = true;
        other.send("cheer");
        me.play("lit");
        me.emit("lit");
    }
}
