//! The box on the screen: the project's prefab or the built-in one, whose parts are found by their names.

use std::{borrow::Cow, sync::Arc};

use glam::DVec2;
use ledge_script::Text as ScriptText;
use serde::Serialize;

use super::{built_in, turns::Speech};
use crate::{
    game::{
        interface::{self, Layout, Overlay},
        movement::players,
        sprites::SpriteRenderer,
        text::{GivenText, Text, fill_in_markup, markup_item},
    },
    log::Level,
    math::{Fixed, Point, Transform, fixed, vector},
    typography::Label,
    world::{Component, Handle, Obj, World},
};

/// The names of its parts. A prefab must have the first two.
pub(super) const WORDS: &str = "Words";
pub(super) const CHOICES: &str = "Choices";
pub(super) const NAME: &str = "Name";
pub(super) const PORTRAIT: &str = "Portrait";
/// Shown when the player can go on.
pub(super) const MORE: &str = "More";
/// Holds the line, and is hidden for a choice that has none.
pub(super) const LINE: &str = "Line";

const ID: &str = "@dialogue";

/// In front of a game's own interface, and behind menus.
const Z_INDEX: i32 = 900;

/// The share of the view's height below which a player would be behind the box.
const LOW_IN_VIEW: f64 = 0.7;

/// What fits in the box at once.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Page {
    pub markup: Arc<str>,
    pub letter_count: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct DialogueBox {
    pub top: Obj,
    /// Its distance from the top of the view, if it has been moved there.
    top_margin: Option<Fixed>,
}

/// A line or a name, translated and filled in.
pub(super) fn as_markup<'a>(world: &'a World, text: &'a str) -> Cow<'a, str> {
    fill_in_markup(world, text, true)
}

/// The solver's worlds keep the box in one place, since its place is only seen and would tie play to the camera.
fn would_hide_player(world: &World) -> bool {
    let project = &world.content().project;
    let is_low = |player: Obj| {
        let feet = world.camera_view(1.0).screen_from_world(vector(world.feet(player)));
        feet.y > LOW_IN_VIEW * f64::from(project.view_size().y)
    };
    project.dialogue.avoids_player && !world.is_watching_reads() && players(world).into_iter().any(is_low)
}

impl DialogueBox {
    pub fn open(world: &mut World) -> Option<Self> {
        if let Some(top) = world.find_id(ID) {
            world.set_active(top, true);
            return Some(Self { top, top_margin: None });
        }
        let content = world.content().clone();
        let path = &content.project.dialogue.prefab;
        let mut opened = Self::open_prefab(world, path)?;
        if opened.component::<Text>(world, WORDS).is_none() || opened.component::<Layout>(world, CHOICES).is_none() {
            let cause = format!("a dialogue box needs a Text named {WORDS} and a Layout named {CHOICES}");
            world.log_once(Level::Error, path, cause);
            world.destroy(opened.top);
            opened = Self::open_prefab(world, "")?;
        }
        if would_hide_player(world) {
            opened.move_to_top(world);
        }
        Some(opened)
    }

    fn open_prefab(world: &mut World, prefab: &str) -> Option<Self> {
        let project = &world.content().project;
        let position = project.view_size().as_dvec2() * DVec2::new(0.5, 1.0);
        let overlay = Overlay { id: ID, prefab, position, z_index: Z_INDEX, while_paused: true, backdrop: None };
        Some(Self { top: interface::open(world, overlay, built_in::objects)?, top_margin: None })
    }

    pub fn exists(self, world: &World) -> bool {
        world.exists(self.top)
    }

    /// The solver's worlds keep it for the next line. New objects each time would make every state a new one.
    pub fn close(self, world: &mut World) {
        if self.exists(world) && world.is_watching_reads() {
            world.set_active(self.top, false);
        } else if self.exists(world) {
            world.destroy(self.top);
        }
    }

    /// The component of a part, or of an object in it, so that a part can be a frame around what it shows.
    fn component<C: Component>(self, world: &World, name: &str) -> Option<Handle<C>> {
        world.family(interface::part(world, self.top, name)?).into_iter().find_map(|member| world.get(member))
    }

    /// Tells whether that has changed anything.
    fn switch(self, world: &mut World, name: &str, is_on: bool) -> bool {
        let Some(part) = interface::part(world, self.top, name) else { return false };
        let was_on = world.is_active(part);
        world.set_active(part, is_on);
        was_on != is_on
    }

    fn write(self, world: &mut World, name: &str, markup: Arc<str>, letters_shown: Option<usize>) {
        if let Some(text) = self.component::<Text>(world, name) {
            world.state_mut(text).given = Some(GivenText { markup, letters_shown });
            world.note_pictures_moved(world.owner(text));
        }
    }

