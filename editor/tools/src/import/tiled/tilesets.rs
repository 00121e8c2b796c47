//! Tiled's tilesets: their images, and what is special about their tiles.

use std::{collections::BTreeMap, path::Path, rc::Rc};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2};
use ledge_engine::{
    content::Image,
    tiles::{Cell, Shape, SheetData, TileData, TileFrame},
};
use serde_json::{Map, Value};

use super::{
    classes::Classes,
    model::{self, Object, class_of},
    read_file, read_picture,
    templates::Templates,
};
use crate::import::{
    ImportedFiles,
    collision::{Name, property_shape},
    pictures::Picture,
    source,
    tileset::{Tileset, cell},
};

/// The width of the palette that an image collection becomes. Tiled's own can be changed, which would move cells.
const COLLECTION_COLUMNS: u32 = 16;

/// What a tileset says of one tile, beside its picture and outlines.
pub struct TileDetails {
    pub class: String,
    /// Its own properties, without the defaults of its class.
    pub properties: Map<String, Value>,
    /// The shape that its class or properties say, or those of an outline on it.
    pub shape: Option<Shape>,
}

/// A tileset whose images have been brought into the project.
#[derive(Default)]
pub struct LoadedTileset {
    pub data: model::Tileset,
    pub details: BTreeMap<u32, TileDetails>,
    /// How the map names the tileset's file, if that is not there. Only a map that uses none of its tiles can be read.
    pub missing_file: Option<String>,
    /// What tells it from the map's other tilesets.
    key: String,
    /// Its one image, unless it is a collection.
    sheet: Option<Picture>,
    columns: u32,
    /// In a collection, each tile's image and the part of it.
    pictures: BTreeMap<u32, (String, [u32; 4])>,
}

impl LoadedTileset {
    /// Loads a tileset that `file` holds, or names.
    pub fn load(
        mut data: model::Tileset,
        file: &Path,
        classes: &Rc<Classes>,
        imported: &mut ImportedFiles,
    ) -> Result<Self> {
        let Some(reference) = data.source.take() else {
            let name = data.name.clone();
            return Self::new(name.clone(), data, file, classes, imported).with_context(|| format!("tileset {name:?}"));
        };
        let Some(file) = imported.find_file(file, &reference) else {
            imported.notes.add("missing tilesets, none of whose tiles the map uses", &reference);
            return Ok(Self { data, missing_file: Some(reference), ..Self::default() });
        };
        let set = read_file(&file).and_then(|data| Self::new(source::stem(&file), data, &file, classes, imported));
        let set = set.with_context(|| format!("tileset {reference}"))?;
        Ok(Self { data: model::Tileset { firstgid: data.firstgid, ..set.data }, ..set })
    }

    fn new(
        key: String,
        mut data: model::Tileset,
        file: &Path,
        classes: &Rc<Classes>,
        imported: &mut ImportedFiles,
    ) -> Result<Self> {
        for (id, properties) in std::mem::take(&mut data.tileproperties) {
            data.tiles.entry(id).or_default().properties = properties;
        }
        for property in classes.read(&data.properties, &mut imported.notes).keys() {
            imported.notes.add("properties of tilesets not carried over", format_args!("{}.{property}", data.name));
        }
        let mut templates = Templates::of_outlines(classes);
        let mut details = BTreeMap::new();
        for (id, tile) in &mut data.tiles {
            let class = class_of(&tile.class, &tile.kind).unwrap_or_default().to_owned();
            let properties = classes.read(&tile.properties, &mut imported.notes);
            let with_defaults = classes.with_defaults(&class, properties.clone(), &mut imported.notes);
            let mut shape = imported.declared_shape(&[&class], &with_defaults);
            for outline in tile.objectgroup.iter_mut().flat_map(|group| &mut group.objects) {
                let full = templates.resolve(outline, file, &[], imported).with_context(|| format!("tile {id}"))?;
                if !full.object.point {
                    shape = shape.or_else(|| imported.declared_shape(&[&full.class], &full.properties));
                }
                *outline = full.object;
            }
            details.insert(*id, TileDetails { class, properties, shape });
        }
        let sheet = read_picture(file, &data.image, data.imagedata.as_deref(), data.transparentcolor, imported)?;
        let (mut columns, mut pictures) = (COLLECTION_COLUMNS, BTreeMap::new());
        if let Some(Picture { size, .. }) = &sheet {
            let (sides, gaps) = ([data.tilewidth, data.tileheight], [data.margin, data.spacing]);
            let fits = !sides.contains(&0) && sides.iter().chain(&gaps).all(|length| *length <= Image::MAX_SIDE);
            ensure!(
                fits,
                "a tile's sides must be from 1 to {} px, and its margin and spacing no more",
                Image::MAX_SIDE
            );
            let across = |width: u32| {
                width.saturating_add(data.spacing).saturating_sub(data.margin) / (data.tilewidth + data.spacing)
            };
            // Like Tiled, count in the image as it is now. What was saved stands in if the image is missing.
            let counts = [size.map_or(0, |size| across(size.x)), data.columns, across(data.imagewidth)];
            columns = counts.into_iter().find(|count| *count > 0).unwrap_or(COLLECTION_COLUMNS);
            if counts.iter().any(|count| ![0, columns].contains(count)) {
                imported.notes.add("images that have another width than their tileset was saved with", &data.image);
            }
        }
        for (id, tile) in data.tiles.iter().filter(|_| sheet.is_none()) {
            if let Some(picture) =
                read_picture(file, &tile.image, tile.imagedata.as_deref(), tile.transparentcolor, imported)?
            {
                let whole = picture.size.unwrap_or(UVec2::new(tile.imagewidth, tile.imageheight).max(UVec2::ONE));
                let region = [tile.x, tile.y, tile.width.unwrap_or(whole.x), tile.height.unwrap_or(whole.y)];
                pictures.insert(*id, (picture.path, region));
            }
        }
        Ok(Self { data, details, missing_file: None, key, sheet, columns, pictures })
    }

