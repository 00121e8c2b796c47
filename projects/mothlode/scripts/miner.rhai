// A miner's hearts, flare and upgrades. The PlayerController runs and dashes, and the child `Gun` shoots.

const LOOKS = [
    #{ sheet: "assets/miner-1.png", lamp: "#ffe2b0" },
    #{ sheet: "assets/miner-2.png", lamp: "#c8ecff" },
];

// Player 2 leaves after so long without a press, in case joining was a slip.
const IDLE_SECONDS = 12;

// Further apart than the camera can show, player 2 burrows back to player 1.
const TETHER = vec2(680, 360);

fn start(me) {
    let look = LOOKS[me.player_number - 1];
    me.set("Light", "color", look.lamp);
    me.set("Animator", "animations", #{
        idle: #{ image: look.sheet, size: [18, 22], count: 4, duration: 0.3 },
        run: #{ image: look.sheet, size: [18, 22], row: 1, count: 4, duration: 0.08 },
    });
    this.flare = 1.0;
    this.idle = 0.0;
    equip(me);
}

// Upgrades only change the game's variables. This puts those into effect.
fn equip(me) {
    me.set("PlayerController", "speed", game.speed);
    me.child("Magnet").set("CircleCollider2D", "radius", game.magnet);
    if me.get("Health", "max") != game.hearts {
        me.set("Health", "max", game.hearts);
        me.heal(game.hearts);
    }
    let picks = me.child("Picks");
    for number in picks.children.len()..game.picks {
        create("prefabs/pick.json", me.position, #{ number: number }).set_parent(picks);
    }
}

fn on_message(me, name, value) {
    if name == "upgraded" {
        equip(me);
        protect(me, 1.0);
    }
}

fn on_event(me, name) {
    if name == "scene_changed" {
        me.heal(game.hearts);
    } else if name == "respawned" {
        protect(me, 2.0);
    }
}

fn update(me, dt) {
    let is_moving = ["left", "right", "up", "down"].some(|way| me.held(way));
    me.choose_animation(if is_moving { "run" } else { "idle" });

    this.flare = min(1.0, this.flare + dt / game.flare_seconds);
    if me.pressed("flare") && this.flare == 1 {
        light_flare(me);
    }

    this.idle = if is_moving || me.held("fire") || me.right_stick() != vec2(0, 0) { 0.0 } else { this.idle + dt };
    if me.player_number == 2 && players().len() == 2 {
        keep_up(me, players()[0]);
    }
}

fn keep_up(me, leader) {
    if this.idle > IDLE_SECONDS {
        me.destroy();
    } else if abs(me.x - leader.x) > TETHER.x || abs(me.y - leader.y) > TETHER.y {
        me.teleport(leader.x, leader.y);
        me.emit("burrowed");
        protect(me, 1.0);
    }
}

fn light_flare(me) {
    this.flare = 0.0;
    me.emit("flared");
    me.rumble(0.8, 0.3);
    protect(me, 0.6);
    camera().invoke("slow_motion", 0.3, 0.45);
    ripple(me.position, 150, 0.5);
    create("prefabs/blast.json", me.position, #{ radius: 84.0, damage: game.damage * 5.0, clears_spit: true });
}

fn protect(me, seconds) {
    this.is_protected = true;
    me.after(seconds, "end_protection");
}

fn end_protection(me) {
    this.is_protected = false;
}

// All harm comes through here, so that a dash passes safely through anything.
fn sting(me, source) {
    if !me.is_dashing && this.is_protected != true && !game.is_won {
        me.hurt(1, source);
    }
}

fn on_dash(me) {
    protect(me, 0.3);
}

fn on_join(me) {
    protect(me, 2.0);
    play_sound("assets/sounds/upgrade.ogg");
}

fn on_hurt(me, other) {
    hit_stop(0.07);
    me.rumble(0.6, 0.2);
    camera().invoke("wince");
    // Bugs are thrown back, so that one mistake in a crowd does not cost every heart.
    for near in objects_near(me.position, 40) {
        if near.has_tag("bug") {
            near.velocity = (near.position - me.position).normalize() * 300;
        }
    }
}

fn on_death(me, other) {
    if players().len() > 1 {
        broadcast("announce", #{ title: "", text: "Hold on! Your partner is digging back to you" });
    }
}
