// A checkpoint that also heals.

fn on_trigger_enter(me, other) {
    if other == player() && other.health < game.hearts {
        other.heal(game.hearts);
        other.flash("#fff3a8", 0.4);
        me.emit("checkpoint");
    }
}
