// The end of a level: the fox lights the lantern and cheers, and then the next scene begins.

fn fields() {
    #{ next: "title" }
}

fn on_trigger_enter(me, other) {
    if other == player() && this.lit != true {
        this.lit = true;
        other.send("cheer", ());
        me.play("lit");
        me.emit("lit");
        me.after(1.4, "leave");
    }
}

fn leave(me) {
    switch_scene(this.next);
}
