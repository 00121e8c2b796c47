// Shoots at the nearest player that it can see.

fn fields() {
    // Without `aims` it shoots straight ahead, seen or not: to the right, or to the left with a scale of -1 across.
    #{ shot: prefab_field("prefabs/shot.json"), interval: 1.5, shot_speed: 110.0, range: 160.0, aims: true }
}

fn start(me) { me.every(this.interval, "shoot"); }

fn shoot(me) {
    let direction = if this.aims { aim(me) } else { vec2(me.scale_x, 0).normalize() };
    if direction != () {
        if this.aims && direction.x * me.scale_x < 0 { me.scale_x = -me.scale_x; }
        create(this.shot, me.center + direction * 8).velocity = direction * this.shot_speed;
        me.emit("shot");
    }
}

fn aim(me) {
    let nearest = ();
    for target in find_with("PlayerController") {
        let way = target.center - me.center;
        let hit = me.cast_ray(me.center, target.center);
        let is_seen = target.active && way.length() <= this.range && (hit == () || hit.object == target);
        if is_seen && (nearest == () || way.length() < nearest.length()) { nearest = way; }
    }
    if nearest != () { nearest.normalize() }
}
