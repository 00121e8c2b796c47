//! The lines of the Objects panel for what the running game has made, grouped by prefab.

use std::{collections::BTreeSet, rc::Rc};

use egui::{RichText, Ui};
use ledge_engine::Obj;
use ledge_tools::{debug::Moment, live, session::stem};
use lucide_icons::Icon;

use super::values;
use crate::{widgets, workspace::Workspace};

/// While the game runs, the list is brought up to date after so many ticks.
const REFRESH_TICKS: u64 = 8;

pub(super) enum Line {
    /// A prefab's path, and how many objects there are of it.
    Group(String, usize),
    /// With its depth below the group.
    Object(Obj, usize),
}

/// What a list of lines was made for.
#[derive(PartialEq)]
struct Source {
    revision: u64,
    tick: u64,
    stop: Option<Moment>,
    is_paused: bool,
    query: String,
}

#[derive(Default)]
struct State {
    /// The groups that are unfolded.
    open: BTreeSet<String>,
    lines: Option<(Source, Rc<[Line]>)>,
}

/// The lines that show. A query unfolds every group that has a match.
pub(super) fn lines(workspace: &mut Workspace, query: &str) -> Rc<[Line]> {
    let (session, state) = (&workspace.session, workspace.states.get::<State>());
    let Some(play) = &session.play else { return Rc::new([]) };
    let world = play.world();
    let source = Source {
        revision: play.history().revision(),
        tick: if play.paused { world.tick() } else { world.tick() / REFRESH_TICKS },
        stop: session.debug_stop().map(|stop| stop.moment),
        is_paused: play.paused,
        query: query.into(),
    };
    state.lines.take_if(|(old, _)| *old != source);
    let work_out = || {
        let mut lines = Vec::new();
        for mut group in live::groups(world) {
            if !widgets::matches(stem(&group.origin), query) {
                group.objects.retain(|object| widgets::matches(world.name(*object), query));
            }
            let is_open = !query.is_empty() || state.open.contains(&group.origin);
            lines.extend((!group.objects.is_empty()).then_some(Line::Group(group.origin, group.objects.len())));
            for top in group.objects.into_iter().filter(|_| is_open) {
                let depth = |member| world.lineage(member).take_while(|above| *above != top).count();
                lines.extend(world.family(top).into_iter().map(|member| Line::Object(member, depth(member))));
            }
        }
        (source, lines.into())
    };
    state.lines.get_or_insert_with(work_out).1.clone()
}

/// Unfolds the group of an object that has been selected elsewhere.
pub(super) fn reveal(workspace: &mut Workspace, id: &str) {
    let world = workspace.session.world();
    let prefab = world.find_id(id).and_then(|object| world.lineage(object).find_map(|above| world.spawned_from(above)));
    let state = workspace.states.get::<State>();
    if prefab.is_some_and(|prefab| state.open.insert(prefab.into())) {
        state.lines = None;
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, line: &Line) {
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    match *line {
        Line::Group(ref origin, count) => {
            let icon = if state.open.contains(origin) { Icon::ChevronDown } else { Icon::ChevronRight };
            let text = RichText::new(widgets::with_icon(icon, &format!("{} × {count}", stem(origin))))
                .color(values::color(ui));
            let response = widgets::named(widgets::list_item(ui, false, text), &format!("{count} of {}", stem(origin)));
            if response.on_hover_text(format!("{origin}: in this run only.")).clicked() {
                if !state.open.remove(origin) {
                    state.open.insert(origin.clone());
                }
                state.lines = None;
            }
        }
        Line::Object(object, depth) => {
            ui.add_space(21.0 + depth.min(8) as f32 * 12.0);
            let world = session.world();
            if !world.exists(object) {
                ui.weak("destroyed");
                return;
            }
            let id = world.id(object).to_owned();
            let number = id.rsplit_once('#').filter(|_| depth == 0).map(|(_, number)| format!(" #{number}"));
            let name = format!("{}{}", world.name(object), number.unwrap_or_default());
            let text = if world.is_active(object) { RichText::new(&name) } else { RichText::new(&name).weak() };
            let response = widgets::list_item(ui, session.selection.contains(id.as_str()), text);
            if widgets::named(response, &format!("Object {name}")).clicked() {
                session.select(&id);
            }
        }
    }
}
