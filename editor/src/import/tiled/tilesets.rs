//! Tiled's tilesets: their images, and what is special about their tiles.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2};
use ledge_engine::{
    content::Image,
    tiles::{Cell, Shape, SheetData, TileFrame},
};
use serde_json::{Map, Value};

use super::{
    model::{self, Object, class_of},
    properties, read_file, read_picture,
    templates::Templates,
};
use crate::import::{
    Cargo,
    collision::{nearest_shape, shape_declared},
    pictures::Picture,
    source,
    tileset::{Tileset, cell},
};

/// The width of the palette that an image collection becomes. Tiled's own can be changed, which would move cells.
const COLLECTION_COLUMNS: u32 = 16;

/// A tileset whose images have been brought into the project.
pub struct Set {
    pub data: model::Tileset,
    /// What tells it from the map's other tilesets.
    key: String,
    /// Its one image, unless it is a collection.
    sheet: Option<Picture>,
    columns: u32,
    /// In a collection, each tile's image and the part of it.
    pictures: BTreeMap<u32, (String, [u32; 4])>,
}

impl Set {
    /// Loads a tileset that `file` holds, or names.
    pub fn load(mut data: model::Tileset, file: &Path, cargo: &mut Cargo) -> Result<Self> {
        let Some(reference) = data.source.take() else {
            let name = data.name.clone();
            return Self::new(name.clone(), data, file, cargo).with_context(|| format!("tileset {name:?}"));
        };
        let (file, firstgid) = (source::beside(file, &reference), data.firstgid);
        let set = read_file(&file).and_then(|data| Self::new(source::stem(&file), data, &file, cargo));
        let set = set.with_context(|| format!("tileset {reference}"))?;
        Ok(Self { data: model::Tileset { firstgid, ..set.data }, ..set })
    }

