//! Plays all over one scene, and keeps what goes wrong.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    input::Replay,
    log::Message,
    math::{Rect, vector},
};

use super::{
    Finding, FindingKind,
    boundary::Boundary,
    finding::{by_place, shown},
    footings::Footings,
    traps::{Suspects, Traps},
    unreached::{self, Target},
};
use crate::time::{
    playthrough::arrival::Arrival,
    solver::{
        Survey,
        explorer::Explorer,
        monitor::Budget,
        play::Play,
        rules::{Incident, Objective, Rules, Run, Status, stride},
    },
};

/// How long it first stands still, for the errors that come by a timer.
const WAIT_SECS: f64 = 60.0;

/// The states for a scene that has no player, where only the menu's keys are pressed.
const SCREEN_STATES: u64 = 20_000;

/// A scene is covered when the search has run dry twice, or once after so many states.
const LARGE_SEARCH: u64 = 200_000;

/// It gives up on a pickup or an exit when it has run dry this often.
const TIMES_DRY_FOR_UNREACHED: u32 = 4;

/// Two ways out of the room that are this close are one, in strides.
const SAME_ESCAPE: f64 = 4.0;

/// Going everywhere. A run goes on after an error and after an escape, since more may lie behind them.
struct Roam(Option<Boundary>);

impl Objective for Roam {
    fn judge(&self, rules: &Rules, run: &mut Run, _: bool) -> Status {
        match &self.0 {
            _ if run.is_over() => Status::Lost,
            _ if !rules.is_here(run) => Status::Won,
            Some(boundary) => {
                boundary.watch(run);
                if boundary.is_in_void(run) { Status::Lost } else { Status::Going }
            }
            None => Status::Going,
        }
    }
}

/// What is known of a scene, from all the ways into it.
pub(super) struct Hunt {
    first: Arc<Arrival>,
    seed: u64,
    survey: Survey,
    targets: Vec<Target>,
    errors: Vec<Finding>,
    /// Where the player left the room, and the run that shows it outside.
    escapes: Vec<(DVec2, Replay)>,
    traps: Traps,
    /// Whether no search has run out of its budget.
    pub is_complete: bool,
}

fn rules_for(start: &Arrival, boundary: Option<Boundary>) -> Rules {
    Rules::new(start.run.clone(), start.replay.clone(), Arc::new(Roam(boundary)))
}

impl Hunt {
    pub fn new(first: &Arc<Arrival>, seed: u64) -> Self {
        let has_player = first.run.world.player().is_some();
        Self {
            first: first.clone(),
            seed,
            survey: Survey::new(&rules_for(first, None)),
            targets: if has_player { Target::all(&first.run.world) } else { Vec::new() },
            errors: Vec::new(),
            escapes: Vec::new(),
            traps: Traps::default(),
            is_complete: true,
        }
    }

