//! Measures jumps by making them.

use std::sync::Arc;

use glam::DVec2;
use ledge_engine::{
    Content, Input, Obj, World,
    components::{BoxCollider2D, MovementType, PlayerController, Rigidbody2D, Tilemap},
    content::{ObjectTemplate, SceneTemplate},
    game::{movement::Abilities, physics::Filter, scenes, setup::Setup},
    input::ActionSet,
    math::{Rect, X, along, fixed, point, vector},
    playtest,
};
use serde_json::{Map, Value};

use super::JumpError;

/// The name of the scene, the floor and its layer. No file can have it.
const FLOOR: &str = "/jump lab";

/// A jump that is still in the air after this long is left there.
const LONGEST_SECS: f64 = 10.0;

/// A way to jump. Each holds a direction from the take-off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// From standing, with the key down for one tick.
    Tap,
    /// From standing, with the key held.
    Held,
    /// At full speed, with the key held.
    Running,
    /// The same, with a dash at the top.
    Dash,
}

impl Jump {
    /// Every way.
    pub const ALL: [Self; 4] = [Self::Tap, Self::Held, Self::Running, Self::Dash];

    /// Its name.
    pub fn label(self) -> &'static str {
        ["Tap", "Held", "Running", "Dash"][self as usize]
    }
}

/// The player at the end of one tick of a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// From the take-off. As everywhere, y points down.
    pub offset: DVec2,
    /// In px/s.
    pub velocity: DVec2,
}

/// One jump, from the take-off to the landing.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    /// How it was made.
    pub jump: Jump,
    /// Where the feet took off.
    pub start: DVec2,
    /// Each tick, from 0.
    pub samples: Vec<Sample>,
    /// The length of a tick in seconds.
    pub dt: f64,
    /// Whether it ended on the ground and alive.
    pub landed: bool,
}

impl Flight {
    /// The names of [`Self::figures`].
    pub const COLUMNS: [&str; 4] = ["Height", "Distance", "To apex", "Air time"];

    /// The names of the parts of [`Self::ticks`].
    pub const TICK_COLUMNS: [&str; 5] = ["Tick", "x (px)", "Height (px)", "vx (px/s)", "vy (px/s)"];

    /// Its measures in words, with lengths in pixels and in tiles of a size.
    pub fn figures(&self, tile: DVec2) -> [String; 4] {
        let length = |pixels: f64, tile: f64| format!("{pixels:.1} px, {:.2} tiles", pixels / tile);
        let once_landed = |text: String| if self.landed { text } else { "never lands".into() };
        [
            length(self.height(), tile.y),
            once_landed(length(self.distance(), tile.x)),
            format!("{:.2} s", self.apex_secs()),
            once_landed(format!("{:.2} s", self.air_secs())),
        ]
    }

    /// Each tick from 1, as a row of a table.
    pub fn ticks(&self) -> impl Iterator<Item = [String; 5]> {
        self.samples.iter().enumerate().skip(1).map(|(tick, Sample { offset, velocity })| {
            let [x, height, vx, vy] = [offset.x, 0.0 - offset.y, velocity.x, velocity.y].map(|it| format!("{it:.2}"));
            [tick.to_string(), x, height, vx, vy]
        })
    }

    /// The first tick at its greatest height.
    pub fn apex_tick(&self) -> usize {
        let by_y = |a: &usize, b: &usize| self.samples[*a].offset.y.total_cmp(&self.samples[*b].offset.y);
        (0..self.samples.len()).min_by(by_y).unwrap_or(0)
    }

    /// How high it went, in pixels.
    pub fn height(&self) -> f64 {
        self.samples[self.apex_tick()].offset.y.abs()
    }

    /// How far it went, in pixels.
    pub fn distance(&self) -> f64 {
        self.samples.last().map_or(0.0, |last| last.offset.x.abs())
    }

    /// How long it took to its greatest height.
    pub fn apex_secs(&self) -> f64 {
        self.apex_tick() as f64 * self.dt
    }

    /// How long it took in all.
    pub fn air_secs(&self) -> f64 {
        (self.samples.len() - 1) as f64 * self.dt
    }
}

