//! Going through the components that a frame may show.

use std::any::Any;

use super::{
    Component, ComponentId, Handle, Obj, ObjectRef, World,
    culling::{IndexSet, Pictures, Record},
    store::TypeTag,
};
use crate::{
    draw::DrawList,
    math::{PIXEL, Rect},
};

/// A running component that may be in view.
#[derive(Clone, Copy)]
pub(crate) struct InView<'a> {
    pub owner: ObjectRef<'a>,
    object_index: u32,
    store: u16,
    slot: u32,
    /// The same only for those that share their settings, if it has one.
    settings_number: Option<u32>,
}

impl InView<'_> {
    #[inline]
    pub fn object(&self) -> Obj {
        Obj { index: self.object_index, generation: self.owner.generation() }
    }

    #[inline]
    fn id(&self, world: &World) -> ComponentId {
        world.stores.id_at(self.store, self.slot)
    }

    /// Its handle, given its type.
    #[inline]
    pub fn handle<C>(&self, world: &World) -> Handle<C> {
        Handle::new(self.id(world))
    }
}

/// Gets neighbours in view, with the settings that they share.
type RunVisitor<'a, 'f> = dyn FnMut(&mut DrawList, &'a dyn Any, &[InView<'a>]) + 'f;

impl World {
    /// Calls `draw` for each running component of a type with [`Role::PICTURE`](crate::schema::Role::PICTURE) or
    /// [`Role::TEXT`](crate::schema::Role::TEXT) that may be in view, with its object and its settings.
    #[inline]
    pub fn for_each_in_view<'a, C: Component>(
        &'a self,
        list: &mut DrawList,
        mut draw: impl FnMut(&mut DrawList, Handle<C>, Obj, &'a C),
    ) {
        self.for_each_run_in_view(list, |list, settings, run| {
            run.iter().for_each(|one| draw(list, one.handle(self), one.object(), settings));
        });
    }

    /// The same for neighbours that share their settings, as those from one prefab do.
    #[inline]
    pub(crate) fn for_each_run_in_view<'a, C: Component>(
        &'a self,
        list: &mut DrawList,
        mut draw: impl FnMut(&mut DrawList, &'a C, &[InView<'a>]),
    ) {
        let Some(store) = self.registry.store_index(TypeTag::of::<C>()) else { return };
        self.visit_runs(store, list, &mut |list, settings, run| {
            draw(list, settings.downcast_ref().expect("a store has settings of its own type"), run);
        });
    }

    fn visit_runs<'a>(&'a self, store: u16, list: &mut DrawList, visit: &mut RunVisitor<'a, '_>) {
        let (near, area) = (self.objects_near(&|parallax| list.area_in_view_of_layer(parallax)), list.area_in_view());
        let mut found = Vec::new();
        // A word at a time, so that the objects are still in the processor's cache when they are drawn.
        for word in near.filled_words() {
            found.clear();
            self.find_in_view(store, (&near, word), &area, &mut found);
            for run in found.chunk_by(|a, b| a.settings_number.is_some() && a.settings_number == b.settings_number) {
                visit(list, &*self.stores.info(run[0].id(self)).settings, run);
            }
        }
    }

    #[inline(never)]
    fn find_in_view<'a>(
        &'a self,
        own_store: u16,
        (near, word): (&IndexSet, usize),
        area: &Rect,
        found: &mut Vec<InView<'a>>,
    ) {
        for object_index in near.in_word(word) {
            let Record { pictures, settings_number, reach, .. } = self.culling.records[object_index as usize];
            if matches!(pictures, Pictures::One { store, .. } if store != own_store) {
                continue;
            }
            let owner = self.look_up_index(object_index);
            if !owner.is_active_in_hierarchy() || reach > 0 && !reaches_into(owner, reach, area) {
                continue;
            }
            match pictures {
                Pictures::One { store, slot } => {
                    found.push(InView { owner, object_index, store, slot, settings_number: Some(settings_number) });
                }
                Pictures::Other => self.find_on(self.object_at(object_index), own_store, found),
                Pictures::None => {}
            }
        }
    }

    #[inline(never)]
    fn find_on<'a>(&'a self, object: Obj, store: u16, found: &mut Vec<InView<'a>>) {
        for id in self.info(object).component_ids().filter(|id| id.store == store && self.runs(self.stores.info(*id))) {
            let owner = self.look_up(object);
            found.push(InView { owner, object_index: object.index, store, slot: id.slot, settings_number: None });
        }
    }
}

/// Whether an object comes within so many pixels of an area, at any moment of this tick.
#[inline]
fn reaches_into(object: ObjectRef, pixels: u16, area: &Rect) -> bool {
    let at = object.transform().position;
    if (area.min.x..area.max.x).contains(&at.x) && (area.min.y..area.max.y).contains(&at.y) {
        return true;
    }
    let reach = object.travel().abs() + i64::from(pixels) * PIXEL;
    (at + reach).cmpge(area.min).all() && (at - reach).cmple(area.max).all()
}
