//! The room's edges, and whether being beyond one is an escape.

use ledge_engine::{
    World,
    game::physics::Filter,
    math::{Point, Rect, X, Y, along, fixed},
    playtest,
};

use crate::time::solver::{
    landmarks::ways_out,
    rules::{Incident, Run, is_top_down, stride},
};

/// At how many points an edge is looked at.
const SAMPLES: i64 = 32;

/// So near an exit that lies beyond the edge, the player is on its way there, in strides.
const EXIT_REACH: f64 = 4.0;

/// So far outside there is nothing more to find, in strides.
const VOID: f64 = 40.0;

#[derive(Clone)]
pub(super) struct Boundary {
    room: Rect,
    /// Whether the scene's settings give the edges, and not only its tiles.
    is_stated: bool,
    /// For each axis, whether the lower and the higher edge are mostly wall.
    is_walled: [[bool; 2]; 2],
    outer_exits: Vec<Rect>,
    stride: f64,
}

fn is_walled(world: &World, room: Rect, axis: usize, edge: i64) -> bool {
    let (across, reach) = (1 - axis, fixed(stride(world) / 2.0));
    let is_solid = |sample: &i64| {
        let at = along(axis, edge)
            + along(across, room.min[across] + room.size()[across] * (2 * sample + 1) / (2 * SAMPLES));
        let probe = Rect::new(at - along(axis, reach), along(axis, 2 * reach) + Point::ONE);
        !world.query_box(probe, Filter { except: world.player(), ..Filter::default() }).is_empty()
    };
    (0..SAMPLES).filter(is_solid).count() as i64 > SAMPLES / 2
}

impl Boundary {
    /// The edges of the room that a run is in. A player that starts outside the tiles, on top of them, is in none.
    pub fn around(run: &Run) -> Option<Self> {
        let world = &run.world;
        let room = world.room_bounds().filter(|room| run.player_box().is_some_and(|own| room.overlaps(own)))?;
        let exits = ways_out(world).into_iter().map(|(_, place)| place);
        let is_outer = |exit: &Rect| room.union(*exit) != room && exit.size().cmplt(room.size() / 2).any();
        Some(Self {
            is_stated: world.scene().settings.bounds.is_some(),
            is_walled: [X, Y].map(|axis| [room.min, room.max].map(|edge| is_walled(world, room, axis, edge[axis]))),
            outer_exits: exits.filter(is_outer).collect(),
            stride: stride(world),
            room,
        })
    }

    /// Follows the player out and back in, and adds an incident in the tick in which it has escaped.
    pub fn watch(&self, run: &mut Run) {
        let Some(own) = run.player_box() else { return };
        // Tiles that play has added make the room larger.
        if self.room.contains(own.center()) || run.world.room_bounds().is_some_and(|room| room.contains(own.center())) {
            (run.left_room_at, run.has_escaped) = (None, false);
            return;
        }
        let left_at = *run.left_room_at.get_or_insert(own.center());
        if !run.has_escaped && self.is_escape(&run.world, own) {
            run.has_escaped = true;
            run.incidents.push(Incident::Escape(left_at));
        }
    }

    /// Whether an escaped player is too far away to be worth following.
    pub fn is_in_void(&self, run: &Run) -> bool {
        run.left_room_at.is_some()
            && run.player_box().is_some_and(|own| playtest::distance(own, self.room) > VOID * self.stride)
    }

    /// A jump above the top is no escape, nor is a fall through the bottom or off an open end. Standing out there is
    /// one, and so is getting past a wall.
    fn is_escape(&self, world: &World, own: Rect) -> bool {
        let Some(player) = world.player() else { return false };
        if self.outer_exits.iter().any(|exit| playtest::distance(own, *exit) <= EXIT_REACH * self.stride) {
            return false;
        }
        let falls = !is_top_down(world);
        let is_beyond = |axis: usize| [own.max[axis] <= self.room.min[axis], own.min[axis] >= self.room.max[axis]];
        let counts = |axis: usize, side: usize| match self.is_walled[axis][side] {
            true if falls && axis == X && own.center().y < self.room.max.y => true,
            is_walled => (is_walled || self.is_stated) && playtest::stands(world, player),
        };
        [X, Y].into_iter().any(|axis| (0..2).any(|side| is_beyond(axis)[side] && counts(axis, side)))
    }
}
