//! Ready-made feels for a platformer character.

use crate::game::{
    movement::{AscentEasing, DashStyle, MovementType, PlayerController},
    physics::Rigidbody2D,
};

/// A whole set of controller and body values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The defaults.
    Classic,
    /// Quick and forgiving.
    Tight,
    /// Slow and high.
    Floaty,
    /// The motion model of the open-source game I Am the Fool.
    Eased,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 4] = [Self::Classic, Self::Tight, Self::Floaty, Self::Eased];

    /// What it feels like, and the scale that it was made for.
    pub fn description(self) -> &'static str {
        match self {
            Self::Classic => "The defaults: instant speed and one height of jump.",
            Self::Tight => "Quick and forgiving, with a dash and wall jumps. Made for 16 px tiles.",
            Self::Floaty => "Slow, high jumps, a second one in the air, and a slippery stop. Made for 16 px tiles.",
            Self::Eased => "Shoots up and hangs, as in the game I Am the Fool. Made for a 48×64 box on 32 px tiles.",
        }
    }

    /// The size of collider that belongs to it, if one does.
    pub fn collider_size(self) -> Option<[f64; 2]> {
        (self == Self::Eased).then_some([48.0, 64.0])
    }

    /// A body with this preset's fall, and otherwise as it is.
    pub fn body(self, body: &Rigidbody2D) -> Rigidbody2D {
        let usual = Rigidbody2D::default();
        let (gravity, terminal_velocity) = match self {
            Self::Classic => (usual.gravity, usual.terminal_velocity),
            Self::Tight => (1000.0, 340.0),
            Self::Floaty => (380.0, 170.0),
            Self::Eased => (1400.0, 2600.0),
        };
        Rigidbody2D { gravity, terminal_velocity, gravity_scale: 1.0, use_gravity: true, drag: 0.0, ..body.clone() }
    }

    /// A platformer controller with this preset's movement, and the given one's input and animation.
    pub fn controller(self, controller: &PlayerController) -> PlayerController {
        let classic = PlayerController {
            movement_type: MovementType::Platformer,
            flip_sprite: controller.flip_sprite,
            keybinds: controller.keybinds.clone(),
            anim_map: controller.anim_map.clone(),
            ..PlayerController::default()
        };
        match self {
            Self::Classic => classic,
            Self::Tight => PlayerController {
                speed: 125.0,
                accel_rate: 22.0,
                turn_rate: Some(30.0),
                stop_rate: Some(30.0),
                air_rate: Some(15.0),
                jump_force: 335.0,
                low_jump_multiplier: 2.8,
                fall_multiplier: 1.35,
                apex_threshold: 40.0,
                corner_correction: 5.0,
                keep_platform_speed: true,
                dash_speed: 340.0,
                dash_style: DashStyle::EightWay,
                dash_cooldown: 0.25,
                dash_suspends_gravity: true,
                dash_charges: 1,
                wall_slide_speed: 70.0,
                wall_jump: [150.0, 310.0],
                wall_climb_speed: 55.0,
                ..classic
            },
            Self::Floaty => PlayerController {
                speed: 105.0,
                accel_rate: 7.0,
                stop_rate: Some(5.0),
                air_rate: Some(4.0),
                jump_force: 225.0,
                air_jumps: 1,
                coyote_time: 0.15,
                jump_buffer_time: 0.15,
                low_jump_multiplier: 2.0,
                apex_threshold: 30.0,
                corner_correction: 4.0,
                ..classic
            },
            Self::Eased => PlayerController {
                speed: 380.0,
                accel_rate: 14.0,
                air_rate: Some(10.0),
                jump_force: 1300.0,
                low_jump_multiplier: 1.7,
                fall_multiplier: 1.8,
                jump_hold_time: Some(0.35),
                ascent_easing: AscentEasing::Quint,
                dash_speed: 1100.0,
                dash_cooldown: 0.6,
                ..classic
            },
        }
    }
}
