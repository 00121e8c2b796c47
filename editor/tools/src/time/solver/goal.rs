//! What counts as finishing, and as failing.

use std::sync::Arc;

use ledge_engine::{
    Content, Input, Obj, World,
    components::{SceneExit, Script},
    game::physics::Collider,
    game::{effects::COLLECTED, scenes::SWITCH_SCENE},
    game::{saves, scenes},
    input::Replay,
    log::{Level, Message},
    math::{Rect, point, vector},
    playtest::{self, Checklist, Expect, Milestone, MilestonesMet, Tally},
    schema::suggest,
    script::Program,
};

use super::{Query, SolveError};

/// A way back is the way in if it is within so many lengths of the player from where the player starts.
const DOORSTEP: f64 = 5.0;

/// What counts as finishing.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// Leaving the scene by any way but the way in.
    Exit,
    /// Meeting a test's expectations.
    Meet(Expect),
}

/// The active triggers whose scripts speak of being collected.
pub(super) fn pickups(world: &World) -> impl Iterator<Item = Obj> {
    scripted_triggers(world, |program| program.may_emit(COLLECTED))
}

fn scripted_triggers(world: &World, is_wanted: fn(&Program) -> bool) -> impl Iterator<Item = Obj> {
    let fits = move |script| {
        let program = world.content().assets.script(&world.settings::<Script>(script).script);
        program.is_some_and(|program| program.as_ref().is_ok_and(|program| is_wanted(program)))
    };
    let is_trigger = |object| Collider::all_on(world, object).any(|it| it.is_trigger(world));
    world.objects().filter(move |it| world.is_active(*it) && is_trigger(*it) && world.all_on(*it).any(fits))
}

impl Goal {
    /// Collecting every pickup in a world, if it has any.
    pub fn collect_all(world: &World) -> Option<Self> {
        let collects: Vec<_> = pickups(world).map(|pickup| world.id(pickup).into()).collect();
        (!collects.is_empty()).then(|| Self::Meet(Expect { collects, ..Expect::default() }))
    }

    /// Entering the trigger with an id.
    pub fn touch(id: &str) -> Self {
        Self::Meet(Expect { touches: vec![id.into()], ..Expect::default() })
    }
}

/// A world, and how much of the goal it has met on its way.
#[derive(Clone)]
pub(super) struct Run {
    pub world: World,
    pub progress: MilestonesMet,
    /// The error that the game logged in its last tick. A test fails on one, so a route must have none.
    pub error: Option<Box<Message>>,
}

fn take_error(world: &mut World) -> Option<Box<Message>> {
    world.take_log().find(|message| message.level == Level::Error).map(Box::new)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Going,
    Won,
    Lost,
}

/// A query, made ready to play by.
pub(super) struct Rules {
    pub root: Run,
    /// How a replay of it begins.
    pub beginning: Replay,
    /// The longer side of the player, which is the measure of everything rough.
    pub stride: f64,
    /// The goal in words.
    pub description: String,
    goal: Goal,
    checklist: Checklist,
    /// The ids of the exits that count, and of those that are the way in.
    exits: [Vec<String>; 2],
    /// The ids of the triggers whose scripts may lead out. They only show the search where to go.
    gates: Vec<String>,
    /// The room next door that the player has come from.
    last_room: Option<String>,
    /// The other rooms next door.
    rooms: Vec<Rect>,
}

impl Rules {
    pub fn new(content: &Arc<Content>, query: &Query) -> Result<Self, SolveError> {
        let (scene, beginning) = (&query.scene, Replay::new(&query.scene, query.setup.clone()));
        let mut world = beginning.start(content)?;
        if let Some(error) = take_error(&mut world) {
            return Err(SolveError::FailsAtStart {
                scene: scene.to_string(),
                file: error.source.to_string(),
                cause: error.text.to_string(),
            });
        }
        world.watch_reads();
        world.reads();
        let player = world.player();
        let player = player.ok_or_else(|| SolveError::NoPlayer(scene.to_string()))?;
        let own = playtest::bounds(&world, player);
        let stride = if Collider::main(&world, player).is_some() { vector(own.size()).max_element() } else { 16.0 };
        let expect = if let Goal::Meet(expect) = &query.goal { expect.clone() } else { Expect::default() };
        let checklist = Checklist::new(&expect, scene);
        let mut rules = Self {
            root: Run { progress: checklist.begin(), world, error: None },
            stride: stride.max(4.0),
            description: String::new(),
            goal: query.goal.clone(),
            exits: Default::default(),
            gates: Vec::new(),
            last_room: None,
            rooms: Vec::new(),
            beginning,
            checklist,
        };
        rules.description = if query.goal == Goal::Exit { rules.find_exits(own)? } else { rules.find_milestones()? };
        Ok(rules)
    }

