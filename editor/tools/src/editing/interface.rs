//! Adding parts of the interface, and ordering them in their layouts.

use glam::DVec2;
use ledge_engine::{
    Component, Obj, World,
    components::{Anchor, Bar, Button, Layout, Panel, Slider, SpriteRenderer, Text, TextField},
    game::interface::{box_of, flowed_children, given_position, is_flowed, is_part},
    math::{X, Y, point, vector},
    project::{Edit, ObjectData},
};
use serde_json::{Value, json};

use super::objects::new_id;
use crate::session::{Id, Session, fields, written};

/// What a new part of the interface begins as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the labels")]
pub enum PartPreset {
    Panel,
    Row,
    Column,
    Grid,
    List,
    Label,
    Picture,
    Button,
    Bar,
    Slider,
    TextField,
}

impl PartPreset {
    /// Every preset.
    pub const ALL: [Self; 11] = [
        Self::Panel,
        Self::Row,
        Self::Column,
        Self::Grid,
        Self::List,
        Self::Label,
        Self::Picture,
        Self::Button,
        Self::Bar,
        Self::Slider,
        Self::TextField,
    ];

    /// What it is called.
    pub fn name(self) -> String {
        if self == Self::TextField { "Text field".into() } else { format!("{self:?}") }
    }

    /// Its components. The first has its box.
    fn components(self, text_size: f64) -> Value {
        let size = |x: f64, y: f64| written((DVec2::new(x, y) * text_size).round());
        match self {
            Self::Panel => json!([{ "type": Panel::NAME }, { "type": Layout::NAME }]),
            Self::Row => json!([{ "type": Layout::NAME, "direction": "row" }]),
            Self::Column => json!([{ "type": Layout::NAME }]),
            Self::Grid => json!([{ "type": Layout::NAME, "direction": "grid" }]),
            Self::List => json!([{ "type": Layout::NAME, "size": size(12.0, 8.0) }]),
            Self::Label => json!([{ "type": Text::NAME, "text": "Label", "size": text_size.round() }]),
            Self::Picture => json!([{ "type": SpriteRenderer::NAME }]),
            Self::Button => json!([{ "type": Button::NAME }]),
            Self::Bar => json!([{ "type": Bar::NAME }]),
            Self::Slider => json!([{ "type": Slider::NAME }]),
            Self::TextField => json!([{ "type": TextField::NAME }]),
        }
    }
}

/// The object that a new part goes into: the selected Panel or Layout, or the one that the selected part is in.
pub fn container(session: &Session) -> Option<Obj> {
    let world = session.world();
    let is_list = |object: Obj| {
        let says_item =
            |child: &Obj| world.get::<Button>(*child).is_some_and(|it| world.settings(it).text.contains("{item"));
        world.get::<Layout>(object).is_some_and(|layout| !world.settings(layout).items.is_empty())
            || world.unsorted_children(object).iter().any(says_item)
    };
    let has_room = |object: &Obj| {
        let is_container = world.get::<Layout>(*object).is_some() || world.get::<Panel>(*object).is_some();
        // A list has one child, which it repeats.
        is_container && (!is_list(*object) || !world.has_children(*object))
    };
    world.lineage(session.only_selected().filter(|selected| is_part(world, *selected))?).find(has_room)
}

/// Adds a part after the others in the [`container`], or with none fixes it to the screen at a point, and selects it.
pub fn add_part(session: &mut Session, preset: PartPreset, at: DVec2) {
    let (world, parent) = (session.world(), container(session));
    let mut object =
        json!({ "name": preset.name(), "components": preset.components(world.content().project.text_size()) });
    let position = match parent {
        Some(parent) => {
            object["parent"] = world.id(parent).into();
            place_after_children(world, parent)
        }
        None => {
            let (anchor, position) = nearest_screen_anchor(world, at);
            object["screen_anchor"] = json!(anchor);
            object["components"][0]["anchor"] = json!(anchor);
            // A panel for a paused game, such as an inventory, must go on in the pause.
            object["while_paused"] = true.into();
            position
        }
    };
    object["position"] = written(position);
    let id = new_id(session);
    let mut objects = vec![(id.clone(), object)];
    if preset == PartPreset::List {
        let row = json!([{ "type": Button::NAME, "text": "{item}" }]);
        objects.push((new_id(session), json!({ "name": "Item", "parent": *id, "components": row })));
    }
    let put = |(id, object): (Id, Value)| {
        Edit::Put(session.scene_file(), id, ObjectData::read(fields(object)).ok().map(Into::into))
    };
    let edits: Vec<_> = objects.into_iter().map(put).collect();
    if session.edit(&format!("Add {}", preset.name().to_lowercase()), edits) {
        session.select(&id);
    }
}

