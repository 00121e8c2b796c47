//! The component that draws a picture or a rectangle.

use std::sync::Arc;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::drawing;
use crate::{
    color::Color,
    content::Assets,
    draw::{Blend, DrawList},
    game::animation::Animator,
    math::{Anchor, LIMIT, Rect, point},
    media::{Clip, Image},
    schema::Role,
    shader::ShaderValues,
    world::{Component, Handle, Obj, World},
};

/// The side of a plain rectangle that has been given no size.
const PLAIN_SIDE: f64 = 32.0;

/// Draws an image, or without one a plain rectangle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpriteRenderer {
    /// The image. An Animator beside it replaces this while a clip is set.
    #[schemars(extend("format" = "image"))]
    pub sprite: String,
    /// The part of the image to draw, as x, y, width and height.
    #[schemars(extend("unit" = "px"))]
    pub region: Option<[u32; 4]>,
    /// The size to draw it at. Unset, it is the picture's own.
    #[schemars(inner(range(min = 0)), extend("unit" = "px"))]
    pub size: Option<[f64; 2]>,
    /// The left, top, right and bottom borders of the picture, which keep their width at any `size`.
    #[schemars(inner(range(max = 8192)), extend("unit" = "px"))]
    pub slice: Option<[u32; 4]>,
    /// Fills the `size` with copies of the picture, or of what lies between its borders, in place of stretching it.
    pub tiled: bool,
    /// Tints the image, or colours the rectangle.
    pub color: Color,
    /// The point of the picture that sits at the object's position, and that it turns and scales about.
    pub anchor: Anchor,
    /// Puts the anchor at this pixel of the picture instead, for art with a padded canvas.
    #[schemars(extend("unit" = "px"))]
    pub pivot: Option<[f64; 2]>,
    /// Mirrors it left to right.
    pub flip_x: bool,
    /// Mirrors it top to bottom.
    pub flip_y: bool,
    /// Higher is drawn in front. At equal values, what is lower on the screen is in front.
    #[schemars(extend("group" = "Depth"))]
    pub z_index: i32,
    /// Added to its y for that order only.
    #[schemars(extend("unit" = "px"))]
    pub offset_y: f64,
    /// How much it scrolls with the camera: 1 is with the level, 0 is fixed to the screen.
    #[schemars(extend("unit" = "×"))]
    pub parallax: [f64; 2],
    /// Repeats it endlessly to the left and right.
    pub repeat_x: bool,
    /// Repeats it endlessly up and down.
    pub repeat_y: bool,
    /// How it is mixed with what is behind it.
    #[schemars(extend("group" = "Light and material"))]
    pub blend: Blend,
    /// Ignores lighting, so it stays bright in the dark.
    pub unlit: bool,
    /// A `.wgsl` file that colours it.
    #[schemars(extend("format" = "shader"))]
    pub material: String,
    /// The material's values, where they are not its defaults.
    #[schemars(extend("values_of_shader" = "material"))]
    pub material_values: ShaderValues,
    /// Mixed into the picture by its opacity, keeping the picture's outline.
    pub flash: Color,
}

impl Default for SpriteRenderer {
    fn default() -> Self {
        Self {
            sprite: String::new(),
            region: None,
            size: None,
            color: Color::WHITE,
            anchor: Anchor::TopLeft,
            pivot: None,
            flip_x: false,
            flip_y: false,
            z_index: 0,
            offset_y: 0.0,
            parallax: [1.0; 2],
            blend: Blend::Normal,
            unlit: false,
            material: String::new(),
            material_values: ShaderValues::new(),
            flash: Color([255, 255, 255, 0]),
            slice: None,
            tiled: false,
            repeat_x: false,
            repeat_y: false,
        }
    }
}

/// A sprite in play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SpriteState {
    #[serde(skip)]
    pub(super) image: Option<Arc<Image>>,
    /// Whether it is its object's first sprite, which is the one that an Animator drives.
    #[serde(skip)]
    pub(super) is_first: bool,
    /// The opacity that its colour is rounded from.
    #[serde(rename = "_opacity", skip_serializing_if = "Option::is_none")]
    pub(crate) exact_opacity: Option<f64>,
}

/// An image and the part of it to show.
type Picture<'a> = (&'a Arc<Image>, [u32; 4]);

/// The picture at a path, cut to a region. The placeholder stands in for what is missing.
#[inline]
pub(super) fn cut(image: Option<&Arc<Image>>, region: Option<[u32; 4]>) -> (Picture<'_>, DVec2) {
    let shown = image.unwrap_or_else(|| Image::placeholder());
    let region @ [.., width, height] = region.unwrap_or(shown.whole());
    let picture = match image {
        Some(image) if image.holds(region) => (image, region),
        _ => (Image::placeholder(), Image::placeholder().whole()),
    };
    (picture, DVec2::new(width.into(), height.into()))
}

