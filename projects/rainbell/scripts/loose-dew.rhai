// A drop that springs out of something, and then flies to the frog, so that none is lost in the thorns.

fn start(me) {
    me.tween("position", me.position + vec2(0, -random(12, 26)).rotated(random(-70, 70)), 0.35, "ease_out");
    wait(random(0.4, 0.6));
    let speed = 1.0;
    while me.position.distance(player().center) > 6 {
        me.position = move_towards(me.position, player().center, speed);
        speed += 0.25;
        wait_ticks(1);
    }
    game.dew += 1;
    me.emit("drunk");
    me.destroy();
}
