//! The mouse and touch in one tree: hovering, clicking, the wheel, and dragging a slider or a list.

use glam::DVec2;
use serde::Serialize;

use super::{
    Intent, Slider, TextField,
    drawing::{caret_at, slider_share_at},
    focus::change_focus,
    scrolling::{gutter, notch, scroll_by, set_scroll},
    tree::{Tree, tree_of, unmirrored},
    widget::control_takes_keys,
};
use crate::{
    math::{Point, vector},
    world::{Obj, World},
};

/// How far the pointer moves before a press becomes a drag, in heights of the theme's text.
const SLACK: f64 = 0.5;

/// What the pointer does while its button is down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Drag {
    Slider(Obj),
    /// It holds a scroll bar's thumb, so far from the thumb's beginning.
    Thumb {
        layout: Obj,
        grip: f64,
    },
    /// It holds a layout's children. Until it has moved, letting go presses the button that it came down on.
    Content {
        layout: Obj,
        from: f64,
        scroll: f64,
        has_moved: bool,
        button: Option<Obj>,
    },
}

/// What the pointer has done in a tick.
#[derive(Default)]
pub(super) struct Pointed {
    pub focused: Option<Obj>,
    pub pressed: Option<Obj>,
    pub has_slid: bool,
}

impl Tree {
    /// Whether a point is in the part of a node that is in view.
    pub fn is_at(&self, world: &World, index: usize, at: Point) -> bool {
        self.rect(world, index).contains(at)
            && self.scrollers_above(index).all(|it| self.window(world, it).contains(at))
    }
}

/// A point in an object's own pixels.
fn in_object(world: &World, object: Obj, at: Point) -> DVec2 {
    let transform = unmirrored(world.transform(object));
    transform.local_offset(vector(at - transform.position))
}

pub(super) fn answer(world: &mut World, top: Obj, intent: &Intent) -> Pointed {
    let mut pointed = Pointed::default();
    let Some(tree) = tree_of(world, top).cloned() else { return pointed };
    let at = intent.pointer.map(|at| tree.point_from_view(world, at));
    let control = at.and_then(|at| tree.controls(world).filter(|index| tree.is_at(world, *index, at)).last());
    let hovered = control.map(|index| tree.nodes[index].object);
    let mut drag = tree.focus.drag;
    let input = world.input();
    if let Some(at) = at {
        let mut under: Vec<_> = tree.scrollers().rev().filter(|index| tree.is_at(world, *index, at)).collect();
        let distance = -f64::from(input.wheel) * notch(world);
        if input.wheel != 0 {
            _ = under.iter().any(|scroller| scroll_by(world, &tree, *scroller, distance));
        }
        under.truncate(1);
        if intent.click {
            drag = begin_drag(world, &tree, hovered, under.pop(), at);
            pointed.pressed = hovered.filter(|_| drag.is_none());
        }
        let is_typing = tree.focus.control.is_some_and(|control| is_typed_in(world, control));
        let is_choosing = intent.click || intent.has_pointer_moved && drag.is_none() && !is_typing;
        pointed.focused = hovered.filter(|it| is_choosing && control_takes_keys(world, *it) == Some(true));
        if let Some(drag) = &mut drag {
            pointed.has_slid = follow(world, &tree, drag, at);
        }
    }
    if !input.is_pointer_down
        && let Some(Drag::Content { has_moved: false, button, .. }) = drag.take()
    {
        pointed.pressed = button.filter(|button| world.exists(*button));
    }
    if let Some((field, at)) = pointed.pressed.and_then(|object| world.enabled::<TextField>(object)).zip(at) {
        let object = world.owner(field);
        let caret = tree.index_of(object).map(|index| caret_at(world, &tree, index, in_object(world, object, at).x));
        world.shared_settings(field).begin_typing(world, field, caret);
        pointed.focused = Some(object);
    }
    change_focus(world, top, |focus| (focus.hovered, focus.drag) = (hovered, drag));
    pointed
}

fn is_typed_in(world: &World, control: Obj) -> bool {
    world.exists(control) && world.get::<TextField>(control).is_some_and(|field| world.state(field).caret.is_some())
}

fn begin_drag(world: &World, tree: &Tree, control: Option<Obj>, scroller: Option<usize>, at: Point) -> Option<Drag> {
    if let Some(slider) = control.filter(|control| world.enabled::<Slider>(*control).is_some()) {
        return Some(Drag::Slider(slider));
    }
    let (scroller, layout) = scroller.map(|index| (index, tree.nodes[index].object))?;
    let (at, axis, bar) = (in_object(world, layout, at), tree.axis(scroller), tree.scroll_bar(world, scroller));
    let from_bar = (at - bar.corner - bar.size / 2.0)[1 - axis].abs();
    if control.is_none() && from_bar <= gutter(world) {
        let on_thumb = at[axis] - bar.corner[axis] - bar.thumb_start;
        let grip = if (0.0..=bar.thumb_length).contains(&on_thumb) { on_thumb } else { bar.thumb_length / 2.0 };
        return Some(Drag::Thumb { layout, grip });
    }
    let scroll = tree.scroll(world, scroller);
    Some(Drag::Content { layout, from: at[axis], scroll, has_moved: false, button: control })
}

/// Moves what is dragged to the pointer. Tells whether that has changed a slider.
fn follow(world: &mut World, tree: &Tree, drag: &mut Drag, at: Point) -> bool {
    let (Drag::Slider(object) | Drag::Thumb { layout: object, .. } | Drag::Content { layout: object, .. }) = *drag;
    let Some(index) = tree.index_of(object).filter(|_| world.exists(object)) else { return false };
    let (at, axis) = (in_object(world, object, at), tree.axis(index));
    match drag {
        Drag::Slider(_) => {
            let Some(slider) = world.enabled::<Slider>(object) else { return false };
            let settings = world.shared_settings(slider);
            return settings.slide_to(world, slider, settings.value_at(slider_share_at(tree.boxes[index], at.x)));
        }
        Drag::Thumb { grip, .. } => {
            let bar = tree.scroll_bar(world, index);
            let share = (at[axis] - *grip - bar.corner[axis]) / (bar.size[axis] - bar.thumb_length).max(1.0);
            set_scroll(world, tree, index, share * tree.boxes[index].overflow);
        }
        Drag::Content { from, scroll, has_moved, .. } => {
            *has_moved |= (at[axis] - *from).abs() > SLACK * world.content().project.text_size();
            if *has_moved {
                set_scroll(world, tree, index, *scroll + *from - at[axis]);
            }
        }
    }
    false
}