    fn new(key: String, mut data: model::Tileset, file: &Path, cargo: &mut Cargo) -> Result<Self> {
        for (id, properties) in std::mem::take(&mut data.tileproperties) {
            data.tiles.entry(id).or_default().properties = properties;
        }
        let mut templates = Templates::of_outlines();
        for (id, tile) in &mut data.tiles {
            for outline in tile.objectgroup.iter_mut().flat_map(|group| &mut group.objects) {
                let full = templates.resolve(outline, file, &[], cargo).with_context(|| format!("tile {id}"))?;
                *outline = Object { class: Some(full.class), properties: full.properties.into(), ..full.object };
            }
        }
        let sheet = read_picture(file, &data.image, data.imagedata.as_deref(), data.transparentcolor, cargo)?;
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
                cargo.notes.add("images that have another width than their tileset was saved with", &data.image);
            }
        }
        for (id, tile) in data.tiles.iter().filter(|_| sheet.is_none()) {
            if let Some(picture) =
                read_picture(file, &tile.image, tile.imagedata.as_deref(), tile.transparentcolor, cargo)?
            {
                let whole = picture.size.unwrap_or(UVec2::new(tile.imagewidth, tile.imageheight).max(UVec2::ONE));
                let region = [tile.x, tile.y, tile.width.unwrap_or(whole.x), tile.height.unwrap_or(whole.y)];
                pictures.insert(*id, (picture.path, region));
            }
        }
        Ok(Self { data, key, sheet, columns, pictures })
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

    /// A tile's class and custom properties.
    pub fn details(&self, id: u32) -> (&str, Map<String, Value>) {
        let tile = self.data.tiles.get(&id);
        tile.map(|tile| (class_of(&tile.class, &tile.kind).unwrap_or_default(), properties::read(&tile.properties)))
            .unwrap_or_default()
    }

    /// The shapes that were drawn on a tile for it to collide as.
    pub fn outlines(&self, id: u32) -> impl Iterator<Item = &Object> {
        let group = self.data.tiles.get(&id).and_then(|tile| tile.objectgroup.as_ref());
        group.into_iter().flat_map(|group| &group.objects).filter(|outline| !outline.point)
    }

    /// The shape that a tile's class or properties ask for, or those of a shape on it.
    pub fn declared_shape(&self, id: u32) -> Option<Shape> {
        let (class, own) = self.details(id);
        let of_outline = |outline: &Object| {
            shape_declared(outline.class.as_deref().unwrap_or_default(), &properties::read(&outline.properties))
        };
        shape_declared(class, &own).or_else(|| self.outlines(id).find_map(of_outline))
    }

    /// Whether any tile's picture can cover a neighbour's on a grid of this size.
    pub fn overlaps(&self, grid: UVec2) -> bool {
        self.data.tilerendersize != "grid" && UVec2::new(self.data.tilewidth, self.data.tileheight).cmpgt(grid).any()
    }

    /// Adds it to a tileset for maps with cells of `grid` pixels, and gives its sheet's number.
    pub fn add_to(&self, tileset: &mut Tileset, grid: UVec2, cargo: &mut Cargo) -> Result<u32> {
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
        let sheet = tileset.add_sheet(&self.key, sheet, cargo);
        for (id, tile) in &data.tiles {
            let frames = tile.animation.iter().map(|frame| {
                let duration = f64::from(frame.duration.max(1)) / 1000.0;
                Ok(TileFrame { tile: self.cell(sheet, frame.tileid)?.to_string(), duration })
            });
            let mut special = ledge_engine::tiles::TileData {
                shape: self.shape(*id, (!stretches).then_some(grid), cargo),
                frames: frames.collect::<Result<_>>()?,
                ..Default::default()
            };
            if let Some((image, region)) = self.pictures.get(id) {
                let is_part = tile.width.or(tile.height).is_some() || tile.x.max(tile.y) > 0;
                (special.image, special.region) = (image.clone(), is_part.then_some(*region));
            }
            if special != Default::default() {
                *tileset.tile(self.cell(sheet, *id)?) = special;
            }
        }
        self.note_the_rest(stretches && (self.sheet.is_none() || size.x * grid.y != size.y * grid.x), cargo);
        Ok(sheet)
    }

    /// How a tile collides, if it says. `grid` is the part of it that is in its cell, if that is not all of it.
    fn shape(&self, id: u32, grid: Option<UVec2>, cargo: &mut Cargo) -> Option<Shape> {
        let declared = self.declared_shape(id);
        if declared.is_some_and(|shape| shape != Shape::Solid) || self.outlines(id).next().is_none() {
            return declared;
        }
        let [.., width, height] = self.picture(id)?.1;
        let size = UVec2::new(width, height).as_dvec2();
        let cell = grid.map_or(size, |grid| grid.as_dvec2());
        let corner = DVec2::new(0.0, size.y - cell.y) - DVec2::from(self.data.tileoffset);
        let (shape, is_same) = nearest_shape(|at| self.outlines(id).any(|outline| outline.covers(corner + at * cell)));
        let sticks_out = self.outlines(id).any(|outline| {
            let (min, size) = outline.upright_box();
            let min = min + outline.position() - corner;
            min.min(cell - min - size).min_element() < -1.0
        });
        if !is_same || sticks_out {
            let cause = "tiles whose collision became the nearest that one cell can have";
            cargo.notes.add(cause, format_args!("{} {id}", self.data.name));
        }
        Some(shape)
    }

    fn note_the_rest(&self, is_distorted: bool, cargo: &mut Cargo) {
        let name = &self.data.name;
        for set in self.data.wangsets.iter().chain(&self.data.terrains) {
            cargo.notes.add("terrain sets not carried over, though the tiles painted with them are", &set.name);
        }
        for property in properties::read(&self.data.properties).keys() {
            cargo.notes.add("properties of tilesets not carried over", format_args!("{name}.{property}"));
        }
        for (class, properties) in self.data.tiles.keys().map(|id| self.details(*id)) {
            let names = properties.keys().map(String::as_str).chain([class]);
            for unused in names.filter(|name| !name.is_empty() && shape_declared(name, &Map::new()).is_none()) {
                let cause = "classes and properties of tiles, which are carried over on tile objects only";
                cargo.notes.add(cause, format_args!("{name}.{unused}"));
            }
        }
        if is_distorted && self.data.fillmode == "preserve-aspect-fit" {
            cargo.notes.add("tilesets whose tiles are stretched to their cells, and not fitted inside them", name);
        }
    }
}
