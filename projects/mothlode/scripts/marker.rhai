// An arrow at the edge of the screen, which points to its parent while that is out of view.

const MIDDLE = vec2(224, 134);
const REACH = vec2(214, 104);

fn update(me, dt) {
    let way = screen_from_world(me.parent.position) - MIDDLE;
    let overshoot = max(abs(way.x) / REACH.x, abs(way.y) / REACH.y);
    me.opacity = if overshoot > 1.1 { 1 } else { 0 };
    me.position = world_from_screen(MIDDLE + way / max(overshoot, 1));
    me.rotation = way.angle();
}
