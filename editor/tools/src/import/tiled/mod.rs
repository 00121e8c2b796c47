//! Tiled maps, after its reference pages "TMX Map Format" and "JSON Map Format".

mod cells;
mod classes;
mod model;
mod objects;
mod outline;
mod properties;
mod templates;
mod tile_collision;
mod tilesets;
mod xml;

use std::{path::Path, rc::Rc};

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec2, UVec2};
use ledge_engine::{
    Color, Component,
    components::SpriteRenderer,
    content::Image,
    project::ObjectData,
    tiles::{Cell, CellRect, MAX_SIDE, Shape},
};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{
    ImportedFiles,
    pictures::Picture,
    prefabs::Prefabs,
    scene_builder::{LayerStyle, SceneBuilder, add_properties, object},
    source,
    tileset::Tileset,
};
use classes::Classes;
use model::{Argb, Layer, Map};
use templates::{Templates, find_set};
use tilesets::LoadedTileset;

pub(super) use cells::split_gid;

/// Tile numbers below this are looked up once each, and not once for each cell.
const CACHED_TILES: usize = 1 << 16;

/// Reads a map, tileset or template. Either format may name a file of the other.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = source::text(bytes)?;
    if text.trim_ascii_start().starts_with('{') {
        return source::from_json(bytes);
    }
    Ok(serde_path_to_error::deserialize(xml::to_json(text)?)?)
}

fn read_file<T: DeserializeOwned>(file: &Path) -> Result<T> {
    parse(&source::read(file)?)
}

/// The image that `file` names or holds, if it has one.
fn read_picture(
    file: &Path,
    name: &str,
    held: Option<&str>,
    key: Option<Argb>,
    imported: &mut ImportedFiles,
) -> Result<Option<Picture>> {
    let key = key.map(|Argb(Color([red, green, blue, _]))| [red, green, blue]);
    match held {
        _ if !name.is_empty() => imported.picture(file, name, key).map(Some),
        Some(text) => {
            let name = format!("{}-{:08x}.png", source::stem(file), xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32);
            // Not a path in the project, even if the map is in it.
            imported.copy_image(&imported.project.join("..").join(name), cells::from_base64(text)?, key).map(Some)
        }
        None => Ok(None),
    }
}

