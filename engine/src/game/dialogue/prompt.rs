//! The Dialogue that a player could talk to now: its prompt, and the press or the click that begins it.

use glam::DVec2;

use super::{Dialogue, DialogueStart, dialogue_box::as_markup, is_talking, lines};
use crate::{
    color::Color,
    controls::ActionSet,
    draw::{Depth, DrawList, Label, Style},
    game::{
        flow::{self, Mode},
        interface,
        movement::{PlayerController, player_of},
        physics::Collider,
        sprites::SpriteRenderer,
    },
    math::{Anchor, Rect, point, vector},
    sorting,
    world::{Handle, Obj, World},
};

/// In front of levels, and behind the interface.
const Z_INDEX: i32 = 99;

const OUTLINE: Color = Color::rgb(0x16141f);

/// For each player who stands by any, the nearest Dialogue that waits for a press.
fn offered(world: &World) -> Vec<(Handle<Dialogue>, Obj)> {
    let mut offers = Vec::new();
    for me in world.running::<Dialogue>().filter(|me| !world.state(*me).near.is_empty()) {
        if world.settings(me).starts_on == DialogueStart::Action && lines::can_begin(world, me) {
            offers.extend(
                world.state(me).near.iter().filter(|player| can_act(world, **player)).map(|player| (me, *player)),
            );
        }
    }
    if offers.is_empty() || is_talking(world) || interface::has_keys(world) || flow::mode(world) != Mode::Playing {
        return Vec::new();
    }
    sorting::sort_by_key(&mut offers, |(me, player)| {
        let gap = world.transform(world.owner(*me)).position - world.transform(*player).position;
        (*player, gap.abs().element_sum(), world.id(world.owner(*me)))
    });
    offers.dedup_by_key(|(_, player)| *player);
    offers
}

fn can_act(world: &World, player: Obj) -> bool {
    let is_locked = |controller: Handle<PlayerController>| world.state(controller).hooks.is_input_locked;
    world.exists(player) && !world.get(player).is_some_and(is_locked)
}

/// Its picture, or without one its collider.
fn extent(world: &World, object: Obj) -> Rect {
    let transform = world.transform(object);
    let of_picture = SpriteRenderer::resting_box(world, object).map(|(corner, size)| {
        let [first, second] = [corner, corner + size].map(|at| transform.position + point(transform.offset(at)));
        Rect::spanning(first, second)
    });
    let of_collider = || Collider::main(world, object).map(|collider| collider.rect(world));
    of_picture.or_else(of_collider).unwrap_or(Rect::spanning(transform.position, transform.position))
}

/// The Dialogue that a click at a point of the view would begin: on its object, or just above, where its prompt is.
pub(super) fn clicked(world: &World, at: DVec2) -> Option<(Handle<Dialogue>, Obj)> {
    offered(world).into_iter().find(|(me, _)| {
        let (rect, camera) = (extent(world, world.owner(*me)), world.camera_view(1.0));
        let [min, max] = [rect.min, rect.max].map(|corner| camera.screen_from_world(vector(corner)));
        let margin = 2.0 * world.content().project.text_size();
        at.cmpge(min - margin).all() && at.cmple(max + DVec2::X * margin).all()
    })
}

/// The Dialogue that this tick's input begins, with the player.
pub(super) fn addressed(world: &mut World) -> Option<(Handle<Dialogue>, Obj)> {
    let input = world.input();
    if input.pressed == ActionSet::default() && !input.click && !world.is_watching_reads() {
        return None;
    }
    for (me, player) in offered(world) {
        let action = world.content().actions.find_own(&world.settings(me).action).unwrap_or_default();
        let action = action.by(player_of(world, player));
        world.note_reads(|reads| reads.add_pressed(action));
        if input.pressed.has(action) {
            return Some((me, player));
        }
    }
    clicked(world, input.pointer.filter(|_| input.click)?.map(f64::from).into())
}

pub(super) fn draw(world: &World, list: &mut DrawList) {
    let project = &world.content().project;
    for (me, player) in offered(world) {
        let (dialogue, object) = (world.settings(me), world.owner(me));
        if dialogue.prompt.is_empty() {
            continue;
        }
        let key = format!("[key={}:{}]", player_of(world, player).number(), dialogue.action).replace("=1:", "=");
        let text = format!("{} {}", as_markup(world, &key), as_markup(world, &dialogue.prompt));
        let own = extent(world, object);
        let size = project.text_size() / world.camera_view(1.0).zoom;
        let label = Label {
            markup: true,
            position: DVec2::new(vector(own.center()).x, vector(own.min).y - size / 4.0),
            anchor: Anchor::MidBottom,
            color: project.theme.text,
            outline: Some(OUTLINE),
            ..Label::new(&text, world.content().fonts(""), size)
        };
        let depth = Depth { z_index: Z_INDEX, y: 0.0, object };
        list.with_style(Style { unlit: true, ..Style::default() }, |list| list.text(depth, &label));
    }
}
