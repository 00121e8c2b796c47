//! Makes one short play from a state that has been found.

use std::sync::Arc;

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{
    Event, EventKind, Input, Obj, World,
    game::physics::LANDED,
    input::ActionSet,
    math::{Rect, vector},
    playtest,
    world::{Phase, Reads},
};

use super::{
    Survey,
    archive::Stance,
    changes::Changes,
    errands::Errand,
    knowledge::Knowledge,
    moves::{Controls, Move, push_tick},
    novelty::{Novelty, Pairs},
    play::{Find, Play},
    rules::{Run, Status, is_top_down},
};

/// How long a play lasts at least, and after each new spot.
const PLAY_SECS: f64 = 0.5;
const NEW_GROUND_SECS: f64 = 0.3;

/// How long the player stands still after an errand.
const SETTLING_SECS: f64 = 0.15;

/// The chance that a play from above is an errand, and that a move on a lift is to stand still.
const RUNS_ERRAND: f64 = 0.7;
const RIDES: f64 = 0.4;

/// A play goes on while the player is in the air, at a target or on new ground, for up to this long.
const LONGEST_PLAY_SECS: f64 = 5.0;

/// The same while a menu, a conversation or a cutscene has the input.
const LONGEST_WAIT_SECS: f64 = 10.0;

/// The longest that a play waits for an opening in a boss's pattern.
const LONGEST_PATTERN_SECS: f64 = 12.0;

/// A state that is followed by a death within this time, and by no footing, may already be lost.
const RISKY_SECS: f64 = 1.0;

/// A play that is going on.
pub(super) struct Playing<'a> {
    known: &'a Knowledge,
    controls: &'a Controls,
    rng: &'a mut Rng,
    run: Run,
    play: Play,
    changes: Arc<Changes>,
    movers: Vec<Obj>,
    targets: Vec<Rect>,
    /// Whether it heads for the nearest target.
    is_aimed: bool,
    /// What is left of the random move that it is making.
    current: Move,
    errand: Option<Errand>,
    /// The tick at which it ends, unless there is a reason to go on.
    end: u32,
    last_spot: u64,
    last_stood: u32,
}

impl<'a> Playing<'a> {
    pub fn new(
        known: &'a Knowledge,
        (node, run): (u32, Run),
        (controls, rng): (&'a Controls, &'a mut Rng),
        survey: Survey,
    ) -> Self {
        let start = known.archive.node(node);
        let play = Play {
            node,
            moves: Vec::new(),
            ticks: 0,
            status: Status::Going,
            winner: None,
            is_over: false,
            incidents: Vec::new(),
            first_footing: start.footing,
            footings: Vec::new(),
            is_hopeless: false,
            finds: Vec::new(),
            pairs: Pairs::default(),
            survey,
            closest_tick: None,
            reads: Reads::default(),
        };
        Self {
            changes: start.changes.clone(),
            movers: Novelty::movers(&run.world),
            targets: known.targets(&run),
            is_aimed: false,
            current: Move { held: run.world.input().held, ticks: 0 },
            errand: None,
            end: run.world.ticks(PLAY_SECS).max(1),
            last_spot: 0,
            last_stood: 0,
            known,
            controls,
            rng,
            run,
            play,
        }
    }

    /// Holds no key for some seconds.
    pub fn wait(mut self, secs: f64) -> Play {
        self.current = Move { held: ActionSet::default(), ticks: self.run.world.ticks(secs) };
        self.finish()
    }

    /// Runs this errand, and ends with it.
    pub fn run_errand(mut self, errand: Errand) -> Play {
        self.errand = Some(errand);
        self.end = 0;
        self.finish()
    }

    /// Plays at random until it has got further, for as long as a boss's pattern may last. Nothing is new while a boss
    /// cannot be hurt, so short plays would keep no state from which to reach its next opening.
    pub fn outlast_boss(mut self) -> Play {
        let done = self.changes.done;
        let patience = self.run.world.ticks(LONGEST_PATTERN_SECS * self.rng.f64().sqrt());
        while self.play.status == Status::Going && self.changes.done <= done && self.play.ticks < patience {
            self.end = self.play.ticks + self.run.world.ticks(PLAY_SECS).max(2);
            self.tick();
        }
        self.finish()
    }

    /// Plays at random, or runs an errand.
    pub fn roam(mut self, is_aimed: bool) -> Play {
        self.is_aimed = is_aimed;
        if is_top_down(&self.run.world) && self.rng.f64() < RUNS_ERRAND {
            let target = self.nearest_target().filter(|_| is_aimed);
            self.errand = Errand::plan(&self.run.world, target, self.controls, &self.known.changes, self.rng);
        }
        self.finish()
    }

    fn finish(mut self) -> Play {
        while self.play.status == Status::Going && !self.is_due_to_end() {
            self.tick();
        }
        let Self { mut run, mut play, last_stood, rng, .. } = self;
        // Asking every component costs as much as a tick, and the answer seldom changes.
        play.reads = if rng.u8(..4) == 0 { run.world.reads() } else { run.world.noted_reads() };
        play.is_over = run.is_over();
        play.is_hopeless = play.status == Status::Lost && last_stood == 0;
        if play.status == Status::Lost {
            play.survey.note_loss(&run);
            let risky_ticks = f64::from(run.world.ticks(RISKY_SECS).max(1));
            for find in &mut play.finds {
                let window = if find.tick > last_stood { risky_ticks } else { risky_ticks / 4.0 };
                find.prospect.risk = (1.0 - f64::from(play.ticks - find.tick) / window).max(0.0);
            }
        }
        play.winner = Some(run).filter(|_| play.status == Status::Won);
        play
    }

    fn is_due_to_end(&self) -> bool {
        self.play.ticks >= self.end && self.current.ticks == 0 && self.errand.is_none()
    }

