// The last scene, step by step: the fox runs up, leaps to light the beacon, and the sun rises.

fn start(me) {
    game.best = max(game.best, game.score);
    save_progress();
    let fox = find("Fox");
    fox.play("run");
    fox.tween("x", me.x - 44, 1.4);
    me.after(1.4, "look_up");
}

fn look_up(me) {
    find("Fox").play("idle");
    me.after(0.7, "leap");
}

fn leap(me) {
    let fox = find("Fox");
    fox.play("jump");
    fox.emit("leaped");
    fox.tween("x", me.x + 40, 1.0);
    fox.tween("y", fox.y - 72, 0.5, "ease_out");
    me.after(0.5, "light");
}

fn light(me) {
    let fox = find("Fox");
    fox.play("fall");
    fox.tween("y", fox.y + 72, 0.5, "ease_in");
    let blaze = me.child("Blaze");
    blaze.active = true;
    me.emit("lit");
    find("Dawn").tween("opacity", 1, 3.0, "ease_in_out");
    me.after(0.5, "cheer");
    me.after(2.5, "show_results");
}

fn cheer(me) {
    find("Fox").play("cheer");
}

fn show_results(me) {
    for page in [find("Results"), find("Menu")] {
        page.active = true;
    }
}
