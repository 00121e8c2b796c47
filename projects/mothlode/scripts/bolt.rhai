// A shot. Its small solid box meets only rock, and its round trigger only enemies.

import "scripts/rock.rhai" as rock;

fn start(me) {
    this.pierce = game.pierce;
    this.bounces = game.bounces;
    me.rotation = me.velocity.angle();
    wait(0.6 + 0.2 * game.bounces);
    me.destroy();
}

fn on_trigger_enter(me, other) {
    if this.pierce < 0 || other.health <= 0 {
        return;
    }
    other.hurt(game.damage, me);
    this.pierce -= 1;
    if this.pierce < 0 || other.has_tag("nest") {
        end(me);
    }
}

fn on_collision(me, other, normal) {
    rock::chip(me.position - normal * 6);
    me.rotation = me.velocity.angle();
    this.bounces -= 1;
    if this.bounces < 0 {
        end(me);
    }
}

fn end(me) {
    this.pierce = -1;
    if random() < game.blast_chance {
        create("prefabs/blast.json", me.position, #{ radius: 26.0, damage: game.damage * 2.0 });
    }
    me.kill();
}
