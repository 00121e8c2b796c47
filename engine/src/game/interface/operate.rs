//! Working one tree with a tick's input.

use glam::{DVec2, IVec2};

use super::{
    Button, Slider, TextField,
    arrange::arrange,
    focus::{move_focus, step_focus},
    lists::item_index,
    pointer,
    tree::{Interface, tree_of},
    widget::settings_on,
};
use crate::{
    controls::{ActionSet, Player, Typed},
    world::{Obj, World},
};

/// The actions that move the focus, each with its way.
pub(super) const DIRECTIONS: [(&str, IVec2); 4] =
    [("left", IVec2::NEG_X), ("right", IVec2::X), ("up", IVec2::NEG_Y), ("down", IVec2::Y)];

/// What the player asks of the interface in one tick. A tree's owner may take parts out before it calls [`operate`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// Whether the keys and pads are this tree's.
    pub has_keys: bool,
    /// The way that the focus is to move: −1, 0 or 1 to the right and down.
    pub step: IVec2,
    /// Whether `confirm` or `jump` went down.
    pub confirms: bool,
    /// Where the pointer is in the view.
    pub pointer: Option<DVec2>,
    /// Whether it has moved. One that rests does not take the focus from the keys.
    pub has_pointer_moved: bool,
    /// Whether its button went down.
    pub click: bool,
}

/// What has come of an [`Intent`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Whether the focus or a slider has moved.
    pub has_moved: bool,
    /// The button that was pressed.
    pub pressed: Option<Obj>,
    /// The index of the item that it shows, if it is in a list.
    pub pressed_item: Option<usize>,
    /// Whether the pointer pressed it, and not a key.
    pub was_clicked: bool,
}

/// Whether any player's action went down in this tick. The solver is told that this matters.
fn is_pressed(world: &mut World, name: &str) -> bool {
    let action = world.content().actions.find_own(name).unwrap_or_default();
    world.note_reads(|reads| reads.add_pressed(action.by(Player::FIRST)));
    world.input().pressed != ActionSet::default() && world.input().pressed.of_anyone().has(action)
}

impl Intent {
    /// This tick's input, with that of the keys and pads only if the tree `has_keys`.
    pub fn read(world: &mut World, has_keys: bool) -> Self {
        let input = world.input();
        let mut pressed = |name: &str| has_keys && is_pressed(world, name);
        let step = DIRECTIONS.into_iter().filter(|(name, _)| pressed(name)).map(|(_, way)| way).sum();
        let confirms = pressed("confirm") | pressed("jump");
        Self {
            has_keys,
            step,
            confirms,
            pointer: input.pointer.map(|at| at.map(f64::from).into()),
            has_pointer_moved: world.tick() > 1 && input.pointer != world.resource::<Interface>().last_pointer,
            click: input.click,
        }
    }
}

impl Outcome {
    /// Plays the theme's sound for it, if it has one.
    pub fn play_sound(&self, world: &mut World) {
        let content = world.content().clone();
        if self.pressed.is_some() {
            world.play_sound(&content.project.theme.press_sound, 1.0, 1.0);
        } else if self.has_moved {
            world.play_sound(&content.project.theme.move_sound, 1.0, 1.0);
        }
    }
}

/// Moves the focus, scrolls, slides, types and presses in the tree with this top object. Trees from a scene's objects
/// are worked without this. It plays no sound: see [`Outcome::play_sound`].
pub fn operate(world: &mut World, top: Obj, mut intent: Intent) -> Outcome {
    if tree_of(world, top).is_none() {
        arrange(world);
    }
    let focused = |world: &World| tree_of(world, top)?.focus.control.filter(|control| world.exists(*control));
    let before = focused(world);
    if let Some(field) = before.filter(|_| intent.has_keys) {
        type_in(world, field, &mut intent);
    }
    let pointed = pointer::answer(world, top, &intent);
    let mut has_slid = pointed.has_slid;
    if let Some(control) = pointed.focused {
        move_focus(world, top, control);
    } else if let Some(slider) = before.and_then(|it| world.enabled::<Slider>(it)).filter(|_| intent.step.x != 0) {
        let settings = world.shared_settings(slider);
        let wanted = settings.next_stop(settings.value(world, slider), intent.step.x.signum().into());
        has_slid |= settings.slide_to(world, slider, wanted);
    } else if intent.step != IVec2::ZERO {
        step_focus(world, top, intent.step);
    }
    let has_moved = has_slid || focused(world) != before;
    let by_key = focused(world).filter(|_| intent.confirms);
    if let Some(field) = by_key.and_then(|control| world.enabled::<TextField>(control)) {
        world.shared_settings(field).begin_typing(world, field, None);
    }
    let chosen = pointed.pressed.or(by_key).or_else(|| by_shortcut(world, top, intent.has_keys));
    let button = chosen.and_then(|object| Some((object, world.shared_settings(world.enabled::<Button>(object)?))));
    let Some((object, button)) = button.filter(|(object, button)| !button.is_disabled(world, *object)) else {
        return Outcome { has_moved, ..Outcome::default() };
    };
    let pressed_item = item_index(world, object);
    button.press(world, object);
    Outcome { has_moved, pressed: Some(object), pressed_item, was_clicked: pointed.pressed.is_some() }
}

/// Gives this tick's typing to the focused control, if that is a field which is typed in.
fn type_in(world: &mut World, control: Obj, intent: &mut Intent) {
    let Some(field) = world.enabled::<TextField>(control).filter(|field| world.state(*field).caret.is_some()) else {
        return;
    };
    // A pad has no letters, but must be able to leave.
    let from_pad = intent.confirms.then_some(Typed::Enter).or(world.is_pressed("pause").then_some(Typed::Escape));
    let typed = world.input().typed.or(from_pad);
    intent.confirms = false;
    match typed {
        Some(Typed::Up) => intent.step = IVec2::NEG_Y,
        Some(Typed::Down) => intent.step = IVec2::Y,
        _ => {}
    }
    let leaves = (intent.click || intent.step != IVec2::ZERO).then_some(Typed::Escape);
    for typed in typed.into_iter().chain(leaves) {
        world.shared_settings(field).take(world, field, typed);
    }
}

/// The first button whose shortcut went down. One that takes keys answers only while its tree has them.
fn by_shortcut(world: &mut World, top: Obj, has_keys: bool) -> Option<Obj> {
    let tree = tree_of(world, top)?.clone();
    let with_shortcut = tree.controls(world).filter_map(|index| {
        let object = tree.nodes[index].object;
        let button = settings_on::<Button>(world, object)?;
        (!button.shortcut.is_empty() && (has_keys || !button.takes_keys)).then(|| (object, button.shortcut.clone()))
    });
    let with_shortcut: Vec<_> = with_shortcut.collect();
    with_shortcut.into_iter().find(|(_, action)| is_pressed(world, action)).map(|(object, _)| object)
}
