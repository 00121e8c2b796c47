// A locked door, which takes a key and then stays open.

import "scripts/story.rhai" as story;

fn start(me) {
    me.active = me.recall("open") != true;
}

fn on_trigger_enter(me, other) {
    if other != player() {
        return;
    }
    if game.keys == 0 {
        story::tell("It is locked.");
        return;
    }
    game.keys -= 1;
    me.remember("open", true);
    me.emit("opened");
    me.active = false;
}
