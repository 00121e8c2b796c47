//! The examples in `docs/rust.md`, which a test of the manual compares with this file.

use glam::DVec2;
use ledge_engine::{
    Batch, Component, Event, EventType, Handle, Obj, Registry, Resource, Role, Value, World,
    components::Rigidbody2D,
    world::{Stage, StateVisitor, StatesMut},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Turns its object.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spinner {
    /// How fast it turns.
    #[schemars(extend("unit" = "°/s", "slider" = [-360, 360]))]
    pub speed: f64,
}

impl Component for Spinner {
    type State = ();
    const NAME: &'static str = "Spinner";

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let object = world.owner(me);
        let mut transform = world.local_transform(object);
        transform.rotation += self.speed * world.dt();
        world.set_local_transform(object, transform);
    }
}

pub fn registry_with_spinner() -> Registry {
    Registry::standard().with::<Spinner>()
}

/// A controller that only ever walks to the right.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Walker {}

impl Component for Walker {
    type State = ();
    const NAME: &'static str = "Walker";
    const ROLE: Role = Role::PLAYER;

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let body = world.require::<Rigidbody2D>(world.owner(me)).unwrap();
        Rigidbody2D::set_velocity(world, body, DVec2::new(60.0, world.state(body).velocity.y));
    }
}

/// Rises in every tick, and floods the buoy when it reaches 3.
#[derive(Clone, Default)]
pub struct Tide(pub i64);

impl Resource for Tide {
    fn visit_state(&self, visitor: &mut StateVisitor) {
        visitor.gameplay(&self.0);
    }
}

static FLOODED: EventType = EventType::named("flooded").with_callback("on_flood(me, depth)", "When the tide is in.");

fn rise(world: &mut World) {
    world.resource_mut::<Tide>().0 += 1;
    if world.resource::<Tide>().0 == 3 {
        let object = world.find_id("buoy");
        world.emit_event(Event { kind: (&FLOODED).into(), object, other: None, value: Value::Int(7) });
    }
}

pub fn registry_with_tide() -> Registry {
    Registry::standard()
        .with_resource::<Tide>()
        .with_event(&FLOODED)
        .with_step(Stage::BeforeUpdate, rise)
        .with_script_functions(|library| {
            let tide = |world: &mut World, _: Obj| world.resource::<Tide>().0;
            library.section("The tide", "").getter("me.tide", "How high it stands.", tide);
        })
}

/// Destroys its object after a time.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fuse {
    /// How long it burns.
    pub seconds: f64,
}

impl Component for Fuse {
    type State = f64;
    const NAME: &'static str = "Fuse";
    // Every tick changes these states, so sharing them with snapshots would gain nothing.
    const IS_STATE_SHARED: bool = false;

    fn update_batch(&self, world: &mut World, batch: &mut Batch<Self>) {
        let mut burnt = Vec::new();
        world.with_states(|world, mut ages: StatesMut<Self>| {
            while let Some((me, object)) = batch.next(world) {
                ages[me] += world.dt();
                if ages[me] >= self.seconds {
                    burnt.push(object);
                }
            }
        });
        for object in burnt {
            world.destroy(object);
        }
    }
}
