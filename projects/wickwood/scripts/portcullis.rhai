// Rises when the last enemy in the room is gone.

fn start(me) {
    me.active = me.recall("open") != true;
}

fn update(me, dt) {
    if find_tagged("enemy").is_empty() {
        me.remember("open", true);
        me.emit("opened");
        shake(1.5, 0.4);
        me.active = false;
    }
}
