//! What counts as finishing, and as failing.

use std::sync::Arc;

use ledge_engine::{
    Content, Input, Obj, World,
    components::{SceneExit, Script},
    game::{physics::Collider, scenes},
    input::Replay,
    math::Rect,
    playtest::{self, Checklist, Expect, Milestone, Tally},
    schema::suggest,
};

use super::{
    Query, SolveError,
    landmarks::{neighbours, pickups, scripted_exits},
    rules::{Objective, Rules, Run, Status, stride},
};

/// A way back is the way in if it is within so many lengths of the player from where the player starts.
const DOORSTEP: f64 = 5.0;

/// What counts as finishing.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a search has one")]
pub enum Goal {
    /// Leaving the scene by any way but the way in.
    Exit,
    /// Meeting a test's expectations.
    Meet(Expect),
}

impl Goal {
    /// Collecting every pickup in a world, if it has any.
    pub fn collect_all(world: &World) -> Option<Self> {
        let collects: Vec<_> = pickups(world).map(|pickup| world.id(pickup).into()).collect();
        (!collects.is_empty()).then(|| Self::Meet(Expect { collects, ..Expect::default() }))
    }

    /// Giving one of the game's variables a value.
    pub fn variable(name: &str, value: serde_json::Value) -> Self {
        Self::Meet(Expect { variables: [(name.into(), value)].into_iter().collect(), ..Expect::default() })
    }

    /// Entering the trigger with an id.
    pub fn touch(id: &str) -> Self {
        Self::Meet(Expect { touches: vec![id.into()], ..Expect::default() })
    }
}

/// A goal, made ready to play for.
pub(super) struct Finish {
    /// The goal in words.
    pub description: String,
    goal: Goal,
    checklist: Checklist,
    first_scene: String,
    /// The ids of the exits that count, and of those that are the way in.
    exits: [Vec<String>; 2],
    /// The ids of the triggers whose scripts may lead out. They only show the search where to go.
    gates: Vec<String>,
    /// The room next door that the player has come from.
    last_room: Option<String>,
    /// The other rooms next door.
    rooms: Vec<Rect>,
}

/// The run at tick 0 of a replay. It is an error if the scene logs one as it starts.
pub(crate) fn clean_start(content: &Arc<Content>, beginning: &Replay) -> Result<Run, SolveError> {
    let run = Run::new(beginning.start(content)?);
    match run.error() {
        Some(error) => Err(SolveError::FailsAtStart {
            scene: run.world.scene_name().into(),
            file: error.source.clone(),
            cause: error.text.clone(),
        }),
        None => Ok(run),
    }
}

impl Finish {
    /// A query's goal, and the rules of a search for it.
    pub fn prepare(content: &Arc<Content>, query: &Query) -> Result<(Arc<Self>, Rules), SolveError> {
        let beginning = Replay::new(&query.scene, query.setup.clone());
        let mut root = clean_start(content, &beginning)?;
        let own = root.player_box().ok_or_else(|| SolveError::NoPlayer(query.scene.clone()))?;
        let expect = if let Goal::Meet(expect) = &query.goal { expect.clone() } else { Expect::default() };
        let mut finish = Self {
            description: String::new(),
            goal: query.goal.clone(),
            checklist: Checklist::new(&expect, &query.scene),
            first_scene: root.world.scene_name().into(),
            exits: Default::default(),
            gates: Vec::new(),
            last_room: None,
            rooms: Vec::new(),
        };
        root.progress = finish.checklist.begin();
        finish.description = match query.goal {
            Goal::Exit => finish.find_exits(&root.world, own, query.setup.entrance.is_some())?,
            Goal::Meet(_) => finish.find_milestones(&root.world)?,
        };
        let finish = Arc::new(finish);
        Ok((finish.clone(), Rules::new(root, beginning, finish)))
    }

