//! Playing the scene that is being edited.

use std::{sync::Arc, time::Instant};

use glam::DVec2;
use ledge_engine::{
    Content, Obj, World,
    clock::Clock,
    components::{Camera, PlayerController, Rigidbody2D},
    input::InputCollector,
    log::Log,
    math::{point, vector},
};

use super::Session;

/// A run. Nothing that the game does in it reaches the document.
pub struct Play {
    world: World,
    clock: Clock,
    /// The keys and the pointer, gathered for the next tick.
    pub input: InputCollector,
    /// Whether time stands still.
    pub paused: bool,
    /// The processor time of a tick in seconds, smoothed.
    pub tick_secs: f64,
}

impl Play {
    /// The game as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How far between the last two ticks to draw.
    pub fn blend(&self) -> f64 {
        if self.paused { 1.0 } else { self.clock.blend() }
    }

    pub(super) fn adopt(&mut self, content: &Arc<Content>, log: &mut Log, now_secs: f64) {
        self.world.adopt(content);
        self.pass_log(log, now_secs);
    }

    /// Puts an object somewhere for this run only, at rest.
    pub fn put(&mut self, object: Obj, position: DVec2) {
        self.world.teleport(object, position);
        if let Some(body) =
            self.world.get::<Rigidbody2D>(object).filter(|body| !self.world.settings(*body).is_kinematic)
        {
            Rigidbody2D::stop(&mut self.world, body);
        }
    }

    fn pass_log(&mut self, log: &mut Log, now_secs: f64) {
        self.world.take_log().for_each(|message| log.push(message, now_secs));
    }

    fn tick(&mut self) {
        let (input, began) = (self.input.take(&self.world.content().actions), Instant::now());
        self.world.step(input);
        self.tick_secs += (began.elapsed().as_secs_f64() - self.tick_secs) * 0.1;
    }
}

impl Session {
    /// Starts the scene that is shown, with the player's feet at a point if one is given.
    pub fn start(&mut self, feet: Option<DVec2>) {
        let mut world = match World::start(self.content().clone(), self.scene_name()) {
            Ok(world) => world,
            Err(problem) => return self.tell(problem.message()),
        };
        if let Some((feet, player)) = feet.zip(world.first::<PlayerController>()) {
            let player = world.owner(player);
            world.teleport(player, world.position(player) + feet - vector(world.feet(player)));
            world.set_respawn(point(feet));
            world.camera().into_iter().for_each(|camera| Camera::snap(&mut world, camera));
        }
        let play =
            Play { world, clock: Clock::default(), input: InputCollector::default(), paused: false, tick_secs: 0.0 };
        self.play.insert(play).pass_log(&mut self.log, self.now_secs);
    }

    /// Ends the run. Edits made during it stay.
    pub fn stop(&mut self) {
        if self.play.take().is_some() {
            self.follow_content();
        }
    }

    /// Lets a frame's worth of game time pass.
    pub fn advance(&mut self, elapsed_secs: f64) {
        let Some(play) = self.play.as_mut().filter(|play| !play.paused) else { return };
        let ticks = play.clock.advance(elapsed_secs, self.speed, play.world.content().project.tick_rate);
        (0..ticks).for_each(|_| self.run_tick());
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        if self.play.is_none() {
            self.start(None);
        }
        self.play.iter_mut().for_each(|play| play.paused = true);
        self.run_tick();
    }

    fn run_tick(&mut self) {
        let Some(play) = &mut self.play else { return };
        play.tick();
        play.pass_log(&mut self.log, self.now_secs);
        if play.world.wants_to_quit() {
            self.stop();
        }
    }
}
