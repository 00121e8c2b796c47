//! Where objects are, and how children follow their parents.

use glam::DVec2;
use smallvec::SmallVec;

use super::{ComponentId, Obj, World, culling::Culling, objects::Summary};
use crate::{
    content::ObjectTemplate,
    log::Level,
    math::{LIMIT, Motion, Point, Transform, in_limits, in_world, point, vector},
    schema::Role,
};

/// What changes often about an object.
#[derive(Clone, Copy, Debug)]
pub(super) struct ObjectState {
    pub world: Transform,
    /// The position and rotation before tick `moved_at`.
    pub before: (Point, f64),
    pub moved_at: u64,
    pub generation: u32,
    pub exists: bool,
    pub is_assembled: bool,
    pub is_active: bool,
    /// Active, and so are its parents.
    pub is_active_in_hierarchy: bool,
    pub faces_left: bool,
    pub has_screen_anchor: bool,
    pub is_to_be_destroyed: bool,
    /// Anchored to the screen, or below an object that is.
    pub is_on_screen: bool,
    /// Whether its local position is by now that in the world, and not the stored one. It spares an object with no
    /// parent writing both in each move.
    is_local_position_stale: bool,
    pub culling: Culling,
    pub summary: Summary,
}

impl ObjectTemplate {
    pub(super) fn transform(&self) -> Transform {
        Transform { position: point(self.position), rotation: self.rotation, scale: self.scale }
    }
}

impl ObjectState {
    /// That of the first object to have its index.
    pub fn new(template: &ObjectTemplate) -> Self {
        let local = template.transform();
        Self {
            world: local,
            before: (local.position, local.rotation),
            moved_at: u64::MAX,
            generation: 0,
            exists: true,
            is_assembled: false,
            is_active: template.active,
            is_active_in_hierarchy: false,
            faces_left: false,
            has_screen_anchor: template.screen_anchor.is_some(),
            is_to_be_destroyed: false,
            is_on_screen: false,
            is_local_position_stale: false,
            culling: Culling::NoPicture,
            summary: Summary::default(),
        }
    }

    #[inline]
    fn move_to(&mut self, position: Point, rotation: f64, motion: Motion, tick: u64) {
        if motion == Motion::Teleport {
            self.before = (position, rotation);
        } else if self.moved_at != tick {
            self.before = (self.world.position, self.world.rotation);
        }
        (self.world.position, self.world.rotation, self.moved_at) = (position, rotation, tick);
    }
}

impl World {
    #[inline]
    pub(super) fn object_state(&self, object: Obj) -> &ObjectState {
        &self.object_states[self.index(object)]
    }

    #[inline]
    pub(super) fn object_state_mut(&mut self, object: Obj) -> &mut ObjectState {
        let index = self.index(object);
        &mut self.object_states[index]
    }

    /// An object's transform in the world.
    #[inline]
    pub fn transform(&self, object: Obj) -> Transform {
        self.look_up(object).transform()
    }

    /// An object's transform relative to its parent.
    pub fn local_transform(&self, object: Obj) -> Transform {
        let (state, local) = (self.object_state(object), self.local_transforms[object.index as usize]);
        if state.is_local_position_stale { Transform { position: state.world.position, ..local } } else { local }
    }

    fn store_local_transform(&mut self, object: Obj, local: Transform) {
        self.object_state_mut(object).is_local_position_stale = false;
        self.local_transforms[object.index as usize] = local;
    }

    /// An object's position in the world, in pixels.
    #[inline]
    pub fn position(&self, object: Obj) -> DVec2 {
        vector(self.object_state(object).world.position)
    }

    /// An object's rotation in the world, in degrees.
    pub fn rotation(&self, object: Obj) -> f64 {
        self.object_state(object).world.rotation
    }

    /// Whether an object is fixed to the screen, so that its position is a point of the view.
    #[inline]
    pub fn is_on_screen(&self, object: Obj) -> bool {
        self.look_up(object).is_on_screen()
    }

    /// How much a picture on this object scrolls with the camera, given its own setting.
    #[inline]
    pub fn parallax(&self, object: Obj, own: [f64; 2]) -> DVec2 {
        if self.is_on_screen(object) { DVec2::ZERO } else { own.into() }
    }

