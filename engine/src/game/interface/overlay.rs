//! The engine's own interface, such as a menu or the dialogue box.
//!
//! Its owner [opens](open) it, finds its [parts](part) by name, and gives them their words with [`set_item`] and
//! [`fill`]. In each tick it calls [`operate`], and it closes it with [`World::destroy`]. A change of scene destroys it
//! too, so the owner asks [`World::exists`] first.
//!
//! [`set_item`]: super::set_item
//! [`fill`]: super::fill
//! [`operate`]: super::operate

use glam::DVec2;

use super::Panel;
use crate::{
    color::Color,
    content::{ObjectTemplate, PrefabTemplate},
    math::Anchor,
    world::{Obj, World},
};

/// What to [`open`].
#[derive(Clone, Copy, Debug)]
pub struct Overlay<'a> {
    /// An id for its top object that nothing else has, such as `@dialogue`.
    pub id: &'a str,
    /// The path of the project's prefab that replaces the built-in one, or nothing.
    pub prefab: &'a str,
    /// The point of the view that the prefab's position is measured from, unless it has a `screen_anchor`.
    pub position: DVec2,
    /// Higher is in front, and has the keys first.
    pub z_index: i32,
    /// Whether it goes on while the game is paused.
    pub while_paused: bool,
    /// The colour laid over the game behind it, if any.
    pub backdrop: Option<Color>,
}

/// Builds a piece of the engine's own interface from the project's prefab, or if that is missing from the objects that
/// `built_in` gives, of which the first is the top. Gives an object with an invisible [`Panel`] that holds it all.
///
/// Its objects are [generated](World::is_generated). They are laid out at the end of the tick, or by
/// [`arrange`](super::arrange).
pub fn open(world: &mut World, overlay: Overlay, built_in: impl FnOnce(&World) -> Vec<ObjectTemplate>) -> Option<Obj> {
    let own = world.content().prefab(overlay.prefab).cloned();
    let prefab = own.or_else(|| PrefabTemplate::of(built_in(world)))?;
    let is_anchored = prefab.scene.objects[&prefab.root].screen_anchor.is_some();
    let panel = Panel {
        color: Some(Color::BLACK.faded(0.0)),
        border: Some(Color::BLACK.faded(0.0)),
        covers: overlay.backdrop.is_some(),
        backdrop: overlay.backdrop,
        z_index: overlay.z_index,
        ..Panel::default()
    };
    let holder = ObjectTemplate {
        screen_anchor: Some(Anchor::TopLeft),
        while_paused: overlay.while_paused,
        ..ObjectTemplate::new(overlay.id, if is_anchored { DVec2::ZERO } else { overlay.position }).with(panel)
    };
    let top = world.generate(&PrefabTemplate::of(vec![holder])?, overlay.id, None)?;
    world.generate(&prefab, &format!("{}/{}", overlay.id, prefab.root), Some(top));
    Some(top)
}

/// The first object of a name in what has been opened.
pub fn part(world: &World, top: Obj, name: &str) -> Option<Obj> {
    world.family(top).into_iter().find(|member| world.name(*member) == name)
}
