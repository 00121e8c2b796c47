//! Recorded input, and its file.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::Expect;
use crate::{
    content::Content,
    controls::{ActionSet, Actions, Input, Key, Player, Sticks, Typed},
    files::write_atomically,
    game::setup::Setup,
    json::{self, FORMAT},
    problem::Problem,
    schema::suggest,
    world::World,
};

const FIELDS: [&str; 9] =
    ["scene", "entrance", "feet", "variables", "progress", "language", "expect", "fault", "inputs"];

/// The optional third part of an entry: what cannot be told from the actions that are held.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Details {
    /// The actions pressed in its first tick, where those are not the ones newly held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pressed: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<[i16; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    click: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pointer_down: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stick: Option<[i8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_stick: Option<[i8; 2]>,
    /// The sticks of players 2 to 4, by number.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    other_sticks: BTreeMap<u32, Sticks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wheel: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    typed: Option<Typed>,
}

/// What went wrong in the last tick of a replay that a shipped game has written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// This error was logged.
    Error(String),
    /// The program crashed, for this reason.
    Crash(String),
}

/// How a run began, the input of each of its ticks, and what must happen if it is a test.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// The scene to start in, if not the project's start scene.
    pub scene: Option<String>,
    /// How that scene begins.
    pub setup: Setup,
    /// What must happen.
    pub expect: Option<Expect>,
    /// Why a player's game has written it.
    pub fault: Option<Fault>,
    /// What was odd about its file.
    pub warnings: Vec<Problem>,
    /// For each run of equal input: its last tick, and the input of its first. Only the first has presses and clicks.
    runs: Vec<(u64, Input)>,
}

fn unpressed(input: Input) -> Input {
    Input { pressed: ActionSet::default(), click: false, wheel: 0, key: None, typed: None, ..input }
}

fn typed<T: DeserializeOwned>(file: &str, place: &str, value: Value) -> Result<T, Problem> {
    crate::value::from_json(&value).map_err(|error| {
        let error = error.within(place);
        Problem::error(file, error.field, error.cause)
    })
}

impl Replay {
    /// The most ticks that a test or a timeline takes: 23 hours at 60 a second.
    pub const LONGEST: u64 = 5_000_000;

    /// A replay with no ticks yet.
    pub fn new(scene: &str, setup: Setup) -> Self {
        Self { scene: Some(scene.into()), setup, ..Self::default() }
    }

