//! Runs one tick again, and notes what the debugger has asked about it.

use std::sync::Arc;

use ledge_engine::{
    Handle, Value, World,
    game::scripting::Script,
    log::Level,
    world::{Activity, Actor, Observer, observe},
};
use ledge_script::{Location, Observation, Reached, Text};

use super::{
    Change, Evaluator, Frame, MAX_PRINTS, Moment, Point, Print, Scope, Stop, Watch,
    stepping::{Step, StepKind},
    stop::describe_actor,
    watch::{Reading, is_same},
};
use crate::{live::describe, time::History};

/// The most lines of one callback that are observed. The rest runs at full speed, so an endless loop soon fails.
const MAX_LINES: usize = 1_000_000;
/// The most calls of one script that a stop shows.
const MAX_FRAMES: usize = 100;

/// What is to be noted.
#[derive(Clone, Default)]
pub(crate) struct Request {
    pub points: Option<(Vec<Point>, Arc<Evaluator>)>,
    pub stops_at_errors: bool,
    pub wants_steps: bool,
    pub watch: Option<Watch>,
    /// The index of the moment to stop at.
    pub stop_at: Option<usize>,
}

/// What has been noted. Each list is in order, and has the indices of moments.
#[derive(Default)]
pub(crate) struct Recording {
    /// The breakpoints and errors that stop the game, with the error of a breakpoint's condition.
    pub hits: Vec<(usize, Option<String>)>,
    pub(super) prints: Vec<Print>,
    pub(super) steps: Vec<Step>,
    /// Each at the line or the component that makes it, and with the moment by which it has been made.
    pub(super) changes: Vec<(usize, usize, Change)>,
    pub stop: Option<Stop>,
    failures: Vec<(usize, Location)>,
}

/// Something that has been entered and not left.
#[derive(Default)]
struct Entered {
    actor: Option<Actor>,
    /// The moment that answers for whatever changes next.
    culprit: usize,
    lines: usize,
    /// The script that runs in it, and the function that it began in.
    running: Option<(Handle<Script>, Text)>,
    /// The calls of each script that has invoked another and is waiting for that.
    invokers: Vec<Vec<Frame>>,
}

struct Recorder {
    request: Request,
    recording: Recording,
    /// That of the next thing that is seen.
    moment: Moment,
    /// The first stands for the tick itself.
    entered: Vec<Entered>,
    watched: Reading,
}

impl Request {
    /// Runs a tick of a history again. `world` goes from the tick before to this one, and is made anew for tick 0.
    pub fn record(&self, history: &History, tick: u64, world: &mut World) -> Recording {
        let before = self.watch.as_ref().filter(|watch| tick > 0 && watch.frame.is_none());
        let recorder = Recorder {
            request: self.clone(),
            recording: Recording::default(),
            moment: Moment { tick, index: 0 },
            entered: vec![Entered::default()],
            watched: before.map_or(Reading::Unknown, |watch| watch.place.read(world).into()),
        };
        let mut recording = observe(recorder, || history.run_again(tick, world)).recording;
        // An error is logged only the first time, and only if no invoking script has caught it.
        for message in world.take_log().filter(|message| message.level == Level::Error && self.stops_at_errors) {
            let is_meant = |place: &Location| {
                *place.file == message.source && message.text.starts_with(&format!("line {}:", place.line))
            };
            recording
                .hits
                .extend(recording.failures.iter().find(|(_, place)| is_meant(place)).map(|(index, _)| (*index, None)));
        }
        recording.hits.sort();
        recording
    }

    /// The game at a moment of a history.
    pub fn stop(history: &History, moment: Moment) -> Option<Stop> {
        let request = Self { stop_at: Some(moment.index), ..Self::default() };
        request.record(history, moment.tick, &mut history.world_at(moment.tick.saturating_sub(1))).stop
    }
}

impl Observer for Recorder {
    fn see(&mut self, world: &World, activity: Activity) -> bool {
        self.look_for_change(world, activity);
        let index = self.moment.index;
        match activity {
            Activity::Enter(actor) => {
                self.entered.push(Entered { actor: Some(actor), culprit: index, ..Entered::default() })
            }
            Activity::Leave => {
                self.entered.pop();
                self.entered[0].culprit = index;
            }
            Activity::Code(observation) => _ = self.see_script(world, observation),
        }
        if self.request.stop_at == Some(index) && self.recording.stop.is_none() {
            self.recording.stop = Some(self.stop(world, None, Vec::new()));
        }
        self.moment.index += 1;
        self.innermost().lines < MAX_LINES && self.recording.stop.is_none()
    }
}

impl Recorder {
    fn innermost(&mut self) -> &mut Entered {
        self.entered.last_mut().expect("the tick itself is never left")
    }

