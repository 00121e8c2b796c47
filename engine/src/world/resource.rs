//! State that belongs to the game as a whole, and to no object.

use std::{
    any::{Any, type_name},
    sync::Arc,
};

use super::{Facts, StateVisitor, World, store::TypeTag};

/// A value of which each world has one, such as the game's variables. [`with_resource`](super::Registry::with_resource) makes it known.
#[expect(unused_variables, reason = "the names document hooks that do nothing by default")]
pub trait Resource: Clone + Default + Send + Sync + 'static {
    /// Whether clones of a world share it until one of them changes it. Say no if most ticks change it: each clone
    /// then copies it, and changing it costs less.
    const IS_SHARED: bool = true;

    /// Shows the visitor all that it holds. Take `self` apart without `..`, so that a new field cannot be forgotten.
    fn visit_state(&self, visitor: &mut StateVisitor);

    /// Adds the switches, counts and words in it that tell the solver how far a game has come.
    fn facts(&self, facts: &mut Facts) {}

    /// Roughly how many bytes it holds, if that can be many.
    fn footprint(&self) -> usize {
        0
    }
}

/// A [`Resource`] of any type.
pub(super) trait AnyResource: Any + Send + Sync {
    fn copy(&self) -> Box<dyn AnyResource>;
    fn visit_state(&self, visitor: &mut StateVisitor);
    fn facts(&self, facts: &mut Facts);
    fn footprint(&self) -> usize;
}

impl<R: Resource> AnyResource for R {
    fn copy(&self) -> Box<dyn AnyResource> {
        Box::new(self.clone())
    }

    fn visit_state(&self, visitor: &mut StateVisitor) {
        Resource::visit_state(self, visitor);
    }

    fn facts(&self, facts: &mut Facts) {
        Resource::facts(self, facts);
    }

    fn footprint(&self) -> usize {
        Resource::footprint(self)
    }
}

impl Clone for Box<dyn AnyResource> {
    fn clone(&self) -> Self {
        (**self).copy()
    }
}

/// A world's resources, in the order of their registration.
#[derive(Clone, Default)]
pub(super) struct Resources {
    shared: Vec<(TypeTag, Arc<dyn AnyResource>)>,
    owned: Vec<(TypeTag, Box<dyn AnyResource>)>,
}

impl Resources {
    pub fn add<R: Resource>(&mut self) {
        let tag = TypeTag::of::<R>();
        self.shared.retain(|(known, _)| *known != tag);
        self.owned.retain(|(known, _)| *known != tag);
        if R::IS_SHARED {
            self.shared.push((tag, Arc::new(R::default())));
        } else {
            self.owned.push((tag, Box::new(R::default())));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &dyn AnyResource> {
        let owned = self.owned.iter().map(|(_, resource)| &**resource);
        self.shared.iter().map(|(_, resource)| &**resource).chain(owned)
    }

    pub fn unshare(&mut self) {
        for (_, resource) in &mut self.shared {
            *resource = resource.copy().into();
        }
    }
}

#[inline]
fn position_of<R: Resource, T>(resources: &[(TypeTag, T)]) -> usize {
    let position = resources.iter().position(|(tag, _)| *tag == TypeTag::of::<R>());
    position.unwrap_or_else(|| panic!("the resource {} is not registered", type_name::<R>()))
}

impl World {
    /// The world's resource of a type.
    ///
    /// # Panics
    /// If the type is not registered.
    #[inline]
    pub fn resource<R: Resource>(&self) -> &R {
        let Resources { shared, owned } = &self.resources;
        let resource: &dyn Any = match R::IS_SHARED {
            true => &*shared[position_of::<R, _>(shared)].1,
            false => &*owned[position_of::<R, _>(owned)].1,
        };
        resource.downcast_ref().expect("a tag stands for one type")
    }

    /// The same, to change it. This copies a resource that a clone shares, so look first whether there is any change.
    #[inline]
    pub fn resource_mut<R: Resource>(&mut self) -> &mut R {
        let Resources { shared, owned } = &mut self.resources;
        let resource: &mut dyn Any = if R::IS_SHARED {
            let position = position_of::<R, _>(shared);
            let resource = &mut shared[position].1;
            if Arc::strong_count(resource) > 1 {
                *resource = resource.copy().into();
            }
            Arc::get_mut(resource).expect("no clone shares it any more")
        } else {
            let position = position_of::<R, _>(owned);
            &mut *owned[position].1
        };
        resource.downcast_mut().expect("a tag stands for one type")
    }
}
