//! Where objects are, and how children follow their parents.

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    COLLIDERS, Obj, World,
    scenery::Whereabouts,
    store::{Part, TILEMAPS},
};
use crate::{
    components::{BoxCollider2D, SpriteRenderer},
    content::ObjectTemplate,
    log::Level,
    math::{LIMIT, PIXEL, Point, in_limits, point, rotate, vector},
};

/// A position, a rotation and a scale.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Transform {
    /// On the sub-pixel grid.
    pub position: Point,
    /// In degrees, clockwise.
    pub rotation: f64,
    /// Negative along a mirrored axis.
    pub scale: DVec2,
}

impl Transform {
    /// Where an offset in this transform's own pixels lies, relative to its position.
    pub fn offset(&self, local: DVec2) -> DVec2 {
        rotate(local * self.scale, self.rotation)
    }

    /// The offset in this transform's own pixels that [`Self::offset`] turns into `outer`.
    pub fn local_offset(&self, outer: DVec2) -> DVec2 {
        let local = rotate(outer, -self.rotation) / self.scale;
        DVec2::select(local.is_finite_mask(), local, DVec2::ZERO)
            .clamp(DVec2::splat(-2.0 * LIMIT), DVec2::splat(2.0 * LIMIT))
    }

    fn then(&self, local: &Self) -> Self {
        // The bounds hold whatever a chain of scales multiplies up to.
        let bound = |value: DVec2| value.clamp(DVec2::splat(-2.0 * LIMIT), DVec2::splat(2.0 * LIMIT));
        Self {
            position: point(bound(vector(self.position + point(bound(self.offset(vector(local.position))))))),
            rotation: self.rotation + local.rotation * (self.scale.x * self.scale.y).signum(),
            scale: bound(self.scale * local.scale),
        }
    }
}

/// How something got to where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// It travelled there, along x and then along y, meeting what lay on the way.
    Swept,
    /// It was put there, and is drawn on its way.
    Placed,
    /// It was put there, and no frame shows it in between.
    Teleport,
}

/// What changes often about an object.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub world: Transform,
    /// Relative to its parent.
    pub local: Transform,
    /// The position and rotation before tick `moved_at`.
    before: (Point, f64),
    moved_at: u64,
    pub generation: u32,
    pub exists: bool,
    pub assembled: bool,
    pub active: bool,
    /// Active, and so are its parents.
    pub live: bool,
    pub faces_left: bool,
    pub anchored: bool,
    /// Dead, and to be destroyed once its components have heard so.
    pub is_doomed: bool,
    /// Anchored to the screen, or below an object that is.
    on_screen: bool,
    pub whereabouts: Whereabouts,
}

impl Place {
    pub fn new(template: &ObjectTemplate, generation: u32) -> Self {
        let local =
            Transform { position: point(template.position), rotation: template.rotation, scale: template.scale };
        let (before, active) = ((local.position, local.rotation), template.active);
        let (exists, assembled, live, faces_left) = (true, false, false, false);
        Self {
            world: local,
            local,
            before,
            moved_at: u64::MAX,
            generation,
            exists,
            assembled,
            active,
            live,
            faces_left,
            anchored: template.screen_anchor.is_some(),
            on_screen: false,
            is_doomed: false,
            whereabouts: Whereabouts::Nowhere,
        }
    }

    #[inline(always)]
    fn go(&mut self, position: Point, rotation: f64, motion: Motion, tick: u64) {
        if motion == Motion::Teleport {
            self.before = (position, rotation);
        } else if self.moved_at != tick {
            self.before = (self.world.position, self.world.rotation);
        }
        (self.world.position, self.world.rotation, self.moved_at) = (position, rotation, tick);
    }
}

impl World {
    #[inline(always)]
    pub(super) fn place(&self, object: Obj) -> &Place {
        &self.places[self.index(object)]
    }

    #[inline(always)]
    pub(super) fn place_mut(&mut self, object: Obj) -> &mut Place {
        let index = self.index(object);
        &mut self.places[index]
    }

    /// An object's transform in the world.
    #[inline]
    pub fn transform(&self, object: Obj) -> Transform {
        self.place(object).world
    }

    /// An object's transform relative to its parent.
    pub fn local_transform(&self, object: Obj) -> Transform {
        self.place(object).local
    }

    /// An object's position in the world, in pixels.
    #[inline]
    pub fn position(&self, object: Obj) -> DVec2 {
        vector(self.place(object).world.position)
    }

