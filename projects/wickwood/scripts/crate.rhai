// A crate that slides one whole tile at a time, so that it always lines up with gaps and plates.

const TILE = 16;

fn fields() {
    #{ slide_time: 0.22 }
}

fn start(me) {
    this.home = me.position;
    let solved = me.recall("solved_at");
    if solved != () {
        me.teleport(solved.x, solved.y);
    }
    show(me);
}

fn on_message(me, name, way) {
    // A crate has no business moving once the puzzle is solved.
    if me.recall("solved_at") != () {
        return;
    }
    switch name {
        "push" if !me.is_pending("position") => this.slide(me, way * global::TILE),
        "reset" => {
            create("prefabs/puff.json", me.position);
            me.cancel("position");
            me.teleport(this.home.x, this.home.y);
            show(me);
        }
        "solved" => me.remember("solved_at", #{ x: me.x, y: me.y }),
    }
}

fn slide(me, step) {
    if me.cast_box(step.x, step.y) == () {
        me.emit("pushed");
        me.tween("position", me.position + step, this.slide_time);
    }
}

fn on_tween_finished(me, property) {
    if show(me) {
        me.emit("placed");
        let crates = find_tagged("crate");
        let waiting = 0;
        for plate in find_tagged("plate") {
            if !stands_at(crates, plate.position) {
                waiting += 1;
            }
        }
        if waiting == 0 {
            broadcast("solved");
        }
    }
}

// Lights the crate up if it is on a plate, and says whether it is.
fn show(me) {
    let placed = stands_at(find_tagged("plate"), me.position);
    me.play(if placed { "placed" } else { "loose" });
    placed
}

fn stands_at(objects, place) {
    for object in objects {
        if object.position.distance(place) < 1 {
            return true;
        }
    }
    false
}