pub(super) fn import(file: &Path, bytes: &[u8], imported: &mut ImportedFiles) -> Result<()> {
    let mut map: Map = parse(bytes)?;
    match (map.kind.as_deref().unwrap_or("map"), map.orientation.as_deref().unwrap_or("orthogonal")) {
        ("map", "orthogonal") => {}
        ("map", other) => bail!("this map is {other}, and Ledge has orthogonal maps only"),
        (other, _) => bail!("expected a Tiled map, found a {other}"),
    }
    let (size, grid) = (UVec2::new(map.width, map.height), UVec2::new(map.tilewidth, map.tileheight));
    let fits = grid.min_element() > 0 && grid.max_element() <= Image::MAX_SIDE;
    ensure!(fits, "its tilewidth and tileheight must be from 1 to {} px", Image::MAX_SIDE);
    let fits = map.infinite || size.max_element() <= MAX_SIDE as u32;
    ensure!(fits, "it is {}×{} cells, and a map can be at most {MAX_SIDE} across and {MAX_SIDE} down", size.x, size.y);
    map.tilesets.sort_by_key(|set| set.firstgid);
    let classes = Rc::new(Classes::for_map(file, &mut imported.notes));
    let sets = map
        .tilesets
        .drain(..)
        .map(|set| LoadedTileset::load(set, file, &classes, imported).map(Rc::new))
        .collect::<Result<Vec<_>>>()?;
    let mut tileset = Tileset::new("", imported);
    let sheets = sets.iter().map(|set| set.add_to(&mut tileset, grid, imported)).collect::<Result<_>>()?;
    if let Some(order) =
        map.renderorder.filter(|order| order != "right-down" && sets.iter().any(|set| set.overlaps(grid)))
    {
        imported.notes.add("tiles that overlap are drawn right-down, and not in the map's render order", order);
    }
    imported.choices.has_collision_data = tileset.has_shapes();
    let (prefabs, cached) = (Prefabs::of(imported), vec![Cell::EMPTY; CACHED_TILES]);
    let mut reader = Reader {
        file,
        size: (!map.infinite).then_some(size),
        grid,
        sets,
        sheets,
        tileset,
        prefabs,
        templates: Templates::new(&classes),
        classes,
        cached,
        builder: SceneBuilder::default(),
        filled: CellRect::default(),
        has_parallax: false,
    };
    reader.add_layers(
        &map.layers,
        &Group { id: "", offset: DVec2::ZERO, style: LayerStyle::PLAIN, shape: None },
        imported,
    )?;
    let mut properties = reader.classes.properties(&map.class, &map.properties, &mut imported.notes);
    properties.extend((!map.class.is_empty()).then(|| ("class".into(), map.class.into())));
    reader.builder.add_level_properties(properties);
    let cells = if map.infinite { reader.filled } else { CellRect { max: size.as_ivec2(), ..CellRect::default() } };
    let [corner, extent] = [cells.min, cells.max - cells.min].map(|cells| cells.as_dvec2() * grid.as_dvec2());
    let settings = json!({
        "background": map.backgroundcolor.map(|Argb(Color([red, green, blue, _]))| Color([red, green, blue, 255])),
        "bounds": (!cells.is_empty()).then_some([corner.x, corner.y, extent.x, extent.y]),
        "parallax_origin": reader.has_parallax.then_some([map.parallaxoriginx, map.parallaxoriginy]),
    });
    let (report, scene) = reader.builder.finish(&imported.record.name, settings);
    imported.add_scene("map", report, scene)
}

/// What layers inherit from the groups around them.
struct Group<'a> {
    id: &'a str,
    offset: DVec2,
    style: LayerStyle,
    /// How the group's class or properties say that it collides.
    shape: Option<Shape>,
}

struct Reader<'a> {
    file: &'a Path,
    /// The map's size in cells unless it is infinite, and a cell's in pixels.
    size: Option<UVec2>,
    grid: UVec2,
    /// The map's tilesets in the order of their numbers, and the sheet that each became.
    sets: Vec<Rc<LoadedTileset>>,
    sheets: Vec<u32>,
    tileset: Tileset,
    prefabs: Prefabs,
    templates: Templates,
    classes: Rc<Classes>,
    cached: Vec<Cell>,
    builder: SceneBuilder,
    /// The block around the tiles of all layers.
    filled: CellRect,
    has_parallax: bool,
}

