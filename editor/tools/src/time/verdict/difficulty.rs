//! How hard each room is: the tightest jump on the most forgiving route through it that can be found.

use std::{collections::BTreeMap, sync::Arc};

use ledge_engine::{Content, Document, game::setup::Setup};

use super::{Finish, basis::Basis, finish, in_background};
use crate::{
    jobs::{Job, Jobs, Progress},
    time::{
        slack::{most_forgiving, tightest_jump},
        solver::Query,
        suite,
    },
};

/// How many states each search for a further route through a room may take.
const EASING_STATES: u64 = 400_000;

/// How hard a room is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    /// It has no goal.
    NoGoal,
    /// No route through it was found.
    NoRoute,
    /// It can be finished without a jump.
    NoJump,
    /// The window of its tightest jump, in ticks.
    Jump(u32),
}

/// The difficulties of some rooms, measured one after another in the background.
#[derive(Default)]
pub struct Difficulties {
    rooms: BTreeMap<String, (Difficulty, Basis)>,
    measuring: Option<(String, Basis, Job<Difficulty>)>,
}

impl Difficulties {
    /// A room's difficulty when it was last measured.
    pub fn of(&self, room: &str) -> Option<Difficulty> {
        self.rooms.get(room).map(|(difficulty, _)| *difficulty)
    }

    /// The room that is being measured.
    pub fn measuring(&self) -> Option<&str> {
        self.measuring.as_ref().map(|(name, ..)| name.as_str())
    }

    /// Stops measuring, until the next update.
    pub fn rest(&mut self) {
        self.measuring = None;
    }

    /// Takes in a result, and goes on to the first of the rooms that has changed since it was measured.
    pub fn update<'a>(
        &mut self,
        document: &Document,
        jobs: &Jobs,
        mut rooms: impl Iterator<Item = &'a str>,
        setup: &Setup,
    ) {
        let content = document.content();
        if let Some((name, basis, mut job)) = self.measuring.take().filter(|it| it.1.holds(content, &it.0, setup)) {
            match job.poll() {
                Some(difficulty) => _ = self.rooms.insert(name, (difficulty, basis)),
                None => return self.measuring = Some((name, basis, job)),
            }
        }
        let is_due = |name: &&str| self.rooms.get(*name).is_none_or(|(_, basis)| !basis.holds(content, name, setup));
        let Some(name) = rooms.find(is_due) else { return };
        let basis = Basis::new(content, name, setup);
        let (content, room, setup, files) = (content.clone(), name.to_owned(), setup.clone(), suite::files(document));
        let work = move |progress: &_| measure(&content, &room, &setup, &files, progress);
        self.measuring = Some((name.into(), basis, jobs.start(in_background("Measuring a room"), work)));
    }
}

fn measure(
    content: &Arc<Content>,
    room: &str,
    setup: &Setup,
    test_files: &[(String, Arc<[u8]>)],
    progress: &Progress,
) -> Difficulty {
    let verdict =
        finish::search(content, room, setup, finish::replay(content, room, setup, None), test_files, progress);
    let (route, query) = match (verdict.finish, verdict.route, finish::question(content, room, setup)) {
        (Finish::NoGoal, ..) => return Difficulty::NoGoal,
        (Finish::Yes, Some(route), Ok(Some((_, query)))) => (route, query),
        _ => return Difficulty::NoRoute,
    };
    let query = Query { setup: route.test.setup.clone(), max_states: Some(EASING_STATES), ..query };
    match most_forgiving(content, &query, &route.test, progress) {
        Some(easiest) => tightest_jump(&easiest.presses).map_or(Difficulty::NoJump, |it| Difficulty::Jump(it.window)),
        None => Difficulty::NoRoute,
    }
}
