//! Recorded input.

use serde::Deserialize;

use super::{ActionSet, Actions, Input};
use crate::{
    project::{Problem, json},
    schema::suggest,
};

#[derive(Deserialize)]
struct ReplayFile {
    #[serde(default)]
    scene: Option<String>,
    #[serde(default)]
    inputs: Vec<(u64, Vec<String>)>,
}

/// The actions held in each tick of a run.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// The scene to start in, if not the project's start scene.
    pub scene: Option<String>,
    /// The last tick of each stretch, and what is held during it.
    stretches: Vec<(u64, ActionSet)>,
}

impl Replay {
    /// Reads a replay from a file.
    pub fn read(path: &std::path::Path, actions: &Actions) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let bytes =
            std::fs::read(path).map_err(|error| Problem::error(&file, "", format!("cannot be read: {error}")))?;
        Self::parse(&file, &bytes, actions)
    }

    /// Reads a replay. `file` names it in errors.
    pub fn parse(file: &str, bytes: &[u8], actions: &Actions) -> Result<Self, Problem> {
        let fields = json::parse_file(file, bytes)?;
        let parsed: ReplayFile = serde_path_to_error::deserialize(serde_json::Value::Object(fields))
            .map_err(|error| Problem::error(file, error.path().to_string(), error.inner().to_string()))?;
        let mut replay = Self { scene: parsed.scene, stretches: Vec::new() };
        for (index, (ticks, names)) in parsed.inputs.iter().enumerate() {
            let mut held = ActionSet::default();
            for name in names {
                held = held.with(actions.find(name).ok_or_else(|| {
                    let cause = format!("there is no action {name:?}{}", suggest(name, actions.names()));
                    Problem::error(file, format!("inputs[{index}]"), cause)
                })?);
            }
            replay.stretches.push((replay.ticks().saturating_add(*ticks), held));
        }
        Ok(replay)
    }

    /// The number of ticks recorded.
    pub fn ticks(&self) -> u64 {
        self.stretches.last().map_or(0, |(end, _)| *end)
    }

    /// The input of a tick, counted from 1. After the last, nothing is held.
    pub fn input(&self, tick: u64) -> Input {
        let held = self.held(tick);
        Input { held, pressed: held.without(self.held(tick.saturating_sub(1))), ..Input::default() }
    }

    fn held(&self, tick: u64) -> ActionSet {
        let stretch = self.stretches.get(self.stretches.partition_point(|(end, _)| *end < tick));
        stretch.filter(|_| tick > 0).map_or_else(ActionSet::default, |(_, held)| *held)
    }
}