/// A scene's player, with its children and scripts, standing on an endless floor.
#[derive(Clone)]
pub struct JumpLab {
    pub(super) world: World,
    pub(super) player: Obj,
    /// The size of a tile in the player's own scene, or 16 px if that has none.
    pub tile: DVec2,
}

impl JumpLab {
    /// The lab for the player with an id, or else the scene's first.
    pub fn new(content: &Arc<Content>, scene: &str, id: Option<&str>) -> Result<Self, JumpError> {
        Self::with_variables(content, scene, id, Map::new())
    }

    /// The same with other first values for some of the game's variables, such as those that give abilities.
    pub fn with_variables(
        content: &Arc<Content>,
        scene: &str,
        id: Option<&str>,
        variables: Map<String, Value>,
    ) -> Result<Self, JumpError> {
        let objects = &content.scene(scene)?.objects;
        let is_player = |object: &&Arc<ObjectTemplate>| {
            object.components.iter().any(|part| part.enabled && part.settings::<PlayerController>().is_some())
        };
        let player = id.and_then(|id| objects.get(id)).filter(is_player).or_else(|| objects.values().find(is_player));
        let player = player.ok_or_else(|| JumpError::NoPlayer(scene.into()))?;
        let belongs = |object: &&Arc<ObjectTemplate>| {
            let mut lineage = std::iter::successors(Some(*object), |object| objects.get(object.parent.as_ref()?));
            lineage.any(|above| above.id == player.id)
        };
        let size = Some([8e6, 1000.0]);
        let floor = BoxCollider2D { size, layer: FLOOR.into(), ..BoxCollider2D::default() };
        let own = [
            ObjectTemplate::new(FLOOR, DVec2::new(-4e6, 0.0)).with(floor),
            ObjectTemplate { parent: None, active: true, ..ObjectTemplate::clone(player) },
        ];
        let family = objects.values().filter(belongs).cloned().chain(own.map(Arc::new));
        let mut lab = Content::clone(content);
        lab.register_scene(FLOOR, SceneTemplate::from_iter(family));
        let mut world =
            World::start_with(Arc::new(lab), FLOOR, &Setup { feet: Some([0.0; 2]), variables, ..Setup::default() })?;
        let name = &player.name;
        let object = world.find_id(&player.id).ok_or_else(|| JumpError::DestroysItself(name.to_string()))?;
        let controller = world.enabled::<PlayerController>(object).map(|it| world.settings(it).movement_type);
        if controller != Some(MovementType::Platformer) {
            return Err(JumpError::NotAPlatformer(name.to_string()));
        }
        if world.enabled::<Rigidbody2D>(object).is_none() {
            return Err(JumpError::NoBody(name.to_string()));
        }
        // It may have been given a speed to begin with.
        let is_at_rest = (0..world.ticks(LONGEST_SECS)).any(|_| {
            world.step(Input::default());
            body(&world, object).is_some_and(|(velocity, grounded)| grounded && velocity == DVec2::ZERO)
        });
        if !is_at_rest {
            return Err(JumpError::NeverRests(name.to_string()));
        }
        let maps = objects.values().flat_map(|object| &object.components).filter_map(|part| part.settings::<Tilemap>());
        let tile = { maps }.find(|map| map.is_solid()).map_or(DVec2::splat(16.0), |map| map.tile_size.into());
        Ok(Self { world, player: object, tile })
    }

    /// The player's id.
    pub fn id(&self) -> &str {
        self.world.id(self.player)
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        self.world.name(self.player)
    }

    /// Makes one jump to the right. There is none with a dash for a player that cannot dash.
    pub fn simulate(&self, jump: Jump) -> Option<Flight> {
        simulate(self.world.clone(), self.player, jump, 1.0)
    }

    /// Makes each jump that the player can.
    pub fn flights(&self) -> Vec<Flight> {
        Jump::ALL.into_iter().filter_map(|jump| self.simulate(jump)).collect()
    }
}

/// The velocity of an object that is still there, and whether it is grounded.
fn body(world: &World, object: Obj) -> Option<(DVec2, bool)> {
    let body = world.state(world.enabled::<Rigidbody2D>(Some(object).filter(|object| world.exists(*object))?)?);
    Some((body.velocity, body.grounded))
}