    fn find_milestones(&self, world: &World) -> Result<String, SolveError> {
        let (nothing_met, mut parts) = (self.checklist.begin(), Vec::new());
        for (_, milestone) in self.checklist.unmet(&nothing_met) {
            if let Milestone::Touch(label) | Milestone::Collect(label) = milestone {
                let (scene, id) = self.checklist.locate(world, label);
                let objects = &world.content().scene(scene)?.objects;
                let Some(object) = objects.get(id) else {
                    let named = objects.values().find(|object| *object.name == *id);
                    let hint = named.map(|object| format!("; the object of that name has the id {:?}", object.id));
                    let hint = hint.unwrap_or_else(|| suggest(id, objects.keys().map(|id| &**id)));
                    return Err(SolveError::NoSuchObject { scene: scene.into(), id: id.into(), hint });
                };
                let is_trigger = object.components.iter().any(Collider::is_trigger_template);
                let can_be_met = matches!(milestone, Milestone::Collect(_)) || is_trigger;
                if !can_be_met {
                    return Err(SolveError::NotATrigger(id.into()));
                }
            }
            if let Milestone::Variable(name, _) = milestone {
                world.variable(name)?;
            }
            parts.push(match milestone {
                Milestone::Touch(label) => format!("touch {label:?}"),
                Milestone::Collect(label) => format!("collect {label:?}"),
                Milestone::Scene(scene) => format!("enter {scene:?}"),
                Milestone::Variable(name, value) => format!("make {name} {value}"),
                Milestone::Line(words) => format!("hear {words:?}"),
                Milestone::Reach(place) => format!("stand near ({}, {})", place.x, place.y),
            });
        }
        match parts.as_slice() {
            [] => Err(SolveError::NothingExpected),
            [.., last] if parts.len() > 3 => Ok(format!("{last} and {} more", parts.len() - 1)),
            _ => Ok(parts.join(" and ")),
        }
    }

    fn find_exits(&mut self, world: &World, own: Rect, has_entrance: bool) -> Result<String, SolveError> {
        let (here, content, doorstep) = (world.scene_name(), world.content(), DOORSTEP * stride(world));
        let leads_here = |scene: &str| {
            let parts =
                content.scene(scene).into_iter().flat_map(|it| it.objects.values()).flat_map(|it| &it.components);
            { parts }.any(|part| part.settings::<SceneExit>().is_some_and(|exit| exit.scene == here))
        };
        let gap = |exit: Obj| playtest::distance(own, playtest::bounds(world, exit));
        let exits = world.all::<SceneExit>().into_iter().map(|exit| (world.owner(exit), &world.settings(exit).scene));
        let ways_back =
            exits.clone().filter(|(exit, scene)| gap(*exit) == 0.0 || gap(*exit) <= doorstep && leads_here(scene));
        let way_in = ways_back.map(|(exit, _)| exit).min_by(|a, b| gap(*a).total_cmp(&gap(*b)));
        // Nobody came into the start scene, so its only exit is the way out however near it is.
        let is_first = here == content.project.start_scene && !has_entrance;
        let way_in = way_in.filter(|exit| !is_first || gap(*exit) == 0.0 || exits.clone().count() > 1);
        exits.for_each(|(exit, _)| self.exits[usize::from(Some(exit) == way_in)].push(world.id(exit).into()));
        let gates = scripted_exits(world).filter(|gate| gap(*gate) > doorstep);
        self.gates = gates.map(|gate| world.id(gate).into()).collect();
        let rooms = neighbours(content, here);
        let last_room = rooms.iter().find(|(_, room)| way_in.is_none() && playtest::distance(own, *room) <= doorstep);
        self.last_room = last_room.filter(|_| here != content.project.start_scene).map(|(name, _)| name.clone());
        self.rooms =
            rooms.iter().filter(|(name, _)| Some(name) != self.last_room.as_ref()).map(|(_, room)| *room).collect();
        let may_leave_by_script =
            world.first::<Script>().is_some() && content.scene_names().count() > 1 + usize::from(way_in.is_some());
        if self.exits[0].is_empty() && self.rooms.is_empty() && !may_leave_by_script {
            return Err(SolveError::NoExit {
                scene: here.into(),
                has_way_in: way_in.is_some() || self.last_room.is_some(),
            });
        }
        let way_in = way_in.map(|exit| world.name(exit)).or(self.last_room.as_deref());
        Ok(way_in.map_or("leave the scene".into(), |name| format!("leave the scene other than by {name:?}")))
    }

