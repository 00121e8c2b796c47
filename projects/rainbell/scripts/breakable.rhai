// A jar or a bundle of reeds, which the tongue breaks for good.

fn fields() { #{ dew: 0 } }

fn start(me) { me.active = me.recall("broken") != true; }

fn on_death(me, other) {
    me.remember("broken", true);
    shake(1.5, 0.12);
    for drop in 0..this.dew {
        create("prefabs/loose-dew.json", me.center);
    }
}
