//! Shows a debugger what happens inside a tick. An observer can change nothing, and is no part of any world.

use std::{any::Any, cell::Cell};

use ledge_script::{Detail, Observation};

use super::{ComponentId, Obj, Stage, World};

thread_local! {
    static OBSERVER: Cell<Option<Box<dyn Observer>>> = const { Cell::new(None) };
}

/// Code that may change a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// A hook of a component.
    Component {
        /// The object that has it.
        object: Obj,
        /// Its type.
        name: &'static str,
    },
    /// The steps of a stage.
    Stage(Stage),
}

/// What an [`Observer`] is shown.
#[derive(Clone, Copy)]
pub enum Activity<'a> {
    /// Something is about to run, perhaps inside something else.
    Enter(Actor),
    /// What was last entered has ended.
    Leave,
    /// A script has reached something. Its `this` is in the observation, and not in the world.
    Code(&'a Observation<'a>),
}

/// Watches worlds as they start or step.
pub trait Observer: Any {
    /// Looks at a world in the middle of a tick. Tells whether it still wants to see the lines of scripts, and not
    /// only where they wait or fail.
    fn see(&mut self, world: &World, activity: Activity) -> bool;
}

/// Switches observation off again, also after a panic.
struct Observing;

impl Drop for Observing {
    fn drop(&mut self) {
        Detail::Nothing.apply();
    }
}

/// Does some work, shows an observer all that it does to any world on this thread, and gives the observer back.
pub fn observe<O: Observer>(observer: O, work: impl FnOnce()) -> O {
    OBSERVER.set(Some(Box::new(observer)));
    ledge_script::set_listener(|host, observation| {
        if let Some(world) = (host as &dyn Any).downcast_ref::<World>() {
            world.show_observer(Activity::Code(observation));
        }
    });
    let _observing = Observing;
    Detail::Lines.apply();
    work();
    let observer: Box<dyn Any> = OBSERVER.take().expect("observations are not nested");
    *observer.downcast().expect("it is the one that was put there")
}

#[inline]
pub(super) fn is_observed() -> bool {
    Detail::current() != Detail::Nothing
}

impl World {
    #[cold]
    fn show_observer(&self, activity: Activity) {
        let Some(mut observer) = OBSERVER.take() else { return };
        // The observer may run scripts of its own.
        Detail::Nothing.apply();
        let wants_lines = observer.see(self, activity);
        if wants_lines { Detail::Lines } else { Detail::Endings }.apply();
        OBSERVER.set(Some(observer));
    }

    /// Does an actor's work in sight of the observer.
    #[cold]
    pub(super) fn observed(&mut self, actor: Actor, work: &mut dyn FnMut(&mut Self)) {
        self.show_observer(Activity::Enter(actor));
        work(self);
        self.show_observer(Activity::Leave);
    }

    pub(super) fn actor(&self, id: ComponentId) -> Actor {
        Actor::Component { object: self.stores.slot_info(id).object, name: self.hooks(id).name() }
    }
}