    /// How far the object has travelled in this tick, not counting teleports.
    #[inline]
    pub fn travel(&self, object: Obj) -> Point {
        self.look_up(object).travel()
    }

    /// Whether the object has been moved or turned in this tick, even by a teleport.
    pub(super) fn has_moved_in_this_tick(&self, object: Obj) -> bool {
        self.object_state(object).moved_at == self.tick
    }

    /// Puts an object somewhere in the world. It crosses nothing, and is drawn moving there.
    pub fn set_position(&mut self, object: Obj, position: DVec2) {
        self.put(object, position, Motion::Placed);
    }

    /// Puts an object somewhere in the world. It crosses nothing, and no frame shows it in between.
    pub fn teleport(&mut self, object: Obj, position: DVec2) {
        self.put(object, position, Motion::Teleport);
    }

    #[inline]
    fn put(&mut self, object: Obj, position: DVec2, motion: Motion) {
        if self.accepts(object, "position", position) {
            self.move_object(object, point(position), motion);
        }
    }

    /// Sets an object's transform relative to its parent.
    pub fn set_local_transform(&mut self, object: Obj, local: Transform) {
        self.change_local_transform(object, local, Motion::Placed);
    }

    /// The same, and no frame shows it in between.
    pub fn teleport_locally(&mut self, object: Obj, local: Transform) {
        self.change_local_transform(object, local, Motion::Teleport);
    }

    pub(super) fn change_local_transform(&mut self, object: Obj, local: Transform, motion: Motion) {
        // A rotation has no limit. Multiplying by zero leaves NaN for what is not finite, and 0 for the rest.
        let parts = [
            ("position", vector(local.position)),
            ("rotation", DVec2::splat(local.rotation * 0.0)),
            ("scale", local.scale),
        ];
        if parts.into_iter().all(|(what, value)| self.accepts(object, what, value)) {
            self.store_local_transform(object, local);
            self.update_transforms(object, motion);
        }
    }

    /// Whether a value is within the limits. If not, logs that it was refused.
    #[inline]
    pub fn accepts(&mut self, object: Obj, what: &str, value: DVec2) -> bool {
        in_limits(value) || self.refuse(object, what)
    }

    /// Logs that a value was refused, and gives false.
    #[cold]
    pub(crate) fn refuse(&mut self, object: Obj, what: &str) -> bool {
        let text = format!("refused a {what} for {:?} that is not a number or lies beyond ±{LIMIT}", self.name(object));
        self.log_once(Level::Error, "world", text);
        false
    }

    /// Whether the object has turned to the left, which mirrors its sprites and its children.
    #[inline]
    pub fn faces_left(&self, object: Obj) -> bool {
        self.look_up(object).faces_left()
    }

    /// Turns an object to the left or the right.
    #[inline]
    pub fn set_faces_left(&mut self, object: Obj, left: bool) {
        if std::mem::replace(&mut self.object_state_mut(object).faces_left, left) != left {
            self.mirror(object);
        }
    }

    fn mirror(&mut self, object: Obj) {
        self.note_pictures_moved(object);
        for child in self.info(object).children.clone() {
            self.update_transforms(child, Motion::Teleport);
        }
        let is_trigger =
            |id: &ComponentId| self.collision.proxy(self.collider_number(*id)).is_some_and(|proxy| proxy.is_trigger);
        for id in self.components_with_role(object, Role::COLLIDER).filter(is_trigger).collect::<SmallVec<[_; 4]>>() {
            self.refresh(id);
        }
    }

    /// The transform of an object's sprites and children: its own, mirrored about its middle if it faces left.
    pub fn frame(&self, object: Obj) -> Transform {
        let mut frame = self.transform(object);
        if self.faces_left(object) {
            let main_box = self.main_box(object, Role::COLLIDER).or_else(|| self.main_box(object, Role::PICTURE));
            let (corner, size) = main_box.unwrap_or_default();
            frame.position += point(frame.offset(DVec2::new(2.0 * corner.x + size.x, 0.0)));
            frame.scale.x = -frame.scale.x;
        }
        frame
    }

