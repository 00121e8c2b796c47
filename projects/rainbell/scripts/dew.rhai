// A drop that stays taken.

fn start(me) { me.active = me.recall("taken") != true; }

fn on_trigger_enter(me, other) {
    if other == player() {
        game.dew += 1;
        me.remember("taken", true);
        me.emit("collected");
        me.active = false;
    }
}
