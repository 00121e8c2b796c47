//! Rhai's functions cannot borrow, so for the length of a call the world is moved to where they can reach it.

use std::{cell::RefCell, sync::Arc};

use super::Answer;
use crate::{Content, Obj, Registry, World};

struct Desk {
    /// The lent world, or between calls an empty one to leave in its place.
    world: World,
    /// The script that is running.
    source: Option<Arc<str>>,
}

thread_local! {
    static DESK: RefCell<Desk> = {
        let world = World::empty(Arc::new(Content::empty(Arc::new(Registry::EMPTY))));
        RefCell::new(Desk { world, source: None })
    };
}

/// Runs `work` with the world within reach of [`with_world`].
pub(super) fn lend<T>(world: &mut World, source: &Arc<str>, work: impl FnOnce() -> T) -> T {
    let _span = crate::profile::span(crate::profile::Heading::Script, source, 1);
    let mut swap = |source| {
        DESK.with_borrow_mut(|desk| {
            std::mem::swap(world, &mut desk.world);
            desk.source = source;
        });
    };
    swap(Some(source.clone()));
    let result = work();
    swap(None);
    result
}

/// Runs `work` on the world of the script that is running.
pub(super) fn with_world<T>(work: impl FnOnce(&mut World) -> Answer<T>) -> Answer<T> {
    DESK.with_borrow_mut(|desk| match desk.source {
        Some(_) => work(&mut desk.world),
        None => Err("`fields` and the top of a script only declare values, and cannot reach the game".into()),
    })
}

/// The same, for work on an object that must still be readable.
pub(super) fn with_object<T>(object: Obj, work: impl FnOnce(&mut World) -> Answer<T>) -> Answer<T> {
    with_world(|world| match world.is_readable(object) {
        true => {
            world.note_read_of(object);
            work(world)
        }
        false => Err("this object has been destroyed; ask `exists` before using one that was kept".into()),
    })
}

/// The path of the script that is running.
pub(super) fn source() -> Arc<str> {
    DESK.with_borrow(|desk| desk.source.clone()).unwrap_or_default()
}
