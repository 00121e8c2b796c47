// Tells its parent, once, that the player has come.

fn on_trigger_enter(me, other) {
    if other == player() {
        me.parent.send("seen");
        me.destroy();
    }
}
