// Takes the controls from a player who comes in, walks it on, and hands them back.

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        let way = sign(me.center.x - other.x);
        other.lock_input();
        wait(0.6);
        other.steer(way * 0.5, 0);
        wait(0.5);
        other.request_jump();
        wait(0.8);
        other.release_steering();
        other.unlock_input();
    }
}
