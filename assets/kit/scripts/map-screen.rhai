// A map of the rooms that have been visited. List its prefab under the project's `every_scene`.

fn fields() {
    #{
        // The action that opens and closes it, such as a new one called "map".
        action: action_field(""),
        // The part of the screen that the rooms may fill.
        size: vec2(340, 170),
        room: prefab_field("prefabs/map-room.json"),
        current_room: color_field("#cbd5df"),
        doorway: color_field("#f2c14e"),
    }
}

fn start(me) {
    this.shown = [];
    if this.action == "" {
        log_warning(`${me.name} can never open: choose its action`);
    }
}

fn update(me, dt) {
    if this.action == "" {
        return;
    }
    if me.child("Page").active {
        if pressed(this.action) || pressed("pause") {
            close(me);
        }
    } else if pressed(this.action) && !is_paused() {
        pause_game();
        // The death screen and a change of scene cannot be paused.
        if is_paused() {
            open(me);
        }
    }
}

fn open(me) {
    me.child("Page").active = true;
    let marker = me.child("Marker");
    marker.active = false;
    let visited = rooms().filter(|room| room.visited);
    if visited.is_empty() {
        return;
    }
    let low = visited[0].position;
    let high = low;
    for room in visited {
        let end = room.position + room.size;
        low = vec2(min(low.x, room.position.x), min(low.y, room.position.y));
        high = vec2(max(high.x, end.x), max(high.y, end.y));
    }
    let scale = min(0.125, min(this.size.x / (high.x - low.x), this.size.y / (high.y - low.y)));
    // Where the world's (0, 0) is on the screen.
    let zero = me.position - (low + high) * scale / 2;
    for room in visited {
        let shape = create(this.room, zero + room.position * scale);
        shape.set("SpriteRenderer", "size", [max(1, room.size.x * scale - 1), max(1, room.size.y * scale - 1)]);
        this.shown.push(shape);
        for doorway in doorways(room.name) {
            let gap = create(this.room, zero + doorway.position * scale - vec2(1, 1));
            gap.set("SpriteRenderer", "size", [max(2, doorway.size.x * scale), max(2, doorway.size.y * scale)]);
            gap.set("SpriteRenderer", "z_index", 202);
            gap.color = this.doorway;
            this.shown.push(gap);
        }
        if room.name == scene_name() && player() != () {
            shape.color = this.current_room;
            marker.active = true;
            marker.position = zero + (room.origin + player().center) * scale;
        }
    }
}

fn close(me) {
    for shape in take(this.shown) {
        shape.destroy();
    }
    this.shown = [];
    me.child("Page").active = false;
    resume_game();
}
