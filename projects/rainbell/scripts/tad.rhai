// The frog's tongue and umbrella. Running, jumping and climbing walls are the PlayerController's.

fn fields() {
    #{ glide_speed: slider_field(36.0, 10, 120), lift_speed: slider_field(135.0, 50, 300) }
}

fn start(me) {
    this.fall_speed = me.get("Rigidbody2D", "terminal_velocity");
    this.is_gliding = false;
    this.draughts = 0;
    dress(me);
}

// Puts on what has been bought, and fills the hearts.
fn dress(me) {
    me.set("Health", "max", game.hearts);
    me.heal(game.hearts);
    let tongue = me.child("Tongue");
    tongue.scale_x = if game.has_taffy { 1.5 } else { 1.0 };
    tongue.set("Hazard", "damage", if game.has_pepper { 2 } else { 1 });
}

fn update(me, dt) {
    if me.pressed("tongue") && !me.is_pending("lick") {
        me.run("lick");
    }
    let in_draught = this.draughts > 0;
    let is_falling = me.vy > 0 || in_draught;
    glide(me, game.has_umbrella && me.held("jump") && !me.grounded && is_falling && me.clip != "wall_slide");
    if this.is_gliding && in_draught && me.vy > -this.lift_speed {
        me.vy = move_towards(me.vy, -this.lift_speed, 2600 * dt);
    }
}

fn glide(me, is_on) {
    if is_on == this.is_gliding {
        return;
    }
    this.is_gliding = is_on;
    me.set("Rigidbody2D", "terminal_velocity", if is_on { this.glide_speed } else { this.fall_speed });
    me.child("Umbrella").active = is_on;
}

fn lick(me) {
    let tongue = me.child("Tongue");
    me.play_once("lick");
    tongue.active = true;
    wait(0.15);
    tongue.active = false;
    wait(0.12);
}

fn on_trigger_enter(me, other) {
    if other.has_tag("draught") { this.draughts += 1; }
}

fn on_trigger_exit(me, other) {
    if other.has_tag("draught") { this.draughts -= 1; }
}

fn on_hurt(me, other) {
    me.play_once("hurt");
    hit_stop(0.08);
    shake(3, 0.2);
    me.rumble(0.6, 0.15);
}
