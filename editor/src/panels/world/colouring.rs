//! What the World view's rooms are coloured by: how hard each is, or the abilities that it opens with.

use std::collections::BTreeMap;

use egui::{Color32, FontId, Painter, Rect, StrokeKind, Ui, vec2};
use ledge_engine::game::setup::Setup;
use ledge_tools::time::{
    playthrough::Room,
    slack::{WIDEST, describe_window},
    verdict::{Difficulties, Difficulty},
};
use lucide_icons::Icon;

use crate::{
    panels::{Panel, playtest},
    playtest::whole_game::{self, WholeGameState},
    theme,
    view::{painting::tag, rooms::places},
    widgets,
    workspace::Workspace,
};

/// A colour for each set of abilities. None is green or amber, which mean "from the start" and a warning.
const ABILITY_COLORS: [Color32; 5] = [
    Color32::from_rgb(0x4c, 0x9a, 0xf0),
    Color32::from_rgb(0xc0, 0x6c, 0xf5),
    Color32::from_rgb(0x2f, 0xd3, 0xd0),
    Color32::from_rgb(0xf5, 0x6c, 0xb4),
    Color32::from_rgb(0xc9, 0x93, 0x62),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Colouring {
    #[default]
    Plain,
    TightestJump,
    Abilities,
}

const CHOICES: [(Colouring, &str, &str); 3] = [
    (Colouring::Plain, "Plain", "Shows the rooms as they are."),
    (Colouring::TightestJump, "Tightest jump", "Colours each room by the tightest jump on its most forgiving route."),
    (Colouring::Abilities, "Abilities", "Colours each room by the abilities without which no way to it was found."),
];

/// What is said about a room.
pub(super) struct Tint {
    color: Color32,
    pub text: String,
    warnings: Vec<String>,
}

impl Tint {
    /// Colours a room's box on the screen, and labels it under its name.
    pub fn paint(&self, painter: &Painter, room: Rect) {
        painter.rect(room.shrink(1.5), 0.0, self.color.gamma_multiply(0.28), (2.5, self.color), StrokeKind::Inside);
        tag(painter, room.min + vec2(5.0, 21.0), &self.text);
        for (row, warning) in self.warnings.iter().enumerate() {
            let text = widgets::with_icon(Icon::TriangleAlert, warning);
            let galley = painter.layout_no_wrap(text, FontId::proportional(11.0), Color32::BLACK);
            let corner = room.min + vec2(5.0, 41.0 + 20.0 * row as f32);
            painter.rect_filled(Rect::from_min_size(corner, galley.size() + vec2(8.0, 4.0)), 3.0, theme::AMBER);
            painter.galley(corner + vec2(4.0, 2.0), galley, Color32::BLACK);
        }
    }
}

/// Brings up the World view, coloured by abilities.
pub(in crate::panels) fn show_abilities(workspace: &mut Workspace) {
    *workspace.states.get() = Colouring::Abilities;
    Panel::World.reveal(workspace);
}

/// The abilities that a room opens with, in words.
pub(in crate::panels) fn abilities_of(room: &Room) -> String {
    room.opens_with.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
}

/// Shows the choice of a colouring, and what the chosen one has to say. Gives the tint of each room that has one.
pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) -> BTreeMap<String, Tint> {
    let mut tints = BTreeMap::new();
    ui.horizontal_wrapped(|ui| {
        let colouring = workspace.states.get::<Colouring>();
        for (choice, label, tip) in CHOICES {
            ui.selectable_value(colouring, choice, label).on_hover_text(tip);
        }
        let colouring = *colouring;
        if colouring != Colouring::TightestJump {
            workspace.states.get::<Difficulties>().rest();
        }
        tints = match colouring {
            Colouring::Plain => return,
            Colouring::TightestJump => by_tightest_jump(ui, workspace),
            Colouring::Abilities => by_abilities(ui, workspace),
        };
    });
    let is_by_abilities = *workspace.states.get::<Colouring>() == Colouring::Abilities;
    let search = workspace.states.get::<WholeGameState>().search.as_ref().filter(|_| is_by_abilities);
    if let Some(report) = search.map(|search| search.report.clone()) {
        let warnings = egui::ScrollArea::vertical().max_height(80.0);
        warnings.show(ui, |ui| playtest::sequence_breaks(ui, workspace, &report));
    }
    tints
}

fn by_tightest_jump(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace) -> BTreeMap<String, Tint> {
    let difficulties = states.get::<Difficulties>();
    let rooms = || places(session.content()).map(|(name, ..)| name);
    if session.play.as_ref().is_some_and(|play| !play.paused) {
        difficulties.rest();
    } else if ui.ctx().dragged_id().is_none() {
        let setup = Setup { variables: session.starting_variables(), ..Setup::default() };
        difficulties.update(session.document(), &session.jobs, rooms(), &setup);
    }
    ui.separator();
    for (window, label) in [(2, "1–2 ticks"), (6, "6"), (16, "16 or more")] {
        ui.colored_label(theme::slack_color(window), Icon::Circle.unicode().to_string());
        ui.weak(label);
    }
    if let Some(room) = difficulties.measuring() {
        ui.separator();
        ui.weak(format!("Measuring {room}…"));
    }
    let tint = |name: &str| {
        let (color, text) = match difficulties.of(name)? {
            Difficulty::NoGoal => (Color32::GRAY, "no goal".into()),
            Difficulty::NoRoute => (Color32::GRAY, "no route found".into()),
            Difficulty::NoJump => (theme::slack_color(WIDEST), "no jump needed".into()),
            Difficulty::Jump(window) => (theme::slack_color(window), describe_window(window)),
        };
        Some((name.into(), Tint { color, text, warnings: Vec::new() }))
    };
    rooms().filter_map(tint).collect()
}

fn by_abilities(ui: &mut Ui, workspace: &mut Workspace) -> BTreeMap<String, Tint> {
    ui.separator();
    let is_running = workspace.states.get::<WholeGameState>().search.as_ref().is_some_and(|it| it.is_running());
    if !is_running && widgets::action(ui, Icon::Trophy, "Play the game through").clicked() {
        whole_game::start(workspace);
    }
    let slot = &mut workspace.states.get::<WholeGameState>().search;
    playtest::search_status(ui, &workspace.session, slot);
    let Some(search) = slot else { return BTreeMap::new() };
    widgets::failure(ui, search.failure.as_ref());
    let mut sets: Vec<String> = Vec::new();
    let tint = |room: &Room| {
        let (color, text) = match abilities_of(room) {
            _ if !room.is_reached && is_running => return None,
            _ if !room.is_reached => (Color32::GRAY, "no way found".into()),
            // What a room opens with is worked out last.
            set if set.is_empty() && (is_running || !search.report.is_complete) => (Color32::WHITE, "reached".into()),
            set if set.is_empty() => (theme::GREEN, "open from the start".into()),
            set => {
                let index = sets.iter().position(|known| *known == set).unwrap_or_else(|| {
                    sets.push(set.clone());
                    sets.len() - 1
                });
                (ABILITY_COLORS[index % ABILITY_COLORS.len()], format!("opens with {set}"))
            }
        };
        let breaks = search.report.sequence_breaks.iter().filter(|it| it.scene == room.scene);
        let warnings = breaks.map(|it| format!("reached without {}", it.without)).collect();
        Some((room.scene.clone(), Tint { color, text, warnings }))
    };
    search.report.rooms.iter().filter_map(tint).collect()
}
