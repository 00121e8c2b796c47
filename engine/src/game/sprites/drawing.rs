//! Adds sprites to a frame. Those that look alike are prepared once, and then only placed.

use std::hash::BuildHasher;

use glam::DVec2;
use rustc_hash::FxBuildHasher;

use super::renderer::{SpriteRenderer, cut};
use crate::{
    color::Color,
    draw::{Depth, DrawList, PreparedSprite, Sprite, Style},
    game::{
        animation::{Animator, AnimatorState},
        flashes::note_flashes,
    },
    math::{Transform, pixels},
    media::Image,
    schema::Role,
    world::{Handle, InView, Obj, ObjectRef, World},
};

/// How many prepared sprites are kept at a time. Those that fall on one place take turns in it.
const PREPARED_SPRITES: usize = 64;

/// A sprite on its object in this frame.
#[derive(Clone, Copy)]
struct ShownSprite<'a> {
    world: &'a World,
    me: Handle<SpriteRenderer>,
    object: Obj,
    owner: ObjectRef<'a>,
    settings: &'a SpriteRenderer,
    /// What an Animator shows in place of its own picture.
    animation: Option<Animation<'a>>,
}

type Animation<'a> = (&'a Animator, &'a AnimatorState);

/// What is the same for sprites that look alike. Settings are told apart by their address, since equal components
/// share theirs.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Likeness<'a> {
    settings: *const SpriteRenderer,
    faces_left: bool,
    /// The animator, its clip and frame, and whether that is drawn facing left.
    animation: Option<(*const Animator, Option<&'a str>, usize, bool)>,
}

impl Likeness<'_> {
    /// Like no sprite.
    const NONE: Self = Self { settings: std::ptr::null(), faces_left: false, animation: None };
}

pub(super) fn draw_all(world: &World, list: &mut DrawList) {
    note_flashes(world, list);
    let mut kept: [(Likeness, Option<PreparedSprite>); PREPARED_SPRITES] = [(Likeness::NONE, None); PREPARED_SPRITES];
    let blend = list.view().blend;
    let has_own_looks = !list.flashes.is_empty() || !list.material_values.is_empty();
    world.for_each_run_in_view::<SpriteRenderer>(list, |list, settings, mut run| {
        while let Some((first, rest)) = run.split_first() {
            run = rest;
            let shown = ShownSprite::new(world, first.handle(world), first.object(), settings);
            if shown.owner.is_on_screen() || has_own_looks && has_own_look(list, shown.object) {
                shown.draw(list);
                continue;
            }
            let likeness = shown.likeness();
            let entry = &mut kept[FxBuildHasher.hash_one(likeness) as usize % PREPARED_SPRITES];
            match entry {
                (known, Some(sprite)) if *known == likeness => {
                    sprite.color = shown.color();
                    list.place_sprite(shown.depth(), sprite, shown.transform(blend));
                }
                _ => *entry = (likeness, shown.draw(list)),
            }
            if let Some(sprite) = entry.1.as_mut().filter(|_| is_plain(shown.owner)) {
                let mut count = sprite.scale().map_or(0, |scale| count_plain(run, scale));
                if has_own_looks {
                    count = run[..count].iter().take_while(|one| !has_own_look(list, one.object())).count();
                }
                place_all(list, sprite, settings, &run[..count]);
                run = &run[count..];
            }
        }
    });
}

/// Whether an object's sprite is just as its settings say.
#[inline]
fn is_plain(owner: ObjectRef) -> bool {
    !owner.has_role(Role::ANIMATION.with(Role::DIMS_PICTURES)) && !owner.faces_left() && !owner.is_on_screen()
}

/// How many sprites at the start of a run differ from a plain one of this scale only in their position.
#[inline(never)]
fn count_plain(run: &[InView], scale: DVec2) -> usize {
    run.iter().take_while(|one| is_plain(one.owner) && one.owner.is_upright(scale)).count()
}

#[inline(never)]
fn place_all(list: &mut DrawList, sprite: &mut PreparedSprite, settings: &SpriteRenderer, run: &[InView]) {
    let blend = list.view().blend;
    let locate = |one: &InView| {
        (depth(settings, one.object(), one.owner), one.owner.transform().position - one.owner.lag(blend))
    };
    list.place_copies(sprite, run.iter().map(locate));
}

#[inline]
fn depth(settings: &SpriteRenderer, object: Obj, owner: ObjectRef) -> Depth {
    Depth { z_index: settings.z_index, y: pixels(owner.transform().position.y) + settings.offset_y, object }
}

/// Whether an object flashes, or has values of its own in its material.
fn has_own_look(list: &DrawList, object: Obj) -> bool {
    list.flashes.contains_key(&object) || list.material_values.contains_key(&object)
}

pub(super) fn draw(world: &World, me: Handle<SpriteRenderer>, list: &mut DrawList) {
    ShownSprite::new(world, me, world.owner(me), world.settings(me)).draw(list);
}

#[inline(never)]
fn animation_of(world: &World, me: Handle<SpriteRenderer>, object: Obj) -> Option<Animation<'_>> {
    let animator = world.enabled::<Animator>(object).filter(|_| world.state(me).is_first)?;
    Some((world.settings(animator), world.state(animator)))
}

impl<'a> ShownSprite<'a> {
    #[inline]
    fn new(world: &'a World, me: Handle<SpriteRenderer>, object: Obj, settings: &'a SpriteRenderer) -> Self {
        let owner = world.look_up(object);
        let animation = if owner.has_role(Role::ANIMATION) { animation_of(world, me, object) } else { None };
        Self { world, me, object, owner, settings, animation }
    }

    #[inline]
    fn likeness(&self) -> Likeness<'a> {
        let animation = self
            .animation
            .map(|(animator, state)| (&raw const *animator, state.clip.as_deref(), state.frame, state.art_faces_left));
        Likeness { settings: self.settings, faces_left: self.owner.faces_left(), animation }
    }

    #[inline]
    fn art_faces_left(&self) -> bool {
        self.animation.is_some_and(|(_, state)| state.art_faces_left)
    }

    /// Whether its art faces left while its object does not.
    fn is_turned_back(&self) -> bool {
        self.art_faces_left() && !self.owner.faces_left()
    }

    #[inline]
    fn depth(&self) -> Depth {
        depth(self.settings, self.object, self.owner)
    }

    #[inline]
    fn transform(&self, blend: f64) -> Transform {
        let mut transform = self.owner.transform();
        if self.owner.faces_left() && !self.art_faces_left() {
            (transform.position, transform.scale.x) = (self.world.frame(self.object).position, -transform.scale.x);
        }
        self.owner.blended(transform, blend)
    }

    #[inline]
    fn color(&self) -> Color {
        let dimming = if self.owner.has_role(Role::DIMS_PICTURES) { self.world.dimming(self.object) } else { 1.0 };
        if dimming == 1.0 { self.settings.color } else { self.settings.color.faded(dimming) }
    }

    /// Adds it to a frame, and gives it as it was prepared, unless it is in slices or its layer is not drawn.
    #[inline(never)]
    fn draw(self, list: &mut DrawList) -> Option<PreparedSprite<'a>> {
        let Self { world, me, object, settings, .. } = self;
        let picture = match self.animation.and_then(|(animator, state)| animator.picture_in(world, state)) {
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
