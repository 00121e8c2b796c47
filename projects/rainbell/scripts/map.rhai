// The map of the rooms that have been visited. It grew out of the starter kit's.

const SCALE = 0.11;
// Where the world's (0, 0) is on the screen.
const LEFT = 37;
const TOP = 92;

fn start(me) { this.shown = []; }

fn update(me, dt) {
    let page = me.child("Page");
    if page.active {
        if pressed("map") || pressed("pause") {
            for mark in this.shown { mark.destroy(); }
            this.shown = [];
            page.active = false;
            resume_game();
        }
    } else if player().pressed("map") && !is_paused() {
        pause_game();
        // A change of scene cannot be paused.
        page.active = is_paused();
        if page.active { open(me); }
    }
}

fn open(me) {
    for room in rooms() {
        let place = load_data("data/rooms.csv").find(|place| place.scene == room.name);
        let is_here = room.name == scene_name();
        if room.visited {
            let corner = on_page(room.position);
            let size = on_page(room.position + room.size) - corner;
            block(corner, size - vec2(1, 1), if is_here { "#fff8ec" } else { "#a79eb3" }, 201);
            block(corner + vec2(1, 1), size - vec2(3, 3), place.color, 202);
            for doorway in doorways(room.name) {
                let gap = doorway.size * SCALE;
                block(on_page(doorway.position) - vec2(2, 2) + gap.normalize() * 2, vec2(max(3, gap.x - 1), max(3, gap.y - 1)), place.color, 203);
            }
            if place.icon != () { icon(place.icon, room.position + room.size / 2); }
        }
        if game.has_compass && place.tadpole && !(room.name in game.rescued) {
            icon("assets/interface/tadpole.png", room.position + room.size * 0.5 + vec2(110, 0));
        }
        if is_here {
            me.child("Place").show_item(tr(place.title));
            me.child("Marker").position = on_page(room.origin + player().center);
        }
    }
}

fn on_page(point) { vec2(round(LEFT + point.x * SCALE), round(TOP + point.y * SCALE)) }

fn block(corner, size, color, z_index) {
    let mark = create("prefabs/map-mark.json", corner);
    mark.set("SpriteRenderer", "size", [size.x, size.y]);
    mark.set("SpriteRenderer", "z_index", z_index);
    mark.color = color;
    this.shown.push(mark);
}

fn icon(image, point) {
    let mark = create("prefabs/map-mark.json", on_page(point));
    mark.set("SpriteRenderer", "sprite", image);
    mark.set("SpriteRenderer", "anchor", "center");
    this.shown.push(mark);
}
