//! Which way the player faces, and which clip shows what it is doing.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ControllerState, ControllerTick, Effects, PlayerController, climb::Grip};
use crate::{
    game::animation::Animator,
    world::{Handle, Obj, World},
};

/// What a controller is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Pose {
    #[default]
    Idle,
    WalkLeft,
    WalkRight,
    WalkUp,
    WalkDown,
    Jump,
    Fall,
    Dash,
    WallSlide,
    WallJump,
    WallClimb,
    Climb,
}

/// The clip for each state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AnimMap {
    /// Standing still.
    pub idle: String,
    /// Standing still after moving left. Without this clip, the one for the right is mirrored.
    pub idle_left: String,
    /// Standing still after moving right. Without such a clip, `idle` is used.
    pub idle_right: String,
    /// Standing still after moving up, seen from above.
    pub idle_up: String,
    /// Standing still after moving down, seen from above.
    pub idle_down: String,
    /// Moving left. Without this clip, the one for moving right is mirrored.
    pub walk_left: String,
    /// Moving right. Without this clip, one called `walk` or `run` is used.
    pub walk_right: String,
    /// Moving up, seen from above.
    pub walk_up: String,
    /// Moving down, seen from above.
    pub walk_down: String,
    /// Rising.
    pub jump: String,
    /// Falling.
    pub fall: String,
    /// Dashing.
    pub dash: String,
    /// Sliding down a wall.
    pub wall_slide: String,
    /// Leaving a wall.
    pub wall_jump: String,
    /// Holding a wall.
    pub wall_climb: String,
    /// On a ladder.
    pub climb: String,
}

impl Default for AnimMap {
    fn default() -> Self {
        Self {
            idle: "idle".into(),
            idle_left: "idle_left".into(),
            idle_right: "idle_right".into(),
            idle_up: "idle_up".into(),
            idle_down: "idle_down".into(),
            walk_left: "walk_left".into(),
            walk_right: "walk_right".into(),
            walk_up: "walk_up".into(),
            walk_down: "walk_down".into(),
            jump: "jump".into(),
            fall: "fall".into(),
            dash: "dash".into(),
            wall_slide: "wall_slide".into(),
            wall_jump: "wall_jump".into(),
            wall_climb: "wall_climb".into(),
            climb: "climb".into(),
        }
    }
}

impl AnimMap {
    /// The way that a clip for standing looks, if it is one.
    pub(super) fn way_of(&self, clip: &str) -> Option<DVec2> {
        let ways = [(&self.idle_left, DVec2::NEG_X), (&self.idle_up, DVec2::NEG_Y), (&self.idle_down, DVec2::Y)];
        ways.into_iter().find(|(name, _)| !clip.is_empty() && *name == clip).map(|(_, way)| way)
    }

    /// The clip for standing and looking this way, if the animator has one.
    fn standing<'a>(&'a self, way: DVec2, animator: &Animator) -> Option<&'a str> {
        let clip = match way {
            _ if way.y.abs() > way.x.abs() => {
                if way.y < 0.0 {
                    &self.idle_up
                } else {
                    &self.idle_down
                }
            }
            _ if way.x < 0.0 && animator.has(&self.idle_left) => &self.idle_left,
            _ if way == DVec2::ZERO && animator.has(&self.idle) => &self.idle,
            _ => &self.idle_right,
        };
        animator.has(clip).then_some(clip)
    }

    /// The clip for a pose, or for the nearest pose that the animator has a clip for.
    fn clip<'a>(&'a self, pose: Pose, animator: &Animator) -> Option<&'a str> {
        let (own, similar) = match pose {
            Pose::Idle => return animator.has(&self.idle).then_some(&self.idle),
            Pose::WalkRight => {
                let found = [self.walk_right.as_str(), "walk", "run"].into_iter().find(|name| animator.has(name));
                return found.or_else(|| self.clip(Pose::Idle, animator));
            }
            Pose::WalkLeft => (&self.walk_left, Pose::WalkRight),
            Pose::WalkUp => (&self.walk_up, Pose::WalkRight),
            Pose::WalkDown => (&self.walk_down, Pose::WalkRight),
            Pose::Jump => (&self.jump, Pose::Idle),
            Pose::Fall => (&self.fall, Pose::Jump),
            Pose::Dash => (&self.dash, Pose::WalkRight),
            Pose::WallSlide => (&self.wall_slide, Pose::Fall),
            Pose::WallJump => (&self.wall_jump, Pose::Jump),
            Pose::WallClimb => (&self.wall_climb, Pose::WallSlide),
            Pose::Climb => (&self.climb, Pose::Idle),
        };
        if animator.has(own) { Some(own) } else { self.clip(similar, animator) }
    }
}