    /// An object's rotation in the world, in degrees.
    pub fn rotation(&self, object: Obj) -> f64 {
        self.place(object).world.rotation
    }

    /// Whether an object is fixed to the screen, so that its position is a point of the view.
    #[inline]
    pub fn is_on_screen(&self, object: Obj) -> bool {
        self.place(object).on_screen
    }

    /// How much a picture on this object scrolls with the camera, given its own setting.
    #[inline]
    pub fn parallax(&self, object: Obj, own: [f64; 2]) -> DVec2 {
        if self.is_on_screen(object) { DVec2::ZERO } else { own.into() }
    }

    /// How far the object has travelled in this tick, not counting teleports.
    #[inline]
    pub fn travel(&self, object: Obj) -> Point {
        let place = self.place(object);
        if place.moved_at == self.tick { place.world.position - place.before.0 } else { Point::ZERO }
    }

    /// Puts an object somewhere in the world. It crosses nothing, and is drawn moving there.
    pub fn set_position(&mut self, object: Obj, position: DVec2) {
        self.put(object, position, Motion::Placed);
    }

    /// Puts an object somewhere in the world. It crosses nothing, and no frame shows it in between.
    pub fn teleport(&mut self, object: Obj, position: DVec2) {
        self.put(object, position, Motion::Teleport);
    }

    fn put(&mut self, object: Obj, position: DVec2, motion: Motion) {
        if self.accepts(object, "position", position) {
            self.shift(object, point(position) - self.transform(object).position, motion);
        }
    }

    /// Sets an object's transform relative to its parent.
    pub fn set_local_transform(&mut self, object: Obj, local: Transform) {
        self.retransform(object, local, Motion::Placed);
    }

    pub(super) fn retransform(&mut self, object: Obj, local: Transform, motion: Motion) {
        // Spinning for ever is no fault, so a rotation only has to be a number.
        let parts = [
            ("position", vector(local.position)),
            ("rotation", DVec2::splat(local.rotation * 0.0)),
            ("scale", local.scale),
        ];
        if parts.into_iter().all(|(what, value)| self.accepts(object, what, value)) {
            self.place_mut(object).local = local;
            self.reposition(object, motion);
        }
    }

    /// Whether a value is within the limits. If not, logs that it was refused.
    #[inline(always)]
    pub fn accepts(&mut self, object: Obj, what: &str, value: DVec2) -> bool {
        in_limits(value) || self.refuse(object, what)
    }

    #[cold]
    fn refuse(&mut self, object: Obj, what: &str) -> bool {
        let text = format!("refused a {what} for {:?} that is not a number or lies beyond ±{LIMIT}", self.name(object));
        self.log_once(Level::Error, "world", text);
        false
    }

    /// Whether the object has turned to the left, which mirrors its sprites and its children.
    #[inline]
    pub fn faces_left(&self, object: Obj) -> bool {
        self.place(object).faces_left
    }

    /// Turns an object to the left or the right.
    #[inline(always)]
    pub fn set_faces_left(&mut self, object: Obj, left: bool) {
        if std::mem::replace(&mut self.place_mut(object).faces_left, left) != left {
            self.mirror(object);
        }
    }

    fn mirror(&mut self, object: Obj) {
        self.disturb(object);
        for child in self.info(object).children.clone() {
            self.reposition(child, Motion::Teleport);
        }
        let is_trigger =
            |part: &Part| part.kind == COLLIDERS && self.stores.colliders.settings[part.slot as usize].is_trigger;
        let triggers: SmallVec<[Part; 4]> = self.info(object).parts.iter().copied().filter(is_trigger).collect();
        triggers.into_iter().for_each(|part| self.refresh(part));
    }

    /// The transform of an object's sprites and children: its own, mirrored about its middle if it faces left.
    pub fn frame(&self, object: Obj) -> Transform {
        let mut frame = self.transform(object);
        if self.faces_left(object) {
            let collider = BoxCollider2D::main(self, object).map(|collider| BoxCollider2D::local_box(self, collider));
            let (corner, size) = collider.or_else(|| SpriteRenderer::resting_box(self, object)).unwrap_or_default();
            frame.position += point(frame.offset(DVec2::new(2.0 * corner.x + size.x, 0.0)));
            frame.scale.x = -frame.scale.x;
        }
        frame
    }

    /// What an object's own transform is relative to: its parent's frame, or in a preview the camera's picture if it
    /// is anchored to the screen.
    #[inline]
    pub fn outer_frame(&self, object: Obj) -> Option<Transform> {
        let screen = || self.previewed_screen.filter(|_| self.place(object).anchored);
        self.parent(object).map(|parent| self.frame(parent)).or_else(screen)
    }

