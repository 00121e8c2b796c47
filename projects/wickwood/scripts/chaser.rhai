// Rests until it sees the keeper, and then gives chase. Out of sight, it goes to where it last saw them.

fn fields() {
    // `weave` swings its course so many degrees from side to side, as a moth's does.
    #{ speed: 40.0, sight: 96.0, weave: 0.0 }
}

fn start(me) {
    this.goal = me.position;
}

fn update(me, dt) {
    let keeper = player();
    if keeper != () && this.sees(me, keeper) {
        this.goal = keeper.position;
    }
    let gap = this.goal - me.position;
    let way = if gap.length() > 2 { gap.normalize() } else { vec2(0, 0) };
    me.play(if way == vec2(0, 0) { "rest" } else { "chase" });

    let course = way.rotated(this.weave * sin(time() * 6));
    // Easing towards the course lets a blow's knock-back play out first.
    me.velocity = lerp(me.velocity, course * this.speed, 7 * dt);
}

fn sees(me, keeper) {
    if me.position.distance(keeper.position) > this.sight {
        return false;
    }
    let blocker = me.cast_ray(me.center, keeper.center);
    blocker == () || blocker.object == keeper || blocker.object.has_tag("enemy")
}

fn on_hurt(me, other) {
    hit_stop(0.05);
}

fn on_death(me, other) {
    create("prefabs/puff.json", me.position);
}
