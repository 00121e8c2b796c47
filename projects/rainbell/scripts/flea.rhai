// Crouches when the frog is near, and then leaps at it.

fn update(me, dt) {
    wait_until(|| abs(player().x - me.x) < 96 && abs(player().y - me.y) < 40);
    me.faces_left = player().x < me.x;
    me.play("crouch");
    wait(0.5);
    me.play("leap");
    me.velocity = vec2(if me.faces_left { -75 } else { 75 }, -270);
    wait(0.1);
    wait_until(|| me.grounded);
    me.stop();
    me.play("idle");
    wait(0.7);
}