    /// Whether the goal allows a death. The search never does, so it cannot rule such a goal out.
    pub fn allows_deaths(&self) -> bool {
        matches!(&self.goal, Goal::Meet(expect) if expect.deaths > 0)
    }

    fn leaves(&self, world: &World) -> bool {
        let Some(scene) = scenes::next_scene(world).or((world.ticks_in_scene() == 0).then(|| world.scene_name()))
        else {
            return false;
        };
        let [by_exit, by_way_in] = self.exits.each_ref().map(|ids| {
            let mut touched =
                world.events().iter().filter_map(|event| ledge_engine::game::physics::touched(world, event));
            touched.any(|trigger| ids.iter().any(|id| id == world.id(trigger)))
        });
        !by_way_in && (by_exit || scene != self.first_scene && Some(scene) != self.last_room.as_deref())
    }

    /// Writes a route as a file, reads it back and plays it from the start. Only what then passes is reported.
    pub fn confirm(&self, rules: &Rules, route: Vec<Input>) -> Result<Replay, SolveError> {
        let content = rules.root.world.content();
        let mut replay = as_stored(content, &rules.replay(route))?;
        let mut run = Run { progress: self.checklist.begin(), ..Run::new(replay.start(content)?) };
        let mut tally = Tally::new(&run.world);
        let end = replay
            .inputs()
            .map(|input| (rules.step(&mut run, input), tally.observe(&run.world)).0)
            .find(|status| *status != Status::Going);
        if end != Some(Status::Won) {
            return Err(SolveError::NotRepeatable);
        }
        replay.expect = Some(match &self.goal {
            Goal::Meet(expect) => Expect { deaths: 0, ..expect.clone() },
            Goal::Exit => Expect { collects: Vec::new(), passes: None, reaches: None, ..tally.expect() },
        });
        // A test goes on past the goal, until the scene behind an exit has started.
        if let Err(failure) = playtest::check(content, &replay)? {
            return Err(SolveError::RouteFails(failure));
        }
        Ok(replay)
    }
}

impl Objective for Finish {
    fn judge(&self, _: &Rules, run: &mut Run, was_here: bool) -> Status {
        if run.has_failed() {
            return Status::Lost;
        }
        self.checklist.observe(&run.world, &mut run.progress);
        let is_done = match self.goal {
            Goal::Exit => was_here && self.leaves(&run.world),
            Goal::Meet(_) => self.checklist.is_done(&run.progress),
        };
        if is_done { Status::Won } else { Status::Going }
    }

    fn targets(&self, run: &Run) -> Vec<Rect> {
        let world = &run.world;
        let unmet = self.checklist.unmet(&run.progress).filter_map(|(_, it)| self.checklist.place(world, it));
        let exits =
            self.exits[0].iter().chain(&self.gates).filter_map(|id| Some(playtest::bounds(world, world.find_id(id)?)));
        let ways_out = exits.chain(self.rooms.iter().copied()).filter(|_| world.scene_name() == self.first_scene);
        unmet.chain(ways_out).collect()
    }

    fn leads_through(&self, scene: &str) -> bool {
        matches!(&self.goal, Goal::Meet(expect) if expect.scenes.iter().any(|it| it == scene))
    }

    fn needs_pickups(&self) -> bool {
        matches!(&self.goal, Goal::Meet(expect) if !expect.collects.is_empty())
    }
}

/// Writes a replay as a file and reads it back, so that what is checked is what a user gets.
pub(crate) fn as_stored(content: &Content, replay: &Replay) -> Result<Replay, SolveError> {
    Ok(Replay::parse("the route", replay.to_text(&content.actions).as_bytes(), &content.actions)?)
}
