// The boss. The fight reads from top to bottom in `start`, and she can be hurt only while she is down.

const LEFT = 64;
const RIGHT = 320;
const SKY = 100;
// The health at which each phase ends. The last leaves her some, since she gives up and does not die.
const PHASE_ENDS = [18, 10, 2];

fn start(me) {
    this.floor = me.y;
    wait_until(|| player().x < 310);
    greet(me);

    while me.health > PHASE_ENDS[0] {
        stalk(me);
        stab(me);
    }
    rage(me);
    while me.health > PHASE_ENDS[1] {
        take_off(me);
        throw_feathers(me, 2);
        dive(me);
    }
    rage(me);
    start_storm(me);
    while me.health > PHASE_ENDS[2] {
        take_off(me);
        blow_dust(me);
        throw_feathers(me, 1);
        dive(me);
    }
    find("Bell").invoke("finale", me);
}

fn greet(me) {
    let gate = find("Gate");
    gate.tween("y", gate.y + 60, 0.3, "ease_in");
    play_sound("assets/sounds/gate.ogg");
    if me.recall("met") != true {
        me.remember("met", true);
        say("Hush", "Not. One. Sound. It took me a hundred days to get this chick to sleep.");
        say("Tad", "But the valley is drying up! I have to ring the bell.");
        say("Hush", "Then you are a very noisy supper.");
    }
    play_music("assets/music/heron.ogg", 0.7);
    show_health(me);
    find("Heron's health").active = true;
    rage(me);
}

fn rage(me) {
    me.play("rear");
    play_sound("assets/sounds/screech.ogg");
    ripple(me.position - vec2(0, 64), 200, 0.8);
    shake(3, 0.7);
    wait(1);
}

fn stalk(me) {
    me.play("walk");
    for tick in 0..150 {
        me.faces_left = player().x < me.x;
        if tick > 30 && abs(player().x - me.x) < 52 { break; }
        me.x = clamp(move_towards(me.x, player().x, 0.9), LEFT, RIGHT);
        wait_ticks(1);
    }
}

fn stab(me) {
    me.play("rear");
    me.flash("#f05a55", 0.6);
    wait(0.65);
    me.play("stab");
    strike(me, "Beak");
    lie_open(me, 1.7);
}

fn take_off(me) {
    me.play("fly");
    me.tween("y", SKY, 0.7, "ease_out");
    wait(0.7);
}

fn fly_to(me, x, seconds) {
    me.faces_left = x < me.x;
    me.tween("x", clamp(x, LEFT, RIGHT), seconds, "ease_in_out");
    wait(seconds);
    me.faces_left = player().x < me.x;
}

fn throw_feathers(me, volleys) {
    for volley in 0..volleys {
        fly_to(me, if me.x > 192 { LEFT } else { RIGHT }, 1.1);
        me.flash("#ffffff", 0.4);
        wait(0.4);
        let from = me.position - vec2(0, 30);
        let aim = (player().center - from).normalize();
        for angle in [-24, 0, 24] {
            let feather = create("prefabs/feather.json", from);
            feather.velocity = aim.rotated(angle) * 135;
            feather.rotation = feather.velocity.angle();
        }
        wait(0.6);
    }
}

fn dive(me) {
    fly_to(me, player().x, 0.8);
    me.play("dive");
    me.flash("#f05a55", 0.6);
    me.tween("y", SKY - 12, 0.6, "ease_out");
    wait(0.6);
    me.tween("y", this.floor, 0.25, "ease_in");
    wait(0.25);
    me.play("dazed");
    for side in [-1, 1] {
        raise_dust(me.x + side * 20, side * 130);
    }
    strike(me, "Belly");
    lie_open(me, 2.2);
}

fn start_storm(me) {
    for draught in find_tagged("draught") { draught.active = true; }
    me.tween("effect.grade.brightness", 0.8, 1.5);
    me.tween("effect.vignette.strength", 0.7, 1.5);
}

// The dust covers the floor for longer than a jump lasts, so the frog has to ride a draught or climb a wall.
fn blow_dust(me) {
    let side = if player().x < 192 { -1 } else { 1 };
    fly_to(me, 192 - side * 128, 0.9);
    find("Hud").invoke("announce", tr("Get off the floor!"));
    play_sound("assets/sounds/screech.ogg", 0.8, 0.8);
    wait(1.2);
    for wave in 0..9 {
        raise_dust(192 - side * 176, side * 170);
        wait(0.16);
    }
    wait(1.8);
}

fn raise_dust(x, speed) {
    let dust = create("prefabs/dust.json", vec2(x, this.floor));
    dust.vx = speed;
    dust.faces_left = speed < 0;
}

fn strike(me, part) {
    play_sound("assets/sounds/thud.ogg");
    shake(4, 0.25);
    me.child(part).active = true;
    wait(0.12);
    me.child(part).active = false;
}

// She gets up early once she has lost a phase's worth of health, so that no phase is skipped.
fn lie_open(me, seconds) {
    let least = PHASE_ENDS.find(|end| end < me.health);
    let end = time() + seconds;
    me.set("BoxCollider2D", "enabled", true);
    me.child("Stars").active = true;
    wait_until(|| time() > end || me.health <= least);
    me.set("BoxCollider2D", "enabled", false);
    me.child("Stars").active = false;
}

fn on_hurt(me, other) {
    hit_stop(0.06);
    show_health(me);
}

fn show_health(me) { find("Heron's health").set("Bar", "value", me.health - PHASE_ENDS[2]); }
