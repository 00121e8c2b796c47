// Digs a new cave in a tile map: a grid of chambers with winding tunnels between them.

import "scripts/rock.rhai" as rock;

// The side of the square that each chamber lies in, and the rim around them all, in cells.
const SPACING = 12;
const RIM = 3;

// Gives the middle of each chamber, as a point of the world.
fn dig(map, columns, rows) {
    let width = columns * SPACING + 2 * RIM;
    let height = rows * SPACING + 2 * RIM;
    map.fill_tiles(0, 0, width, height, rock::BEDROCK);
    map.fill_tiles(2, 2, width - 4, height - 4, rock::PLAIN);

    let chambers = [];
    for row in 0..rows {
        for column in 0..columns {
            let corner = vec2(RIM + column * SPACING, RIM + row * SPACING);
            let middle = corner + vec2(random_int(4, 7), random_int(4, 7));
            dig_chamber(map, middle);
            // Each chamber is joined to an earlier one, so bugs can get from any to any other.
            let goes_left = column > 0 && (row == 0 || random() < 0.7);
            if goes_left {
                dig_tunnel(map, middle, chambers[-1]);
            }
            if row > 0 && (!goes_left || random() < 0.6) {
                dig_tunnel(map, middle, chambers[-columns]);
            }
            chambers.push(middle);
        }
    }
    for vein in 0..columns * rows * 2 {
        lay_ore(map, random_int(2, width - 3), random_int(2, height - 3));
    }
    chambers.map(|middle| map.cell_center(middle.x, middle.y))
}

fn dig_chamber(map, middle) {
    dig_disc(map, middle, 3.6);
    for lobe in 0..4 {
        dig_disc(map, middle + vec2(3, 0).rotated(random(0, 360)), random(2, 3.4));
    }
}

fn dig_tunnel(map, from, to) {
    let at = from;
    while at.distance(to) > 1 {
        at += (to - at).normalize().rotated(random(-70, 70));
        dig_disc(map, at, 1.6);
    }
}

fn dig_disc(map, middle, radius) {
    for cell in rock::cells_near(map, map.cell_center(0, 0) + middle * rock::TILE, radius * rock::TILE) {
        if rock::can_break(map, cell) {
            map.set_tile(cell.x, cell.y, "");
        }
    }
}

fn lay_ore(map, x, y) {
    for step in 0..5 {
        if rock::can_break(map, #{ x: x, y: y }) {
            map.set_tile(x, y, rock::ORE);
        }
        x += random_int(-1, 1);
        y += random_int(-1, 1);
    }
}
