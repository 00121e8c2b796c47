//! What a meeting between colliders means: who has touched what.

use super::{BoxCollider2D, Collider, Rigidbody2D};
use crate::{
    math::{Point, Rect, X, Y, along},
    schema::Role,
    world::{Component, Contact, Event, EventKind, Handle, Obj, Phase, World},
};

/// Whether hazards, falls and crushing can harm an object.
pub fn is_mortal(world: &World, object: Obj) -> bool {
    world.is_player(object) || world.has_enabled_role(object, Role::MORTAL)
}

/// The listener's own collider in a contact, and the other.
pub fn colliders_of(world: &World, contact: Contact) -> [Collider; 2] {
    [contact.mine, contact.theirs].map(|id| Collider::from_id(world, id).expect("only colliders meet"))
}

/// The character or thing that has come into the listener's trigger. A sword or a sensor that it carries does not count.
pub fn visitor_of(world: &World, contact: Contact) -> Option<Obj> {
    let [mine, theirs] = colliders_of(world, contact);
    if !mine.is_trigger(world) {
        return None;
    }
    if theirs.is_trigger(world) {
        return (Collider::main(world, contact.other) == Some(theirs)).then_some(contact.other);
    }
    let carrier = Rigidbody2D::carrying(world, contact.other).filter(|_| !is_mortal(world, contact.other));
    Some(carrier.map_or(contact.other, |body| world.owner(body)))
}

/// The trigger that a player has entered, if that is what an event tells of.
pub fn touched(world: &World, event: &Event) -> Option<Obj> {
    let is_entry = event.kind == EventKind::Trigger(Phase::Enter);
    event.object.filter(|_| is_entry && event.other.is_some_and(|other| is_part_of_player(world, other)))
}

/// Whether an object is a player, or a solid part of one.
fn is_part_of_player(world: &World, object: Obj) -> bool {
    let is_solid = || BoxCollider2D::main(world, object).is_some_and(|own| !world.settings(own).is_trigger);
    let carrier = || Rigidbody2D::carrying(world, object).filter(|_| is_solid()).map(|body| world.owner(body));
    world.is_player(object) || carrier().is_some_and(|carrier| world.is_player(carrier))
}

/// Whether an object is in a hazard tile, or went through one in this tick.
#[inline(never)]
pub fn touches_hazard_tile(world: &World, object: Obj) -> bool {
    let Some(collider) = BoxCollider2D::main(world, object) else { return false };
    let (rect, travel) = (BoxCollider2D::rect(world, collider), world.travel(object));
    let touches = |area: Rect| world.collision.has_hazard_tile(area, world.collider_number(collider.id()));
    // Bodies move along x and then y. On a slope that corner is in the ground, where it finds no hazard.
    let corner = rect.moved(along(Y, -travel.y));
    touches(rect.swept(along(Y, -travel.y))) || travel != Point::ZERO && touches(corner.swept(along(X, -travel.x)))
}

/// Warns if a component that works through a trigger has none.
pub fn warn_if_no_trigger<C: Component>(world: &mut World, me: Handle<C>) {
    let object = world.owner(me);
    if !Collider::all_on(world, object).any(|collider| collider.is_trigger(world)) {
        world.warn_about(object, C::NAME, "needs a BoxCollider2D with is_trigger on, or a CircleCollider2D");
    }
}
