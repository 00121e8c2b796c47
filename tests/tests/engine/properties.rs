//! What must hold in any level, with any inputs and speeds. A failure names its seed.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::dvec2;
use ledge_engine::{
    World,
    components::{BoxCollider2D, PlayerController, Preset, Rigidbody2D},
    game::physics::{Filter, Target},
    math::{Form, Point, Rect, Solid, point},
};
use ledge_tests::{Game, Level, ObjectBuilder, lift, loose, solid, trigger};
use serde_json::json;

const COLUMNS: usize = 20;
const ROWS: usize = 12;

/// The inside of the walls, in pixels.
const ROOM: [f64; 4] = [16.0, 16.0, 288.0, 160.0];

fn number(rng: &mut Rng, low: f64, high: f64) -> f64 {
    let value = low + rng.f64() * (high - low);
    // Whole numbers make the ties and exact touches that fractions almost never do.
    if rng.bool() { value.round() } else { value }
}

/// A box below the top two rows, which are left free for bodies to start in.
fn place(rng: &mut Rng) -> [f64; 4] {
    [number(rng, 16.0, 280.0), number(rng, 48.0, 160.0), number(rng, 1.0, 30.0), number(rng, 1.0, 30.0)]
}

fn random_level(rng: &mut Rng, lifts: usize) -> Level {
    let mut cell = |column, row| match (column % (COLUMNS - 1), row % (ROWS - 1)) {
        (0, _) | (_, 0) => '#',
        _ if row > 2 && rng.u8(..4) == 0 => rng.choice(r"###--//\\Habcd_~".chars().collect::<Vec<_>>()).unwrap(),
        _ => '.',
    };
    let rows: Vec<String> = (0..ROWS).map(|row| (0..COLUMNS).map(|column| cell(column, row)).collect()).collect();
    let mut objects: Vec<ObjectBuilder> = Vec::new();
    for index in 0..5 {
        let one_way = json!({ "one_way": index == 0 });
        objects.push(solid(&format!("solid{index}"), place(rng)).with("BoxCollider2D", one_way));
        objects.push(trigger(&format!("zone{index}"), place(rng)));
        let size = [number(rng, 2.0, 24.0), number(rng, 2.0, 24.0)];
        let body = loose(&format!("body{index}"), [60.0 + 40.0 * f64::from(index), 20.0, size[0], size[1]]);
        objects.push(body.with("Rigidbody2D", json!({ "pushable": rng.bool(), "terminal_velocity": 100_000 })));
    }
    for index in 0..lifts {
        let path =
            json!({ "waypoints": [[number(rng, -60.0, 60.0), number(rng, -60.0, 60.0)]], "speed": rng.u32(20..400) });
        let lift = lift(&format!("lift{index}"), place(rng), [0, 0]).with("PathMover", path);
        objects.push(lift.with("BoxCollider2D", json!({ "one_way": rng.bool() })));
    }
    let controller = rng.choice(Preset::ALL).unwrap().controller(&PlayerController::default());
    let level = Level::drawn(&rows).with_all(objects).player_at(20, 20).project(json!({ "on_death": "respawn" }));
    level.controller(serde_json::to_value(controller).unwrap())
}

/// Plays random levels with random keys and kicks, and checks after every tick.
fn in_random_games(lifts: usize, mut check: impl FnMut(&mut Game, &mut Rng) -> Result<(), String>) {
    let seeds = std::env::var("LEDGE_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let (mut game, mut held) = (random_level(&mut rng, lifts).play(), String::new());
        for tick in 1..=300 {
            if rng.u8(..8) == 0 {
                let keys = ["left", "right", "up", "down", "jump", "dash"].into_iter().filter(|_| rng.u8(..3) == 0);
                held = keys.collect::<Vec<_>>().join(" ");
            }
            for body in loose_bodies(&game.world) {
                if rng.u8(..40) == 0 {
                    let most = rng.choice([100.0, 600.0, 30_000.0]).unwrap();
                    let velocity = dvec2(number(&mut rng, -most, most), number(&mut rng, -most, most));
                    Rigidbody2D::set_velocity(&mut game.world, body, velocity);
                }
            }
            check(game.hold(&held, 1), &mut rng).unwrap_or_else(|fault| panic!("seed {seed}, tick {tick}: {fault}"));
        }
    }
}

fn loose_bodies(world: &World) -> Vec<ledge_engine::Handle<Rigidbody2D>> {
    world.all::<Rigidbody2D>().into_iter().filter(|body| !world.settings(*body).is_kinematic).collect()
}

/// Everything that blocks, found without the broad phase, with the id of its object.
fn all_solids(world: &World) -> Vec<(&str, Solid)> {
    let tiles = world.solid_layers().flat_map(|layer| layer.grid.bounds().cells().filter_map(|at| layer.solid(at)));
    let colliders = world.running::<BoxCollider2D>().filter(|one| !world.settings(*one).is_trigger).map(|one| {
        let form = if world.settings(one).one_way { Form::OneWay } else { Form::Box };
        (world.id(world.owner(one)), Solid { rect: BoxCollider2D::rect(world, one), form })
    });
    tiles.map(|solid| ("map", solid)).chain(colliders).collect()
}

