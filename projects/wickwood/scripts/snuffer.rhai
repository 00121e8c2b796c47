// The Snuffer waddles after the keeper, crouches, leaps, and lies dazed. Only then can it be hurt.
// Every other landing shakes a gloom loose.

import "scripts/story.rhai" as story;

fn fields() {
    #{ walk_speed: 26.0, leap_speed: 170.0 }
}

fn start(me) {
    this.leaps = 0;
    this.wanted = vec2(0, 0);
    this.walking = false;
    me.set("Health", "enabled", false);
    wait(1.0);
    story::tell("The Snuffer has put out the lamp! Dodge its leap, and strike while it lies dazed.");
    wait(1.5);
    loop {
        walk(me);
        leap(me);
        lie_dazed(me);
    }
}

fn update(me, dt) {
    if this.walking {
        this.wanted = way_to_keeper(me) * this.walk_speed;
    }
    me.velocity = lerp(me.velocity, this.wanted, 10 * dt);
}

fn walk(me) {
    this.walking = true;
    me.set("Health", "enabled", false);
    me.play("chase");
    wait(2.0);
    this.walking = false;
}

fn leap(me) {
    this.wanted = vec2(0, 0);
    // It takes aim as it crouches, which leaves the keeper time to move.
    let aim = way_to_keeper(me);
    me.play("crouch");
    wait(0.6);
    this.wanted = aim * this.leap_speed;
    me.play("leap");
    me.emit("leapt");
    wait(0.55);
}

fn lie_dazed(me) {
    this.wanted = vec2(0, 0);
    this.leaps += 1;
    me.set("Health", "enabled", true);
    me.play("dazed");
    me.emit("slammed");
    shake(3, 0.3);
    if this.leaps % 2 == 0 && find_tagged("enemy").len() < 4 {
        create("prefabs/gloom.json", me.position);
    }
    wait(1.8);
}

fn way_to_keeper(me) {
    let keeper = player();
    if keeper == () { vec2(0, 0) } else { (keeper.position - me.position).normalize() }
}

fn on_trigger_enter(me, other) {
    if other.has_tag("blade") && me.clip != "dazed" {
        me.emit("shrugged");
    }
}

fn on_hurt(me, other) {
    hit_stop(0.07);
    find("Boss health").scale_x = me.health / me.get("Health", "max");
}

fn on_death(me, other) {
    for offset in [vec2(-12, -2), vec2(12, -2), vec2(0, -16)] {
        create("prefabs/puff.json", me.position + offset);
    }
    for enemy in find_tagged("enemy") {
        if enemy != me {
            enemy.kill();
        }
    }
    find("Boss bar").destroy();
    shake(4, 0.6);
    play_music("assets/music/lullaby.ogg");
    broadcast("snuffer gone");
}
