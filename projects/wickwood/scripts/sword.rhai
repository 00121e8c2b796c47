// The sword that waits in the stump.

import "scripts/story.rhai" as story;

fn start(me) {
    me.active = !game.has_sword;
}

fn on_trigger_enter(me, other) {
    if other == player() {
        game.has_sword = true;
        me.emit("collected");
        me.set("SpriteRenderer", "enabled", false);
        story::tell("You have the keeper's sword! Press [key=attack] to swing it. It cuts bushes, too.");
        me.active = false;
    }
}