fn rect_of(game: &Game, id: &str) -> Rect {
    BoxCollider2D::rect(&game.world, game.part(id))
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

#[test]
fn no_body_ends_a_tick_inside_a_solid_or_beyond_a_wall() {
    for lifts in [0, 3] {
        in_random_games(lifts, |game, _| {
            let (world, room) = (&game.world, Rect::from_pixels(ROOM));
            let solids = all_solids(world);
            loose_bodies(world).into_iter().try_for_each(|body| {
                let id = world.id(world.owner(body));
                let rect = rect_of(game, id);
                require(room.union(rect) == room, || format!("{id} is beyond a wall"))?;
                // A lift cannot be stopped, so a body that it has crushed is inside it, and only inside it.
                let excused = |other: &str| other == id || other.starts_with("lift") && world.state(body).stuck;
                let inside = solids.iter().find(|(other, solid)| !excused(other) && solid.overlaps(rect));
                require(inside.is_none(), || format!("{id} at {rect:?} is inside {inside:?}"))
            })
        });
    }
}

#[test]
fn grounded_agrees_with_the_geometry() {
    for lifts in [0, 3] {
        in_random_games(lifts, |game, _| {
            let world = &game.world;
            let solids = all_solids(world);
            loose_bodies(world).into_iter().try_for_each(|body| {
                let (id, state) = (world.id(world.owner(body)), world.state(body));
                let rect = rect_of(game, id);
                let lower = rect.moved(Point::Y);
                let under: Vec<_> = solids
                    .iter()
                    .filter(|(other, solid)| match solid.form {
                        _ if *other == id => false,
                        Form::OneWay => solid.rect.min.y == rect.max.y && solid.rect.overlaps(lower),
                        _ => solid.overlaps(lower) && !solid.overlaps(rect),
                    })
                    .collect();
                // Only the player can be on its way down through a one-way solid.
                let holds = under.iter().any(|(_, solid)| solid.form != Form::OneWay || id != "player");
                let agrees = match state.grounded {
                    true => !under.is_empty() && state.velocity.y == 0.0,
                    false => !holds || state.velocity.y < 0.0,
                };
                require(agrees, || format!("{id} is {state:?} on {under:?}"))
            })
        });
    }
}

#[test]
fn enter_and_exit_alternate_and_agree_with_the_overlaps() {
    let mut inside = BTreeSet::new();
    in_random_games(0, |game, rng| {
        if game.world.tick() == 1 {
            inside.clear();
        }
        for event in game.events.drain(..).filter(|event| event.kind.starts_with("trigger")) {
            let pair = (event.object.clone(), event.other.clone());
            let alternates = if event.kind == "trigger_enter" { inside.insert(pair) } else { inside.remove(&pair) };
            require(alternates, || format!("{event:?} came twice"))?;
        }
        let ids = game.world.running::<BoxCollider2D>().map(|one| game.world.id(game.world.owner(one)).to_owned());
        let ids: Vec<_> = ids.collect();
        let pairs =
            ids.iter().filter(|id| id.starts_with("zone")).flat_map(|zone| ids.iter().map(move |id| (zone, id)));
        let overlapping = pairs.filter(|(zone, id)| zone != id && rect_of(game, zone).overlaps(rect_of(game, id)));
        let overlapping: BTreeSet<_> = overlapping.map(|(zone, id)| (zone.clone(), id.clone())).collect();
        require(inside == overlapping, || format!("{inside:?} have entered, and {overlapping:?} overlap"))?;

        let object = game.object(&format!("{}{}", rng.choice(["zone", "body"]).unwrap(), rng.u8(..5)));
        match rng.u8(..12) {
            0 => game.world.set_active(object, !game.world.is_active(object)),
            1 => game.world.teleport(object, dvec2(number(rng, 16.0, 280.0), number(rng, 16.0, 150.0))),
            2 => [false, true].into_iter().for_each(|active| game.world.set_active(object, active)),
            _ => {}
        }
        Ok(())
    });
}

#[test]
fn the_broad_phase_agrees_with_brute_force_at_every_size() {
    let random_box = |rng: &mut Rng| {
        let [reach, width, height] = [(); 3].map(|()| 4f64.powi(rng.i32(1..10)));
        [number(rng, -reach, reach), number(rng, -reach, reach), number(rng, 1.0, width), number(rng, 1.0, height)]
    };
    for seed in 0..10 {
        let mut rng = Rng::with_seed(seed);
        let boxes = (0..200).map(|index| solid(&format!("box{index:03}"), random_box(&mut rng)));
        let mut world = Level::empty().with_all(boxes).play().world;
        let colliders = world.all::<BoxCollider2D>();
        for _ in 0..300 {
            let (collider, [x, y, width, height]) = (colliders[rng.usize(..200)], random_box(&mut rng));
            match rng.u8(..3) {
                0 => world.set_position(world.owner(collider), dvec2(x, y)),
                1 => world.change(collider, |collider| collider.size = Some([width, height])),
                _ => world.set_enabled(collider, rng.bool()),
            }
            let area = Rect::from_pixels(random_box(&mut rng));
            let running = || colliders.iter().copied().filter(|one| world.is_running(*one));
            let found = world.query_box(area, Filter::default()).into_iter().map(|(_, target)| target);
            let overlapping = running().filter(|one| BoxCollider2D::rect(&world, *one).overlaps(area));
            assert!(found.eq(overlapping.map(Target::Collider)), "seed {seed}");

            let offset = dvec2(x.clamp(-3000.0, 3000.0), 0.0);
            let blocked = running().any(|one| BoxCollider2D::rect(&world, one).overlaps(area.swept(point(offset))));
            assert_eq!(world.cast_box(area, offset, Filter::default()).is_some(), blocked, "seed {seed}");
        }
    }
}
