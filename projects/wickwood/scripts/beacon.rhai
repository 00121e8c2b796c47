// The great lamp. With no enemy left, a touch lights it and ends the game.

import "scripts/story.rhai" as story;

fn on_message(me, name, value) {
    if name == "snuffer gone" {
        wait(0.6);
        story::tell("The Snuffer is gone. Light the lamp!");
    }
}

fn on_trigger_stay(me, other) {
    if me.clip == "cold" && other == player() && find_tagged("enemy").is_empty() {
        me.child("Light").active = true;
        other.steer(0, 0);
        me.play("burn");
        me.emit("lit");
        wait(3.0);
        switch_scene("ending");
    }
}
