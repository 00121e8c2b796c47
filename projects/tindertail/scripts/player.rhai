// The fox. Its tail burns while it has a dash to spend, which is the only gauge that the dash has.

fn fields() {
    #{ has_ember: true }
}

fn start(me) {
    this.dash_speed = me.get("PlayerController", "dash_speed");
    if !this.has_ember {
        me.set("PlayerController", "dash_speed", 0);
    }
}

fn update(me, dt) {
    let burns = this.has_ember && (me.dashes_left > 0 || me.is_dashing);
    let suffix = if burns { "" } else { "_unlit" };
    if suffix != this.suffix {
        this.suffix = suffix;
        me.set("PlayerController", "anim_map", #{
            idle: "idle" + suffix,
            walk_right: "run" + suffix,
            jump: "jump" + suffix,
            fall: "fall" + suffix,
            climb: "climb" + suffix,
        });
    }
}

fn on_message(me, name, value) {
    if name == "ember" {
        this.has_ember = true;
        me.set("PlayerController", "dash_speed", this.dash_speed);
    } else if name == "cheer" {
        me.steer(0.5, 0);
        me.request_jump();
        me.set("PlayerController", "dash_speed", 0);
        me.choose_animation("cheer" + if this.has_ember { "" } else { "_unlit" });
    }
}

// The flame is a trigger around the fox that burns brambles. It outlasts the dash, which a bramble may have stopped.
fn on_dash(me) {
    let flame = me.child("Flame");
    flame.active = true;
    me.after(0.24, "put_out");
}

fn put_out(me) {
    let flame = me.child("Flame");
    flame.active = false;
}

fn on_land(me) {
    me.play_once("land" + this.suffix);
}

fn on_hurt(me, other) {
    me.play_once("hurt" + this.suffix);
    shake(3, 0.25);
    hit_stop(0.06);
}

fn on_death(me, other) {
    game.falls += 1;
    me.opacity = 0;
}