impl Reader<'_> {
    fn add_layers(&mut self, layers: &[Layer], group: &Group, imported: &mut ImportedFiles) -> Result<()> {
        layers.iter().try_for_each(|layer| {
            self.add_layer(layer, group, imported).with_context(|| format!("layer {:?}", layer.name))
        })
    }

    fn add_layer(&mut self, layer: &Layer, group: &Group, imported: &mut ImportedFiles) -> Result<()> {
        let style = LayerStyle {
            parallax: group.style.parallax * DVec2::new(layer.parallaxx.unwrap_or(1.0), layer.parallaxy.unwrap_or(1.0)),
            visible: group.style.visible && layer.visible != Some(false),
            ..group
                .style
                .tinted(layer.tintcolor.map_or(Color::WHITE, |color| color.0))
                .faded(layer.opacity.unwrap_or(1.0))
        };
        self.has_parallax |= style.parallax != DVec2::ONE;
        if let Some(mode) = layer.mode.as_ref().filter(|mode| *mode != "normal") {
            imported.notes.add("blend modes of layers not carried over", format_args!("{} ({mode})", layer.name));
        }
        // Old files place an image layer in pixels and any other in cells.
        let unit = if layer.kind == "imagelayer" { DVec2::ONE } else { self.grid.as_dvec2() };
        let position = DVec2::new(layer.offsetx, layer.offsety) + DVec2::new(layer.x, layer.y) * unit;
        let mut made = object(json!({ "name": layer.name, "parent": group.id, "position": position }));
        let mut properties = self.classes.properties(&layer.class, &layer.properties, &mut imported.notes);
        let shape = match layer.kind.as_str() {
            "group" => imported.declared_shape(&[&layer.class], &properties).or(group.shape),
            "tilelayer" | "objectgroup" if style.parallax == DVec2::ONE => {
                let declared = imported.declared_shape(&[&layer.class], &properties);
                let says = declared.or_else(|| imported.guess_layer_shape(&layer.name)).or(group.shape);
                imported.layer_shape(&layer.name, says)
            }
            _ => None,
        };
        match layer.kind.as_str() {
            "tilelayer" => self.add_tiles(layer, &mut made, style, shape, imported)?,
            "imagelayer" => {
                let picture = read_picture(
                    self.file,
                    &layer.image,
                    layer.imagedata.as_deref(),
                    layer.transparentcolor,
                    imported,
                )?;
                let own = |path| json!({ "sprite": path, "repeat_x": layer.repeatx, "repeat_y": layer.repeaty });
                if let Some(picture) = picture {
                    style.draw(&mut made, SpriteRenderer::NAME, own(picture.path));
                }
            }
            "objectgroup" | "group" => {}
            other => imported
                .notes
                .add("layers of an unknown kind, not carried over", format_args!("{} ({other})", layer.name)),
        }
        properties.extend((!layer.class.is_empty()).then(|| ("class".into(), layer.class.as_str().into())));
        add_properties(&mut made, properties);
        if layer.kind != "group" {
            self.builder.next_layer();
        }
        // Files before 1.2 do not number their layers.
        let id = if layer.id > 0 {
            format!("layer-{:03}", layer.id)
        } else {
            format!("layer-{}", layer.name.replace('/', "-"))
        };
        let (id, offset) = (&self.builder.add(&id, made), group.offset + position);
        let object_layer = objects::ObjectLayer { id, offset, style, shape, keeps_order: layer.draworder == "index" };
        for (index, object) in layer.objects.iter().enumerate() {
            let resolved = self.templates.resolve(object, self.file, &self.sets, imported);
            let resolved = resolved.with_context(|| format!("object {}", object.id))?;
            objects::add(resolved, index, &object_layer, &self.prefabs, &mut self.builder, imported);
        }
        self.add_layers(&layer.layers, &Group { id, offset, style, shape }, imported)
    }

    fn add_tiles(
        &mut self,
        layer: &Layer,
        made: &mut ObjectData,
        style: LayerStyle,
        shape: Option<Shape>,
        imported: &mut ImportedFiles,
    ) -> Result<()> {
        let (grid, count) = cells::grid(layer, self.size, |gid| {
            let (number, flips) = split_gid(gid);
            match self.cached.get(number as usize) {
                Some(cell) if number == 0 || !cell.is_empty() => Ok(cell.with_flips(flips)),
                _ => Ok(self.look_up(number, imported)?.with_flips(flips)),
            }
        })?;
        self.builder.tiles += count;
        self.filled = self.filled.union(grid.bounds());
        style.tiles(made, self.grid.as_dvec2(), self.tileset.for_tile_layer(shape, style.visible, imported), grid);
        Ok(())
    }

    fn look_up(&mut self, number: u32, imported: &mut ImportedFiles) -> Result<Cell> {
        let (index, id) = find_set(&self.sets, number)?;
        let set = &self.sets[index];
        if set.picture(id).is_none() {
            let cause = "tiles that their tileset does not have, for which a placeholder is drawn";
            imported.notes.add(cause, format_args!("{} {id}", set.data.name));
        }
        let cell = set.cell(self.sheets[index], id)?;
        if let Some(cached) = self.cached.get_mut(number as usize) {
            *cached = cell;
        }
        Ok(cell)
    }
}
