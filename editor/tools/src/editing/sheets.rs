//! Images that hold many pictures.

use glam::UVec2;
use ledge_engine::{Content, content::Image, schema::Link, tiles::SheetData};

use super::tilesets::guess_tiles;
use crate::session::stem;

/// How a sheet is divided into cells. All is in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid {
    /// The size of a cell.
    pub cell: UVec2,
    /// The border round all the cells.
    pub margin: u32,
    /// The gap between two cells.
    pub spacing: u32,
}

/// How a tileset divides an image, if one has it as a sheet.
fn in_tileset<'a>(content: &'a Content, path: &str) -> Option<&'a SheetData> {
    let tilesets = content.assets.paths(Link::Tileset).into_iter().filter_map(|path| content.assets.tileset(path));
    tilesets.flat_map(|tileset| &tileset.sheets).map(|sheet| &sheet.data).find(|sheet| sheet.image == path)
}

/// Whether a tileset, or its name or its folder's, says that an image holds many pictures.
pub fn is_sheet(content: &Content, path: &str) -> bool {
    let (name, folder) = (stem(path).to_lowercase(), path.rsplit('/').nth(1).unwrap_or_default().to_lowercase());
    // A folder of "tiles" has them one by one.
    let says_so = ["sheet", "tilemap", "atlas"].iter().any(|word| name.contains(word) || folder.contains(word))
        || name.contains("tiles");
    let has_frames = content.assets.image(path).is_some_and(|image| image.sprite_sheet.is_some());
    says_so && !has_frames || in_tileset(content, path).is_some()
}

impl SheetGrid {
    /// A cell for each pixel.
    pub const PIXELS: Self = Self { cell: UVec2::ONE, margin: 0, spacing: 0 };

    /// A tileset's grid for an image, its frames, or else the first usual grid that fills it exactly.
    pub fn guess(content: &Content, image: &Image) -> Self {
        let plain = |cell| Self { cell, margin: 0, spacing: 0 };
        if let Some(sheet) = in_tileset(content, &image.path) {
            return Self { cell: sheet.tile_size.into(), margin: sheet.margin, spacing: sheet.spacing };
        } else if image.sprite_sheet.is_some() {
            let [.., width, height] = image.whole();
            return plain(UVec2::new(width, height));
        }
        let (side, spacing) = guess_tiles(image.size, 16);
        Self { spacing, ..plain(UVec2::splat(side)) }
    }

    /// How many columns and rows an image has. A cell that its edge cuts counts.
    pub fn places(self, size: UVec2) -> UVec2 {
        let (inner, step) = (size.saturating_sub(UVec2::splat(self.margin * 2)), self.cell + self.spacing);
        ((inner + step - 1) / step).max(UVec2::ONE)
    }

    /// The cell at, or nearest to, a pixel of an image of this size.
    pub fn cell_at(self, pixel: UVec2, size: UVec2) -> UVec2 {
        (pixel.saturating_sub(UVec2::splat(self.margin)) / (self.cell + self.spacing)).min(self.places(size) - 1)
    }

    /// The region that two cells span, as x, y, width and height, inside an image of this size.
    pub fn region(self, [one, other]: [UVec2; 2], size: UVec2) -> [u32; 4] {
        let corner = |cell: UVec2| cell * (self.cell + self.spacing) + self.margin;
        let min = corner(one.min(other)).min(size - 1);
        let extent = (corner(one.max(other)) + self.cell).min(size) - min;
        [min.x, min.y, extent.x, extent.y]
    }
}
