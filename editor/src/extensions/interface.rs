//! Resizing parts of the interface, the outlines of layouts, and the functions that a control can call.

use egui::{Painter, Ui};
use glam::{BVec2, DVec2};
use ledge_engine::{
    Component, Obj,
    components::{Anchor, Bar, Button, Layout, Panel, Script, Slider, TextField},
    game::interface::{box_of, is_flowed},
    math::{Rect, vector},
    project::{Address, Edit},
};
use ledge_tools::session::{Session, read_point, written};
use lucide_icons::Icon;
use serde_json::Value;

use super::{
    Extension, Inspected,
    gizmo::{Gizmo, GizmoDrag, GizmoShape, set},
};
use crate::{
    theme,
    view::{
        Handles,
        painting::{MAX_MARKS, corners, dashes},
    },
    widgets::{self, Choices, Form},
    workspace::Workspace,
};

/// Gizmos are asked of every extension for every object, so this one's serve all the interface's components.
pub const PANEL: Extension = Extension { gizmos, ..widget::<Panel>(Icon::PanelTop) };
pub const LAYOUT: Extension = Extension { scene_overlay, ..widget::<Layout>(Icon::LayoutList) };
pub const BUTTON: Extension = widget::<Button>(Icon::MousePointerClick);
pub const BAR: Extension = widget::<Bar>(Icon::BatteryMedium);
pub const SLIDER: Extension = widget::<Slider>(Icon::SlidersHorizontal);
pub const TEXT_FIELD: Extension = widget::<TextField>(Icon::TextCursorInput);

const fn widget<C: Component>(icon: Icon) -> Extension {
    Extension { buttons, prepare_form: prepare_form::<C>, ..Extension::with_icon::<C>(icon) }
}

/// The components that give an object its box, in the order in which they decide its fields.
fn boxes(session: &Session, id: &str) -> Vec<Address> {
    let all = [
        session.settings::<Panel>(id).map(|(address, _)| address),
        session.settings::<Layout>(id).map(|(address, _)| address),
        session.settings::<Button>(id).map(|(address, _)| address),
        session.settings::<Bar>(id).map(|(address, _)| address),
        session.settings::<Slider>(id).map(|(address, _)| address),
        session.settings::<TextField>(id).map(|(address, _)| address),
    ];
    all.into_iter().flatten().collect()
}

fn size_at(session: &Session, address: &Address) -> DVec2 {
    read_point(&session.value(address, "size")).unwrap_or_default()
}

fn buttons(ui: &mut Ui, Workspace { session, .. }: &mut Workspace, inspected: &Inspected) {
    if size_at(session, inspected.address) != DVec2::ZERO
        && widgets::action(ui, Icon::Shrink, "Fit its contents").on_hover_text("Sets its size to 0 by 0.").clicked()
    {
        session.set(inspected.address, "size", Some(written(DVec2::ZERO)));
    }
}

fn prepare_form<C: Component>(form: &mut Form, session: &Session, inspected: &Inspected) {
    offer_functions(form, session, inspected);
    let project = &session.content().project;
    let fits = |first: &Value| match C::NAME {
        name if name == Layout::NAME => first.is_array(),
        name if name == TextField::NAME => first.is_string(),
        _ => first.is_number(),
    };
    let variables = project.variables.iter().filter(|(_, first)| first.is_null() || fits(first));
    let mut choices: Choices = vec![(String::new(), "None".into())];
    choices.extend(variables.map(|(name, _)| (name.clone(), name.clone())));
    form.choices.extend(["items", "variable", "max_variable"].map(|field| (field.into(), choices.clone())));
    form.initial_values.extend([
        ("text_size", project.text_size().round().into()),
        ("gap", project.spacing().into()),
        ("padding", written(DVec2::splat(project.spacing()))),
    ]);
}

/// Makes the functions of the scripts on an object and above it the choices of the fields that name one.
fn offer_functions(form: &mut Form, session: &Session, inspected: &Inspected) {
    let world = session.world();
    let lineage = world.find_id(inspected.id).into_iter().flat_map(|object| world.lineage(object));
    let scripts = lineage.flat_map(|object| world.all_on::<Script>(object));
    let programs = scripts.filter_map(|it| world.content().assets.script(&world.settings(it).script)?.as_ref().ok());
    let functions = programs.flat_map(|program| program.code().functions());
    let is_callback = |name: &str| name.starts_with("on_") || ["start", "update", "draw"].contains(&name);
    let names = functions.filter(|(name, parameters)| (1..=3).contains(parameters) && !is_callback(name));
    let mut choices: Choices = names.map(|(name, _)| (name.to_owned(), name.to_owned())).collect();
    // With no function to choose, the name of one that is yet to be written can be typed.
    if !choices.is_empty() {
        choices.insert(0, (String::new(), "None".into()));
        form.choices.extend(["function", "focus_function"].map(|field| (field.into(), choices.clone())));
    }
}

