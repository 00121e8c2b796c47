// Aims and fires. The right stick and the mouse aim freely, and the `fire` button picks the nearest enemy.

fn fields() {
    #{ bolt_speed: 330.0, fan_degrees: 8.0, sight: 170.0 }
}

fn start(me) {
    this.aim = vec2(1, 0);
    this.reload = 0.0;
}

fn update(me, dt) {
    this.reload -= dt;
    let is_loaded = this.reload <= 0;
    let is_firing = true;
    if me.right_stick().length() > 0.3 {
        this.aim = me.right_stick();
    } else if me.held("fire_at_pointer") && pointer() != () {
        this.aim = world_from_screen(pointer()) - me.position;
    } else if me.held("fire") {
        if is_loaded {
            this.aim = way_to_enemy(me) ?? walking_way(me) ?? this.aim;
        }
    } else {
        this.aim = walking_way(me) ?? this.aim;
        is_firing = false;
    }

    // The gun mirrors with its miner, so it only ever turns within the half that the miner faces.
    me.parent.faces_left = this.aim.x < 0;
    me.rotation = vec2(abs(this.aim.x), this.aim.y).angle();
    if is_firing && is_loaded {
        fire(me);
    }
}

fn walking_way(me) {
    if me.parent.velocity.length() > 20 { me.parent.velocity }
}

// The way to the nearest enemy that no rock hides, or `()`.
fn way_to_enemy(me) {
    let best = ();
    let least = this.sight;
    for enemy in objects_near(me.position, this.sight) {
        let way = enemy.position - me.position;
        // What hatches the bugs counts as nearer than it is, or its brood would draw every shot.
        let distance = if enemy.has_tag("nest") { way.length() * 0.6 } else { way.length() };
        if distance < least && enemy.has_tag("enemy") && me.cast_ray(me.position, enemy.position, "tiles") == () {
            best = way;
            least = distance;
        }
    }
    best
}

fn fire(me) {
    this.reload = 1.0 / game.fire_rate;
    me.emit("fired");
    me.rumble(0.1, 0.04);
    for number in 0..game.bolts {
        let turn = (number - (game.bolts - 1) / 2.0) * this.fan_degrees + random(-2, 2);
        let way = vec2(1, 0).rotated(this.aim.angle() + turn);
        let bolt = create("prefabs/bolt.json", me.parent.position + way * 3);
        bolt.velocity = way * this.bolt_speed;
    }
}
