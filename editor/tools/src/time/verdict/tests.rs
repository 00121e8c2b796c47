//! The tests that concern some scenes, and where they break.

use std::{collections::BTreeSet, sync::Arc};

use ledge_engine::{Content, input::Replay};
use rayon::prelude::*;

use crate::{
    jobs::Progress,
    time::{
        Path, Spot,
        suite::{Outcome, Test},
    },
};

/// A test, and where it belongs.
#[derive(Clone, Debug)]
pub struct SceneTest {
    /// The test, and how it went.
    pub test: Test,
    /// Where the player is as it breaks.
    pub broke: Option<Spot>,
    first_scene: String,
}

impl SceneTest {
    pub(super) fn concerns(&self, scene: &str) -> bool {
        self.first_scene == scene || self.broke.as_ref().is_some_and(|spot| spot.scene == scene)
    }
}

/// The scene that a replay starts in.
pub(super) fn first_scene<'a>(replay: &'a Replay, content: &'a Content) -> &'a str {
    replay.scene.as_ref().unwrap_or(&content.project.start_scene)
}

/// Runs the tests that start in one of the scenes, or are to go through one.
pub(super) fn run(
    content: &Arc<Content>,
    files: Vec<(String, Arc<[u8]>)>,
    scenes: &BTreeSet<String>,
    progress: &Progress,
) -> Vec<SceneTest> {
    let run_one = |(name, bytes): (String, Arc<[u8]>)| {
        let replay = Replay::parse(&name, &bytes, &content.actions).ok().filter(|_| !progress.is_cancelled())?;
        let first_scene = first_scene(&replay, content).to_owned();
        let later_scenes = replay.expect.iter().flat_map(|expect| &expect.scenes);
        if !later_scenes.chain([&first_scene]).any(|scene| scenes.contains(scene)) {
            return None;
        }
        let test = Test::run(name, Ok(&bytes), content);
        let broke = match &test.outcome {
            // After an instant retry the player is already somewhere else.
            Outcome::Failed(failure) => Path::of_player(content, &replay).spot(failure.tick.saturating_sub(1).max(1)),
            Outcome::Passed(_) | Outcome::Unplayable(_) => None,
        };
        Some(SceneTest { test, broke, first_scene })
    };
    files.into_par_iter().filter_map(run_one).collect()
}
