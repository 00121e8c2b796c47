// One of the five lost tadpoles. There is at most one in a room, so the map knows it by the room's name.

fn start(me) { me.active = !(scene_name() in game.rescued); }

fn on_trigger_enter(me, other) {
    if other == player() {
        game.rescued.push(scene_name());
        game.tadpoles += 1;
        me.emit("collected");
        me.active = false;
        ripple(me.position);
        find("Hud").invoke("announce", tr("{n} of 5 tadpoles found", #{ n: game.tadpoles }));
        save_progress();
    }
}