    /// Takes in the ids of triggers that other runs have touched.
    pub fn count_as_reached<'a>(&mut self, ids: impl Iterator<Item = &'a String>) {
        self.survey.touched.extend(ids.cloned());
    }

    fn missed(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| !self.survey.touched.contains(&target.id))
    }

    /// Whether a pickup or an exit is left to reach.
    pub fn has_unreached(&self) -> bool {
        self.missed().any(Target::must_be_reached)
    }

    /// Covers the scene, looks into the places that may be traps, and spends the rest on what it has not reached.
    pub fn play_from(&mut self, start: &Arrival, budget: Budget) {
        budget.monitor.set_scene(start.scene());
        let boundary = Boundary::around(&start.run);
        let mut explorer = Explorer::new(rules_for(start, boundary.clone()), self.seed);
        let mut footings = Footings::default();
        for incident in &start.run.incidents {
            self.note_incident(incident, start.scene(), start.run.player_box(), || start.replay.clone());
        }
        let play = explorer.wait(WAIT_SECS, budget, &mut self.survey);
        self.note(&explorer, &mut footings, &play);
        let is_screen = start.run.world.player().is_none();
        let is_covered = |explorer: &Explorer| match explorer.times_dry() {
            _ if is_screen => explorer.states >= SCREEN_STATES,
            times => times > 1 || times == 1 && explorer.states >= LARGE_SEARCH,
        };
        let has_given_up = |explorer: &Explorer| explorer.times_dry() >= TIMES_DRY_FOR_UNREACHED;
        // What other runs have touched still shows this search the way through the level.
        let mut own_survey = self.survey.local_survey();
        let mut is_decided = true;
        for (share, is_last) in [(0.4, false), (0.85, true)] {
            let turn = budget.share(share);
            while turn.is_left()
                && (!is_covered(&explorer) || is_last && self.has_unreached() && !has_given_up(&explorer))
            {
                let is_aim = |target: &&Target| match is_last && self.has_unreached() {
                    true => target.must_be_reached() && !self.survey.touched.contains(&target.id),
                    false => !own_survey.touched.contains(&target.id),
                };
                explorer.aim_at(self.targets.iter().filter(is_aim).map(|target| target.place).collect());
                for play in explorer.round(turn, &mut own_survey) {
                    self.note(&explorer, &mut footings, &play);
                }
                self.survey.merge_touched(&own_survey);
            }
            let suspects = Suspects { explorer: &explorer, boundary: &boundary, seed: self.seed };
            is_decided = self.traps.look_into(&suspects, &mut footings, budget.share(if is_last { 1.0 } else { 0.6 }));
        }
        self.survey.merge(own_survey);
        self.is_complete &= is_decided && is_covered(&explorer) && (!self.has_unreached() || has_given_up(&explorer));
    }

    fn note(&mut self, explorer: &Explorer, footings: &mut Footings, play: &Play) {
        footings.note(play);
        for (tick, own, incident) in &play.incidents {
            // An error as the next scene starts is that scene's.
            let run = play.winner.as_ref().filter(|_| *tick == play.ticks).unwrap_or(&explorer.rules().root);
            let replay = || explorer.rules().replay(explorer.inputs(&play.way_to(*tick)));
            self.note_incident(incident, run.world.scene_name(), *own, replay);
        }
    }

    fn note_incident(&mut self, incident: &Incident, scene: &str, own: Option<Rect>, replay: impl Fn() -> Replay) {
        match incident {
            Incident::Escape(at) => {
                let (at, stride) = (vector(*at), stride(&self.first.run.world));
                if self.escapes.iter().all(|(known, _)| known.distance(at) > stride) {
                    self.escapes.push((at, replay()));
                }
            }
            Incident::Error(error) => {
                let (site, message) = site_and_message(error);
                if self.errors.iter().all(|known| known.site != site) {
                    let position = own.map_or(DVec2::ZERO, |own| vector(own.center()));
                    let finding =
                        Finding::new(FindingKind::Error, scene, position, format!("{}: {}", error.source, error.text));
                    self.errors.push(Finding { replay: Some(replay()), site, message, ..finding });
                }
            }
        }
    }

    /// All that it has found. A search that was cancelled says nothing of what it had yet to reach.
    pub fn findings(&self, is_cancelled: bool) -> Vec<Finding> {
        let world = &self.first.run.world;
        let escape = |place: Vec<&(DVec2, Replay)>| {
            let (at, replay) = place.iter().min_by_key(|(_, replay)| replay.ticks())?;
            let text = format!("The player can get out of the room at {}, and live.", shown(*at));
            let finding = Finding {
                replay: Some(replay.clone()),
                ..Finding::new(FindingKind::Escape, world.scene_name(), *at, text)
            };
            Some(finding.around(place.iter().map(|(at, _)| *at), stride(world)))
        };
        let escapes = by_place(self.escapes.iter().collect(), SAME_ESCAPE * stride(world), |(at, _)| *at);
        let missed = self.missed().filter(|_| !is_cancelled).collect();
        (self.errors.iter().chain(&self.traps.findings).cloned())
            .chain(escapes.into_iter().filter_map(escape))
            .chain(unreached::findings(world, missed, &self.survey, self.is_complete))
            .collect()
    }
}

/// What tells an error from others in this version of the game, and what does so after its script has been edited.
fn site_and_message(error: &Message) -> (String, String) {
    let first_line = error.text.lines().next().unwrap_or_default();
    let (site, message) =
        first_line.split_once(": ").filter(|(line, _)| line.starts_with("line ")).unwrap_or((first_line, first_line));
    (format!("{}: {site}", error.source), format!("{}: {message}", error.source))
}