/// A Layout draws nothing itself.
fn scene_overlay(painter: &Painter, Workspace { session, viewport, .. }: &Workspace) {
    let world = session.world();
    let top = |object: Obj| world.lineage(object).last();
    let edited = session.only_selected().and_then(top);
    for object in world.running::<Layout>().map(|layout| world.owner(layout)).take(MAX_MARKS) {
        let is_bare = world.get::<Panel>(object).is_none() && world.get::<Button>(object).is_none();
        let is_wanted = top(object) == edited || !world.has_children(object);
        if let Some(rect) = box_of(world, object).filter(|_| is_bare && is_wanted && !world.is_generated(object)) {
            let [a, b, c, d] = corners(rect).map(|corner| viewport.projection.screen(corner));
            dashes(painter, &[a, b, c, d, a], theme::ACCENT.gamma_multiply(0.6));
        }
    }
}

/// One on each corner and each edge.
fn gizmos(Workspace { session, tools, viewport, .. }: &Workspace, object: Obj) -> Vec<Gizmo> {
    let world = session.world();
    // Seen as the player sees it, the screen does not lie where the level does.
    let is_in_place = viewport.projection.view.shows_hidden || !world.is_on_screen(object);
    let is_wanted = tools.handles == Handles::Transform && is_in_place && world.rotation(object) == 0.0;
    let Some(rect) = box_of(world, object).filter(|_| is_wanted) else { return Vec::new() };
    let addresses = boxes(session, world.id(object));
    let Some(first) = addresses.first() else { return Vec::new() };
    let anchors = addresses.iter().filter_map(|it| serde_json::from_value(session.value(it, "anchor")).ok());
    let anchor = { anchors }.find(|anchor| *anchor != Anchor::TopLeft).unwrap_or_default();
    let start = Resize {
        address: first.clone(),
        rect,
        size: size_at(session, first),
        anchor,
        is_flowed: is_flowed(world, object),
    };
    let sides = (0..9).map(|index| DVec2::new(f64::from(index % 3 - 1), f64::from(index / 3 - 1)));
    let gizmo = |side: DVec2| {
        let (at, start) = (vector(rect.center()) + vector(rect.size()) * side / 2.0, start.clone());
        Gizmo::new("Resize", at, GizmoShape::Square(theme::ACCENT), move |workspace, drag| {
            start.edits(&workspace.session, drag, side)
        })
    };
    sides.filter(|side| *side != DVec2::ZERO).map(gizmo).collect()
}

/// A box as it was when one of its handles was taken.
#[derive(Clone)]
struct Resize {
    address: Address,
    rect: Rect,
    /// Its `size` field.
    size: DVec2,
    anchor: Anchor,
    is_flowed: bool,
}

impl Resize {
    /// `side` is for each axis the edge that is dragged: −1, 1, or 0 for neither. An axis that is not dragged goes on
    /// fitting its contents.
    fn edits(&self, session: &Session, drag: &GizmoDrag, side: DVec2) -> Vec<Edit> {
        let (scale, is_dragged): (_, BVec2) = (drag.world.scale.abs(), side.cmpne(DVec2::ZERO));
        let old = vector(self.rect.size()) / scale;
        // A box that is centred on the screen stays centred.
        let is_centred = self.anchor.share().cmpeq(DVec2::splat(0.5)) & BVec2::splat(!self.is_flowed);
        let growth = side * (drag.to - drag.from) / scale * DVec2::select(is_centred, DVec2::splat(2.0), DVec2::ONE);
        let new = (old + growth).round().clamp(DVec2::ONE, DVec2::splat(100_000.0));
        let mut edits = vec![set(&self.address, "size", written(DVec2::select(is_dragged, new, self.size)))];
        // The opposite edge stays where it is.
        let shift = (new - old) * (self.anchor.share() - (1.0 - side) / 2.0);
        let shift = DVec2::select(is_dragged & !is_centred, shift, DVec2::ZERO);
        if !self.is_flowed {
            let origin = session.anchor_point(drag.object.object.as_deref().unwrap_or_default());
            let position = vector(drag.local.position) - origin + drag.local.offset(shift).round();
            edits.push(set(&drag.object, "position", written(position)));
        }
        edits
    }
}
