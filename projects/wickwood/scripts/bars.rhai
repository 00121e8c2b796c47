// Bars that sink for good when the room's puzzle is solved.

fn start(me) {
    if me.recall("open") == true {
        sink(me);
    }
}

fn on_message(me, name, value) {
    if name == "solved" {
        me.remember("open", true);
        me.emit("opened");
        shake(1.5, 0.4);
        sink(me);
    }
}

fn sink(me) {
    me.play("sink", false);
    me.set("BoxCollider2D", "enabled", false);
    // They are part of the floor now, so whoever walks over them is in front.
    me.set("SpriteRenderer", "z_index", -2);
}
