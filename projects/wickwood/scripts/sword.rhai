// The sword that waits in the stump.

fn start(me) {
    me.active = !game.has_sword;
}

fn on_trigger_enter(me, other) {
    if other == player() {
        game.has_sword = true;
        broadcast("remark", "You have the keeper's sword! Press {key:attack} to swing it. It cuts bushes, too.");
        me.emit("collected");
        me.active = false;
    }
}
