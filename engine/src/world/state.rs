//! One walk over the whole state, which gives both the hash and the solver's gameplay key.

use serde::Serialize;

use super::{Obj, Reads, World};
use crate::{hash::StateHasher, schema::Role};

/// Receives each piece of a world's state, to hash it.
pub struct StateVisitor {
    hasher: StateHasher,
    /// Set for the gameplay key, which leaves out all that cannot change how a game goes on.
    reads: Option<Reads>,
}

impl StateVisitor {
    /// Takes state that can change how the game goes on.
    #[inline]
    pub fn gameplay(&mut self, state: &impl Serialize) {
        self.hasher.add(state);
    }

    /// Takes state that is only seen or heard, or that nothing reads without noting an unknown read.
    #[inline]
    pub fn cosmetic(&mut self, state: &impl Serialize) {
        if self.reads.is_none() {
            self.hasher.add(state);
        }
    }

    /// Whether the state of components with this role is wanted.
    pub fn wants(&self, role: Role) -> bool {
        self.reads.is_none_or(|reads| !role.has(Role::COSMETIC) || role.has(reads.cosmetics))
    }
}

impl World {
    /// A hash of everything that playing has changed. Equal content and inputs give equal hashes on every system.
    pub fn hash(&self) -> u64 {
        self.visit_state(None).digest() as u64
    }

    /// Equal for two worlds of one content that every sequence of inputs takes through the same gameplay, as long as
    /// that depends on no more than `reads`, and [`Reads::unknown`] is not set. Nothing is rounded.
    pub fn gameplay_key(&self, reads: Reads) -> u128 {
        self.visit_state(Some(reads)).digest()
    }

    fn visit_state(&self, reads: Option<Reads>) -> StateHasher {
        // No field is skipped with `..`, so that whoever adds one has to decide whether it is state.
        let Self {
            tick,
            input,
            scene,
            spawn_count,
            resources,
            lifecycle,
            collision,
            collider_numbers,
            events,
            random_seed,
            // Visited object by object.
            directory: _,
            object_infos: _,
            object_states: _,
            local_transforms: _,
            stores: _,
            // Not changed by playing.
            content: _,
            registry: _,
            dt: _,
            preview: _,
            report_stays: _,
            // Worked out from the rest, or never read by the next tick.
            pace: _,
            schedule: _,
            culling: _,
            log: _,
            reads: _,
        } = self;
        let mut visitor = StateVisitor { hasher: StateHasher::default(), reads };
        visitor.cosmetic(&(tick, scene.entered_at));
        visitor.gameplay(&(&scene.name, &scene.carried_over, self.ticks_in_scene() == 0));
        visitor.gameplay(&(random_seed, events.requested, spawn_count, self.objects().len()));
        if let Some(reads) = reads {
            // Whether such an action can next be held without being pressed.
            visitor.gameplay(&input.held.and(reads.held).and(reads.pressed));
        }
        visitor.gameplay(&lifecycle.removed_objects.len());
        for (round, object) in &lifecycle.removed_objects {
            visitor.gameplay(&(lifecycle.contact_rounds - round, object));
        }
        visitor.gameplay(&collision.state(|number| collider_numbers.slot(number)));
        for resource in resources.iter() {
            resource.visit_state(&mut visitor);
        }
        for object in self.objects() {
            self.visit_object(object, &mut visitor);
        }
        visitor.hasher
    }

    fn visit_object(&self, object: Obj, visitor: &mut StateVisitor) {
        let (info, state) = (self.info(object), self.object_state(object));
        // States name objects by their handles, so what each handle means is part of the state.
        visitor.gameplay(&(object, self.id(object), &info.name, &info.tags, info.parent, info.components.len()));
        visitor.gameplay(&(state.is_active, state.faces_left));
        if visitor.wants(Role::CAMERA.with(Role::COSMETIC)) || !self.is_moved_by_camera(object) {
            visitor.gameplay(&(state.world, info.parent.map(|_| self.local_transform(object))));
        }
        for id in info.component_ids() {
            let (store, info) = (self.stores.get(id.store), self.stores.info(id));
            visitor.gameplay(&(
                id.store,
                id.slot,
                info.status,
                info.enabled,
                info.update_order,
                info.is_changed_in_play,
            ));
            if info.is_changed_in_play {
                store.hooks.visit_settings(self, id, visitor);
            }
            if visitor.wants(store.role) {
                store.hooks.visit_state(self, id, visitor);
            }
        }
    }
}
