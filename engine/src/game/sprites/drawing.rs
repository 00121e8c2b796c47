//! Adds sprites to a frame. Those that look alike are prepared once, and then only placed.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::renderer::{SpriteRenderer, cut};
use crate::{
    color::Color,
    draw::{Depth, DrawList, PreparedSprite, Sprite, Style},
    game::{animation::Animator, flashes::note_flashes},
    math::Transform,
    media::Image,
    schema::Role,
    world::{Handle, Obj, World},
};

/// How many prepared sprites are kept at a time. Those that fall on one place take turns in it.
const PREPARED_SPRITES: usize = 64;

/// A sprite on its object in this frame.
#[derive(Clone, Copy)]
struct ShownSprite<'a> {
    world: &'a World,
    me: Handle<SpriteRenderer>,
    object: Obj,
    settings: &'a SpriteRenderer,
    /// The image and the part of it that an Animator shows in place of its own.
    animation_frame: Option<(&'a str, Option<[u32; 4]>)>,
    /// Whether that is drawn facing left.
    art_faces_left: bool,
}

/// What is the same for sprites that look alike. Settings and paths are told apart by their address, since equal
/// components share theirs.
#[derive(Clone, Copy, PartialEq)]
struct Likeness {
    settings: *const SpriteRenderer,
    animation_frame: Option<(*const u8, Option<[u32; 4]>)>,
    is_turned_back: bool,
}

impl Likeness {
    #[inline]
    fn place(&self) -> usize {
        let frame = self.animation_frame.map(|(path, region)| (path, region.unwrap_or_default()));
        FxBuildHasher.hash_one((self.settings, frame)) as usize % PREPARED_SPRITES
    }
}

pub(super) fn draw_all(world: &World, list: &mut DrawList) {
    note_flashes(world, list);
    let mut kept: [Option<(Likeness, PreparedSprite)>; PREPARED_SPRITES] = [None; PREPARED_SPRITES];
    let blend = list.view().blend;
    world.for_each_in_view::<SpriteRenderer>(list, |list, me, object, settings| {
        let shown = ShownSprite::new(world, me, object, settings);
        let Some(likeness) = shown.likeness(list) else {
            shown.draw(list);
            return;
        };
        match &mut kept[likeness.place()] {
            Some((known, sprite)) if *known == likeness => {
                sprite.color = shown.color();
                list.place_sprite(shown.depth(), sprite, shown.transform(blend));
            }
            place => *place = shown.draw(list).map(|sprite| (likeness, sprite)),
        }
    });
}

pub(super) fn draw(world: &World, me: Handle<SpriteRenderer>, list: &mut DrawList) {
    ShownSprite::new(world, me, world.owner(me), world.settings(me)).draw(list);
}

impl<'a> ShownSprite<'a> {
    #[inline(always)]
    fn new(world: &'a World, me: Handle<SpriteRenderer>, object: Obj, settings: &'a SpriteRenderer) -> Self {
        let mut shown = Self { world, me, object, settings, animation_frame: None, art_faces_left: false };
        if world.has_role(object, Role::ANIMATION)
            && world.state(me).is_first
            && let Some(animator) = world.enabled::<Animator>(object)
        {
            shown.animation_frame = Animator::picture(world, animator);
            shown.art_faces_left = world.state(animator).art_faces_left;
        }
        shown
    }

    /// It has none while it flashes, has values of its own in its material, or is fixed to the screen.
    #[inline(always)]
    fn likeness(&self, list: &DrawList) -> Option<Likeness> {
        let is_apart = self.world.is_on_screen(self.object)
            || list.flashes.contains_key(&self.object)
            || list.material_values.contains_key(&self.object);
        (!is_apart).then(|| Likeness {
            settings: self.settings,
            animation_frame: self.animation_frame.map(|(path, region)| (path.as_ptr(), region)),
            is_turned_back: self.is_turned_back(),
        })
    }

    /// Whether its art faces left while its object does not.
    #[inline(always)]
    fn is_turned_back(&self) -> bool {
        self.art_faces_left && !self.world.faces_left(self.object)
    }

    #[inline(always)]
    fn depth(&self) -> Depth {
        let Self { world, object, settings, .. } = *self;
        Depth { z_index: settings.z_index, y: world.position(object).y + settings.offset_y, object }
    }

    #[inline(always)]
    fn transform(&self, blend: f64) -> Transform {
        let Self { world, object, .. } = *self;
        let is_mirrored = world.faces_left(object) && !self.art_faces_left;
        world.blended(object, if is_mirrored { world.frame(object) } else { world.transform(object) }, blend)
    }

    #[inline(always)]
    fn color(&self) -> Color {
        match self.world.dimming(self.object) {
            1.0 => self.settings.color,
            dimming => self.settings.color.faded(dimming),
        }
    }

    /// Adds it to a frame, and gives it as it was prepared, unless it is in slices or its layer is not drawn.
    #[inline(never)]
    fn draw(self, list: &mut DrawList) -> Option<PreparedSprite<'a>> {
        let Self { world, me, object, settings, .. } = self;
        let picture = match self.animation_frame {
            Some((path, region)) => Some(cut(world.content().assets.image(path), region)),
            None => (!settings.sprite.is_empty()).then(|| cut(world.state(me).image.as_ref(), settings.region)),
        };
        let (corner, size) = settings.local_box(picture.map(|(_, size)| size));
        let (image, region) = picture.map_or_else(|| (Image::white(), [0, 0, 1, 1]), |(picture, _)| picture);
        let sprite = Sprite {
            transform: self.transform(list.view().blend),
            flip: [settings.flip_x != self.is_turned_back(), settings.flip_y],
            parallax: world.parallax(object, settings.parallax),
            repeat: [settings.repeat_x, settings.repeat_y],
            color: self.color(),
            image,
            region,
            corner,
            size,
        };
        let shader = world.content().assets.shader(&settings.material);
        let style = Style {
            blend: settings.blend,
            unlit: settings.unlit,
            material: list.material(object, shader, &settings.material_values),
            flash: list.flashes.get(&object).copied().or(Some(settings.flash).filter(|flash| flash.0[3] > 0)),
            ..Style::default()
        };
        let is_sliced =
            (settings.slice.is_some() || settings.tiled) && picture.is_some() && sprite.repeat == [false; 2];
        let (depth, mut prepared) = (self.depth(), None);
        let add = |list: &mut DrawList| {
            if is_sliced {
                return list.sliced_sprite(depth, &sprite, settings.slice.unwrap_or_default(), settings.tiled);
            }
            prepared = list.prepare_sprite(&sprite);
            if let Some(prepared) = &mut prepared {
                list.place_sprite(depth, prepared, sprite.transform);
            }
        };
        list.with_style(style, |list| list.with_parallax(sprite.parallax, settings.z_index, add));
        prepared
    }
}
