// The Snuffer waddles after the keeper, crouches, leaps, and lies dazed. Only then can it be hurt.
// Every other landing shakes a gloom loose.

fn fields() {
    #{ walk_speed: 26.0, leap_speed: 170.0 }
}

fn start(me) {
    this.leaps = 0;
    this.wanted = vec2(0, 0);
    this.walking = false;
    broadcast("remark", "The Snuffer has put out the lamp! Dodge its leap, and strike while it lies dazed.");
    me.set("Health", "enabled", false);
    me.after(2.5, "walk");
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
    me.after(2.0, "crouch");
}

fn crouch(me) {
    this.walking = false;
    this.wanted = vec2(0, 0);
    // It takes aim now, which leaves the keeper time to move.
    this.aim = way_to_keeper(me);
    me.play("crouch");
    me.after(0.6, "leap");
}

fn leap(me) {
    this.wanted = this.aim * this.leap_speed;
    me.play("leap");
    me.emit("leapt");
    me.after(0.55, "land");
}

fn land(me) {
    this.wanted = vec2(0, 0);
    this.leaps += 1;
    me.set("Health", "enabled", true);
    me.play("dazed");
    me.emit("slammed");
    shake(3, 0.3);
    if this.leaps % 2 == 0 && find_tagged("enemy").len() < 4 {
        create("prefabs/gloom.json", me.position);
    }
    me.after(1.8, "walk");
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
    let bar = find("Boss health");
    bar.scale_x = me.health / me.get("Health", "max");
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
    broadcast("remark", "The Snuffer is gone. Light the lamp!");
}
