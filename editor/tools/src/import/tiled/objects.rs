//! Tiled's objects: tiles, text and shapes.

use glam::{DVec2, IVec2};
use ledge_engine::{
    Color, Component,
    components::Animator,
    project::ObjectData,
    tiles::{Cell, Shape, TileGrid, blockout},
};
use serde_json::{Map, Value, json};

use super::{
    model::{Object, Text},
    outline::box_around,
    properties::object_id,
    templates::Resolved,
    tilesets::LoadedTileset,
};
use crate::import::{
    ImportedFiles,
    collision::fit,
    prefabs::{MapObject, Prefabs},
    scene_builder::{LayerStyle, SceneBuilder, add_box, add_properties, fields, object},
};

/// Tiled gives the size of a font's letters, and Ledge the height of its lines.
const LINE_HEIGHT: f64 = 1.15;

/// An object layer, as its objects need it.
pub struct ObjectLayer<'a> {
    pub id: &'a str,
    /// Where it is in the scene.
    pub offset: DVec2,
    pub style: LayerStyle,
    /// How its objects collide unless they say otherwise.
    pub shape: Option<Shape>,
    /// Whether its objects are drawn in the order of the file, and not from the top down.
    pub keeps_order: bool,
}

/// Adds the object at `index` of a layer.
pub fn add(
    resolved: Resolved,
    index: usize,
    layer: &ObjectLayer,
    prefabs: &Prefabs,
    builder: &mut SceneBuilder,
    imported: &mut ImportedFiles,
) {
    let Resolved { object: source, class, mut properties, tile } = resolved;
    let (mut corner, mut size) = box_around(source.points());
    if let Some((set, id, _)) = &tile {
        size = DVec2::select(size.cmpgt(DVec2::ZERO), size, natural_size(set, *id));
        corner = -alignment(&set.data.objectalignment) * size;
    }
    let (id, name) = (object_id(source.id.into()), source.name.as_deref().unwrap_or_default());
    let (position, rotation, visible) =
        (source.position(), source.rotation.unwrap_or(0.0), source.visible != Some(false));
    let map_object = MapObject {
        id: &id,
        name,
        class: &class,
        position: position + layer.offset,
        corner,
        size,
        rotation,
        visible: visible && layer.style.visible,
        properties: &properties,
    };
    if prefabs.place(&map_object, builder, imported) {
        return;
    }
    let name = [name, &class].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    let label = if name.is_empty() { format!("object {}", source.id) } else { name.into() };
    let mut made = object(json!({ "name": name, "parent": layer.id, "position": position, "rotation": rotation }));
    let style = LayerStyle { visible: map_object.visible, ..layer.style }.faded(source.opacity.unwrap_or(1.0));
    let of_tile = tile.as_ref().and_then(|(set, id, _)| set.details.get(id)?.shape);
    let declared = imported.declared_shape(&[&class], &properties).or(of_tile).or(layer.shape);
    if let Some((set, id, flips)) = &tile {
        let placed = PlacedTile { set, id: *id, flips: *flips, corner, size, rotation };
        placed.draw(&mut made, style, layer.keeps_order.then_some(index as f64 - position.y), &label, imported);
        placed.collide(&mut made, declared, &label, imported);
    } else if let Some(text) = &source.text {
        add_text(&mut made, text, &source, style, &label, imported);
    } else if let Some(child) = add_shape(&mut made, &source, declared, &mut properties, &label, imported) {
        let child = ObjectData {
            fields: fields(json!({ "name": label, "parent": layer.id, "position": position + child.0 })),
            ..child.1
        };
        builder.add(&format!("{id}-collision"), child);
    }
    if !class.is_empty() && class != name {
        properties.entry("class").or_insert(class.as_str().into());
    }
    add_properties(&mut made, properties);
    builder.add_counted(&id, made);
}

