//! The order in which components update.

use std::{cmp::Ordering, sync::Arc};

use super::{Component, ComponentId, Handle, Obj, Pace, World, dispatch::WantedHooks, store::Status};
use crate::profile;

/// A component's place in the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScheduleEntry {
    update_order: i32,
    goes_first: bool,
    /// Differs for each entry that is made.
    serial: u32,
}

impl PartialEq for ScheduleEntry {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

/// One call of [`Component::update`]. It is stale if the component has another entry by now.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScheduledUpdate {
    pub component: ComponentId,
    pub entry: ScheduleEntry,
    pub object: Obj,
    /// The same for neighbours that share their settings.
    pub batch: u32,
}

/// The components that want updates, sorted. Changes wait for the next tick's updates.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    pub updates: Arc<Vec<ScheduledUpdate>>,
    added: Vec<ScheduledUpdate>,
    has_stale_updates: bool,
    /// Whether any update may be stale, or have other settings, since the batches were numbered.
    pub has_changed: bool,
    last_serial: u32,
}

impl World {
    /// Adds a component to the schedule, moves it or takes it out, if it is not where it wants to be.
    pub(super) fn schedule_as_wanted(&mut self, id: ComponentId, wanted: &WantedHooks) {
        let info = self.stores.info(id);
        let updates = wanted.updates && info.enabled && info.status == Status::Started;
        let place = updates.then_some((info.update_order, wanted.goes_first));
        if place == info.scheduled.map(|entry| (entry.update_order, entry.goes_first)) {
            return;
        }
        let schedule = &mut self.schedule;
        schedule.has_stale_updates |= info.scheduled.is_some();
        schedule.has_changed |= info.scheduled.is_some();
        schedule.last_serial = schedule.last_serial.wrapping_add(1);
        let serial = schedule.last_serial;
        let entry = place.map(|(update_order, goes_first)| ScheduleEntry { update_order, goes_first, serial });
        schedule.added.extend(entry.map(|entry| ScheduledUpdate {
            component: id,
            entry,
            object: info.object,
            batch: 0,
        }));
        self.stores.info_mut(id).scheduled = entry;
    }

    /// Asks a component again whether it [wants updates](Component::updates), after its state has changed.
    pub fn reschedule<C: Component>(&mut self, handle: Handle<C>) {
        let wanted = self.hooks(handle.id()).wanted(self, handle.id());
        self.schedule_as_wanted(handle.id(), &wanted);
    }

    pub(super) fn run_updates(&mut self) {
        let _span = profile::phase("Updates");
        self.apply_schedule_changes();
        let mut updates = self.schedule.updates.clone();
        if self.pace == Pace::Paused {
            updates =
                Arc::new(updates.iter().copied().filter(|update| self.runs_while_paused(update.object)).collect());
        }
        if super::observer::is_observed() {
            for update in updates.iter() {
                let id = update.component;
                self.observed(self.actor(id), &mut |world| _ = world.hooks(id).update(world, &[*update]));
            }
            return;
        }
        let mut rest = &updates[..];
        while let Some(first) = rest.first() {
            rest = self.hooks(first.component).update(self, rest);
        }
    }

    fn apply_schedule_changes(&mut self) {
        if !self.schedule.has_changed && self.schedule.added.is_empty() {
            return;
        }
        let mut schedule = std::mem::take(&mut self.schedule);
        let updates = Arc::make_mut(&mut schedule.updates);
        if std::mem::take(&mut schedule.has_stale_updates) {
            let is_current =
                |update: &ScheduledUpdate| self.stores.slot_info(update.component).scheduled == Some(update.entry);
            updates.retain(is_current);
            schedule.added.retain(is_current);
        }
        // A few spawns must not cost a comparison for every update that was there already.
        if schedule.added.len() < 32 {
            for added in schedule.added.drain(..) {
                updates.insert(updates.partition_point(|other| self.compare_updates(other, &added).is_le()), added);
            }
        } else {
            updates.append(&mut schedule.added);
            updates.sort_by(|a, b| self.compare_updates(a, b));
        }
        self.number_batches(updates);
        self.schedule = Schedule { has_changed: false, ..schedule };
    }

    fn number_batches(&self, updates: &mut [ScheduledUpdate]) {
        let (mut batch, mut last_settings) = (0, None);
        for update in updates {
            let settings = &self.stores.slot_info(update.component).settings;
            batch += u32::from(!last_settings.replace(settings).is_some_and(|last| Arc::ptr_eq(last, settings)));
            update.batch = batch;
        }
    }

    fn compare_updates(&self, a: &ScheduledUpdate, b: &ScheduledUpdate) -> Ordering {
        let when = |update: &ScheduledUpdate| (update.entry.update_order, !update.entry.goes_first);
        let tie_break = |update: &ScheduledUpdate| {
            let info = self.info(update.object);
            (&info.sort_key, info.component_ids().position(|id| id == update.component))
        };
        when(a).cmp(&when(b)).then_with(|| tie_break(a).cmp(&tie_break(b)))
    }
}
