//! Which actions a controller answers, so that the solver need not try the others.

use crate::{
    game::{
        movement::{DashStyle, MovementType, PlayerController},
        physics::BoxCollider2D,
        tilemaps::Tilemap,
    },
    tiles::Shape,
    world::{Handle, Reads, World},
};

impl PlayerController {
    pub(super) fn add_input_reads(&self, world: &World, me: Handle<Self>, reads: &mut Reads) {
        // Even if it is locked, since a lock can end within a tick.
        let actions = world.state(me).actions;
        let [left, right, up, down, jump, dash, grab] = actions.map(|action| action.by(self.owner()));
        // What the game has changed once, it may change and change back within a tick.
        let may_do_anything = world.is_changed_in_play(me);
        let jumps = may_do_anything || self.movement_type == MovementType::Platformer;
        let dashes = may_do_anything || self.dash_speed > 0.0;
        let climbs = may_do_anything || jumps && self.wall_climb_speed > 0.0;
        let shapes_jump = self.low_jump_multiplier != 1.0 || self.apex_threshold != 0.0;
        let aims = !jumps || climbs || dashes && self.dash_style == DashStyle::EightWay;
        let is_up_and_down_known = reads.held.has(up) && reads.held.has(down);
        reads.add_held(left.with(right));
        if aims || is_up_and_down_known || may_have_ladders_or_one_way_platforms(world) {
            reads.add_held(up.with(down));
        }
        if jumps {
            reads.add_pressed(jump);
        }
        if may_do_anything || jumps && shapes_jump {
            reads.add_held(jump);
        }
        if dashes {
            reads.add_pressed(dash);
        }
        if climbs {
            reads.add_held(grab);
        }
    }
}

fn may_have_ladders_or_one_way_platforms(world: &World) -> bool {
    let may_be_one_way =
        |collider| world.settings::<BoxCollider2D>(collider).one_way || world.is_changed_in_play(collider);
    let is_not_as_authored = |map| world.is_changed_in_play::<Tilemap>(map) || world.is_spawned(world.owner(map));
    let has_such_tiles = |map| {
        let layer = Tilemap::layer(world, map);
        let chunks = layer.grid.bounds().chunks().cells().filter_map(|at| layer.grid.chunk(at));
        let mut cells = chunks.flat_map(|chunk| chunk.filled());
        cells.any(|(_, cell)| matches!(layer.tileset.shape(cell), Shape::Ladder | Shape::OneWay))
    };
    // Maps that are as the scene has them need only one look, as it begins.
    world.attached().any(may_be_one_way)
        || world.attached().any(is_not_as_authored)
        || world.ticks_in_scene() == 0 && world.attached().any(has_such_tiles)
}
