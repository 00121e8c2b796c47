//! A game with one component of its own.

use glam::DVec2;
use ledge_engine::{
    Color, Component, EventKind, Handle, Registry, World,
    components::Rigidbody2D,
    content::Image,
    draw::{Depth, DrawList, Sprite},
    math::vector,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The components that this game knows.
pub fn registry() -> Registry {
    Registry::standard().with::<Magnet>()
}

/// Pulls up the bodies in a beam below it, and rests in between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Magnet {
    /// The width and length of the beam.
    #[schemars(inner(range(min = 0)), extend("unit" = "px"))]
    pub beam: [f64; 2],
    /// The force that it pulls with.
    #[schemars(extend("slider" = [0, 4000]))]
    pub force: f64,
    /// How long it pulls, and then how long it rests.
    #[schemars(inner(range(min = 0)), extend("unit" = "s"))]
    pub rhythm: [f64; 2],
    /// The colour of the beam.
    pub color: Color,
}

impl Default for Magnet {
    fn default() -> Self {
        Self { beam: [48.0, 160.0], force: 1200.0, rhythm: [2.0, 1.0], color: Color([120, 200, 255, 90]) }
    }
}

/// A magnet in play. The world keeps it, so it rewinds, and the inspector shows it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MagnetState {
    /// Whether it is between two pulls.
    pub is_resting: bool,
    /// How long it has pulled, or rested.
    pub ticks: u32,
}

impl Magnet {
    /// The beam's top-left, from the magnet.
    fn corner(&self) -> DVec2 {
        DVec2::new(-self.beam[0] / 2.0, 0.0)
    }
}

impl Component for Magnet {
    type State = MagnetState;
    const NAME: &'static str = "Magnet";
    /// Before bodies move, so that the force acts in the same tick.
    const UPDATE_ORDER: i32 = -200;

    fn update(&self, world: &mut World, me: Handle<Self>) {
        let (object, lengths) = (world.owner(me), self.rhythm.map(|seconds| world.ticks(seconds)));
        let state = world.state_mut(me);
        state.ticks += 1;
        if state.ticks > lengths[usize::from(state.is_resting)] {
            *state = MagnetState { is_resting: !state.is_resting, ticks: 1 };
            // A script, a sound or a burst of particles on the same object can answer this.
            world.emit(EventKind::Custom("switched".into()), object, None);
        }
        if world.state(me).is_resting {
            return;
        }
        let corner = world.position(object) + self.corner();
        for body in world.all::<Rigidbody2D>() {
            let feet = vector(world.feet(world.owner(body))) - corner;
            if feet.cmpge(DVec2::ZERO).all() && feet.cmple(self.beam.into()).all() {
                Rigidbody2D::add_force(world, body, DVec2::NEG_Y * self.force);
            }
        }
    }

    fn draw(&self, world: &World, me: Handle<Self>, list: &mut DrawList) {
        let object = world.owner(me);
        let beam = Sprite {
            image: Image::white(),
            region: Image::white().whole(),
            transform: world.transform(object),
            corner: self.corner(),
            size: self.beam.into(),
            flip: [false; 2],
            color: self.color.faded(if world.state(me).is_resting { 0.2 } else { 1.0 }),
            parallax: DVec2::ONE,
            repeat: [false; 2],
        };
        list.sprite(Depth { z_index: -1, y: 0.0, object }, &beam);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use ledge_engine::{Document, input::Replay};

    use super::*;

    #[test]
    fn the_magnet_lifts_the_player_to_the_ledge_also_after_a_rewind() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let document = Document::open(folder, registry()).unwrap();
        assert_eq!(document.check(), []);
        let replay = Replay::read(&folder.join("replays/ride.json"), &document.content().actions).unwrap();
        let finish = |mut world: World| {
            (world.tick()..replay.ticks()).for_each(|tick| world.step(replay.input(tick + 1)));
            (vector(world.feet(world.find("Player").unwrap())).y, world.hash())
        };
        let mut world = replay.start(document.content()).unwrap();
        let straight = finish(world.clone());
        replay.inputs().take(60).for_each(|input| world.step(input));
        assert_eq!((straight.0, finish(world)), (64.0, straight));
    }
}
