//! A tick of a batch of bodies. One loop over their states works out their velocities, and a second makes their moves,
//! so that no move waits for the arithmetic before it.

use glam::DVec2;
use smallvec::SmallVec;

use super::{BodyState, Rigidbody2D, drive, ground, step::Move, surroundings::Surroundings};
use crate::{
    math::{decay, in_limits},
    world::{Batch, Handle, Obj, World},
};

/// How many moves are worked out before they are made.
const MAX_PLANNED: usize = 32;

struct Plan {
    wanted: Move,
    /// Whether its velocity was refused, or what other bodies may ask about it is to change.
    is_unusual: bool,
    is_refused: bool,
}

impl Rigidbody2D {
    pub(super) fn move_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        ground::spread_news(world);
        // Where one's move could change the next one's velocity, they go one by one. The result is then the same
        // however the bodies fall into batches.
        let can_interfere = self.is_kinematic || self.pushable || self.has_drag() && world.collision.has_surfaces();
        let most = if can_interfere { 1 } else { MAX_PLANNED };
        let (mut plans, mut surroundings) = (SmallVec::<[Plan; MAX_PLANNED]>::new(), Surroundings::default());
        while !batch.is_over() {
            plans.clear();
            world.with_states::<Self, _>(|world, mut states| {
                for _ in 0..most {
                    let Some((me, object)) = batch.next(world) else { break };
                    plans.push(self.plan(world, me, object, &mut states[me]));
                }
            });
            for plan in &mut plans {
                self.follow(world, plan, &mut surroundings);
            }
        }
    }

    #[inline]
    fn has_drag(&self) -> bool {
        self.drag != 0.0 || self.vertical_drag != 0.0
    }

    /// Uses up the forces and the steering for this tick, and sets the velocity that they and gravity lead to.
    #[inline]
    fn plan(&self, world: &World, me: Handle<Self>, object: Obj, state: &mut BodyState) -> Plan {
        let (dt, mut wanted) = (world.dt(), Move::new(me, object, state));
        let (forced, steering) = (std::mem::take(&mut state.forced), std::mem::take(&mut state.steering));
        (state.is_steered, state.launched) = (std::mem::take(&mut state.has_steering), false);
        state.external = if state.is_steered { state.external + forced } else { DVec2::ZERO };
        let mut velocity = state.velocity + forced;
        if !self.is_kinematic && !wanted.top_down {
            if self.use_gravity {
                velocity.y += self.gravity * self.gravity_scale * steering.gravity * dt;
            }
            if steering.easing != 1.0 && velocity.y < 0.0 {
                velocity.y *= steering.easing;
            }
            // `min` would take several times as long, for the sake of NaN.
            for fastest in [self.terminal_velocity, steering.fastest_fall] {
                velocity.y = if velocity.y < fastest { velocity.y } else { fastest };
            }
        }
        if !self.is_kinematic && self.has_drag() {
            let grip = Self::grip(world, me, state);
            velocity *= DVec2::new(decay(self.drag * grip, dt), decay(self.vertical_drag * grip, dt));
        }
        let is_refused = !in_limits(velocity);
        if !is_refused {
            state.velocity = velocity;
        }
        wanted.set_velocity(state.velocity, dt);
        // The move is about to find its ground.
        state.ground_found_while = state.vertical_direction();
        let changes =
            (wanted.top_down != state.top_down) | (wanted.passes.sinks != state.sinks) | state.dropped.is_some();
        Plan { wanted, is_unusual: changes | is_refused, is_refused }
    }

    #[inline]
    fn follow(&self, world: &mut World, plan: &mut Plan, surroundings: &mut Surroundings) {
        if plan.is_unusual {
            plan.catch_up(world);
        }
        let wanted = &mut plan.wanted;
        if self.is_kinematic {
            return drive(world, &wanted.mover(world), wanted.delta);
        }
        let begun = self.responds().then(|| self.begin_move(world, wanted));
        wanted.make(world, surroundings);
        if let Some(begun) = &begun {
            self.end_move(world, wanted.body, begun);
        }
    }
}

impl Plan {
    /// Makes the changes that had to wait for the body's turn.
    #[cold]
    fn catch_up(&mut self, world: &mut World) {
        let state = world.state_mut(self.wanted.body);
        (state.top_down, state.sinks) = (self.wanted.top_down, self.wanted.passes.sinks);
        state.dropped = state.dropped.and_then(|(platform, ticks)| Some((platform, ticks.checked_sub(1)?)));
        self.wanted.passes.dropped = state.dropped.map(|(platform, _)| platform);
        if self.is_refused {
            world.refuse(self.wanted.object, "velocity");
        }
    }
}
