// Gives the dash back in mid-air, and then needs a moment to return. It waits for a player who has spent theirs.

fn fields() {
    #{ away: 2.0 }
}

fn on_trigger_stay(me, other) {
    if this.spent != true && other == player() && other.dashes_left == 0 {
        this.spent = true;
        other.refill();
        me.play("spent");
        me.emit("taken");
        hit_stop(0.05);
        wait(this.away);
        this.spent = false;
        me.play("burn");
    }
}
