//! What a designer sets on a player controller.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::movement::{Abilities, AnimMap};

/// Moves its object by the player's input: running, jumping, dashing and climbing, or walking in eight directions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlayerController {
    /// A platformer runs and jumps. Top-down walks in eight directions, with no gravity.
    pub movement_type: MovementType,
    /// Its running speed.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 600]))]
    pub speed: f64,
    /// How quickly it reaches that speed. 0 is at once.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 40]))]
    pub accel_rate: f64,
    /// The rate when it turns round, if not the same.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 40]))]
    pub turn_rate: Option<f64>,
    /// The rate when no direction is held, if not the same.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 40]))]
    pub stop_rate: Option<f64>,
    /// The rate for everything in the air, if not the same.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 40]))]
    pub air_rate: Option<f64>,
    /// How quickly knock-back, springs and wind fade from its movement.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [0, 20]))]
    pub knockback_decay: f64,

    /// The upward speed that a jump begins with.
    #[schemars(range(min = 0), extend("group" = "Jump", "unit" = "px/s", "slider" = [0, 1500]))]
    pub jump_force: f64,
    /// How many more times it can jump before it lands.
    #[schemars(extend("slider" = [0, 3]))]
    pub air_jumps: u32,
    /// How long after walking off a ledge a press still jumps.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 0.3]))]
    pub coyote_time: f64,
    /// How long before landing a press still counts.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 0.3]))]
    pub jump_buffer_time: f64,
    /// Multiplies gravity on the way up once the key is released, so that a tap is a small jump.
    #[schemars(range(min = 0), extend("unit" = "×", "slider" = [1, 5]))]
    pub low_jump_multiplier: f64,
    /// After this long, holding the key counts as having released it.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 1]))]
    pub jump_hold_time: Option<f64>,
    /// Multiplies gravity on the way down.
    #[schemars(range(min = 0), extend("unit" = "×", "slider" = [1, 4]))]
    pub fall_multiplier: f64,
    /// Gravity is halved while a held jump is slower than this, which gives time to aim. 0 is off.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 150]))]
    pub apex_threshold: f64,
    /// How far it is moved aside to clear a corner that would stop a jump, a dash or a top-down walk.
    #[schemars(range(min = 0), extend("unit" = "px", "slider" = [0, 12]))]
    pub corner_correction: f64,
    /// A jump from a moving platform keeps the platform's speed.
    pub keep_platform_speed: bool,
    /// Brakes the rise along a curve, for a jump that shoots up and hangs.
    pub ascent_easing: AscentEasing,
    /// How hard the easing brakes.
    #[schemars(range(min = 0), extend("slider" = [0, 1]))]
    pub easing_gain: f64,
    /// Higher makes the easing brake later.
    #[schemars(range(min = 0), extend("slider" = [0.5, 4]))]
    pub easing_power: f64,

    /// The speed of a dash. 0 is no dash.
    #[schemars(range(min = 0), extend("group" = "Dash", "unit" = "px/s", "slider" = [0, 1500]))]
    pub dash_speed: f64,
    /// A decaying dash adds to the run and fades. An eight-way dash replaces all movement for its duration.
    pub dash_style: DashStyle,
    /// How quickly a decaying dash fades.
    #[schemars(range(min = 0), extend("unit" = "/s", "slider" = [1, 20]))]
    pub dash_decay: f64,
    /// How long an eight-way dash lasts, and how long any dash shows its clip and can suspend gravity.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 0.5]))]
    pub dash_duration: f64,
    /// The least time from one dash to the next.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 2]))]
    pub dash_cooldown: f64,
    /// A press that cannot dash does so if it can within this time.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 0.3]))]
    pub dash_buffer_time: f64,
    /// Whether it does not fall for the dash's duration.
    pub dash_suspends_gravity: bool,
    /// How many dashes it has before it must land. 0 is no limit.
    #[schemars(extend("slider" = [0, 3]))]
    pub dash_charges: u32,

    /// The fastest that it falls while pressing against a wall. 0 is no wall slide.
    #[schemars(range(min = 0), extend("group" = "Walls and ladders", "unit" = "px/s", "slider" = [0, 300]))]
    pub wall_slide_speed: f64,
    /// The speed of a jump off a wall: away from it, and upwards. Zeros are no wall jump.
    #[schemars(inner(range(min = 0)), extend("unit" = "px/s"))]
    pub wall_jump: [f64; 2],
    /// How long after a wall jump left and right are ignored.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 0.5]))]
    pub wall_jump_lock_time: f64,
    /// How fast it climbs a wall that it holds. 0 is no climbing.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 200]))]
    pub wall_climb_speed: f64,
    /// How long it can hold walls before it must land.
    #[schemars(range(min = 0), extend("unit" = "s", "slider" = [0, 10]))]
    pub wall_stamina: f64,
    /// How fast it climbs a ladder. 0 ignores ladders.
    #[schemars(range(min = 0), extend("unit" = "px/s", "slider" = [0, 300]))]
    pub ladder_speed: f64,

    /// The game variable that each move needs, so that a pickup can give it.
    #[schemars(extend("group" = "Abilities"))]
    pub abilities: Abilities,

    /// Turns the object, with its sprites and children, to face the way it moves.
    #[schemars(extend("group" = "Input and animation"))]
    pub flip_sprite: bool,
    /// Whose input it takes.
    #[schemars(range(min = 1, max = 4))]
    pub player: u32,
    /// The action that drives each move.
    pub keybinds: Keybinds,
    /// The clip for each state. A state whose clip is missing borrows that of a similar state.
    pub anim_map: AnimMap,
}

