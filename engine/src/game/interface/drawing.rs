//! Draws each widget, and then stacks and clips all the pictures of each tree.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{
    Bar, Button, Panel, Slider, TextField,
    painter::{Paint, Painter},
    tree::{Content, Interface, Placed, Tree},
    widget::settings_on,
    words::{is_mirrored, label, plain_label},
};
use crate::{
    color::Color,
    draw::{DrawList, Label, Stacking, Style},
    game::text::Text,
    math::{Anchor, X, Y},
    settings::{Skin, Theme},
    world::{Obj, World},
};

const DISABLED_OPACITY: f64 = 0.45;
const HINT_OPACITY: f64 = 0.45;
const THUMB_OPACITY: f64 = 0.6;
const BLINK_SECS: f64 = 0.5;

/// The share of a button's width that its text may take, beside a detail.
const TEXT_SHARE: f64 = 0.7;

/// The width of a slider's handle and the height of its track, as shares of its height.
const HANDLE: f64 = 0.5;
const TRACK: f64 = 0.4;

/// Draws the interface together with what `draw_components` adds, some of which is inside it.
pub(crate) fn draw_with(list: &mut DrawList, world: &World, draw_components: impl FnOnce(&mut DrawList)) {
    let trees = &world.resource::<Interface>().trees;
    if trees.is_empty() {
        return draw_components(list);
    }
    let (first_batch, mut stackings) = (list.batch_count(), FxHashMap::default());
    for tree in trees {
        draw_tree(list, world, tree, &mut stackings);
    }
    draw_components(list);
    list.restack(first_batch, |object| stackings.get(&object).copied());
}

fn draw_tree(list: &mut DrawList, world: &World, tree: &Tree, stackings: &mut FxHashMap<Obj, Stacking>) {
    let theme = &world.content().project.theme;
    let top = Stacking { z_index: tree.z_index(), order: 0, clip: None, opacity: 1.0, ink: Some(theme.text) };
    // For each node so far: what its children begin from, and the window that those which it places are seen in.
    let mut inherited: Vec<(Stacking, Option<[DVec2; 2]>)> = Vec::with_capacity(tree.nodes.len());
    for (index, node) in tree.nodes.iter().enumerate() {
        let (outer, window) = node.parent.map_or((top, None), |parent| inherited[parent]);
        let mut stacking = Stacking { order: stackings.len(), ..outer }.clipped(window.filter(|_| node.is_flowed));
        let (object, mut window) = (node.object, None);
        if !world.exists(object) || !world.is_active(object) {
            inherited.push((stacking, None));
            continue;
        }
        if node.sizing.is_some() {
            let (parallax, unlit) = (world.parallax(object, [1.0; 2]), !world.is_on_screen(object));
            let draw = |list: &mut DrawList| {
                let mut painter = Painter::new(list, world, object);
                stacking = draw_widgets(&mut painter, tree, index, stacking);
                let (corner, size) = tree.own_window(index);
                window = painter.in_picture(corner, size).filter(|_| tree.boxes[index].overflow > 0.0);
            };
            let style = Style { unlit, ..Style::default() };
            list.with_style(style, |list| list.with_parallax(parallax, top.z_index, draw));
        }
        inherited.push((stacking, window));
        let is_plain_text = node.sizing.is_none() && world.get::<Text>(object).is_some();
        stackings.insert(object, Stacking { ink: stacking.ink.filter(|_| is_plain_text), ..stacking });
    }
}

