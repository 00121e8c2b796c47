// Comes loose when its lookout sees the player. One who keeps running gets past in time.

fn on_message(me, name, value) {
    if name == "seen" {
        me.emit("cracked");
        wait(0.15);
        me.set("Rigidbody2D", "use_gravity", true);
        wait(1.0);
        shatter(me);
    }
}

fn on_collision(me, other, normal) {
    me.after(0, "shatter");
}

fn shatter(me) {
    me.emit("shattered");
    me.destroy();
}
