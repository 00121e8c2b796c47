//! Gives a menu its objects, from the built-in prefab or the project's.
//!
//! Either has a Text named `Title`, and a Layout named `Buttons` whose first child is repeated for each button.

use glam::DVec2;
use serde::Serialize;

use super::{MenuState, Page, state::MenuView};
use crate::{
    content::ObjectTemplate,
    game::{
        interface::{self, Button, Layout, Overlay, Panel},
        text::{Text, fill_in, markup_item},
    },
    log::Level,
    math::{Anchor, Fixed, PIXEL, pixels},
    settings::Skin,
    value::Value,
    world::{Obj, World},
};

/// The names of a prefab's parts.
const TITLE: &str = "Title";
const BUTTONS: &str = "Buttons";

/// Lengths in the built-in prefab, in heights of a button's text.
const BUTTON_HEIGHT: f64 = 1.5;
const BUTTON_PITCH: f64 = 1.8;
const BUTTON_WIDTH: f64 = 10.0;
const SLOTS_WIDTH: f64 = 16.0;
const CONTROLS_WIDTH: f64 = 24.0;
const TITLE_HEIGHT: f64 = 3.4;
const TITLE_SIZE: f64 = 2.0;

/// The share of those heights that is left when a menu has little room.
const TIGHTEST: f64 = 0.7;

/// The share of the view that a menu may take.
const LARGEST: f64 = 0.94;

/// The sizes that the built-in prefab is made in, so that a page fits the view. They are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Sizes {
    text: f64,
    title: f64,
    /// The room for the title.
    above: f64,
    button: DVec2,
    gap: f64,
    height: f64,
}

/// All that a menu's objects were made for. They are made again if any of it changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Plan {
    /// Without what changes while the page is up.
    page: Page,
    sizes: Sizes,
    takes_keys: bool,
    z_index: i32,
}

/// A menu's objects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Shown {
    pub top: Obj,
    pub list: Obj,
    title: Option<Obj>,
    plan: Plan,
    middle: DVec2,
}

impl MenuState {
    /// Destroys its objects. Showing it makes them again.
    pub(super) fn hide(&self, world: &mut World) {
        if let Some(shown) = self.shown {
            world.destroy(shown.top);
        }
    }
}

impl MenuView<'_> {
    /// Brings its objects up to date with its page, its words and its place.
    pub(super) fn show(&self, world: &mut World, state: &mut MenuState) -> Option<Shown> {
        let (rows, heading) = (self.rows(world, *state), self.heading(state.page));
        let plan = Plan {
            page: match state.page {
                Page::Listening { .. } => Page::Controls,
                Page::Confirming { item, slot, opener, .. } => Page::Confirming { item, slot, opener, guard_ticks: 0 },
                page => page,
            },
            sizes: Sizes::fitting(world, state.page, &fill_in(world, heading), rows.len()),
            takes_keys: self.takes_keys || state.covers_game(),
            z_index: self.z_index,
        };
        let view = world.content().project.view_size().as_dvec2();
        let middle = self.middle.filter(|_| !state.covers_game()).unwrap_or(view / 2.0);
        let kept = state.shown.filter(|shown| shown.plan == plan && world.exists(shown.list));
        if kept.is_none() {
            state.hide(world);
        }
        let shown = kept.or_else(|| self.build(world, plan, middle))?;
        move_by(world, shown.top, middle - shown.middle);
        state.shown = Some(Shown { middle, ..shown });
        let items = rows.iter().enumerate().map(|(index, row)| {
            let (label, value) = row.words(world, if index == state.chosen { state.page } else { Page::Items });
            Value::Map([("label", label), ("value", value.into())].into_iter().collect())
        });
        let items = Value::List(items.collect());
        interface::fill(world, shown.list, items).ok()?;
        if let Some(title) = shown.title {
            // In a Layout, an empty Text would still take a line.
            world.set_active(title, !heading.is_empty());
            interface::set_item(world, title, markup_item(world, heading, false));
        }
        if kept.is_none() {
            interface::focus_item(world, shown.list, state.chosen.min(rows.len().saturating_sub(1)));
            if let Page::Confirming { opener, .. } = state.page {
                keep_yes_clear_of(world, shown, opener);
            }
        }
        state.shown
    }

    fn build(&self, world: &mut World, plan: Plan, middle: DVec2) -> Option<Shown> {
        let content = world.content().clone();
        let (menus, theme) = (&content.project.menus, &content.project.theme);
        let covers = self.covers_game || plan.page != Page::Items;
        let overlay = Overlay {
            id: self.id,
            prefab: &menus.prefab,
            position: middle,
            z_index: self.z_index,
            while_paused: self.while_paused,
            backdrop: covers.then(|| menus.backdrop.unwrap_or(theme.backdrop)),
        };
        let open = |world: &mut World, overlay| {
            let top = interface::open(world, overlay, |world| built_in_prefab(world, plan.sizes))?;
            let list = interface::part(world, top, BUTTONS).filter(|list| has_button_to_repeat(world, *list));
            if list.is_none() {
                world.destroy(top);
                let text = format!("a menu's prefab needs a Layout named {BUTTONS:?} with a Button in it");
                world.log_once(Level::Error, &menus.prefab, text);
            }
            Some((top, list?))
        };
        // A player must not be left in a menu that has no way out.
        let (top, list) = open(world, overlay).or_else(|| open(world, Overlay { prefab: "", ..overlay }))?;
        world.change(world.get::<Panel>(top)?, |panel| panel.text_color = menus.text);
        for member in world.family(list) {
            if let Some(button) = world.get::<Button>(member) {
                world.change(button, |button| button.takes_keys = plan.takes_keys);
            }
        }
        let title = interface::part(world, top, TITLE);
        if let Some(text) = title.and_then(|title| world.get::<Text>(title)) {
            world.change(text, |text| text.text = "{item}".into());
        }
        Some(Shown { top, list, title, plan, middle })
    }
}