impl ControllerTick<'_> {
    #[inline]
    fn pose(&self) -> Pose {
        let airborne = self.body_handle.is_some() && !self.body.steering.top_down && !self.grounded;
        let aim = self.aim;
        match self.state.motion.grip {
            _ if self.is_dashing() => Pose::Dash,
            Grip::Ladder => Pose::Climb,
            Grip::Wall(_) => Pose::WallClimb,
            Grip::Slide => Pose::WallSlide,
            Grip::None if airborne && self.state.motion.lock_ticks > 0 => Pose::WallJump,
            Grip::None if airborne => {
                if self.body.velocity.y < 0.0 {
                    Pose::Jump
                } else {
                    Pose::Fall
                }
            }
            Grip::None if self.body.steering.top_down && aim.y.abs() > aim.x.abs() => {
                if aim.y < 0.0 {
                    Pose::WalkUp
                } else {
                    Pose::WalkDown
                }
            }
            Grip::None if aim.x < 0.0 => Pose::WalkLeft,
            Grip::None if aim.x > 0.0 => Pose::WalkRight,
            Grip::None => Pose::Idle,
        }
    }

    /// Notes its pose, and whether its object must turn or play another clip.
    #[inline]
    pub(super) fn show(&mut self) {
        let (pose, facing) = (self.pose(), self.state.motion.facing.x);
        self.state.pose = pose;
        let object = self.world.look_up(self.object);
        if self.settings.flip_sprite && facing != 0.0 && (facing < 0.0) != object.faces_left() {
            self.effects.add(Effects::TURNS);
        }
        if self.state.animator.is_some() || object.has_children() {
            self.check_clip(pose);
        }
    }

    #[inline]
    fn check_clip(&mut self, pose: Pose) {
        let Some(animator) = self.state.animator(self.world, self.object) else { return };
        let holds_still = matches!(pose, Pose::Climb | Pose::WallClimb) && self.aim.y == 0.0;
        let is_shown = self.world.state(animator).chosen_for == Some(self.state.appearance(holds_still));
        if !is_shown || self.state.hooks.animation.is_some() {
            self.effects.add(Effects::ANIMATES);
            if holds_still {
                self.effects.add(Effects::HOLDS_STILL);
            }
        }
    }
}

impl ControllerState {
    /// The animator that shows it: its object's, or else a child's.
    #[inline]
    pub(super) fn animator(&self, world: &World, object: Obj) -> Option<Handle<Animator>> {
        if self.animator.is_some() || !world.has_children(object) {
            return self.animator;
        }
        world.unsorted_children(object).iter().find_map(|child| world.enabled(*child))
    }

    /// Stands for all that the choice of its clip depends on in play.
    #[inline]
    fn appearance(&self, holds_still: bool) -> [u8; 2] {
        let way = self.motion.facing;
        let detail = match self.pose {
            Pose::Idle if way.y.abs() > way.x.abs() => 1 + u8::from(way.y < 0.0),
            Pose::Idle if way != DVec2::ZERO => 3 + u8::from(way.x < 0.0),
            _ => u8::from(holds_still),
        };
        [self.pose as u8, detail]
    }
}

impl PlayerController {
    /// Plays the clip for its pose.
    pub(super) fn animate(&self, world: &mut World, me: Handle<Self>, holds_still: bool) {
        let state = world.state(me);
        let (pose, facing, appearance) = (state.pose, state.motion.facing, state.appearance(holds_still));
        let Some(animator) = state.animator(world, world.owner(me)).filter(|it| !world.state(*it).once) else { return };
        if let Some(chosen) = state.hooks.animation.clone() {
            return Animator::play(world, animator, &chosen, true, false);
        }
        let (map, clips) = (&self.anim_map, world.settings(animator));
        let standing = (pose == Pose::Idle).then(|| map.standing(facing, clips)).flatten();
        if let Some(clip) = standing.or_else(|| map.clip(pose, clips)) {
            let own_left = standing == Some(&map.idle_left)
                || pose == Pose::WalkLeft && map.clip(Pose::WalkRight, clips) != Some(clip);
            Animator::play(world, animator, clip, true, false);
            world.state_mut(animator).art_faces_left = own_left && self.flip_sprite;
            if holds_still {
                Animator::pause(world, animator);
            }
        }
        world.state_mut(animator).chosen_for = Some(appearance);
    }
}
