//! Ladders, and sliding down and climbing walls.

use glam::DVec2;
use serde::Serialize;

use super::ControllerTick;
use crate::{
    game::{
        movement::Abilities,
        physics::{BoxCollider2D, Mover, Rigidbody2D},
    },
    math::{PIXEL, Point, Rect, X, Y, along, fixed, pixels},
    tiles::Shape,
    world::Handle,
};

/// How high the hop over the top of a wall goes, in pixels.
const MANTLE_HEIGHT: f64 = 4.0;

/// What the player holds on to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) enum Grip {
    #[default]
    None,
    Ladder,
    /// The wall on this side, −1 or 1.
    Wall(i8),
    /// Not held, but pressed against while falling.
    Slide,
}

impl ControllerTick<'_> {
    /// The highest ladder cell behind the middle of the player, if it stood `down` lower, and the player's box.
    fn ladder(&self, down: i64) -> Option<(Rect, Rect)> {
        let collider = BoxCollider2D::main(self.world, self.object)?;
        let rect = BoxCollider2D::rect(self.world, collider);
        let spine = Rect::new(Point::new(rect.center().x, rect.min.y), Point::new(1, rect.size().y));
        Some((self.world.find_tile(spine.moved(along(Y, down)), Shape::Ladder, collider)?, rect))
    }

    #[inline]
    pub(super) fn find_grip(&mut self, body: Handle<Rigidbody2D>) {
        let has_walls = self.settings.wall_climb_speed > 0.0 || self.settings.wall_slide_speed > 0.0;
        if has_walls || self.aim.y != 0.0 || !matches!(self.state.motion.grip, Grip::None) {
            self.out_of_line(|tick| tick.reach_for_grip(body, has_walls));
        }
    }

    #[inline(never)]
    fn reach_for_grip(&mut self, body: Handle<Rigidbody2D>, has_walls: bool) {
        let (settings, before) = (self.settings, std::mem::take(&mut self.state.motion.grip));
        if self.is_dashing() {
            return;
        }
        // Grabbing at once what has just been jumped off would cancel the jump.
        let rising = self.body.velocity.y < 0.0 && matches!(before, Grip::None | Grip::Slide);
        if !rising && settings.ladder_speed > 0.0 && self.takes_ladder(body, before == Grip::Ladder) {
            self.state.motion.grip = Grip::Ladder;
        } else if before == Grip::Ladder {
            self.body.velocity.y = 0.0;
        } else if has_walls && !rising {
            self.state.motion.grip = self.wall_grip(body, before);
        }
    }

    fn takes_ladder(&self, body: Handle<Rigidbody2D>, was_on: bool) -> bool {
        if self.aim.y > 0.5 {
            let on_floor = self.grounded && !Mover::with_state(self.world, body, self.body).is_on_one_way(self.world);
            let at_foot = || self.ladder(1).is_some_and(|(_, own)| self.ladder(own.size().y).is_none());
            self.ladder(1).is_some() && !on_floor && !(self.grounded && at_foot())
        } else {
            (was_on && !self.grounded || self.aim.y < -0.5) && self.ladder(0).is_some()
        }
    }

    fn wall_grip(&mut self, body: Handle<Rigidbody2D>, before: Grip) -> Grip {
        let settings = self.settings;
        let side = match before {
            Grip::Wall(side) => side,
            _ if self.aim.x != 0.0 => self.aim.x.signum() as i8,
            _ => self.state.motion.facing.x.signum() as i8,
        };
        let towards = self.aim.x * f64::from(side) > 0.0;
        let grabs =
            if settings.keybinds.grab.is_empty() { towards && self.aim.y < -0.5 } else { self.buttons.grab_held };
        let climbs = settings.wall_climb_speed > 0.0
            && grabs
            && Abilities::allows(self.world, &settings.abilities.wall_climb)
            && self.state.stamina_used < self.world.ticks(settings.wall_stamina);
        let slides = settings.wall_slide_speed > 0.0
            && towards
            && !self.grounded
            && Abilities::allows(self.world, &settings.abilities.wall_slide);
        if !climbs && !slides {
            Grip::None
        } else if Mover::with_state(self.world, body, self.body).is_blocked(self.world, X, i64::from(side) * PIXEL) {
            if climbs { Grip::Wall(side) } else { Grip::Slide }
        } else {
            if climbs && before == Grip::Wall(side) && self.aim.y < 0.0 {
                let falls = self.world.settings(body);
                self.body.velocity.y = -(2.0 * (falls.gravity * falls.gravity_scale).max(0.0) * MANTLE_HEIGHT).sqrt();
                self.state.motion.carried = if towards { 0.0 } else { f64::from(side) * settings.speed * 0.5 };
            }
            Grip::None
        }
    }

    #[inline]
    pub(super) fn use_grip(&mut self) {
        match self.state.motion.grip {
            Grip::None => {}
            Grip::Slide => self.body.steering.fastest_fall = self.settings.wall_slide_speed,
            Grip::Ladder => self.out_of_line(|tick| tick.climb_ladder()),
            Grip::Wall(side) => self.out_of_line(|tick| tick.hold_wall(side)),
        }
    }

    #[inline(never)]
    fn hold_wall(&mut self, side: i8) {
        self.hang();
        self.state.stamina_used += 1;
        self.state.motion.facing = DVec2::new(side.into(), 0.0);
        // Leaning on the wall closes the last fraction of a pixel, and follows it if it moves away slowly.
        self.body.velocity = DVec2::new(f64::from(side) / self.world.dt(), self.aim.y * self.settings.wall_climb_speed);
    }

    /// Ends all movement but its climbing.
    fn hang(&mut self) {
        (self.body.steering.gravity, self.body.steering.easing) = (0.0, 1.0);
        (self.state.motion.jump, self.state.motion.carried, self.state.motion.run) = (None, 0.0, DVec2::ZERO);
        self.body.external = DVec2::ZERO;
    }

    #[inline(never)]
    fn climb_ladder(&mut self) {
        self.hang();
        let (speed, dt) = (self.settings.ladder_speed, self.world.dt());
        self.body.velocity = self.aim * speed;
        self.body.steering.sinks = self.aim.y > 0.0;
        let Some((cell, own)) = self.ladder(0).or_else(|| self.ladder(1)) else { return };
        if self.aim.x == 0.0 && self.aim.y != 0.0 {
            // Drifting to the middle lets it through a gap as wide as the ladder.
            self.body.velocity.x = (pixels(cell.center().x - own.center().x) / dt).clamp(-speed, speed);
        }
        if self.body.velocity.y < 0.0 && self.ladder(fixed(self.body.velocity.y * dt)).is_none() {
            self.body.velocity.y = pixels(cell.min.y - own.max.y) / dt;
        }
    }
}
