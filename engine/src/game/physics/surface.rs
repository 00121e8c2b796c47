//! The surface of the tile that a body is on, and being carried by it.

use glam::{DVec2, IVec2};

use super::{BodyState, Mover, Rigidbody2D};
use crate::{
    collision::SurfaceLayer,
    math::{Point, Rect, X, Y, point},
    tiles::Surface,
    world::{Handle, Pace, World},
};

/// What a body stands on.
#[derive(Clone, Copy, Debug)]
pub struct Underfoot<'a> {
    /// The surface, as its tileset has it.
    pub surface: &'a Surface,
    /// The velocity with which it carries the body, in px/s.
    pub conveyor: DVec2,
}

impl Rigidbody2D {
    /// The surface under a body's feet or, seen from above, under its middle. Of several maps that have one there, the
    /// front one counts.
    #[inline]
    pub fn underfoot(world: &World, me: Handle<Self>) -> Option<Underfoot<'_>> {
        Self::underfoot_in_state(world, me, world.state(me))
    }

    /// The same while the bodies' states are lent out.
    #[inline]
    pub(crate) fn underfoot_in_state<'a>(
        world: &'a World,
        me: Handle<Self>,
        state: &BodyState,
    ) -> Option<Underfoot<'a>> {
        if world.collision.has_surfaces() { find_surface(world, me, state) } else { None }
    }

    /// The grip of the surface that a body is on, which is 1 without one.
    #[inline]
    pub(super) fn grip(world: &World, me: Handle<Self>, state: &BodyState) -> f64 {
        Self::underfoot_in_state(world, me, state).map_or(1.0, |underfoot| underfoot.surface.grip)
    }
}

fn find_surface<'a>(world: &'a World, body: Handle<Rigidbody2D>, state: &BodyState) -> Option<Underfoot<'a>> {
    if !state.top_down && !state.grounded || world.settings(body).is_kinematic {
        return None;
    }
    let lowest = *Mover::with_state(world, body, state).boxes(world).max_by_key(|own| own.rect.max.y)?;
    world.collision.surface_layers_met(lowest.class).find_map(|layer| {
        // The map may have moved since the index took it.
        let rect = lowest.rect.moved(layer.tiles.origin - world.transform(layer.tiles.object).position);
        let at = if state.top_down { layer.tiles.cell_at(rect.center()) } else { cell_under_feet(layer, rect)? };
        let surface = layer.tiles.tileset.surface(&layer.tiles.grid, at)?;
        let conveyor = layer.tiles.grid.get(at).flip_vector(surface.conveyor.into());
        Some(Underfoot { surface, conveyor: if state.top_down { conveyor } else { conveyor.with_y(0.0) } })
    })
}

/// Of the cells that a box rests on, the nearest to its middle. On a map that is only a picture, any filled cell counts.
fn cell_under_feet(SurfaceLayer { tiles, is_solid, .. }: &SurfaceLayer, rect: Rect) -> Option<IVec2> {
    let feet = Rect { min: Point::new(rect.min.x, rect.max.y), max: rect.max + Point::Y };
    let holds = |at: &IVec2| match is_solid {
        true => tiles.solid(*at).is_some_and(|solid| solid.stops(rect, Y, 1) == Some(0)),
        false => !tiles.grid.get(*at).is_empty(),
    };
    tiles
        .cells_in(feet)
        .cells()
        .filter(holds)
        .min_by_key(|at| (tiles.cell_rect(*at).center().x - rect.center().x).abs())
}

/// Moves the bodies that are on conveyors. It is no part of their velocity, and walls stop it.
pub(super) fn run_conveyors(world: &mut World) {
    if !world.collision.has_surfaces() || world.pace() != Pace::Running {
        return;
    }
    world.for_each_running::<Rigidbody2D>(|world, body| {
        let Some(delta) = Rigidbody2D::underfoot(world, body).map(|underfoot| point(underfoot.conveyor * world.dt()))
        else {
            return;
        };
        for axis in [X, Y].into_iter().filter(|axis| delta[*axis] != 0) {
            Mover::new(world, body).slide(world, axis, delta[axis]);
        }
    });
}