    /// What an object's own transform is relative to: its parent's frame, or in a preview the camera's picture if it
    /// is anchored to the screen.
    #[inline]
    pub fn outer_frame(&self, object: Obj) -> Option<Transform> {
        let screen = || self.preview?.screen.filter(|_| self.object_state(object).has_screen_anchor);
        self.parent(object).map(|parent| self.frame(parent)).or_else(screen)
    }

    /// A transform of this object as it was `1 - blend` of a tick ago.
    #[inline]
    pub fn blended(&self, object: Obj, transform: Transform, blend: f64) -> Transform {
        self.look_up(object).blended(transform, blend)
    }

    /// Moves an object and its children by exactly `offset`, unless that leaves the limits.
    #[inline(always)]
    pub(crate) fn shift(&mut self, object: Obj, offset: Point, motion: Motion) -> bool {
        let position = self.object_state(object).world.position + offset;
        if !in_world(position.x) || !in_world(position.y) {
            return self.refuse(object, "position");
        }
        self.move_object(object, position, motion);
        true
    }

    #[inline(always)]
    fn move_object(&mut self, object: Obj, position: Point, motion: Motion) {
        let (tick, state) = (self.tick, self.object_state_mut(object));
        let offset = position - state.world.position;
        state.is_local_position_stale = true;
        state.move_to(position, state.world.rotation, motion, tick);
        match state.summary.lone_collider().filter(|_| state.culling != Culling::InGrid && !state.summary.has_parent) {
            Some(number) => self.collision.move_collider(number, offset, motion),
            None if state.culling != Culling::InGrid && state.summary.moves_nothing_else() => {}
            None => self.shift_with_family(object, offset, motion),
        }
    }

    #[inline(never)]
    fn shift_with_family(&mut self, object: Obj, offset: Point, motion: Motion) {
        // A child may have a body of its own, whose surroundings are others.
        let motion = if motion == Motion::SweptAlone && self.has_children(object) { Motion::Swept } else { motion };
        self.shift_components(object, offset, motion);
        if let Some(frame) = self.parent(object).map(|parent| self.frame(parent)) {
            let position = point(frame.local_offset(vector(self.transform(object).position - frame.position)));
            self.store_local_transform(object, Transform { position, ..self.local_transform(object) });
        }
        if !self.has_children(object) {
            return;
        }
        for member in &self.family(object)[1..] {
            let state = &mut self.object_states[member.index as usize];
            state.move_to(state.world.position + offset, state.world.rotation, motion, self.tick);
            self.shift_components(*member, offset, motion);
        }
    }

    #[inline]
    fn shift_components(&mut self, object: Obj, offset: Point, motion: Motion) {
        self.note_pictures_shifted(object);
        for id in self.object_infos[object.index as usize].component_ids() {
            let role = self.stores.get(id.store).role;
            if role.has(Role::COLLIDER) {
                self.collision.move_collider(self.collider_numbers.of(id), offset, motion);
            } else if role.has(Role::TILE_LAYER) {
                self.collision.move_layer(id.slot, offset);
            }
        }
    }

    /// Works out the world transforms of an object and its children again.
    pub(super) fn update_transforms(&mut self, object: Obj, motion: Motion) {
        for member in self.family(object) {
            let old = self.transform(member);
            self.inherit_transform(member, motion);
            let new = self.transform(member);
            if (old.position, old.scale) != (new.position, new.scale) {
                let colliding = self.components_with_role(member, Role::COLLIDER.with(Role::TILE_LAYER));
                for id in colliding.collect::<SmallVec<[_; 4]>>() {
                    self.refresh(id);
                }
            }
        }
    }

    pub(super) fn inherit_transform(&mut self, object: Obj, motion: Motion) {
        let local = self.local_transform(object);
        if self.object_state(object).is_local_position_stale {
            self.store_local_transform(object, local);
        }
        let world = self.outer_frame(object).map_or(local, |frame| frame.then(&local));
        let tick = self.tick;
        let is_on_screen =
            self.parent(object).map_or(self.object_state(object).has_screen_anchor, |parent| self.is_on_screen(parent));
        self.note_pictures_moved(object);
        let state = self.object_state_mut(object);
        state.is_on_screen = is_on_screen;
        state.move_to(world.position, world.rotation, motion, tick);
        state.world.scale = world.scale;
    }
}
