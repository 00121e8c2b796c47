//! The gameplay key: a hash of exactly what can change how a game goes on.

use super::{Hasher, Obj, Reads, World, scenes::Flow, store::Part};
use crate::{
    Component,
    components::{Animator, AudioSource, Camera, Particles, Rigidbody2D, Script},
};

impl World {
    /// Equal for two worlds of one content that every sequence of inputs takes through the same gameplay, as long as
    /// that depends on no more than `reads`, and [`Reads::unknown`] is not set. Nothing is rounded.
    pub fn gameplay_key(&self, reads: Reads) -> u128 {
        // No field is skipped with `..`, so that whoever adds one has to decide whether it belongs here.
        let Self {
            input,
            directory,
            physics,
            flow,
            memory,
            variables,
            seed,
            chores,
            bumps,
            life,
            scripts,
            // Added object by object.
            places: _,
            stores: _,
            // The same in all, or worked out from the rest.
            content: _,
            dt: _,
            playing: _,
            previewed_screen: _,
            schedule: _,
            scenery: _,
            // Never read by the next tick's gameplay.
            tick: _,
            effects: _,
            events: _,
            delivered: _,
            log: _,
            said: _,
            reads: _,
            report_stays: _,
            // Whatever reads the slot counts as reading anything.
            slot: _,
            saved_at: _,
        } = self;
        let Flow { scene, mode, next, respawn, came_in, seeks_footing, lowest, camera, hit_stop, .. } = flow;
        let mut key = Hasher::new();
        key.add(&(scene, mode, next, respawn, came_in, seeks_footing, lowest, camera.map(|camera| camera.slot)));
        key.add(&(self.ticks_in_scene().min(1), directory.spawned, self.objects().len(), memory));
        // Whether such an action can next be held without being pressed.
        key.add(&input.held.and(reads.held).and(reads.pressed));
        key.add(&life.objects.len());
        life.objects.iter().for_each(|(round, object)| key.add(&(life.round - round, object)));
        key.add(&(variables, seed, chores, bumps, hit_stop, &scripts.runaways));
        memory.values().chain(variables.values()).for_each(|value| key.add(&value.digest()));
        physics.add_to_key(&mut key);
        for object in self.objects() {
            self.add_object(object, reads, &mut key);
        }
        key.wide_digest()
    }

    fn add_object(&self, object: Obj, reads: Reads, key: &mut Hasher) {
        let (info, place) = (self.info(object), self.place(object));
        // States name objects by their handles, so what each handle means is part of the state.
        key.add(&(object, &info.rank.id, &info.name, info.parent, place.active, place.faces_left, info.parts.len()));
        key.add(&info.tags);
        if reads.camera || !self.rides_camera(object) {
            key.add(&(place.world, info.parent.map(|_| place.local)));
        }
        for part in &info.parts {
            self.add_part(*part, reads, key);
        }
    }

    fn add_part(&self, part: Part, reads: Reads, key: &mut Hasher) {
        let (hooks, meta, slot) = (self.hooks(part), self.stores.meta(part), part.slot as usize);
        key.add(&(part.kind, part.slot, meta.stage as u8));
        match hooks.name() {
            name if name == Animator::NAME && !reads.animation
                || name == Camera::NAME && !reads.camera
                || [AudioSource::NAME, Particles::NAME].contains(&name) =>
            {
                let settings = meta.altered.then(|| hooks.settings(self, part.slot).to_string());
                return key.add(&(meta.enabled, meta.order, settings));
            }
            Rigidbody2D::NAME => {
                let body = &self.stores.bodies.states[slot];
                let support = body.support.map(|support| (support.slot, support.generation));
                key.add(&(support, body.drive, body.revision == self.physics.revision));
            }
            // The hash's own bytes have no types in them, so `false`, `0` and `""` would be one value.
            Script::NAME => key.add(&self.stores.of::<Script>().states[slot].digest()),
            _ => {}
        }
        hooks.hash(self, part.slot, key);
    }
}
