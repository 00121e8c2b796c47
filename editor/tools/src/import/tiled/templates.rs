//! Fills in what an object leaves to its template and its tile.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use super::{
    cells::split_gid,
    classes::Classes,
    model::{Object, Template, class_of},
    read_file,
    tilesets::LoadedTileset,
};
use crate::import::{ImportedFiles, source};

const MAX_NESTING: usize = 32;

/// An object with all that it inherits.
#[derive(Clone, Default)]
pub struct Resolved {
    pub object: Object,
    pub class: String,
    pub properties: Map<String, Value>,
    /// For a tile object, its tileset, its tile's id there, and its flips.
    pub tile: Option<(Rc<LoadedTileset>, u32, [bool; 3])>,
}

/// The templates that have been read, by path.
#[derive(Default)]
pub struct Templates {
    classes: Rc<Classes>,
    known: BTreeMap<PathBuf, Resolved>,
    /// Those that are being read, each for the one before.
    chain: Vec<PathBuf>,
    ignores_tiles: bool,
}

/// The index of the tileset that a tile's number belongs to, and the tile's id in it.
pub fn find_set(sets: &[Rc<LoadedTileset>], number: u32) -> Result<(usize, u32)> {
    let index = sets.partition_point(|set| set.data.firstgid <= number).checked_sub(1);
    let index = index.with_context(|| format!("tile {number} is in no tileset"))?;
    if let Some(reference) = &sets[index].missing_file {
        bail!("tile {number} is in the tileset {reference}, which is missing");
    }
    Ok((index, number - sets[index].data.firstgid))
}

impl Templates {
    pub fn new(classes: &Rc<Classes>) -> Self {
        Self { classes: classes.clone(), ..Self::default() }
    }

    /// For the shapes on a tileset's tiles. These have no pictures, so no tileset is read that could lead back here.
    pub fn of_outlines(classes: &Rc<Classes>) -> Self {
        Self { ignores_tiles: true, ..Self::new(classes) }
    }

    /// An object of `file`, whose tiles are numbered through `sets`. Its own properties outrank its template's, those
    /// its tile's, and those the defaults of its class.
    pub fn resolve(
        &mut self,
        own: &Object,
        file: &Path,
        sets: &[Rc<LoadedTileset>],
        imported: &mut ImportedFiles,
    ) -> Result<Resolved> {
        let mut resolved = self.with_template(own, file, sets, imported)?;
        if let Some(details) = resolved.tile.as_ref().and_then(|(set, id, _)| set.details.get(id)) {
            resolved.properties = details.properties.clone().into_iter().chain(resolved.properties).collect();
            if resolved.class.is_empty() {
                resolved.class.clone_from(&details.class);
            }
        }
        resolved.properties = self.classes.with_defaults(&resolved.class, resolved.properties, &mut imported.notes);
        Ok(resolved)
    }

    fn with_template(
        &mut self,
        own: &Object,
        file: &Path,
        sets: &[Rc<LoadedTileset>],
        imported: &mut ImportedFiles,
    ) -> Result<Resolved> {
        let template = own.template.as_ref().map(|reference| {
            let path = imported.find_file(file, reference).unwrap_or_else(|| source::beside(file, reference));
            self.load(&path, imported).with_context(|| format!("template {reference}"))
        });
        let Resolved { object: base, class, mut properties, mut tile } = template.transpose()?.unwrap_or_default();
        if let Some((number, flips)) = own.gid.map(split_gid).filter(|(number, _)| *number != 0 && !self.ignores_tiles)
        {
            let (index, id) = find_set(sets, number)?;
            tile = Some((sets[index].clone(), id, flips));
        }
        properties.extend(self.classes.read(&own.properties, &mut imported.notes));
        let has_shape = own.ellipse || own.capsule || own.point || own.polygon.is_some() || own.polyline.is_some();
        let object = Object {
            id: own.id,
            name: own.name.clone().or(base.name.clone()),
            x: own.x,
            y: own.y,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            visible: own.visible.or(base.visible),
            opacity: own.opacity.or(base.opacity),
            text: own.text.clone().or(base.text.clone()),
            ..if has_shape { own.clone() } else { base }
        };
        Ok(Resolved { object, class: class_of(&own.class, &own.kind).map_or(class, String::from), properties, tile })
    }

    fn load(&mut self, file: &Path, imported: &mut ImportedFiles) -> Result<Resolved> {
        if let Some(known) = self.known.get(file) {
            return Ok(known.clone());
        }
        let real = source::resolved(file);
        ensure!(
            !self.chain.contains(&real),
            "a cycle of templates: it is its own template, directly or through others"
        );
        ensure!(self.chain.len() < MAX_NESTING, "templates can be nested at most {MAX_NESTING} deep");
        let Template { tileset, object } = read_file(file)?;
        let set = tileset
            .filter(|_| !self.ignores_tiles)
            .map(|tileset| LoadedTileset::load(tileset, file, &self.classes, imported).map(Rc::new))
            .transpose()?;
        self.chain.push(real);
        let resolved = self.with_template(&object, file, set.as_slice(), imported)?;
        self.chain.pop();
        Ok(self.known.entry(file.into()).or_insert(resolved).clone())
    }
}