fn simulate(mut world: World, player: Obj, jump: Jump, direction: f64) -> Option<Flight> {
    let controller = world.settings(world.enabled::<PlayerController>(player)?).clone();
    let can_dash = controller.dash_speed > 0.0 && Abilities::allows(&world, &controller.abilities.dash);
    if controller.movement_type != MovementType::Platformer || jump == Jump::Dash && !can_dash {
        return None;
    }
    let keys = &controller.keybinds;
    let [run, leap, dash] = [if direction < 0.0 { &keys.left } else { &keys.right }, &keys.jump, &keys.dash]
        .map(|name| world.content().actions.find_own(name).unwrap_or_default().by(controller.owner()));
    let hold = |world: &mut World, held: ActionSet| world.step(Input::holding(held, world.input().held));
    let (origin, start, dt) = (world.position(player), vector(world.feet(player)), world.dt());
    if matches!(jump, Jump::Running | Jump::Dash) {
        // It runs on the spot, so that a ledge needs no room for the run-up.
        let mut speed = f64::NAN;
        for _ in 0..world.ticks(LONGEST_SECS) {
            world.teleport(player, origin - DVec2::X * direction * controller.speed * dt);
            hold(&mut world, run);
            if std::mem::replace(&mut speed, body(&world, player)?.0.x) == speed {
                break;
            }
        }
        world.teleport(player, origin);
    }
    let mut samples = vec![Sample { offset: DVec2::ZERO, velocity: body(&world, player)?.0 }];
    let (mut landed, mut has_dashed) = (false, jump != Jump::Dash);
    while !landed && samples.len() <= world.ticks(LONGEST_SECS) as usize {
        let is_first = samples.len() == 1;
        let dashes = !has_dashed && !is_first && samples.last()?.velocity.y >= 0.0;
        has_dashed |= dashes;
        let held = if is_first || jump != Jump::Tap { run.with(leap) } else { run };
        hold(&mut world, if dashes { held.with(dash) } else { held });
        let Some((velocity, grounded)) = body(&world, player).filter(|_| world.ticks_in_scene() > 0) else { break };
        samples.push(Sample { offset: world.position(player) - origin, velocity });
        if world.is_player_dead() || scenes::next_scene(&world).is_some() {
            break;
        }
        landed = grounded;
    }
    Some(Flight { jump, start, samples, dt, landed })
}

/// The player's jumps from the ground below a point of a running level, towards the nearer end of that ground. Near
/// the end they take off from its last pixel.
pub fn flights_from(level: &World, at: DVec2) -> Vec<Flight> {
    let Some(player) = level.player() else { return Vec::new() };
    let (own, filter) = (playtest::bounds(level, player), Filter { except: Some(player), ..Filter::default() });
    let width = vector(own.size()).x;
    let above = own.moved(point(at) - own.feet());
    let Some(ground) = level.cast_box(above, DVec2::Y * 20.0 * vector(own.size()).y, filter) else { return Vec::new() };
    let standing = Rect::new(point(ground.position), own.size());
    let edge = |direction: f64| {
        let places =
            (1..(12.0 * width) as u32).map(|step| standing.moved(along(X, fixed(direction * f64::from(step)))));
        let mut open = places.take_while(|place| level.query_box(*place, filter).iter().all(|(it, _)| *it == player));
        open.position(|place| level.cast_box(place, DVec2::Y * 4.0, filter).is_none()).map(|room| (room, direction))
    };
    let (room, direction) = [1.0, -1.0].into_iter().filter_map(edge).min_by_key(|(room, _)| *room).unwrap_or((0, 1.0));
    let snap = if room as f64 <= 2.0 * width { direction * room as f64 } else { 0.0 };
    let mut world = level.clone();
    world.teleport(player, world.position(player) + vector(standing.min - own.min) + DVec2::X * snap);
    if let Some(body) = world.enabled(player) {
        Rigidbody2D::stop(&mut world, body);
    }
    world.step(Input::default());
    let stands = ground.normal != DVec2::ZERO && body(&world, player).is_some_and(|(_, grounded)| grounded);
    Jump::ALL
        .into_iter()
        .filter(|_| stands)
        .filter_map(|jump| simulate(world.clone(), player, jump, direction))
        .collect()
}
