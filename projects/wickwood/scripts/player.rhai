// The keeper swings the sword and leans on crates. Walking is the PlayerController's work.

fn fields() {
    #{ swing_time: 0.22, lean_time: 0.16 }
}

fn start(me) {
    this.leaning = 0.0;
}

fn update(me, dt) {
    if me.is_pending("recover") {
        return;
    }
    if game.has_sword && pressed("attack") {
        this.swing(me);
    } else {
        this.lean(me, dt);
    }
}

fn swing(me) {
    me.steer(0, 0);
    me.play_once(`swing_${side(me.facing)}`);
    me.child("Blade").send("swing", me.facing);
    me.after(this.swing_time, "recover");
}

fn recover(me) {
    me.release_steering();
}

// A crate gives way only after a moment, so that brushing past one does not spoil a puzzle.
fn lean(me, dt) {
    let way = me.facing;
    let ahead = if held(side(way)) { me.cast_box(way.x, way.y) };
    if ahead == () || !ahead.object.has_tag("crate") {
        this.leaning = 0.0;
        return;
    }
    this.leaning += dt;
    if this.leaning >= this.lean_time {
        this.leaning = 0.0;
        ahead.object.send("push", way);
    }
}

// The word for a direction, as actions and clips spell it.
fn side(way) {
    if way.x > 0 { "right" } else if way.x < 0 { "left" } else if way.y > 0 { "down" } else { "up" }
}