fn natural_size(set: &LoadedTileset, id: u32) -> DVec2 {
    let [width, height] = set.picture(id).map_or([set.data.tilewidth, set.data.tileheight], |(_, [.., w, h])| [w, h]);
    DVec2::new(width.into(), height.into()).max(DVec2::ONE)
}

/// The point of a tile object that is at its position, from (0, 0) to (1, 1).
fn alignment(word: &str) -> DVec2 {
    let word = if matches!(word, "" | "unspecified") { "bottomleft" } else { word };
    let along = |low: &str, high: &str| 0.5 + 0.5 * (f64::from(word.contains(high)) - f64::from(word.contains(low)));
    DVec2::new(along("left", "right"), along("top", "bottom"))
}

/// A tile in the box of its object.
struct PlacedTile<'a> {
    set: &'a LoadedTileset,
    id: u32,
    flips: [bool; 3],
    corner: DVec2,
    size: DVec2,
    rotation: f64,
}

impl PlacedTile<'_> {
    /// The picture's top-left from the object's position, and how much it is stretched.
    fn placement(&self) -> (DVec2, DVec2) {
        let natural = natural_size(self.set, self.id);
        let scale = self.size / natural;
        let scale =
            if self.set.data.fillmode == "preserve-aspect-fit" { DVec2::splat(scale.min_element()) } else { scale };
        (self.corner + (self.size - natural * scale) / 2.0 + DVec2::from(self.set.data.tileoffset) * scale, scale)
    }

    fn draw(
        &self,
        made: &mut ObjectData,
        style: LayerStyle,
        offset_y: Option<f64>,
        label: &str,
        imported: &mut ImportedFiles,
    ) {
        let Some((image, region)) = self.set.picture(self.id) else {
            return imported.notes.add("tile objects whose tile is not in its tileset, and which show nothing", label);
        };
        let ((corner, scale), [diagonal, flip_x, flip_y]) = (self.placement(), self.flips);
        let sprite = style.sprite(made, image, region, corner, natural_size(self.set, self.id) * scale);
        sprite.fields.extend(fields(json!({ "flip_x": flip_x, "flip_y": flip_y, "offset_y": offset_y })));
        if diagonal {
            imported.notes.add("tile objects whose diagonal flip is not carried over", label);
        }
        let frames =
            self.set.data.tiles.get(&self.id).into_iter().flat_map(|tile| &tile.animation).filter_map(|frame| {
                let (image, region) = self.set.picture(frame.tileid)?;
                Some(json!({ "image": image, "region": region, "duration": f64::from(frame.duration.max(1)) / 1000.0 }))
            });
        let frames: Vec<Value> = frames.collect();
        if !frames.is_empty() {
            made.add_component(
                Animator::NAME,
                fields(json!({ "animations": { "tile": frames }, "default_animation": "tile" })),
            );
        }
    }

    fn collide(&self, made: &mut ObjectData, shape: Option<Shape>, label: &str, imported: &mut ImportedFiles) {
        if shape == Some(Shape::None) {
            return;
        }
        let ((corner, scale), natural) = (self.placement(), natural_size(self.set, self.id));
        let in_tile = |outline: &Object| (outline.position() + outline.upright_box().0, outline.upright_box().1);
        let mut boxes: Vec<_> = self.set.outlines(self.id).map(in_tile).collect();
        boxes.extend((boxes.is_empty() && shape.is_some()).then_some((DVec2::ZERO, natural)));
        if !boxes.is_empty() && (self.rotation % 90.0 != 0.0 || !self.set.outlines(self.id).all(Object::is_box)) {
            imported.notes.add(BOXED, label);
        }
        let turn = DVec2::from_angle(self.rotation.to_radians());
        for (min, size) in boxes {
            let min = DVec2::select([self.flips[1], self.flips[2]].into(), natural - min - size, min);
            let corners =
                [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|share| corner + (min + share * size) * scale);
            let (min, size) = box_around(corners.map(|point| turn.rotate(point)));
            add_box(made, min, size, shape.unwrap_or(Shape::Solid));
        }
    }
}