    /// Shows who speaks, and breaks their line into pages for the room that is left.
    pub fn prepare(self, world: &mut World, speech: &Speech) -> Vec<Page> {
        let content = world.content().clone();
        let usual = content.project.dialogue.speaker(&speech.speaker).map_or("", |speaker| &speaker.portrait);
        self.set_portrait(world, if speech.portrait.is_empty() { usual } else { &speech.portrait });
        self.write(world, NAME, as_markup(world, &speech.speaker).into(), None);
        self.write(world, WORDS, "".into(), None);
        self.switch(world, NAME, !speech.speaker.is_empty());
        self.switch(world, LINE, speech.line.is_some());
        self.switch(world, CHOICES, false);
        self.arrange(world);
        let Some((line, words)) = speech.line.as_ref().zip(self.component::<Text>(world, WORDS)) else {
            return Vec::new();
        };
        let (text, markup) = (world.settings(words), as_markup(world, line));
        let given_width = world.state(words).layout_width.filter(|width| *width > text.size);
        let label = Label { width: text.width.or(given_width), ..text.label(world, words, &markup) };
        let page = |page: String| Page {
            letter_count: Label { text: &page, ..label }.layout().letter_count(),
            markup: page.into(),
        };
        label.layout().pages(&markup, content.project.dialogue.lines as usize).into_iter().map(page).collect()
    }

    /// A portrait keeps its shape, at the height that the prefab gives it.
    fn set_portrait(self, world: &mut World, path: &str) {
        self.switch(world, PORTRAIT, !path.is_empty());
        let Some(sprite) = self.component::<SpriteRenderer>(world, PORTRAIT).filter(|_| !path.is_empty()) else {
            return;
        };
        let shape = world.content().assets.image(path).map_or(DVec2::ONE, |image| image.size.as_dvec2());
        world.change(sprite, |sprite: &mut SpriteRenderer| {
            sprite.sprite = path.into();
            sprite.size = sprite.size.map(|[_, height]| [height * shape.x / shape.y, height]);
        });
    }

    pub fn show(self, world: &mut World, page: Option<&Page>, letters: usize) {
        if let Some(page) = page {
            self.write(world, WORDS, page.markup.clone(), Some(letters));
        }
    }

    /// Shows the options, or with none, whether the player can go on.
    pub fn offer(self, world: &mut World, options: &[(usize, ScriptText)], can_go_on: bool) {
        self.switch(world, MORE, can_go_on && options.is_empty());
        let list = self.component::<Layout>(world, CHOICES).map(|layout| world.owner(layout));
        match list.filter(|_| self.switch(world, CHOICES, !options.is_empty()) && !options.is_empty()) {
            Some(list) => {
                let labels: Vec<_> = options.iter().map(|(_, text)| markup_item(world, text, true)).collect();
                interface::fill(world, list, labels.into()).expect("it has a Layout");
                self.arrange(world);
                interface::focus_item(world, list, 0);
            }
            None if self.top_margin.is_some() => self.arrange(world),
            None => {}
        }
    }

    /// The place among the options that are shown of the one that has the focus.
    pub fn focused_option(self, world: &World) -> Option<usize> {
        interface::focused_item(world, world.owner(self.component::<Layout>(world, CHOICES)?))
    }

    fn root(self, world: &World) -> Option<Obj> {
        world.unsorted_children(self.top).first().copied()
    }

    /// Puts a box from the lower half of the view as far from the top, with its choices on the other side.
    fn move_to_top(&mut self, world: &mut World) {
        interface::arrange(world);
        let height = fixed(world.content().project.view_size().y.into());
        let Some((root, rect)) = self.root(world).and_then(|root| Some((root, interface::box_of(world, root)?))) else {
            return;
        };
        if rect.center().y > height / 2 {
            self.top_margin = Some(height - rect.max.y);
            // A Layout orders its children by the positions that they were given.
            for child in interface::flowed_children(world, root) {
                move_down(world, child, -2 * interface::given_position(world, child).y);
            }
        }
    }

    /// Lays it out now, and not only at the end of the tick.
    pub fn arrange(self, world: &mut World) {
        interface::arrange(world);
        if let Some(margin) = self.top_margin
            && let Some(rect) = self.root(world).and_then(|root| interface::box_of(world, root))
        {
            move_down(world, self.top, margin - rect.min.y);
        }
    }
}

fn move_down(world: &mut World, object: Obj, distance: Fixed) {
    let local = world.local_transform(object);
    world.teleport_locally(object, Transform { position: local.position + Point::new(0, distance), ..local });
}
