// The last scene, step by step: the fox runs up, leaps to light the beacon, and the sun rises.

fn start(me) {
    game.best = max(game.best, game.score);
    save_progress();
    let fox = find("Fox");
    fox.play("run");
    fox.tween("x", me.x - 44, 1.4);
    wait(1.4);
    fox.play("idle");
    wait(0.7);

    fox.play("jump");
    fox.emit("leaped");
    fox.tween("x", me.x + 40, 1.0);
    fox.tween("y", fox.y - 72, 0.5, "ease_out");
    wait(0.5);

    fox.play("fall");
    fox.tween("y", fox.y + 72, 0.5, "ease_in");
    me.child("Blaze").active = true;
    me.emit("lit");
    find("Dawn").tween("opacity", 1, 3.0, "ease_in_out");
    wait(0.5);

    fox.play("cheer");
    wait(2.0);
    find("Results").active = true;
    find("Menu").active = true;
}
