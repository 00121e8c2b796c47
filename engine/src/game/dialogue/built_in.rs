//! The dialogue box that a game has until it names a prefab of its own.

use glam::DVec2;

use super::dialogue_box::{CHOICES, LINE, MORE, NAME, PORTRAIT, WORDS};
use crate::{
    content::ObjectTemplate,
    game::{
        interface::{Align, Button, Direction, Justify, Layout, Panel},
        sprites::SpriteRenderer,
        text::Text,
    },
    math::Anchor,
    settings::Theme,
    world::World,
};

/// The widest that the box gets, in heights of its text. Longer lines are hard to read.
const WIDEST: f64 = 28.0;

/// The room for the arrow that says to go on, in heights of the text.
const MARGIN: f64 = 0.75;

/// The position only gives the order in its parent's Layout.
fn part(name: &str, parent: &str, position: DVec2) -> ObjectTemplate {
    ObjectTemplate { parent: Some(parent.into()), ..ObjectTemplate::new(name, position) }
}

pub(super) fn objects(world: &World) -> Vec<ObjectTemplate> {
    let project = &world.content().project;
    let (size, spacing) = (project.text_size(), project.spacing());
    let width = (f64::from(project.view_size().x) - 2.0 * spacing).min(WIDEST * size).floor();
    let gap = (spacing / 2.0).floor();
    let height = f64::from(project.dialogue.lines + 1) * size + gap;
    let text = |words: &str| Text { text: words.into(), size, ..Text::default() };
    let whole = Layout { align: Align::End, anchor: Anchor::MidBottom, size: [width, 0.0], ..Layout::default() };
    let row = Layout { direction: Direction::Row, size: [width, 0.0], ..Layout::default() };
    let column = Layout { gap: Some(gap), grow: true, size: [0.0, height], ..Layout::default() };
    let margin = Layout { justify: Justify::End, size: [(MARGIN * size).ceil(), height], ..Layout::default() };
    vec![
        ObjectTemplate::new("Dialogue box", DVec2::NEG_Y * spacing).with(whole),
        part(CHOICES, "Dialogue box", DVec2::ZERO)
            .with(Panel::default())
            .with(Layout { gap: Some(gap), ..Layout::default() }),
        part("Choice", CHOICES, DVec2::ZERO).with(Button { text: "{item}".into(), ..Button::default() }),
        part(LINE, "Dialogue box", DVec2::Y).with(Panel::default()).with(row),
        part(PORTRAIT, LINE, DVec2::ZERO).with(SpriteRenderer { size: Some([height; 2]), ..SpriteRenderer::default() }),
        part("Column", LINE, DVec2::X).with(column),
        part(NAME, "Column", DVec2::ZERO)
            .with(Text { color: project.theme.fill.color.unwrap_or(Theme::FILL), ..text("") }),
        part(WORDS, "Column", DVec2::Y).with(text("")),
        part("Margin", LINE, 2.0 * DVec2::X).with(margin),
        part(MORE, "Margin", DVec2::ZERO).with(text("▼")),
    ]
}
