// Cracks when it is stood on, gives way, and freezes over again.

fn fields() {
    #{ holds: 0.6, away: 2.2 }
}

fn on_trigger_stay(me, other) {
    if this.cracked != true && other == player() && other.grounded {
        this.cracked = true;
        me.play("cracked");
        me.emit("cracked");
        wait(this.holds);

        me.set("BoxCollider2D", "enabled", false);
        me.play("gone");
        me.emit("shattered");
        wait(this.away);

        this.cracked = false;
        me.set("BoxCollider2D", "enabled", true);
        me.play("whole");
    }
}
