fn start(me) { me.active = me.recall("taken") == (); }

fn on_trigger_enter(me, other) {
    game.score += 5;
    me.remember("taken", true);
    me.active = false;
}