    fn find_milestones(&self) -> Result<String, SolveError> {
        let (world, mut parts) = (&self.root.world, Vec::new());
        for (_, milestone) in self.checklist.unmet(&self.root.progress) {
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
            parts.push(match milestone {
                Milestone::Touch(label) => format!("touch {label:?}"),
                Milestone::Collect(label) => format!("collect {label:?}"),
                Milestone::Scene(scene) => format!("enter {scene:?}"),
                Milestone::Variable(name, value) => format!("make {name} {value}"),
                Milestone::Reach(place) => format!("stand near ({}, {})", place.x, place.y),
            });
        }
        match parts.as_slice() {
            [] => Err(SolveError::NothingExpected),
            [.., last] if parts.len() > 3 => Ok(format!("{last} and {} more", parts.len() - 1)),
            _ => Ok(parts.join(" and ")),
        }
    }

    fn find_exits(&mut self, own: Rect) -> Result<String, SolveError> {
        let world = &self.root.world;
        let (here, content, doorstep) = (world.scene_name(), world.content(), DOORSTEP * self.stride);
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
        let is_first = here == content.project.start_scene && self.beginning.setup.entrance.is_none();
        let way_in = way_in.filter(|exit| !is_first || gap(*exit) == 0.0 || exits.clone().count() > 1);
        exits.for_each(|(exit, _)| self.exits[usize::from(Some(exit) == way_in)].push(world.id(exit).into()));
        let gates =
            scripted_triggers(world, |program| program.calls(SWITCH_SCENE)).filter(|gate| gap(*gate) > doorstep);
        self.gates = gates.map(|gate| world.id(gate).into()).collect();
        let rooms = neighbours(world);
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

    /// The scene that it starts in.
    pub fn scene(&self) -> &str {
        self.root.world.scene_name()
    }

    /// Whether a scene is the first, or one that the goal leads through.
    pub fn concerns(&self, scene: &str) -> bool {
        scene == self.scene() || matches!(&self.goal, Goal::Meet(expect) if expect.scenes.iter().any(|it| it == scene))
    }

    /// Whether anything has to be collected.
    pub fn needs_pickups(&self) -> bool {
        matches!(&self.goal, Goal::Meet(expect) if !expect.collects.is_empty())
    }

    /// Whether the goal allows a death. The search never does, so it cannot rule such a goal out.
    pub fn allows_deaths(&self) -> bool {
        matches!(&self.goal, Goal::Meet(expect) if expect.deaths > 0)
    }

    /// Plays one tick.
    pub fn step(&self, run: &mut Run, input: Input) -> Status {
        let was_here = self.goal == Goal::Exit
            && scenes::next_scene(&run.world).is_none()
            && run.world.scene_name() == self.scene();
        run.world.step(input);
        run.error = take_error(&mut run.world);
        let world = &run.world;
        if run.error.is_some() || playtest::death(world).is_some() || saves::wants_to_quit(world) {
            return Status::Lost;
        }
        self.checklist.observe(world, &mut run.progress);
        let is_done = if self.goal == Goal::Exit {
            was_here && self.leaves(world)
        } else {
            self.checklist.is_done(&run.progress)
        };
        if is_done { Status::Won } else { Status::Going }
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
        !by_way_in && (by_exit || scene != self.scene() && Some(scene) != self.last_room.as_deref())
    }

    /// The places in a run's scene that it has yet to get to.
    pub fn targets(&self, run: &Run) -> Vec<Rect> {
        let world = &run.world;
        let unmet = self.checklist.unmet(&run.progress).filter_map(|(_, it)| self.checklist.place(world, it));
        let exits =
            self.exits[0].iter().chain(&self.gates).filter_map(|id| Some(playtest::bounds(world, world.find_id(id)?)));
        let ways_out = exits.chain(self.rooms.iter().copied()).filter(|_| world.scene_name() == self.scene());
        unmet.chain(ways_out).collect()
    }

    /// Writes a route as a file, reads it back and plays it from the start. Only what then passes is reported.
    pub fn confirm(&self, route: &[Input]) -> Result<Replay, SolveError> {
        let content = self.root.world.content();
        let text = self.beginning.with_inputs(route.iter().copied()).to_text(&content.actions);
        let mut replay = Replay::parse("the route", text.as_bytes(), &content.actions)?;
        let mut run = Run { world: replay.start(content)?, progress: self.checklist.begin(), error: None };
        let mut tally = Tally::new(&run.world);
        let end = replay
            .inputs()
            .map(|input| (self.step(&mut run, input), tally.observe(&run.world)).0)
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

/// The rooms whose edges meet this one's, in this one's coordinates.
fn neighbours(world: &World) -> Vec<(String, Rect)> {
    let place = |name: &str| {
        let scene = world.content().scene(name).ok()?;
        let offset =
            point(scene.settings.world_position?.into()) - point(world.scene().settings.world_position?.into());
        let room = scene.bounds()?.moved(offset);
        (playtest::distance(room, world.scene().bounds()?) == 0.0).then(|| (name.to_owned(), room))
    };
    world.content().scene_names().filter(|name| *name != world.scene_name()).filter_map(place).collect()
}