const BOXED: &str = "shapes that collide as the upright box around them";

fn add_text(
    made: &mut ObjectData,
    text: &Text,
    source: &Object,
    style: LayerStyle,
    label: &str,
    imported: &mut ImportedFiles,
) {
    const ANCHORS: [[&str; 3]; 3] = [
        ["topleft", "midtop", "topright"],
        ["midleft", "center", "midright"],
        ["bottomleft", "midbottom", "bottomright"],
    ];
    let step = |word: &str, last: &str| usize::from(word == "center") + 2 * usize::from(word == last);
    let (across, down) = (step(&text.halign, "right"), step(&text.valign, "bottom"));
    let position = source.position() + source.size() * DVec2::new(across as f64, down as f64) / 2.0;
    made.fields.insert("position".into(), json!(position));
    let size = (text.pixelsize.unwrap_or(16.0) * LINE_HEIGHT).round();
    let width = source.width.filter(|width| text.wrap && *width >= 1.0);
    let own = json!({ "text": text.text, "size": size, "anchor": ANCHORS[down][across], "width": width });
    style.tinted(text.color.map_or(Color::BLACK, |color| color.0)).draw(
        made,
        ledge_engine::components::Text::NAME,
        own,
    );
    let font = text.fontfamily.as_deref().unwrap_or_default();
    let styles = [
        (font, !matches!(font, "" | "sans-serif" | "Sans Serif")),
        ("bold", text.bold),
        ("italic", text.italic),
        ("underline", text.underline),
        ("strikeout", text.strikeout),
        ("justified", text.halign == "justify"),
        ("rotation", source.rotation.is_some_and(|degrees| degrees != 0.0)),
    ];
    for (style, _) in styles.into_iter().filter(|(_, is_used)| *is_used) {
        imported.notes.add("styles of text not carried over", format_args!("{label} ({style})"));
    }
}

/// Gives a shape its collider. Only tiles can be slopes and ladders, so for those it gives back an object that is one
/// large cell, with its place from the shape's position.
fn add_shape(
    made: &mut ObjectData,
    source: &Object,
    declared: Option<Shape>,
    properties: &mut Map<String, Value>,
    label: &str,
    imported: &mut ImportedFiles,
) -> Option<(DVec2, ObjectData)> {
    let (corner, size) = source.upright_box();
    let declared = declared.filter(|shape| *shape != Shape::None);
    if source.polygon.is_some() || source.polyline.is_some() {
        properties.entry("points").or_insert(json!(source.points()));
    }
    if source.polyline.is_some() || source.point || size.min_element() <= 0.0 {
        declared.filter(|_| size != DVec2::ZERO).inspect(|_| imported.notes.add("lines, which do not collide", label));
        return None;
    }
    let covers = |at| source.covers(source.position() + corner + at * size);
    let may_slope = declared == Some(Shape::Solid) && source.has_slant();
    let fitted = (!source.is_box()).then(|| fit(covers, [DVec2::ZERO, DVec2::ONE], may_slope));
    let slope = fitted.filter(|fitted| fitted.is_same && fitted.shape.is_slope()).map(|fitted| fitted.shape);
    let shape = slope.or(declared).unwrap_or(Shape::None);
    if fitted.is_some_and(|fitted| !fitted.is_same) {
        imported.notes.add(BOXED, label);
    }
    let block = (0..)
        .zip(blockout::BLOCKS)
        .find(|(_, block)| block.shape == shape && (shape.is_slope() || shape == Shape::Ladder));
    let Some((number, _)) = block else {
        add_box(made, corner, size, shape);
        return None;
    };
    let (mut cell, grid) =
        (ObjectData::default(), TileGrid::default().painted([(IVec2::ZERO, Cell::terrain(number))]).ok()?);
    LayerStyle { visible: false, ..LayerStyle::PLAIN }.tiles(
        &mut cell,
        size.max(DVec2::ONE),
        (String::new(), true),
        grid,
    );
    Some((corner, cell))
}
