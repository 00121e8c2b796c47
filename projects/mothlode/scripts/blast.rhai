// Every explosion: dynamite, a firetick, a flare or a bursting cocoon. Whoever makes it sets its fields.

import "scripts/rock.rhai" as rock;

// The radius that the prefab's light and particles are made for.
const DRAWN_RADIUS = 48.0;

fn fields() {
    #{ radius: 48.0, damage: 50.0, hurts_miners: false, clears_spit: false }
}

fn start(me) {
    me.scale_x = this.radius / DRAWN_RADIUS;
    me.scale_y = me.scale_x;
    shake(this.radius / 14, 0.2);
    rock::smash(me.position, min(this.radius * 0.8, 44));

    for other in objects_near(me.position, this.radius) {
        if other.has_tag("enemy") {
            other.hurt(this.damage, me);
        } else if this.clears_spit && other.has_tag("spit") {
            other.kill();
        } else if this.hurts_miners && other.name == "Hurtbox" {
            other.parent.invoke("sting", me);
        }
    }
    me.tween("Light.intensity", 0, 0.3);
    wait(0.3);
    me.destroy();
}