    /// Reads a replay from a file.
    pub fn read(path: &Path, actions: &Actions) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let bytes =
            std::fs::read(path).map_err(|error| Problem::error(&file, "", format!("cannot be read: {error}")))?;
        Self::parse(&file, &bytes, actions)
    }

    /// Reads a replay. `file` names it in errors.
    pub fn parse(file: &str, bytes: &[u8], actions: &Actions) -> Result<Self, Problem> {
        let mut replay = Self::default();
        for (name, value) in json::parse_file(file, bytes)?.into_iter().filter(|(_, value)| !value.is_null()) {
            match name.as_str() {
                "scene" => replay.scene = typed(file, &name, value)?,
                "entrance" => replay.setup.entrance = typed(file, &name, value)?,
                "feet" => replay.setup.feet = typed(file, &name, value)?,
                "variables" => replay.setup.variables = typed(file, &name, value)?,
                "progress" => replay.setup.progress = typed(file, &name, value)?,
                "language" => replay.setup.language = typed(file, &name, value)?,
                "expect" => replay.expect = typed(file, &name, value)?,
                "fault" => replay.fault = typed(file, &name, value)?,
                "inputs" => {
                    for (index, entry) in typed::<Vec<Value>>(file, &name, value)?.iter().enumerate() {
                        replay.add_entry(file, &format!("inputs[{index}]"), entry, actions)?;
                    }
                }
                _ => {
                    let cause = format!("unknown field{}", suggest(&name, FIELDS));
                    replay.warnings.push(Problem::warning(file, name, cause));
                }
            }
        }
        Ok(replay)
    }

    fn add_entry(&mut self, file: &str, place: &str, entry: &Value, actions: &Actions) -> Result<(), Problem> {
        let fault = |cause| Problem::error(file, place, cause);
        let (ticks, names, details) = match entry.as_array().map(Vec::as_slice) {
            Some([ticks, names]) => (ticks, names, Details::default()),
            Some([ticks, names, details]) => (ticks, names, typed(file, &format!("{place}[2]"), details.clone())?),
            _ => return Err(fault(json::expected("ticks and actions, such as [30, [\"right\"]]", entry))),
        };
        let whole = ticks.as_f64().filter(|ticks| *ticks >= 0.0 && ticks.fract() == 0.0);
        let ticks = whole.ok_or_else(|| fault(json::expected("a whole number of ticks", ticks)))? as u64;
        let find = |names: Vec<String>| {
            names.iter().try_fold(ActionSet::default(), |set, name| match actions.find(name) {
                Some(action) => Ok(set.with(action)),
                None => Err(fault(format!("there is no action {name:?}{}", suggest(name, actions.names())))),
            })
        };
        let held = find(typed(file, &format!("{place}[1]"), names.clone())?)?;
        let pressed = details.pressed.map_or(Ok(held.without(self.input(self.ticks()).held)), find)?;
        let Details { pointer, click, pointer_down, stick, right_stick, other_sticks, wheel, key, typed, .. } = details;
        let mut sticks = [Sticks::default(); Player::MOST];
        sticks[0] = Sticks { left: stick.unwrap_or_default(), right: right_stick.unwrap_or_default() };
        for (number, own) in other_sticks {
            let player =
                Player::numbered(number).ok_or_else(|| fault(json::expected("a player from 1 to 4", &number)))?;
            sticks[player.index()] = own;
        }
        let wheel = wheel.unwrap_or_default();
        let (held, is_pointer_down) = (held.with(pressed), pointer_down);
        self.add(Input { held, pressed, pointer, click, is_pointer_down, wheel, sticks, key, typed }, ticks);
        Ok(())
    }

    fn add(&mut self, input: Input, ticks: u64) {
        let end = self.ticks().saturating_add(ticks);
        match self.runs.last_mut() {
            Some((last, first)) if unpressed(*first) == input => *last = end,
            _ if ticks > 0 => self.runs.push((end, input)),
            _ => {}
        }
    }

    /// Adds a tick.
    pub fn push(&mut self, input: Input) {
        self.add(input, 1);
    }

    /// The same beginning and expectations, with other inputs.
    pub fn with_inputs(&self, inputs: impl IntoIterator<Item = Input>) -> Self {
        let mut replay = Self { runs: Vec::new(), ..self.clone() };
        for input in inputs {
            replay.push(input);
        }
        replay
    }

    /// The number of ticks recorded.
    pub fn ticks(&self) -> u64 {
        self.runs.last().map_or(0, |(end, _)| *end)
    }

    /// The input of a tick, counted from 1. After the last, nothing is held.
    pub fn input(&self, tick: u64) -> Input {
        let index = self.runs.partition_point(|(end, _)| *end < tick);
        let Some((_, input)) = self.runs.get(index).filter(|_| tick > 0) else { return Input::default() };
        let before = index.checked_sub(1).map_or(0, |index| self.runs[index].0);
        if tick == before + 1 { *input } else { unpressed(*input) }
    }

    /// The input of every tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        (1..=self.ticks()).map(|tick| self.input(tick))
    }

    /// The world at its tick 0.
    pub fn start(&self, content: &Arc<Content>) -> Result<World, Problem> {
        World::start_with(content.clone(), self.scene.as_ref().unwrap_or(&content.project.start_scene), &self.setup)
    }

    /// Its file's text, with a line for each run of equal input.
    pub fn to_text(&self, actions: &Actions) -> String {
        let Setup { entrance, feet, variables, progress, language } = &self.setup;
        let progress = Some(progress).filter(|progress| **progress != Default::default());
        let variables = Some(variables).filter(|variables| !variables.is_empty());
        let values = [
            json!(self.scene),
            json!(entrance),
            json!(feet),
            json!(variables),
            json!(progress),
            json!(language),
            json!(self.expect),
            json!(self.fault),
            json!([]),
        ];
        let mut fields = Map::from_iter([("format".into(), FORMAT.into())]);
        fields.extend(FIELDS.map(String::from).into_iter().zip(values).filter(|(_, value)| !value.is_null()));
        let mut out = String::new();
        json::write_lines(&mut out, "{}", 0, &fields, |out, (name, value)| {
            json::write_key(out, name);
            match name.as_str() {
                "inputs" => json::write_lines(out, "[]", 1, self.entries(actions), |out, entry| {
                    json::write_inline(out, &entry);
                }),
                _ => json::write_value(out, value, 1),
            }
        });
        out + "\n"
    }

    fn entries(&self, actions: &Actions) -> impl Iterator<Item = Value> {
        let names = |set| actions.names_in(set).collect::<Vec<_>>();
        let befores = std::iter::once((0, Input::default())).chain(self.runs.iter().copied());
        befores.zip(&self.runs).map(move |((start, before), (end, input))| {
            let pressed = (input.pressed != input.held.without(before.held)).then(|| names(input.pressed));
            let Input {
                pointer, click, is_pointer_down: pointer_down, key, typed, sticks: [first, others @ ..], ..
            } = *input;
            let [stick, right_stick] = [first.left, first.right].map(|tilt| Some(tilt).filter(|tilt| *tilt != [0; 2]));
            let other_sticks = (2..).zip(others).filter(|(_, sticks)| *sticks != Sticks::default()).collect();
            let wheel = Some(input.wheel).filter(|notches| *notches != 0);
            match (Details {
                pressed,
                pointer,
                click,
                pointer_down,
                stick,
                right_stick,
                other_sticks,
                wheel,
                key,
                typed,
            }) {
                details if details == Details::default() => json!([end - start, names(input.held)]),
                details => json!([end - start, names(input.held), details]),
            }
        })
    }

    /// Writes its file, whole or not at all.
    pub fn write(&self, path: &Path, actions: &Actions) -> Result<(), Problem> {
        write_atomically(path, self.to_text(actions).as_bytes())
            .map_err(|error| Problem::error(path.display().to_string(), "", format!("cannot be written: {error}")))
    }
}