/// A position that comes after those of an object's children along both axes.
fn place_after_children(world: &World, parent: Obj) -> DVec2 {
    let positions = world.unsorted_children(parent).iter().map(|child| vector(given_position(world, *child)));
    positions.reduce(DVec2::max).map_or(DVec2::ZERO, |last| last + 1.0)
}

/// The screen anchor that is nearest to a point of the world, and the point from there.
fn nearest_screen_anchor(world: &World, at: DVec2) -> (Anchor, DVec2) {
    use Anchor::{BottomLeft, BottomRight, Center, MidBottom, MidLeft, MidRight, MidTop, TopLeft, TopRight};
    let view = world.content().project.view_size().as_dvec2();
    let at = world.camera_view(1.0).screen_from_world(at).round();
    let third = (3.0 * at / view).floor();
    if third.min_element() < 0.0 || third.max_element() > 2.0 || third == DVec2::ONE {
        return (Center, DVec2::ZERO);
    }
    let anchors = [TopLeft, MidTop, TopRight, MidLeft, Center, MidRight, BottomLeft, MidBottom, BottomRight];
    let anchor = anchors[(3.0 * third.y + third.x) as usize];
    (anchor, at - anchor.share() * view)
}

/// For an object that a Layout places: the edits that give it the place in the order which it would have at a point of
/// the world. There are none if it has that place already.
pub(super) fn reorder(session: &Session, object: Obj, at: DVec2) -> Option<Vec<Edit>> {
    let world = session.world();
    let parent = world.parent(object).filter(|_| is_flowed(world, object))?;
    let mut order = flowed_children(world, parent);
    order.retain(|child| !world.is_spawned(*child));
    let old = order.iter().position(|child| *child == object)?;
    let middle = |child: Obj| box_of(world, child).unwrap_or_default().center();
    let moved = box_of(world, object)?.moved(point(at - world.position(object)));
    // It passes a neighbour when its leading edge passes that one's middle, which then cannot at once pass it back.
    let passes = |child: Obj, is_later: bool| {
        let apart = (middle(child) - middle(object)).abs();
        let has_passed = |axis: usize| match middle(child)[axis] > middle(object)[axis] {
            true => moved.max[axis] > middle(child)[axis],
            false => moved.min[axis] < middle(child)[axis],
        };
        let is_in_line = box_of(world, child).is_some_and(|it| apart.y < it.size().y / 2);
        let is_on_its_way = (moved.center().x >= middle(child).x) == is_later || apart.x == 0;
        if is_in_line { has_passed(X) } else { has_passed(Y) && (is_on_its_way || has_passed(X)) }
    };
    let later = (old + 1..order.len()).rev().find(|index| passes(order[*index], true));
    let Some(new) = (0..old).find(|index| passes(order[*index], false)).or(later) else { return Some(Vec::new()) };
    order.remove(old);
    order.insert(new, object);
    // Children that are switched off keep their places among the rest.
    let mut places: Vec<_> = order.iter().map(|child| vector(given_position(world, *child))).collect();
    let axis = world.get::<Layout>(parent).map_or(Y, |layout| world.settings(layout).direction.axis());
    places.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
    for index in 1..places.len() {
        places[index][axis] = places[index][axis].max(places[index - 1][axis] + 1.0);
    }
    let changed =
        order.into_iter().zip(places).filter(|(child, place)| vector(given_position(world, *child)) != *place);
    let set = |(child, place)| Edit::Set(session.address(world.id(child)), "position".into(), Some(written(place)));
    Some(changed.map(set).collect())
}
