//! A project's images as egui textures, for thumbnails, palettes and previews.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage, Context, Mesh, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2};
use ledge_engine::{
    content::Image,
    tiles::{Cell, Tileset},
};

/// How many textures are kept before those not shown in this frame are dropped.
const MOST: usize = 512;

#[derive(Default)]
pub struct Pictures(BTreeMap<u64, (TextureHandle, u64)>);

impl Pictures {
    fn texture(&mut self, ctx: &Context, image: &Image) -> egui::TextureId {
        let frame = ctx.cumulative_frame_nr();
        if self.0.len() > MOST {
            self.0.retain(|_, (_, shown)| *shown + 1 >= frame);
        }
        let (texture, shown) = self.0.entry(image.id).or_insert_with(|| {
            let longest = ctx.input(|input| input.max_texture_side) as u32;
            let pixels =
                image.decode().ok().and_then(|pixels| image::RgbaImage::from_raw(image.size.x, image.size.y, pixels));
            let mut pixels =
                pixels.unwrap_or_else(|| image::RgbaImage::from_pixel(1, 1, image::Rgba([255, 0, 255, 255])));
            if pixels.width().max(pixels.height()) > longest {
                pixels = image::imageops::thumbnail(&pixels, pixels.width().min(longest), pixels.height().min(longest));
            }
            let picture =
                ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels);
            (ctx.load_texture(&image.path, picture, TextureOptions::NEAREST), frame)
        });
        *shown = frame;
        texture.id()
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
        let mut mesh = Mesh::with_texture(self.texture(painter.ctx(), image));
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
}

/// The largest box with a region's proportions in the middle of a rectangle. It grows by whole numbers only.
pub fn fit(within: Rect, [.., width, height]: [u32; 4]) -> Rect {
    let size = Vec2::new(width as f32, height as f32);
    let scale = (within.size() / size).min_elem();
    Rect::from_center_size(within.center(), size * if scale > 1.0 { scale.floor() } else { scale })
}