/// Draws an object's widgets, and gives the stacking of it and its children.
fn draw_widgets(painter: &mut Painter, tree: &Tree, index: usize, mut stacking: Stacking) -> Stacking {
    let (world, node, placed) = (painter.world, &tree.nodes[index], tree.boxes[index]);
    let (theme, object) = (&world.content().project.theme, node.object);
    let is_lit = node.is_control && tree.is_lit(world, object);
    if let Some(panel) = settings_on::<Panel>(world, object) {
        if panel.covers {
            painter.cover(panel.backdrop.unwrap_or(theme.backdrop));
        }
        let Panel { color, border, region, slice, tiled, .. } = *panel;
        let skin = Skin { color, border, sprite: panel.sprite.clone(), region, slice, tiled };
        painter.paint(Paint::of(&skin, &theme.panel, Theme::PANEL), placed.corner, placed.size);
        stacking.opacity *= panel.opacity;
        stacking.ink = panel.text_color.or(stacking.ink);
    }
    if let Some(bar) = settings_on::<Bar>(world, object) {
        draw_bar(painter, [&bar.track, &bar.fill], placed.corner, placed.size, bar.share(world, object));
    }
    if let Some(slider) = world.enabled::<Slider>(object) {
        let settings = world.settings(slider);
        draw_slider(painter, settings, placed, settings.share_of(settings.value(world, slider)), is_lit);
    }
    if let Some(button) = settings_on::<Button>(world, object) {
        stacking.ink = Some(draw_button(painter, button, &node.content, placed, is_lit));
        stacking.opacity *= if button.is_disabled(world, object) { DISABLED_OPACITY } else { 1.0 };
    } else if let Some(field) = FieldText::of(world, tree, index) {
        draw_field(painter, &field, placed, is_lit);
        stacking = stacking.clipped(painter.in_picture(placed.corner, placed.size));
    }
    if placed.overflow > 0.0 {
        let (bar, axis) = (tree.scroll_bar(world, index), tree.axis(index));
        let (mut corner, mut size) = (bar.corner, bar.size);
        (corner[axis], size[axis]) = (corner[axis] + bar.thumb_start, bar.thumb_length);
        painter.fill(bar.corner, bar.size, theme.track.color.unwrap_or(Theme::TRACK));
        painter.fill(corner, size, theme.text.faded(THUMB_OPACITY));
    }
    stacking
}

fn button_paint<'a>(theme: &'a Theme, [plain, focused]: [&'a Skin; 2], is_lit: bool) -> Paint<'a> {
    match is_lit {
        true => Paint::of(focused, &theme.focused_button, Theme::FOCUSED_BUTTON),
        false => Paint::of(plain, &theme.button, Theme::BUTTON),
    }
}

/// Gives the colour of its text.
fn draw_button(painter: &mut Painter, button: &Button, content: &Content, placed: Placed, is_lit: bool) -> Color {
    let theme = &painter.world.content().project.theme;
    painter.paint(button_paint(theme, [&button.skin, &button.focused_skin], is_lit), placed.corner, placed.size);
    let ink = match is_lit {
        true => button.focused_text_color.unwrap_or(theme.focused_text),
        false => button.text_color.unwrap_or(theme.text),
    };
    let Content::Label { text, detail, size } = content else { return ink };
    let (middle, room) = (placed.corner + placed.size / 2.0, placed.size.x - size);
    let world = painter.world;
    let [text, detail] = [text, detail].map(|words| Label { color: ink, ..label(world, words, *size) });
    if detail.text.is_empty() {
        painter.write(Label { position: middle, anchor: Anchor::Center, ..text }, room);
        return ink;
    }
    let side = DVec2::X * room / 2.0;
    let mut ends = [(middle - side, Anchor::MidLeft), (middle + side, Anchor::MidRight)];
    ends.rotate_left(is_mirrored(world).into());
    let [text, detail] =
        [(text, ends[0]), (detail, ends[1])].map(|(it, (position, anchor))| Label { position, anchor, ..it });
    let beside_detail = room - detail.layout().size().x - size / 2.0;
    let used = painter.write(text, beside_detail.max(TEXT_SHARE * room));
    painter.write(detail, room - used - size / 2.0);
    ink
}

fn draw_bar(painter: &mut Painter, [track, fill]: [&Skin; 2], corner: DVec2, size: DVec2, share: f64) {
    let theme = &painter.world.content().project.theme;
    painter.paint(Paint::of(track, &theme.track, Theme::TRACK), corner, size);
    let mut full = size;
    full[if size.y > size.x { Y } else { X }] *= share;
    if share > 0.0 {
        painter.paint(Paint::of(fill, &theme.fill, Theme::FILL), corner + DVec2::Y * (size.y - full.y), full);
    }
}

/// How far along a slider the middle of its handle is at an x of its object's own pixels, from 0 to 1.
pub(super) fn slider_share_at(placed: Placed, x: f64) -> f64 {
    let handle = HANDLE * placed.size.y;
    ((x - placed.corner.x - handle / 2.0) / (placed.size.x - handle).max(1.0)).clamp(0.0, 1.0)
}

fn draw_slider(painter: &mut Painter, slider: &Slider, placed: Placed, share: f64, is_lit: bool) {
    let Placed { corner, size, .. } = placed;
    let (handle, track) = (size.with_x(HANDLE * size.y), size.with_y(TRACK * size.y));
    let left = share * (size.x - handle.x);
    let filled = (left + handle.x / 2.0) / size.x;
    draw_bar(painter, [&slider.track, &slider.fill], corner + DVec2::Y * (size.y - track.y) / 2.0, track, filled);
    let (theme, unset) = (&painter.world.content().project.theme, Skin::default());
    painter.paint(button_paint(theme, [&unset; 2], is_lit), corner + DVec2::X * left, handle);
}

/// The line in a text field.
struct FieldText<'a> {
    settings: &'a TextField,
    text: &'a str,
    hint: &'a str,
    size: f64,
    /// The x at which it begins. It moves to the left to keep the caret in view.
    left: f64,
    /// The caret's x, while there is one.
    caret: Option<f64>,
}

