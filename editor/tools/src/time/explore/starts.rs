//! Where exploring a scene begins: as the player really comes to it, with all that it has gained on the way.

use std::{collections::BTreeMap, sync::Arc};

use ledge_engine::{Content, game::setup::Setup, input::Replay};
use rustc_hash::FxHashSet;

use super::Options;
use crate::time::{
    playthrough::{
        arrival::Arrival,
        journey::{Journey, NextRoom},
        scene_links::SceneLinks,
    },
    solver::{SolveError, monitor::Budget, rules::Run, survey::touched_ids},
};

/// How many states go into finding other ways into a scene where nothing is left to reach.
const LOOK_AROUND: u64 = 50_000;

/// The most ways in that a scene is explored from, besides the first.
const MAX_OTHERS: usize = 4;

pub(super) struct Starts<'a> {
    content: &'a Arc<Content>,
    links: &'a SceneLinks,
    journey: Journey<'a>,
    /// By scene, the ids of what the recordings touch.
    recorded: BTreeMap<String, FxHashSet<String>>,
}

fn begin(content: &Arc<Content>, scene: &str, setup: Setup) -> Result<Arrival, SolveError> {
    let replay = Replay::new(scene, setup);
    Ok(Arrival::first(Run::new(replay.start(content)?), replay))
}

/// A scene that starts by itself, with what its settings say that it needs.
pub(super) fn by_itself(content: &Arc<Content>, scene: &str) -> Result<Arrival, SolveError> {
    let variables = content.scene(scene)?.settings.needs.clone().into_iter().collect();
    begin(content, scene, Setup { variables, ..Setup::default() })
}

impl<'a> Starts<'a> {
    pub fn new(content: &'a Arc<Content>, links: &'a SceneLinks, options: &Options) -> Result<Self, SolveError> {
        let start = begin(content, &content.project.start_scene, Setup::default())?;
        let objective = NextRoom { allows_errors: true, ..NextRoom::default() };
        let journey = Journey::new(links, objective, options.seed, [Arc::new(start)]);
        let mut starts = Self { content, links, journey, recorded: BTreeMap::new() };
        // One that begins in the middle of a level may begin where no player can get.
        for recording in options.recordings.iter().filter(|it| it.setup.feet.is_none() && it.ticks() <= Replay::LONGEST)
        {
            starts.follow(recording);
        }
        Ok(starts)
    }

    fn follow(&mut self, recording: &Replay) {
        let start_scene = &self.content.project.start_scene;
        let scene = recording.scene.as_ref().unwrap_or(start_scene);
        let is_new_game = scene == start_scene && recording.setup == Setup::default();
        let Ok(mut so_far) = begin(self.content, scene, recording.setup.clone()) else { return };
        for input in recording.inputs() {
            let scene_count = so_far.path.len();
            so_far.step(input);
            for id in touched_ids(&so_far.run.world) {
                self.recorded.entry(so_far.path[scene_count - 1].clone()).or_default().insert(id.into());
            }
            if is_new_game && so_far.path.len() > scene_count {
                self.journey.offer(Arc::new(so_far.clone()));
            }
        }
    }

    /// The first way into a scene. If none turns up, it starts by itself.
    pub fn first(&mut self, scene: &str, budget: Budget) -> Result<Arc<Arrival>, SolveError> {
        if self.links.leads_from_start(scene) && !self.links.is_screen(scene) {
            self.journey.search_until(budget, |journey| journey.has_reached(scene));
        }
        if let Some(arrival) = self.journey.arrivals().find(|arrival| arrival.scene() == scene) {
            return Ok(arrival.clone());
        }
        Ok(Arc::new(by_itself(self.content, scene)?))
    }

    /// Whether the player can leave a level that has been reached, and come back without beginning a new game.
    pub fn may_return_to(&self, scene: &str) -> bool {
        let is_level = |scene: &str| !self.links.is_screen(scene);
        is_level(scene) && self.journey.has_reached(scene) && self.links.after(scene, is_level).contains(&scene)
    }

    /// The other ways into a scene. While anything is left to reach, the rest of the game is searched for what it
    /// takes and for the doors that have not been used, and a way by the same entrance counts too.
    pub fn others(&mut self, first: &Arc<Arrival>, is_anything_left: bool, budget: Budget) -> Vec<Arc<Arrival>> {
        self.journey.target = is_anything_left.then(|| first.scene().into());
        self.journey.search_until(if is_anything_left { budget } else { budget.at_most(LOOK_AROUND) }, |_| false);
        self.journey.target = None;
        let is_other =
            |it: &&Arc<Arrival>| !Arc::ptr_eq(it, first) && (is_anything_left || it.entrance() != first.entrance());
        self.journey.best_arrivals(first.scene()).filter(is_other).take(MAX_OTHERS).cloned().collect()
    }

    /// The ids of what is known to be within reach in a scene.
    pub fn touched(&self, scene: &str) -> impl Iterator<Item = &String> {
        self.recorded.get(scene).into_iter().flatten().chain(self.journey.touched(scene))
    }
}