    /// Lays a preview's HUD over what its camera shows, which is where a designer looks for it.
    pub(crate) fn place_previewed_screen(&mut self) {
        let sight = self.sight(1.0);
        let screen =
            Transform { position: point(sight.top_left.round()), rotation: 0.0, scale: DVec2::splat(1.0 / sight.zoom) };
        if self.previewed_screen.replace(screen) != Some(screen) {
            let anchored = (0..).zip(&self.places).filter(|(_, place)| place.anchored && place.exists);
            let anchored: Vec<_> = anchored.map(|(index, place)| Obj { index, generation: place.generation }).collect();
            anchored.into_iter().for_each(|object| self.reposition(object, Motion::Teleport));
        }
    }

    /// A transform of this object as it was `1 - blend` of a tick ago.
    #[inline]
    pub fn blended(&self, object: Obj, mut transform: Transform, blend: f64) -> Transform {
        let place = self.place(object);
        if place.moved_at == self.tick {
            transform.position -= point(vector(self.travel(object)) * (1.0 - blend));
            if place.world.rotation != place.before.1 {
                let turn = (place.world.rotation - place.before.1 + 180.0).rem_euclid(360.0) - 180.0;
                transform.rotation -= turn * (1.0 - blend);
            }
        }
        transform
    }

    /// Moves an object and its children by exactly `offset`, unless that leaves the limits.
    #[inline(always)]
    pub(crate) fn shift(&mut self, object: Obj, offset: Point, motion: Motion) -> bool {
        const FURTHEST: i64 = LIMIT as i64 * PIXEL;
        let (tick, place) = (self.tick, self.place_mut(object));
        let position = place.world.position + offset;
        if !(-FURTHEST..=FURTHEST).contains(&position.x) || !(-FURTHEST..=FURTHEST).contains(&position.y) {
            return self.refuse(object, "position");
        }
        place.local.position = position;
        place.go(position, place.world.rotation, motion, tick);
        let (rests, info) = (place.whereabouts == Whereabouts::Resting, &self.directory.infos[object.index as usize]);
        match info.lone_collider().filter(|_| !rests && info.parent.is_none()) {
            Some(slot) => self.physics.move_collider(slot, offset, motion),
            None => self.shift_belongings(object, offset, motion),
        }
        true
    }

    #[inline(never)]
    fn shift_belongings(&mut self, object: Obj, offset: Point, motion: Motion) {
        self.shift_parts(object, offset, motion);
        if let Some(frame) = self.parent(object).map(|parent| self.frame(parent)) {
            let place = self.place_mut(object);
            place.local.position = point(frame.local_offset(vector(place.world.position - frame.position)));
        }
        if self.info(object).children.is_empty() {
            return;
        }
        for member in &self.family(object)[1..] {
            let place = &mut self.places[member.index as usize];
            place.go(place.world.position + offset, place.world.rotation, motion, self.tick);
            self.shift_parts(*member, offset, motion);
        }
    }

    #[inline(always)]
    fn shift_parts(&mut self, object: Obj, offset: Point, motion: Motion) {
        self.disturb(object);
        for part in &self.directory.infos[object.index as usize].parts {
            match part.kind {
                COLLIDERS => self.physics.move_collider(part.slot, offset, motion),
                TILEMAPS => self.physics.move_layer(part.slot, offset),
                _ => {}
            }
        }
    }

    /// Works out the world transforms of an object and its children again.
    pub(super) fn reposition(&mut self, object: Obj, motion: Motion) {
        for member in self.family(object) {
            let old = self.transform(member);
            self.inherit_transform(member, motion);
            let new = self.transform(member);
            if (old.position, old.scale) != (new.position, new.scale) {
                for part in
                    self.info(member).parts.clone().into_iter().filter(|part| matches!(part.kind, COLLIDERS | TILEMAPS))
                {
                    self.refresh(part);
                }
            }
        }
    }

    pub(super) fn inherit_transform(&mut self, object: Obj, motion: Motion) {
        let local = self.place(object).local;
        let world = self.outer_frame(object).map_or(local, |frame| frame.then(&local));
        let tick = self.tick;
        let on_screen = self.parent(object).map_or(self.place(object).anchored, |parent| self.is_on_screen(parent));
        self.disturb(object);
        let place = self.place_mut(object);
        place.on_screen = on_screen;
        place.go(world.position, world.rotation, motion, tick);
        place.world.scale = world.scale;
    }
}
