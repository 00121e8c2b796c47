// The great lamp. With no enemy left, a touch lights it and ends the game.

fn on_trigger_stay(me, other) {
    if me.clip == "cold" && other == player() && find_tagged("enemy").is_empty() {
        me.child("Light").active = true;
        other.steer(0, 0);
        me.play("burn");
        me.emit("lit");
        broadcast("say", "");
        wait(3.0);
        switch_scene("ending");
    }
}
