// Waits for a miner who needs it.

fn on_trigger_stay(me, other) {
    if other.health < game.hearts {
        other.heal(1);
        me.kill();
    }
}
