// Blows a hole in a tile map when a player touches it.

fn fields() { #{ map: object_field(), fuse: 0.8, radius: 24.0 } }

fn start(me) { me.active = me.recall("used") != true; }

fn on_trigger_enter(me, other) {
    if other == player() && !me.is_pending("explode") { me.run("explode"); }
}

fn explode(me) {
    me.tween("color", "#e0484f", this.fuse);
    wait(this.fuse);
    me.remember("used", true);
    let map = this.map;
    let reach = vec2(this.radius, this.radius);
    let first = map.cell_at(me.center - reach);
    let last = map.cell_at(me.center + reach);
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let is_near = map.cell_center(x, y).distance(me.center) <= this.radius;
            if is_near && map.tile_data(x, y, "hard") != true { map.set_tile(x, y, ""); }
        }
    }
    me.destroy();
}
