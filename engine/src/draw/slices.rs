//! Fills a size with a picture whose borders keep their width, or whose middle repeats.

use glam::DVec2;

use super::{Depth, DrawList, Sprite};
use crate::math::vector;

/// The most copies along one axis. More in view would each be a few pixels wide.
const MAX_COPIES: usize = 512;

/// A stretch of the picture along one axis, and where it goes.
struct Piece {
    first_texel: u32,
    texels: u32,
    start: f64,
    length: f64,
}

/// Cuts a side of so many texels into pieces that fill a length. Copies are made only where they are `seen`.
fn pieces(texels: u32, [before, after]: [u32; 2], length: f64, is_tiled: bool, seen: [f64; 2]) -> Vec<Piece> {
    let before = before.min(texels);
    let after = after.min(texels - before);
    let middle = texels - before - after;
    // Borders shrink together where there is no room for both.
    let squeeze = (length / f64::from(before + after)).min(1.0);
    let (start, end) = (f64::from(before) * squeeze, length - f64::from(after) * squeeze);
    let mut pieces = vec![
        Piece { first_texel: 0, texels: before, start: 0.0, length: start },
        Piece { first_texel: texels - after, texels: after, start: end, length: length - end },
    ];
    if is_tiled && middle > 0 {
        let step = f64::from(middle);
        let first = start + ((seen[0] - start) / step).floor().max(0.0) * step;
        let starts = (0..MAX_COPIES).map(|copy| first + copy as f64 * step).take_while(|at| *at < end.min(seen[1]));
        pieces.extend(starts.map(|start| {
            let length = step.min(end - start);
            Piece { first_texel: before, texels: length.ceil() as u32, start, length }
        }));
    } else {
        pieces.push(Piece { first_texel: before, texels: middle, start, length: end - start });
    }
    pieces.retain(|piece| piece.texels > 0 && piece.length > 0.0);
    pieces
}

impl DrawList {
    /// Adds a sprite whose left, top, right and bottom `borders` are not stretched. What lies between them is, unless
    /// it `is_tiled`.
    pub fn sliced_sprite(&mut self, depth: Depth, sprite: &Sprite, borders: [u32; 4], is_tiled: bool) {
        let Some(area) = self.area_in_view_of_layer(sprite.parallax) else { return };
        let (min, max) = (vector(area.min - sprite.transform.position), vector(area.max - sprite.transform.position));
        let mirror = |place: DVec2, size: DVec2| DVec2::select(sprite.flip.into(), sprite.size - size - place, place);
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)]
            .map(|corner| mirror(sprite.transform.local_offset(corner) - sprite.corner, DVec2::ZERO));
        let seen = [corners.into_iter().fold(DVec2::MAX, DVec2::min), corners.into_iter().fold(DVec2::MIN, DVec2::max)];
        let [columns, rows] = [0, 1].map(|axis| {
            let borders = [borders[axis], borders[axis + 2]];
            pieces(sprite.region[axis + 2], borders, sprite.size[axis], is_tiled, seen.map(|corner| corner[axis]))
        });
        self.as_one_batch(Some(depth), |list| {
            for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))) {
                let size = DVec2::new(column.length, row.length);
                let corner = sprite.corner + mirror(DVec2::new(column.start, row.start), size);
                let [left, top] = [sprite.region[0] + column.first_texel, sprite.region[1] + row.first_texel];
                let region = [left, top, column.texels, row.texels];
                list.sprite(depth, &Sprite { region, corner, size, repeat: [false; 2], ..*sprite });
            }
        });
    }
}