    /// A tile's image and the part of it.
    pub fn picture(&self, id: u32) -> Option<(&str, [u32; 4])> {
        let Some(sheet) = &self.sheet else { return self.pictures.get(&id).map(|(path, region)| (&**path, *region)) };
        let size = UVec2::new(self.data.tilewidth, self.data.tileheight);
        let place = UVec2::new(id % self.columns, id / self.columns).min(UVec2::splat(Image::MAX_SIDE));
        let corner = self.data.margin + place * (size + self.data.spacing);
        let is_inside = sheet.size.is_none_or(|whole| (corner + size).cmple(whole).all());
        is_inside.then_some((&sheet.path, [corner.x, corner.y, size.x, size.y]))
    }

    pub fn cell(&self, sheet: u32, id: u32) -> Result<Cell> {
        cell(sheet, id, self.columns)
    }

    /// The shapes that were drawn on a tile for it to collide as.
    pub fn outlines(&self, id: u32) -> impl Iterator<Item = &Object> {
        let group = self.data.tiles.get(&id).and_then(|tile| tile.objectgroup.as_ref());
        group.into_iter().flat_map(|group| &group.objects).filter(|outline| !outline.point)
    }

    /// Whether any tile's picture can cover a neighbour's on a grid of this size.
    pub fn overlaps(&self, grid: UVec2) -> bool {
        self.data.tilerendersize != "grid" && UVec2::new(self.data.tilewidth, self.data.tileheight).cmpgt(grid).any()
    }

    /// Adds it to a tileset for maps with cells of `grid` pixels, and gives its sheet's number.
    pub fn add_to(&self, tileset: &mut Tileset, grid: UVec2, imported: &mut ImportedFiles) -> Result<u32> {
        if self.missing_file.is_some() {
            return Ok(0);
        }
        let data = &self.data;
        let size = if self.sheet.is_some() { UVec2::new(data.tilewidth, data.tileheight) } else { grid };
        let stretches = data.tilerendersize == "grid";
        let sheet = SheetData {
            image: self.sheet.as_ref().map(|sheet| sheet.path.clone()).unwrap_or_default(),
            tile_size: size.into(),
            margin: data.margin,
            spacing: data.spacing,
            cell_size: (!stretches && (size != grid || self.sheet.is_none())).then_some(grid.into()),
            offset: DVec2::from(data.tileoffset).as_ivec2().into(),
            ..SheetData::default()
        };
        let cell_pixels = UVec2::from(sheet.cell_pixels());
        let sheet = tileset.add_sheet(&self.key, sheet, imported);
        for (id, tile) in &data.tiles {
            let frames = tile.animation.iter().map(|frame| {
                let duration = f64::from(frame.duration.max(1)) / 1000.0;
                Ok(TileFrame { tile: self.cell(sheet, frame.tileid)?.to_string(), duration })
            });
            let (shape, collision_box) = self.collision(*id, cell_pixels, &mut imported.notes);
            let mut special =
                TileData { shape, collision_box, frames: frames.collect::<Result<_>>()?, ..TileData::default() };
            if let Some((image, region)) = self.pictures.get(id) {
                let is_part = tile.width.or(tile.height).is_some() || tile.x.max(tile.y) > 0;
                (special.image, special.region) = (image.clone(), is_part.then_some(*region));
            }
            if special != Default::default() {
                *tileset.tile(self.cell(sheet, *id)?) = special;
            }
        }
        self.note_the_rest(stretches && (self.sheet.is_none() || size.x * grid.y != size.y * grid.x), imported);
        Ok(sheet)
    }

    fn note_the_rest(&self, is_distorted: bool, imported: &mut ImportedFiles) {
        let name = &self.data.name;
        for set in self.data.wangsets.iter().chain(&self.data.terrains) {
            imported.notes.add("terrain sets not carried over, though the tiles painted with them are", &set.name);
        }
        for TileDetails { class, properties, .. } in self.details.values() {
            let others = properties.iter().filter(|(name, value)| property_shape(name, value).is_none());
            let class = Some(class).filter(|class| !class.is_empty() && Name::new(class).shape().is_none());
            for unused in others.map(|(name, _)| name).chain(class) {
                let cause = "classes and properties of tiles, which are carried over on tile objects only";
                imported.notes.add(cause, format_args!("{name}.{unused}"));
            }
        }
        if is_distorted && self.data.fillmode == "preserve-aspect-fit" {
            imported.notes.add("tilesets whose tiles are stretched to their cells, and not fitted inside them", name);
        }
    }
}