fn has_button_to_repeat(world: &World, list: Obj) -> bool {
    world.enabled::<Layout>(list).is_some()
        && world.family(list)[1..].iter().any(|member| world.enabled::<Button>(*member).is_some())
}

fn move_by(world: &mut World, top: Obj, offset: DVec2) {
    if offset != DVec2::ZERO {
        let mut local = world.local_transform(top);
        local.position += crate::math::point(offset);
        world.teleport_locally(top, local);
    }
}

/// Moves the question until its Yes is clear of the button that asked it. Then no number of clicks in one place can
/// erase a game.
fn keep_yes_clear_of(world: &mut World, shown: Shown, [top, bottom]: [Fixed; 2]) {
    let yes = interface::flowed_children(world, shown.list).get(1).and_then(|yes| interface::box_of(world, *yes));
    if let Some(yes) = yes {
        let (down, up) = (bottom + PIXEL - yes.min.y, yes.max.y + PIXEL - top);
        move_by(world, shown.top, DVec2::Y * pixels(if down < up { down.max(0) } else { -up.max(0) }));
    }
}

impl Sizes {
    fn fitting(world: &World, page: Page, heading: &str, buttons: usize) -> Self {
        let project = &world.content().project;
        let room = LARGEST * project.view_size().as_dvec2();
        let wanted = project.menus.size.unwrap_or(project.text_size());
        let above = if heading.is_empty() { 0.0 } else { TITLE_HEIGHT };
        let height = above + BUTTON_PITCH * (buttons as f64 - 1.0).max(0.0) + BUTTON_HEIGHT;
        let (width, needed) = match page {
            Page::Items => (BUTTON_WIDTH, height),
            // The question may have to move.
            Page::Confirming { .. } => (BUTTON_WIDTH, height + 2.0 * BUTTON_PITCH),
            Page::Slots { .. } => (SLOTS_WIDTH, height),
            Page::Controls | Page::Listening { .. } => (CONTROLS_WIDTH, height),
        };
        // The spacing gives way before the letters do, since a pixel font is sharp at one size only.
        let squeeze = (room.y / (needed * wanted)).clamp(TIGHTEST, 1.0);
        let text = wanted.min(room.y / (needed * squeeze));
        let (unit, title) = (text * squeeze, TITLE_SIZE * text);
        Self {
            text,
            title: title * (room.x / interface::text_width(world, heading, title)).min(1.0),
            above: above * unit,
            button: DVec2::new((width * text).min(room.x), BUTTON_HEIGHT * unit),
            gap: (BUTTON_PITCH - BUTTON_HEIGHT) * unit,
            height: height * unit,
        }
    }
}

fn built_in_prefab(world: &World, sizes: Sizes) -> Vec<ObjectTemplate> {
    let menus = &world.content().project.menus;
    let child = |parent: &str, name: &str, y: f64| ObjectTemplate {
        parent: Some(parent.into()),
        ..ObjectTemplate::new(name, DVec2::Y * y)
    };
    let title = Text { size: sizes.title, anchor: Anchor::Center, ..Text::default() };
    let size = [sizes.button.x, 0.0];
    let column = Layout { gap: Some(sizes.gap), size, anchor: Anchor::MidTop, ..Layout::default() };
    let button = Button {
        text: "{item.label}".into(),
        detail: "{item.value}".into(),
        text_size: Some(sizes.text),
        text_color: menus.text,
        focused_text_color: menus.chosen_text,
        skin: Skin { color: menus.button, ..Skin::default() },
        focused_skin: Skin { color: menus.chosen_button, ..Skin::default() },
        size: [0.0, sizes.button.y],
        ..Button::default()
    };
    vec![
        ObjectTemplate::new("Menu", DVec2::NEG_Y * sizes.height / 2.0),
        child("Menu", TITLE, 0.375 * sizes.above).with(title),
        child("Menu", BUTTONS, sizes.above).with(column),
        child(BUTTONS, "Button", 0.0).with(button),
    ]
}
