//! What every search plays by: where it starts, and what wins and loses.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use ledge_engine::{
    Input, World,
    components::{MovementType, PlayerController},
    game::{
        dialogue,
        flow::{self, Mode},
        interface,
        movement::takes_input,
        physics::Collider,
        saves, scenes,
    },
    input::Replay,
    log::{Level, Message},
    math::{Point, Rect, vector},
    playtest::{self, MilestonesMet},
};

/// The stride where there is no player to measure, in pixels.
const PLAIN_STRIDE: f64 = 16.0;

/// A player that stays off the ground for longer is bouncing, hanging or flying, and may be stuck like one that stands.
const LONGEST_JUMP_SECS: f64 = 3.0;

/// Something that went wrong in a tick.
#[derive(Clone, Debug)]
pub(crate) enum Incident {
    /// The game logged an error.
    Error(Message),
    /// The player is outside the room, which it left at this point.
    Escape(Point),
}

/// A world, and what has happened on the way to it.
#[derive(Clone)]
pub(crate) struct Run {
    pub world: World,
    /// How much of the goal has been met.
    pub progress: MilestonesMet,
    /// What went wrong in its last tick.
    pub incidents: Vec<Incident>,
    /// Where the player left the room's bounds, while it is outside them. Only a search for escapes keeps this.
    pub left_room_at: Option<Point>,
    /// Whether that has turned out to be an escape.
    pub has_escaped: bool,
    /// For how long a menu, a conversation or a cutscene has had the input.
    pub ticks_without_control: u32,
    /// For how long the player has been off the ground.
    pub ticks_in_air: u32,
}

impl Run {
    /// Begins with a world in the first tick of a scene.
    pub fn new(mut world: World) -> Self {
        world.watch_reads();
        world.reads();
        Self {
            incidents: take_errors(&mut world),
            progress: MilestonesMet::default(),
            left_room_at: None,
            has_escaped: false,
            ticks_without_control: u32::from(!has_control(&world)),
            ticks_in_air: 0,
            world,
        }
    }

    /// The first error of its last tick.
    pub fn error(&self) -> Option<&Message> {
        self.incidents.iter().find_map(|it| if let Incident::Error(message) = it { Some(message) } else { None })
    }

    /// Whether the player has just died, or quit the game.
    pub fn is_over(&self) -> bool {
        playtest::death(&self.world).is_some() || saves::wants_to_quit(&self.world)
    }

    /// Whether a test would fail here, so that no route may pass this way.
    pub fn has_failed(&self) -> bool {
        self.is_over() || self.error().is_some()
    }

    /// The player's box.
    pub fn player_box(&self) -> Option<Rect> {
        self.world.player().map(|player| playtest::bounds(&self.world, player))
    }
}

fn take_errors(world: &mut World) -> Vec<Incident> {
    world.take_log().filter(|message| message.level == Level::Error).map(Incident::Error).collect()
}

/// Whether the keys move a player.
pub(super) fn has_control(world: &World) -> bool {
    let are_keys_taken = world.is_paused() || dialogue::is_talking(world) || interface::has_keys(world);
    !are_keys_taken && world.player().is_some_and(|player| takes_input(world, player))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Going,
    Won,
    Lost,
}

/// A place where the player has stood, or has been while it stayed off the ground for longer than any jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Footing {
    /// The square of one stride that its middle was in.
    pub cell: IVec2,
    pub has_control: bool,
}

impl Footing {
    /// The middle of its square, in pixels.
    pub fn middle(self, stride: f64) -> DVec2 {
        (self.cell.as_dvec2() + 0.5) * stride
    }
}

/// What a search is for.
pub(crate) trait Objective: Send + Sync {
    /// Judges the tick that has just run. `was_here` is whether it began in the first scene, and not on the way out.
    fn judge(&self, rules: &Rules, run: &mut Run, was_here: bool) -> Status;

    /// The places in a run's scene that it has yet to get to.
    fn targets(&self, _: &Run) -> Vec<Rect> {
        Vec::new()
    }

    /// Whether the way leads through this other scene.
    fn leads_through(&self, _: &str) -> bool {
        false
    }

    /// Whether anything has to be collected.
    fn needs_pickups(&self) -> bool {
        false
    }
}

/// A start and an objective.
#[derive(Clone)]
pub(crate) struct Rules {
    pub root: Run,
    /// The replay that leads to the root.
    pub beginning: Replay,
    /// The longer side of the player, which is the measure of everything rough.
    pub stride: f64,
    pub objective: Arc<dyn Objective>,
}

/// The longer side of a world's player.
pub(crate) fn stride(world: &World) -> f64 {
    let collider = world.player().and_then(|player| Collider::main(world, player));
    collider.map_or(PLAIN_STRIDE, |collider| vector(collider.rect(world).size()).max_element().max(4.0))
}

/// Whether a world's player walks in all directions.
pub(crate) fn is_top_down(world: &World) -> bool {
    let controller = world.player().and_then(|player| world.get::<PlayerController>(player));
    controller.is_some_and(|it| world.settings(it).movement_type == MovementType::TopDown)
}

impl Rules {
    pub fn new(root: Run, beginning: Replay, objective: Arc<dyn Objective>) -> Self {
        Self { stride: stride(&root.world), root, beginning, objective }
    }

    /// The scene that it starts in.
    pub fn scene(&self) -> &str {
        self.root.world.scene_name()
    }

    /// Whether a run is in that scene.
    pub fn is_here(&self, run: &Run) -> bool {
        run.world.scene_name() == self.scene()
    }

    /// Plays one tick.
    pub fn step(&self, run: &mut Run, input: Input) -> Status {
        let was_here = self.is_here(run) && scenes::next_scene(&run.world).is_none();
        run.world.step(input);
        run.incidents = take_errors(&mut run.world);
        run.ticks_without_control = if has_control(&run.world) { 0 } else { run.ticks_without_control + 1 };
        let is_in_air = run.world.player().is_some_and(|player| !playtest::stands(&run.world, player));
        run.ticks_in_air = if is_in_air { run.ticks_in_air + 1 } else { 0 };
        // Its buttons would get the player out of anything.
        if flow::mode(&run.world) == Mode::PauseMenu {
            return Status::Lost;
        }
        self.objective.judge(self, run, was_here)
    }

    /// The player's footing, if it has one in the first scene's room.
    pub fn footing(&self, run: &Run) -> Option<Footing> {
        let stays_in_air = run.ticks_in_air > run.world.ticks(LONGEST_JUMP_SECS);
        let player = run.world.player().filter(|player| stays_in_air || playtest::stands(&run.world, *player))?;
        let cell = (vector(playtest::bounds(&run.world, player).center()) / self.stride).floor().as_ivec2();
        (self.is_here(run) && !run.has_escaped).then_some(Footing { cell, has_control: run.ticks_without_control == 0 })
    }

    /// The whole replay of some inputs that begin at the root.
    pub fn replay(&self, inputs: impl IntoIterator<Item = Input>) -> Replay {
        let mut replay = self.beginning.clone();
        for input in inputs {
            replay.push(input);
        }
        replay
    }
}
