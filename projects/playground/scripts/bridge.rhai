// Lays a row of tiles, one at a time, when a player touches it.

fn fields() { #{ map: object_field(), length: 5 } }

fn on_trigger_enter(me, other) {
    let map = this.map;
    let below = map.cell_at(me.center + vec2(0, 16));
    for step in 1..=this.length {
        map.set_tile(below.x + step, below.y, 6);
        wait(0.1);
    }
}