impl<'a> FieldText<'a> {
    fn of(world: &'a World, tree: &'a Tree, index: usize) -> Option<Self> {
        let (node, placed) = (&tree.nodes[index], tree.boxes[index]);
        let Content::Field { hint, size } = &node.content else { return None };
        let field = world.enabled::<TextField>(node.object)?;
        let (settings, size) = (world.settings(field), *size);
        let text = settings.text(world, field);
        let caret = world.state(field).caret.map(|letters| {
            let byte = text.char_indices().nth(letters).map_or(text.len(), |(byte, _)| byte);
            plain_label(world, text, size).layout().caret(byte).x
        });
        let left = placed.corner.x + size / 2.0 - (caret.unwrap_or_default() + size - placed.size.x).max(0.0);
        Some(Self { settings, text, hint, size, left, caret: caret.map(|caret| left + caret) })
    }
}

/// How many letters of a text field stand before the gap that is nearest to an x of its object's own pixels.
pub(super) fn caret_at(world: &World, tree: &Tree, index: usize, x: f64) -> usize {
    let Some(FieldText { text, size, left, .. }) = FieldText::of(world, tree, index) else { return 0 };
    let byte = plain_label(world, text, size).layout().byte_at(DVec2::X * (x - left));
    text.char_indices().take_while(|(start, _)| *start < byte).count()
}

fn draw_field(painter: &mut Painter, field: &FieldText, placed: Placed, is_lit: bool) {
    let (world, middle) = (painter.world, placed.corner.y + placed.size.y / 2.0);
    let theme = &world.content().project.theme;
    painter.paint(Paint::of(&field.settings.skin, &theme.track, Theme::TRACK), placed.corner, placed.size);
    let line = match field.text {
        "" => Label { color: theme.text.faded(HINT_OPACITY), ..label(world, field.hint, field.size) },
        typed => Label { color: theme.text, ..plain_label(world, typed, field.size) },
    };
    painter.write(Label { position: DVec2::new(field.left, middle), anchor: Anchor::MidLeft, ..line }, f64::INFINITY);
    let blinks_on = (world.tick() / u64::from(world.ticks(BLINK_SECS).max(1))).is_multiple_of(2);
    if let Some(x) = field.caret.filter(|_| blinks_on || world.input().typed.is_some()) {
        let size = DVec2::new(painter.line_width(), field.size);
        painter.fill(DVec2::new(x, middle - field.size / 2.0), size, theme.text);
    }
    if is_lit {
        painter.outline(placed.corner, placed.size, theme.focused_button.color.unwrap_or(Theme::FOCUSED_BUTTON));
    }
}