impl SpriteRenderer {
    /// The image and the part of it that an object's sprite shows now, and its top-left and size in the object's
    /// own pixels. A plain rectangle has no image.
    pub fn shown(world: &World, object: Obj) -> Option<(Option<Picture<'_>>, DVec2, DVec2)> {
        let animated = world.enabled::<Animator>(object).and_then(|animator| Animator::picture(world, animator));
        let named = animated.or_else(|| Self::resting_picture(world, object));
        let shown = named.map(|(path, region)| cut(world.content().assets.image(path), region));
        let (corner, size) = world.settings(world.get::<Self>(object)?).local_box(shown.map(|(_, size)| size));
        Some((shown.map(|(picture, _)| picture), corner, size))
    }

    /// The image and the part of it that an object's sprite shows before any animation.
    pub fn resting_picture(world: &World, object: Obj) -> Option<(&str, Option<[u32; 4]>)> {
        let sprite = world.settings(world.get::<Self>(object)?);
        let own = (!sprite.sprite.is_empty()).then_some((sprite.sprite.as_str(), sprite.region));
        own.or_else(|| world.settings(world.get::<Animator>(object)?).resting_picture())
    }

    /// The top-left corner and size of an object's sprite before any animation, in the object's own pixels.
    pub fn resting_box(world: &World, object: Obj) -> Option<(DVec2, DVec2)> {
        let (sprite, assets) = (world.settings(world.get::<Self>(object)?), &world.content().assets);
        let picture = Self::resting_picture(world, object);
        Some(sprite.local_box(picture.map(|(path, region)| cut(assets.image(path), region).1)))
    }

    /// The box in the world that a sprite stays in while nothing but its animation changes, if there is one.
    fn extent(world: &World, me: Handle<Self>) -> Option<Rect> {
        let (sprite, object, assets) = (world.settings(me), world.owner(me), &world.content().assets);
        if world.is_on_screen(object) || sprite.repeat_x || sprite.repeat_y {
            return None;
        }
        // Facing left, it is mirrored or not as its clip says.
        let transforms = [world.transform(object), world.frame(object)];
        let covered = |natural: Option<DVec2>| {
            let (corner, size) = sprite.local_box(natural);
            let far = DVec2::splat(16.0 * LIMIT);
            let [plain, mirrored] = transforms.map(|transform| {
                let corners = [DVec2::ZERO, DVec2::ONE, DVec2::X, DVec2::Y].map(|share| corner + size * share);
                let [a, b, c, d] = transform.offsets(corners).map(|at| transform.position + point(at.clamp(-far, far)));
                Rect::spanning(a, b).union(Rect::spanning(c, d))
            });
            plain.union(mirrored)
        };
        let own = (!sprite.sprite.is_empty()).then(|| cut(world.state(me).image.as_ref(), sprite.region).1);
        let clips = world.all_on::<Animator>(object).flat_map(|animator| world.settings(animator).animations.values());
        let pictures = clips.flat_map(|clip| {
            let distinct = if matches!(clip, Clip::Strip(_)) { 1 } else { clip.count() };
            (0..distinct).filter_map(|frame| clip.picture(frame))
        });
        let frames = pictures.map(|(path, region)| covered(Some(cut(assets.image(path), region).1)));
        Some(frames.fold(covered(own), Rect::union))
    }

    pub(super) fn local_box(&self, natural: Option<DVec2>) -> (DVec2, DVec2) {
        let size = self.size.map(DVec2::from).or(natural).unwrap_or(DVec2::splat(PLAIN_SIDE));
        let stretch = natural.map_or(DVec2::ONE, |natural| size / natural.max(DVec2::ONE));
        (-self.pivot.map_or(self.anchor.share() * size, |pivot| DVec2::from(pivot) * stretch), size)
    }
}

impl Component for SpriteRenderer {
    type State = SpriteState;
    const NAME: &'static str = "SpriteRenderer";
    const HEARS_TRIGGERS: bool = false;
    const ROLE: Role = Role::PICTURE.with(Role::COSMETIC);
    const READS_ASSETS: bool = false;

    fn review(&self, assets: &Assets) -> Vec<(String, String)> {
        let fault = assets.image(&self.sprite).zip(self.region).and_then(|(image, region)| image.region_fault(region));
        let mut warnings = assets.review_material(&self.material, &self.material_values);
        warnings.extend(fault.map(|cause| ("region".into(), cause)));
        warnings
    }

    fn refresh(&self, world: &mut World, me: Handle<Self>) {
        let image = world.content().assets.image(&self.sprite).cloned();
        let is_first = world.get(world.owner(me)) == Some(me);
        let state = world.state_mut(me);
        (state.image, state.is_first) = (image, is_first);
    }

    fn updates(&self, _: &SpriteState) -> bool {
        false
    }

    fn main_box(&self, world: &World, me: Handle<Self>) -> Option<(DVec2, DVec2)> {
        Self::resting_box(world, world.owner(me))
    }

    fn picture_extent(&self, world: &World, me: Handle<Self>) -> Option<Rect> {
        Self::extent(world, me)
    }

    fn picture_parallax(&self) -> DVec2 {
        self.parallax.into()
    }

    fn draw_all(world: &World, list: &mut DrawList) {
        drawing::draw_all(world, list);
    }

    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        drawing::draw(world, me, list);
    }
}