impl Default for PlayerController {
    fn default() -> Self {
        Self {
            movement_type: MovementType::TopDown,
            speed: 200.0,
            accel_rate: 0.0,
            turn_rate: None,
            stop_rate: None,
            air_rate: None,
            knockback_decay: 6.0,
            jump_force: 350.0,
            air_jumps: 0,
            coyote_time: 0.1,
            jump_buffer_time: 0.1,
            low_jump_multiplier: 1.0,
            jump_hold_time: None,
            fall_multiplier: 1.0,
            apex_threshold: 0.0,
            corner_correction: 0.0,
            keep_platform_speed: false,
            ascent_easing: AscentEasing::None,
            easing_gain: 0.25,
            easing_power: 1.2,
            dash_speed: 0.0,
            dash_style: DashStyle::Decaying,
            dash_decay: 8.0,
            dash_duration: 0.15,
            dash_cooldown: 0.0,
            dash_buffer_time: 0.0,
            dash_suspends_gravity: false,
            dash_charges: 0,
            wall_slide_speed: 0.0,
            wall_jump: [0.0; 2],
            wall_jump_lock_time: 0.15,
            wall_climb_speed: 0.0,
            wall_stamina: 2.0,
            ladder_speed: 80.0,
            abilities: Abilities::default(),
            flip_sprite: true,
            player: 1,
            keybinds: Keybinds::default(),
            anim_map: AnimMap::default(),
        }
    }
}

/// How a player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MovementType {
    /// In eight directions, with no gravity.
    TopDown,
    /// Runs and jumps.
    Platformer,
    /// A word that is neither. The controller does nothing.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The curve that brakes a jump's rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AscentEasing {
    /// Third degree.
    Cubic,
    /// Fifth degree, which brakes sooner.
    Quint,
    /// Gravity alone.
    #[serde(other)]
    None,
}

/// The kind of dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DashStyle {
    /// Goes the way that is held, at one speed, for a fixed time.
    EightWay,
    /// Adds a fading speed in the facing direction.
    #[serde(other)]
    Decaying,
}

/// The action that drives each move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Keybinds {
    /// Moves left.
    #[schemars(extend("format" = "action"))]
    pub left: String,
    /// Moves right.
    #[schemars(extend("format" = "action"))]
    pub right: String,
    /// Moves, aims or climbs up.
    #[schemars(extend("format" = "action"))]
    pub up: String,
    /// Moves, aims or climbs down.
    #[schemars(extend("format" = "action"))]
    pub down: String,
    /// Jumps.
    #[schemars(extend("format" = "action"))]
    pub jump: String,
    /// Dashes.
    #[schemars(extend("format" = "action"))]
    pub dash: String,
    /// Holds a wall. With none, a wall is climbed by pressing towards it and up.
    #[schemars(extend("format" = "action"))]
    pub grab: String,
}

impl Default for Keybinds {
    fn default() -> Self {
        let [left, right, up, down, jump, dash, grab] =
            ["left", "right", "up", "down", "jump", "dash", ""].map(String::from);
        Self { left, right, up, down, jump, dash, grab }
    }
}
