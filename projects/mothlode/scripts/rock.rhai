// Breaks the walls. The tileset's data says what each terrain `becomes` when it is hit, and how much `gold` it holds.

export const TILE = 16;

// The tilesets' terrains.
export const PLAIN = 16;
export const ORE = 18;
export const BEDROCK = 20;

// One blow at a point, which cracks rock or breaks cracked rock.
fn chip(point) {
    let map = find("Cave");
    let cell = map.cell_at(point);
    let next = map.tile_data(cell.x, cell.y, "becomes");
    if next == 0 {
        crumble(map, cell);
    } else if next != () {
        map.set_tile(cell.x, cell.y, next);
    }
}

// Breaks all the rock around a point.
fn smash(point, radius) {
    let map = find("Cave");
    for cell in cells_near(map, point, radius) {
        if can_break(map, cell) {
            crumble(map, cell);
        }
    }
}

fn can_break(map, cell) {
    map.tile_data(cell.x, cell.y, "becomes") != ()
}

fn crumble(map, cell) {
    let middle = map.cell_center(cell.x, cell.y);
    for nugget in 0..(map.tile_data(cell.x, cell.y, "gold") ?? 0) {
        create("prefabs/gold.json", middle);
    }
    let rubble = create("prefabs/rubble.json", middle);
    rubble.set("Particles", "color", map.tile_data(cell.x, cell.y, "color"));
    map.set_tile(cell.x, cell.y, "");
}

fn cells_near(map, point, radius) {
    let first = map.cell_at(point - vec2(radius, radius));
    let last = map.cell_at(point + vec2(radius, radius));
    let cells = [];
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            if map.cell_center(x, y).distance(point) <= radius {
                cells.push(#{ x: x, y: y });
            }
        }
    }
    cells
}