    /// Makes it last for at least some more seconds, unless that is past a limit.
    fn prolong(&mut self, secs: f64, limit_secs: f64) {
        let world = &self.run.world;
        self.end = self.end.max(world.ticks(limit_secs).min(self.play.ticks + world.ticks(secs).max(1)));
    }

    fn nearest_target(&self) -> Option<Rect> {
        let own = self.run.player_box()?;
        self.targets.iter().copied().min_by(|a, b| playtest::distance(own, *a).total_cmp(&playtest::distance(own, *b)))
    }

    fn choose_input(&mut self) -> ActionSet {
        let (world, is_waiting) = (&self.run.world, self.run.ticks_without_control > 0);
        if let Some(held) = self.errand.as_mut().and_then(|it| it.next(world, self.controls, self.rng)) {
            return held;
        }
        let before = world.input().held;
        if self.errand.take().is_some() {
            // What it has pushed may still be sliding.
            self.current = Move { held: ActionSet::default(), ticks: world.ticks(SETTLING_SECS).max(1) };
        } else if self.current.ticks == 0 && is_waiting {
            self.current = self.controls.next_tap(before, self.rng);
        } else if self.current.ticks == 0 && Stance::of_player(world) == Stance::Riding && self.rng.f64() < RIDES {
            self.current = Move { held: ActionSet::default(), ticks: world.ticks(PLAY_SECS * self.rng.f64()).max(1) };
        } else if self.current.ticks == 0 {
            let target = self.nearest_target().filter(|_| self.is_aimed).zip(self.run.player_box());
            let way = target.map(|(target, own)| vector(own.center().clamp(target.min, target.max) - own.center()));
            self.current = self.controls.next(before, way.map_or(DVec2::ZERO, DVec2::normalize_or_zero), self.rng);
        }
        self.current.ticks -= 1;
        self.current.held
    }

    fn tick(&mut self) {
        let (rules, held) = (&self.known.rules, self.choose_input());
        let had_control = self.run.ticks_without_control == 0;
        let input = Input::holding(held, self.run.world.input().held);
        self.play.status = rules.step(&mut self.run, input);
        self.play.ticks += 1;
        push_tick(&mut self.play.moves, held);
        let (tick, own) = (self.play.ticks, self.run.player_box());
        self.play.incidents.extend(self.run.incidents.iter().map(|incident| (tick, own, incident.clone())));
        if self.play.status == Status::Lost {
            return;
        }
        let is_new_scene = self.run.world.ticks_in_scene() == 0;
        let has_control = self.run.ticks_without_control == 0;
        if is_new_scene {
            self.run.world.reads();
        }
        if is_new_scene || !has_control {
            self.errand = None;
        }
        if let Some(own) = own
            && self.play.survey.note(rules, &self.run, own, if self.known.is_aimed() { &[] } else { &self.targets })
        {
            self.play.closest_tick = Some(tick);
        }
        if self.play.status == Status::Won {
            return;
        }
        let footing = rules.footing(&self.run).filter(|footing| Some(*footing) != self.play.last_footing());
        self.play.footings.extend(footing.map(|footing| (tick, footing)));
        let stands = Stance::of_player(&self.run.world).is_on_ground();
        if stands {
            self.last_stood = tick;
        }
        let is_at_target = own.is_some_and(|own| self.targets.iter().any(|it| playtest::distance(own, *it) == 0.0));
        if !has_control {
            self.prolong(0.0, LONGEST_WAIT_SECS);
        } else if is_at_target || !stands {
            self.prolong(0.0, LONGEST_PLAY_SECS);
        }
        // Facts seldom change but through what the player meets, or by a timer.
        let may_have_changed = tick.is_multiple_of(32)
            || is_new_scene
            || has_control != had_control
            || self.is_due_to_end()
            || has_met_something(&self.run.world);
        if may_have_changed {
            self.changes = Arc::new(self.known.changes.look(&self.run.world, &self.changes));
            self.movers = Novelty::movers(&self.run.world);
            self.targets = self.known.targets(&self.run);
        }
        self.look_for_novelty(may_have_changed);
    }

    fn look_for_novelty(&mut self, may_have_changed: bool) {
        let (novelty, tick) = (&self.known.novelty, self.play.ticks);
        let spot = novelty.spot(&self.run);
        let is_due = std::mem::replace(&mut self.last_spot, spot) != spot || may_have_changed || tick.is_multiple_of(8);
        let is_unvisited = is_due && novelty.is_unvisited(spot, &self.play.pairs);
        if !is_due || !novelty.is_new(&self.run.world, spot, &self.changes, &self.movers, &mut self.play.pairs) {
            return;
        }
        if is_unvisited {
            self.prolong(NEW_GROUND_SECS, LONGEST_PLAY_SECS);
        }
        let prospect = self.known.prospect(&self.run, spot, &self.targets);
        let is_wanted = self.is_due_to_end() || is_unvisited && prospect.stance.is_on_ground();
        let run = is_wanted.then(|| self.run.clone());
        let (changes, footing) = (self.changes.clone(), self.play.last_footing());
        self.play.finds.push(Find { tick, prospect, changes, footing, run });
    }
}

/// Whether the player, or something that it carries, has met another object in the last tick.
fn has_met_something(world: &World) -> bool {
    let is_players = |object: Obj| world.exists(object) && world.lineage(object).any(|above| world.is_player(above));
    let is_meeting = |event: &Event| {
        event.other.is_some()
            && !event.is(&LANDED)
            && !matches!(event.kind, EventKind::Trigger(Phase::Stay | Phase::Exit))
            && [event.object, event.other].into_iter().flatten().any(is_players)
    };
    world.events().iter().any(is_meeting)
}