    fn look_for_change(&mut self, world: &World, activity: Activity) {
        let culprit = self.innermost().culprit;
        let Some(watch) = &self.request.watch else { return };
        if watch.begins_anew(world, activity) {
            self.watched = Reading::Absent;
        }
        let reading = watch.read(world, activity);
        let old = match (&self.watched, &reading) {
            (_, Reading::Unknown) => return,
            (Reading::Value(old), Reading::Value(new)) if !is_same(old, new) => Some(Some(old.clone())),
            // What the first scene begins with has not been changed by anyone.
            (Reading::Absent, _)
                if self.moment.tick > 0
                    || watch.frame.is_some()
                    || self.entered.iter().any(|it| it.running.is_some()) =>
            {
                Some(None)
            }
            _ => None,
        };
        if let (Some(old), Reading::Value(new)) = (old, &reading) {
            let change = Change { label: watch.label.clone(), old, new: new.clone() };
            self.recording.changes.push((culprit, self.moment.index, change));
        }
        self.watched = reading;
    }

    fn see_script(&mut self, world: &World, observation: &Observation) -> Option<()> {
        let (script, task, index) = (Script::observed(world)?, observation.location_at(1)?.function, self.moment.index);
        let (stop_at, entered) = (self.request.stop_at, self.innermost());
        let was_running = entered.running.replace((script, task.clone())) == Some((script, task.clone()));
        let (depth, begins_task) = (observation.depth(), observation.depth() == 1 && observation.begins_call());
        let resumes = !was_running && !begins_task;
        entered.lines += 1;
        let kind = match observation.reached {
            Reached::Line => StepKind::Line,
            Reached::RestOfLine => StepKind::RestOfLine,
            Reached::Wait => StepKind::Wait,
            Reached::Failure(_) => StepKind::Failure,
        };
        let frames =
            || observation.frames().take(MAX_FRAMES).map(|call| Frame { script, task: task.clone(), call }).collect();
        match kind {
            StepKind::Wait | StepKind::Failure => entered.running = None,
            _ => entered.culprit = index,
        }
        if resumes {
            entered
                .invokers
                .pop_if(|calls| calls.first().is_some_and(|call| call.script == script && call.task == task));
        }
        if stop_at == Some(index) {
            self.recording.stop = Some(self.stop(world, Some(observation), frames()));
        } else if stop_at.is_some() && kind == StepKind::Wait && Script::is_calling_another(world) {
            entered.invokers.push(frames());
        }
        if self.request.wants_steps {
            let kinds =
                resumes.then_some(StepKind::Resume).into_iter().chain((kind != StepKind::RestOfLine).then_some(kind));
            self.recording.steps.extend(kinds.map(|kind| Step {
                index,
                kind,
                script,
                task: task.clone(),
                depth,
                begins_task,
            }));
        }
        match kind {
            StepKind::Line => self.check_points(world, observation)?,
            StepKind::Failure => self.recording.failures.push((index, observation.location()?)),
            _ => {}
        }
        Some(())
    }

    fn check_points(&mut self, world: &World, observation: &Observation) -> Option<()> {
        let ((points, evaluator), place) = (self.request.points.as_ref()?, observation.location()?);
        let point = points.iter().find(|point| point.line == place.line && *point.file == *place.file)?;
        let evaluate = |expression: &str| {
            let call = observation.frames().next()?;
            let scope =
                Scope { file: &place.file, script: Script::observed(world), locals: &call.locals, this: call.this };
            Some(evaluator.evaluate(expression, &scope, || Script::snapshot(world, observation.script_this())))
        };
        let error = match if point.condition.trim().is_empty() { Ok(true.into()) } else { evaluate(&point.condition)? }
        {
            Ok(Value::Bool(false)) => return None,
            Ok(Value::Bool(true)) => None,
            Ok(other) => Some(format!("The condition gives {}, and not true or false", describe(world, &other))),
            Err(error) => Some(format!("The condition fails: {error}")),
        };
        let Some(expression) = &point.log else {
            self.recording.hits.push((self.moment.index, error));
            return Some(());
        };
        if self.recording.prints.len() < MAX_PRINTS {
            let text = error.or_else(|| {
                Some(match evaluate(expression)? {
                    Ok(Value::Text(text)) => format!("{:.2000}", text.as_str()),
                    Ok(value) => describe(world, &value),
                    Err(error) => format!("It fails: {error}"),
                })
            })?;
            let object = world.name(world.owner(Script::observed(world)?)).into();
            self.recording.prints.push(Print { moment: self.moment, place, object, text });
        }
        Some(())
    }

    fn stop(&self, world: &World, observation: Option<&Observation>, mut frames: Vec<Frame>) -> Stop {
        let entered = self.entered.last();
        let invokers = entered.filter(|_| observation.is_some()).into_iter().flat_map(|it| it.invokers.iter().rev());
        frames.extend(invokers.flatten().cloned());
        let script = frames.first().map(|frame| Actor::Component { object: world.owner(frame.script), name: "Script" });
        Stop {
            moment: self.moment,
            world: observation.map(|observation| Script::snapshot(world, observation.script_this())),
            frames,
            selected: 0,
            actor: describe_actor(world, script.or(entered.and_then(|entered| entered.actor))),
            error: observation
                .and_then(|it| if let Reached::Failure(error) = it.reached { Some(error.to_string()) } else { None }),
            change: None,
        }
    }
}
