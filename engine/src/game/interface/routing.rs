//! Which tree gets the keys and which the pointer, and working those that a scene's objects make.

use glam::{DVec2, IVec2};

use super::{
    Button, Intent, Layout, Panel,
    focus::announce,
    operate::{DIRECTIONS, operate},
    text_field::typing_in,
    tree::{Interface, Tree},
    widget::settings_on,
};
use crate::{
    content::Content,
    game::{flow, movement::PlayerController},
    world::World,
};

/// How long a direction is held before the focus moves on by itself, and how long each step then takes.
const REPEAT_DELAY_SECS: f64 = 0.4;
const REPEAT_SECS: f64 = 0.08;

/// The trees that are neither switched off nor paused, from the front.
fn running_trees(world: &World) -> impl Iterator<Item = &Tree> {
    let runs =
        |tree: &&Tree| world.exists(tree.root) && world.is_active(tree.root) && flow::keeps_running(world, tree.root);
    world.resource::<Interface>().trees.iter().rev().filter(runs)
}

/// The tree that has the keys and pads: the first from the front that has a use for them, or covers the rest.
pub(super) fn key_holder(world: &World) -> Option<&Tree> {
    // Such as the dialogue box, whose owner reads the keys.
    let is_engines_notice = |tree: &Tree| world.is_generated(tree.root) && tree.controls(world).next().is_none();
    let takes_keys = |tree: &Tree| tree.key_controls(world).next().is_some();
    running_trees(world).find(|tree| takes_keys(tree) || is_engines_notice(tree) || tree.covers_game(world))
}

/// Whether a control has the focus, so that the direction keys are the interface's.
pub fn has_keys(world: &World) -> bool {
    key_holder(world).is_some_and(|tree| tree.focus.control.is_some())
}

/// Whether the interface has a use of its own for an action now, as a button's shortcut or to leave a text field.
pub fn claims_action(world: &World, action: &str) -> bool {
    let holder = key_holder(world).map(|tree| tree.root);
    let has_shortcut = |tree: &Tree| {
        let answers = |button: &Button| button.shortcut == action && (holder == Some(tree.root) || !button.takes_keys);
        tree.controls(world).any(|index| settings_on::<Button>(world, tree.nodes[index].object).is_some_and(answers))
    };
    typing_in(world).is_some() || running_trees(world).any(has_shortcut)
}

fn tree_at(world: &World, at: DVec2) -> Option<&Tree> {
    running_trees(world).find(|tree| {
        let at = tree.point_from_view(world, at);
        let is_solid = |index: &usize| {
            let node = &tree.nodes[*index];
            // An overlay's top object only holds the rest.
            let is_holder = *index == 0 && world.is_generated(node.object);
            let has_panel = node.sizing.is_some() && world.enabled::<Panel>(node.object).is_some();
            node.is_control || tree.boxes[*index].overflow > 0.0 || has_panel && !is_holder
        };
        tree.covers_game(world) || (0..tree.nodes.len()).filter(is_solid).any(|index| tree.is_at(world, index, at))
    })
}

/// Whether a panel, a control or a list that scrolls is at a point of the view.
pub fn is_under_pointer(world: &World, at: DVec2) -> bool {
    tree_at(world, at).is_some()
}

/// Whether any of a game's scenes and prefabs has a Layout, which may come to need the wheel.
pub fn may_scroll(content: &Content) -> bool {
    content.uses_component(<Layout as crate::world::Component>::NAME)
}

pub(super) fn route_input(world: &mut World) {
    let interface = world.resource::<Interface>();
    if interface.trees.is_empty() && !interface.are_players_held {
        return;
    }
    let with_focus = key_holder(world).filter(|tree| tree.focus.control.is_some()).map(|tree| tree.root);
    let holder = with_focus.filter(|top| !world.is_generated(*top));
    let pointer = world.input().pointer.map(|at| DVec2::from(at.map(f64::from)));
    let dragging = running_trees(world).find(|tree| tree.focus.drag.is_some());
    let pointed_at = dragging.or_else(|| tree_at(world, pointer?)).map(|tree| tree.root);
    let is_workable = |tree: &&Tree| tree.controls(world).next().or(tree.scrollers().next()).is_some();
    let tops: Vec<_> = running_trees(world).filter(is_workable).map(|tree| tree.root).collect();
    let has_focus = |tree: &Tree| tree.focus.control.is_some() && !world.is_generated(tree.root);
    let are_players_held = running_trees(world).any(has_focus);
    hold_players(world, are_players_held);
    for top in tops {
        // The engine's own are worked by their owners.
        if world.exists(top) && !world.is_generated(top) {
            let mut intent = Intent::read(world, holder == Some(top));
            if intent.has_keys {
                intent.step = with_repeats(world, intent.step);
            }
            if pointed_at != Some(top) {
                (intent.pointer, intent.click) = (None, false);
            }
            operate(world, top, intent).play_sound(world);
        }
        announce(world, top);
    }
}

/// The step that was pressed, or from time to time the one that is held.
fn with_repeats(world: &mut World, pressed: IVec2) -> IVec2 {
    let (actions, held) = (&world.content().actions, world.input().held.of_anyone());
    let is_held = |name: &str| actions.find_own(name).is_some_and(|action| held.has(action));
    let held: IVec2 = DIRECTIONS.into_iter().filter(|(name, _)| is_held(name)).map(|(_, way)| way).sum();
    let (delay, interval) = (world.ticks(REPEAT_DELAY_SECS), world.ticks(REPEAT_SECS).max(1));
    let old = world.resource::<Interface>().held_ticks;
    let ticks = match pressed {
        IVec2::ZERO => old.filter(|_| held != IVec2::ZERO).map(|ticks| ticks + 1),
        _ => Some(0),
    };
    let repeats = pressed == IVec2::ZERO && ticks.is_some_and(|ticks| ticks >= delay);
    let ticks = if repeats { Some(delay.saturating_sub(interval)) } else { ticks };
    if ticks != old {
        world.resource_mut::<Interface>().held_ticks = ticks;
    }
    if repeats { held } else { pressed }
}

/// Keeps the keys that work the interface from also moving the players.
fn hold_players(world: &mut World, are_held: bool) {
    if world.resource::<Interface>().are_players_held != are_held {
        world.resource_mut::<Interface>().are_players_held = are_held;
    } else if !are_held {
        return;
    }
    for controller in world.attached::<PlayerController>().collect::<Vec<_>>() {
        PlayerController::leave_input_to_interface(world, controller, are_held);
    }
}

/// Whether this tick's keys have gone to the interface.
pub(super) fn has_taken_keys(world: &World) -> bool {
    world.resource::<Interface>().are_players_held || has_keys(world)
}
