// Any bug: it leaves dew when it is squashed.

fn fields() { #{ dew: 1 } }

fn on_hurt(me, other) { hit_stop(0.04); }

fn on_death(me, other) {
    for drop in 0..this.dew {
        create("prefabs/loose-dew.json", me.center);
    }
}
