//! Paints a project's images, for thumbnails, palettes and previews.

use egui::{Color32, Mesh, Painter, Rect, Vec2, pos2};
use ledge_engine::{
    content::Image,
    tiles::{Cell, TileGrid, Tileset},
};

use super::textures::{Textures, Version};

/// A picture that is still being decoded is left out, and a later frame has it.
#[derive(Default)]
pub struct Pictures(Textures);

impl Pictures {
    /// Paints a region as large as it fits in a small rectangle. However large the image, little of it is kept.
    pub fn paint_thumbnail(&mut self, painter: &Painter, within: Rect, image: &Image, region: [u32; 4]) {
        if let Some(texture) = self.0.get(painter.ctx(), image, Version::Thumbnail(region)) {
            let all = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture, fit(within, region), all, Color32::WHITE);
        }
    }

    /// Paints part of an image over a rectangle, with the flips of a tile.
    pub fn paint_flipped(
        &mut self,
        painter: &Painter,
        rect: Rect,
        (image, region): (&Image, [u32; 4]),
        flips: [bool; 3],
        tint: Color32,
    ) {
        let ([x, y, width, height], size) = (region.map(|value| value as f32), image.size.as_vec2());
        let Some(texture) = self.0.get(painter.ctx(), image, Version::Full) else { return };
        let mut mesh = Mesh::with_texture(texture);
        for corner in [[false, false], [true, false], [false, true], [true, true]] {
            let [across, down] = [corner[0] != flips[1], corner[1] != flips[2]].map(f32::from);
            let (across, down) = if flips[0] { (down, across) } else { (across, down) };
            // A hair inside, so that the next tile of the sheet never shows at the edge.
            let uv = pos2((x + 0.02 + across * (width - 0.04)) / size.x, (y + 0.02 + down * (height - 0.04)) / size.y);
            mesh.vertices.push(egui::epaint::Vertex {
                pos: rect.lerp_inside(Vec2::from(corner.map(f32::from))),
                uv,
                color: tint,
            });
        }
        mesh.indices.extend([0, 1, 2, 2, 1, 3]);
        painter.add(mesh);
    }

    pub fn paint(&mut self, painter: &Painter, rect: Rect, image: &Image, region: [u32; 4]) {
        self.paint_flipped(painter, rect, (image, region), [false; 3], Color32::WHITE);
    }

    /// Paints a cell as its tileset shows it in the top of a wide stretch.
    pub fn paint_cell(&mut self, painter: &Painter, rect: Rect, tileset: &Tileset, cell: Cell, tint: Color32) {
        let shown = tileset.sample(cell);
        if let Some((image, region)) = tileset.picture(shown) {
            self.paint_flipped(painter, rect, (image, region), shown.flips(), tint);
        }
    }

    /// Paints a tile as a map shows it in a cell that covers a rectangle. An oversized one sticks out.
    pub fn paint_in_cell(&mut self, painter: &Painter, cell_rect: Rect, tileset: &Tileset, cell: Cell) {
        let (corner, size) = tileset.placement(cell);
        let [min, max] = [corner, corner + size].map(|share| cell_rect.lerp_inside(share.to_array()));
        self.paint_cell(painter, Rect { min, max }, tileset, cell, Color32::WHITE);
    }

    /// Paints a small map in the middle of a rectangle. Of a large one, it paints the top-left.
    pub fn paint_grid(&mut self, painter: &Painter, rect: Rect, tileset: &Tileset, grid: &TileGrid) {
        const MAX_ACROSS: i32 = 16;
        let mut cells = grid.bounds();
        cells.max = cells.max.min(cells.min + MAX_ACROSS);
        let size = Vec2::from((cells.max - cells.min).as_vec2().to_array());
        let side = (rect.size() / size).min_elem();
        grid.visit_filled(cells, |at, _| {
            let corner = rect.center() + (Vec2::from((at - cells.min).as_vec2().to_array()) - size / 2.0) * side;
            let cell_rect = Rect::from_min_size(corner, Vec2::splat(side));
            self.paint_cell(painter, cell_rect, tileset, tileset.dress(grid, at), Color32::WHITE);
        });
    }
}

/// The largest box with a region's proportions in the middle of a rectangle. It grows by whole numbers only.
pub fn fit(within: Rect, [.., width, height]: [u32; 4]) -> Rect {
    let size = Vec2::new(width as f32, height as f32);
    let scale = (within.size() / size).min_elem();
    Rect::from_center_size(within.center(), size * if scale > 1.0 { scale.floor() } else { scale })
}
