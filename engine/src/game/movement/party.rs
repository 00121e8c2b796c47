//! The objects that the local players control, and putting one beside another.

use glam::DVec2;

use super::PlayerController;
use crate::{
    controls::Player,
    game::physics::{BoxCollider2D, Filter},
    math::{Motion, PIXEL, Point, Rect},
    schema::Role,
    sorting,
    world::{Obj, Resource, StateVisitor, World},
};

/// How far below a place the ground may be for a player to be put there, in pixels.
const GROUND_REACH: f64 = 4.0;

/// The last player that a controller in this scene has had. It spares a game for one all the work of a game for more.
#[derive(Clone, Default)]
pub(super) struct PlayerCount(Player);

impl Resource for PlayerCount {
    /// It only says where looking is worth while.
    fn visit_state(&self, _: &mut StateVisitor) {}
}

impl PlayerCount {
    pub fn include(world: &mut World, player: Player) {
        if player != Player::FIRST && player > world.resource::<Self>().0 {
            *world.resource_mut() = Self(player);
        }
    }

    pub fn count_again(world: &mut World) {
        if has_several_players(world) {
            let players = world.attached::<PlayerController>().map(|controller| world.settings(controller).owner());
            *world.resource_mut() = Self(players.max().unwrap_or_default());
        }
    }
}

/// Whether anyone but player 1 is in the scene.
#[inline]
pub fn has_several_players(world: &World) -> bool {
    world.resource::<PlayerCount>().0 != Player::FIRST
}

/// How many players the game has room for now: those in the scene, and those who may join.
pub fn player_count(world: &World) -> usize {
    let settings = &world.content().project.players;
    let may_join = if settings.join_prefab.is_empty() { 1 } else { settings.most };
    may_join.max(world.resource::<PlayerCount>().0.number()) as usize
}

/// Whose input an object takes. One with a controller of the game's own is player 1's.
pub fn player_of(world: &World, object: Obj) -> Player {
    world.get::<PlayerController>(object).map_or(Player::FIRST, |controller| world.settings(controller).owner())
}

/// The player that an object is or is a child of, such as whoever carries a gun. With none, it is the object itself.
pub fn carrier_of(world: &World, object: Obj) -> Obj {
    world.lineage(object).find(|above| world.is_player(*above)).unwrap_or(object)
}

/// Whether a player's object answers to its keys, which it does unless its input is locked.
pub fn takes_input(world: &World, object: Obj) -> bool {
    world.get::<PlayerController>(object).is_none_or(|controller| !world.state(controller).hooks.is_input_locked)
}

/// The active objects that players control, by their number.
pub fn players(world: &World) -> Vec<Obj> {
    let mut players = world.in_order(world.running_with_role(Role::PLAYER));
    sorting::sort_by_key(&mut players, |object| player_of(world, *object));
    players
}

/// Puts a player where its companion stands, or next to it if they would block each other.
pub fn place_beside(world: &mut World, player: Obj, companion: Obj) {
    let together = world.feet(companion) - world.feet(player);
    let colliders = BoxCollider2D::main(world, player).zip(BoxCollider2D::main(world, companion));
    let step = colliders.filter(|(own, other)| block_each_other(world.settings(*own), world.settings(*other)));
    let step = step.map_or(Point::ZERO, |(own, other)| {
        let [own, other] = [own, other].map(|collider| BoxCollider2D::rect(world, collider));
        step_aside(world, player, own.moved(together), other)
    });
    world.shift(player, together + step, Motion::Teleport);
}

fn block_each_other(a: &BoxCollider2D, b: &BoxCollider2D) -> bool {
    !a.is_trigger && !b.is_trigger && !a.ignores.contains(&b.layer) && !b.ignores.contains(&a.layer)
}

/// The move that takes a box clear of another: on to free ground at a side if there is any, or else on top.
fn step_aside(world: &World, player: Obj, own: Rect, other: Rect) -> Point {
    let filter = Filter { except: Some(player), ..Filter::default() };
    let room = world.room_bounds();
    let stride = (own.size().x + other.size().x) / 2 + PIXEL;
    let is_free = |step: &Point| {
        let place = own.moved(*step);
        let is_in_room = room.is_none_or(|room| room.contains(place.center()) || !room.contains(other.center()));
        is_in_room && world.query_box(place, filter).is_empty()
    };
    let has_ground = |step: &Point| world.cast_box(own.moved(*step), DVec2::Y * GROUND_REACH, filter).is_some();
    let sides = [-stride, stride].map(|x| Point::new(x, 0));
    let above = [1, 2, 3].map(|count| Point::new(0, -count * other.size().y));
    let on_ground = sides.into_iter().filter(is_free).find(has_ground);
    on_ground.or_else(|| above.into_iter().chain(sides).find(is_free)).unwrap_or_default()
}
