//! Bodies against walls, floors and each other.

use glam::DVec2;
use ledge_engine::{
    components::{BoxCollider2D, Edge, Rigidbody2D},
    project::{Address, Edit, PROJECT_FILE},
};
use ledge_tests::{Level, assert_near, level, loose, object, solid, tiles, trigger};
use serde_json::json;

fn ground() -> Level {
    level! {
        ".....P....."
        "###########"
    }
}

#[test]
fn a_wall_stops_a_running_player_flush() {
    let mut game = level! {
        "#.P..#"
        "######"
    }
    .play();
    assert_eq!((game.hold("right", 60).player().right, game.player().vx), (tiles(5), 0.0));
    assert_eq!(game.hold("left", 60).player().left, tiles(1));
}

#[test]
fn seams_between_tiles_or_boxes_do_not_slow_a_runner() {
    let tiled = Level::drawn(&["P".into(), "#".repeat(200)]);
    let boxed = Level::drawn(&["P"]).with_all((0..200).map(|at| solid(&format!("box{at}"), [at * 16, 16, 16, 16])));
    for level in [tiled, boxed] {
        let run = level.controller(json!({ "speed": 120 })).play().track("right", 1590);
        for (tick, player) in (1..).zip(run) {
            assert_eq!((player.left, player.bottom, player.grounded), (2.0 + 2.0 * f64::from(tick), 16.0, true));
        }
    }
}

#[test]
fn falling_along_a_tiled_wall_equals_a_free_fall() {
    let shaft = Level::drawn(&[".#"; 60]).player_at(4, 0);
    let heights = |held| shaft.play().track(held, 100).iter().map(|player| player.top).collect::<Vec<_>>();
    assert_eq!(heights("right"), heights(""));
}

fn bullet(velocity: [i32; 2]) -> Level {
    let body = json!({ "velocity": velocity, "use_gravity": false, "terminal_velocity": 100_000 });
    Level::empty().with(loose("bullet", [0, 0, 2, 2]).with("Rigidbody2D", body))
}

#[test]
fn a_thin_wall_stops_500_px_a_tick_from_every_side() {
    for (velocity, wall, end) in [
        ([30_000, 0], [700, -50, 1, 100], (698.0, 0.0)),
        ([-30_000, 0], [-700, -50, 1, 100], (-699.0, 0.0)),
        ([0, 30_000], [-50, 700, 100, 1], (0.0, 698.0)),
        ([0, -30_000], [-50, -700, 100, 1], (0.0, -699.0)),
    ] {
        let bullet = bullet(velocity).with(solid("wall", wall)).play().wait(5).seen("bullet");
        assert_eq!(((bullet.left, bullet.top), bullet.vx, bullet.vy), (end, 0.0, 0.0));
    }
}

#[test]
fn meeting_a_corner_exactly_always_ends_on_top() {
    for (vx, left) in [(600, 2), (-600, -100)] {
        let bullet = bullet([vx, 600]).with(solid("block", [left, 2, 100, 100])).play().wait(1).seen("bullet");
        assert_eq!((bullet.left, bullet.bottom, bullet.grounded), (f64::from(vx / 60), 2.0, true));
    }
}

#[test]
fn a_solid_that_appears_3_px_inside_the_player_moves_it_3_px() {
    let mut game = ground().with(solid("door", [91, -40, 30, 56]).set(json!({ "active": false }))).play();
    game.wait(5);
    game.world.set_active(game.object("door"), true);
    let player = game.wait(5).player();
    assert_eq!((player.right, player.bottom, player.vx, game.count("stuck")), (91.0, 16.0, 0.0, 0));
}

#[test]
fn a_buried_player_is_stuck_once_and_never_flung() {
    let mut game = ground().with(solid("rock", [70, -8, 36, 48]).set(json!({ "active": false }))).play();
    let before = game.wait(5).player();
    game.world.set_active(game.object("rock"), true);
    assert!(game.track("", 60).iter().all(|player| (player.left, player.top) == (before.left, before.top)));
    assert_eq!(game.count("stuck"), 1);
}

#[test]
fn a_standing_player_is_grounded_from_tick_0_and_never_lands() {
    let mut game = ground().play();
    assert!(game.player().grounded);
    assert!(game.track("", 600).iter().all(|player| player.grounded && player.vy == 0.0));
    assert_eq!(game.count("landed"), 0);
}

#[test]
fn hanging_1_px_above_the_floor_is_never_grounded() {
    let level = Level::empty().with(solid("floor", [0, 15, 99, 9])).player_at(0, 0);
    let hanging = level.body(json!({ "use_gravity": false })).play().track("", 600);
    assert!(hanging.iter().all(|player| !player.grounded && player.bottom == 14.0));
}

#[test]
fn grounded_ends_in_the_tick_that_the_floor_goes() {
    let level = Level::empty().with(solid("floor", [0, 14, 99, 9])).player_at(0, 0);
    assert!(!level.script("floor", "fn update(me, dt) { me.destroy(); }").play().wait(1).player().grounded);
}

#[test]
fn a_step_down_of_4_px_keeps_the_ground_and_one_of_5_does_not() {
    let stays_grounded = |depth: i32| {
        let steps = [solid("upper", [0, 14, 20, 20]), solid("lower", [20, 14 + depth, 200, 20])];
        Level::empty().with_all(steps).player_at(0, 0).play().track("right", 40).iter().all(|player| player.grounded)
    };
    assert_eq!([4, 5].map(stays_grounded), [true, false]);
}

#[test]
fn motion_is_the_same_4_million_px_from_the_origin() {
    let level = level! {
        r"#.....--...#"
        r"#P../#\....#"
        r"############"
    };
    let path = |away: f64| {
        let mut game = level.clone().change("map", |map| map.at(away, away)).play();
        let seen = [game.track("right", 37), game.track("left jump", 90), game.track("right", 90)].concat();
        seen.iter().map(|player| (player.left - away, player.top - away, player.grounded)).collect::<Vec<_>>()
    };
    assert_eq!(path(4_194_304.0), path(0.0));
    assert_eq!(path(-4_194_304.0), path(0.0));
}

#[test]
fn a_fall_is_semi_implicit_and_ends_at_the_terminal_velocity() {
    let body = json!({ "gravity": 450, "gravity_scale": 2, "terminal_velocity": 300 });
    let mut game = Level::empty().with(loose("stone", [0, 0, 8, 8]).with("Rigidbody2D", body)).play();
    assert_eq!((game.wait(1).seen("stone").top, game.seen("stone").vy), (0.25, 15.0));
    assert_eq!(game.wait(1).seen("stone").top, 0.75);
    assert_eq!(game.wait(60).seen("stone").vy, 300.0);
}

#[test]
fn drag_fades_the_horizontal_speed_only() {
    let level = bullet([100, 50]).change("bullet", |bullet| bullet.with("Rigidbody2D", json!({ "drag": 2 })));
    let bullet = level.play().wait(60).seen("bullet");
    assert_near!(bullet.vx, 100.0 * (-2.0f64).exp());
    assert_eq!(bullet.vy, 50.0);
}

#[test]
fn impulses_and_forces_are_divided_by_a_mass_that_is_never_zero() {
    for (mass, counts_as) in [(4, 4.0), (0, 1.0), (-3, 1.0)] {
        let level = bullet([0, 0]).change("bullet", |bullet| bullet.with("Rigidbody2D", json!({ "mass": mass })));
        let mut game = level.play();
        let body = game.part("bullet");
        Rigidbody2D::add_impulse(&mut game.world, body, DVec2::new(100.0, 0.0));
        Rigidbody2D::add_force(&mut game.world, body, DVec2::new(0.0, 600.0));
        let bullet = game.wait(3).seen("bullet");
        assert_eq!((bullet.vx, bullet.vy), (100.0 / counts_as, 10.0 / counts_as));

        Rigidbody2D::stop(&mut game.world, body);
        assert_eq!(game.wait(3).seen("bullet").left, bullet.left);
    }
}

#[test]
fn a_value_past_the_limits_is_refused_with_one_error() {
    let mut game = bullet([0, 0]).play();
    let (object, body) = (game.object("bullet"), game.part("bullet"));
    for bad in [f64::NAN, f64::INFINITY, 8_000_001.0] {
        game.world.teleport(object, DVec2::new(bad, 0.0));
        Rigidbody2D::set_velocity(&mut game.world, body, DVec2::new(0.0, bad));
    }
    assert_eq!(game.wait(1).world.position(object), DVec2::ZERO);
    assert_eq!((game.said("refused a position"), game.said("refused a velocity")), (1, 1));
}

#[test]
fn a_body_stops_at_the_edge_of_the_world() {
    let mut game = bullet([8_000_000, 0]).play();
    assert!(game.wait(100).seen("bullet").left <= 8_000_000.0);
    assert_eq!(game.said("[ERROR]"), 1);
}

#[test]
fn a_body_with_no_collider_falls_through_with_one_warning() {
    let mut game = ground().with(object("ghost").with("Rigidbody2D", json!({}))).play();
    assert!(game.wait(60).seen("ghost").top > 200.0);
    assert_eq!(game.said("has a body and no collider"), 1);
}

#[test]
fn bodies_stack_exactly_in_either_order_of_ids() {
    for ids in [["a", "b", "c"], ["c", "b", "a"]] {
        let blocks = (0..).zip(ids).map(|(at, id)| loose(id, [0, -20 - 20 * at, 10, 10]));
        let mut game = ground().with_all(blocks).play();
        game.wait(120);
        let rest = ids.map(|id| (game.seen(id).bottom, game.seen(id).grounded));
        assert_eq!(rest, [(16.0, true), (6.0, true), (-4.0, true)]);
    }
}

#[test]
fn either_side_can_ignore_the_others_layer() {
    let passes = |player, wall| {
        let wall = solid("wall", [110, 0, 8, 16]).with("BoxCollider2D", wall);
        ground().player("BoxCollider2D", player).with(wall).play().hold("right", 20).player().right > 110.0
    };
    assert!(!passes(json!({ "layer": "hero" }), json!({ "layer": "glass" })));
    assert!(passes(json!({ "ignores": ["glass"] }), json!({ "layer": "glass" })));
    assert!(passes(json!({ "layer": "hero" }), json!({ "ignores": ["hero"] })));
    assert!(!ground().player("BoxCollider2D", json!({ "ignores": ["tiles"] })).play().player().grounded);
}

#[test]
fn layers_that_the_project_keeps_apart_pass_each_other() {
    let wall = solid("wall", [110, 0, 8, 16]).with("BoxCollider2D", json!({ "layer": "glass" }));
    for layers in [json!({ "glass": ["default"] }), json!({ "default": ["glass"] })] {
        let mut game = ground().project(json!({ "collision_layers": layers })).with(wall.clone()).play();
        assert!(game.hold("right", 20).player().left > 118.0 && game.player().grounded);
    }
}

#[test]
fn changing_the_projects_layers_in_play_ends_and_begins_overlaps() {
    let mist = trigger("mist", [0, -100, 400, 200]).with("BoxCollider2D", json!({ "layer": "mist" }));
    let mut game = ground().with(mist).play();
    let apart = Some(json!({ "mist": ["default"] }));
    let undo = game.wait(2).edit([Edit::Set(Address::file(PROJECT_FILE), "collision_layers".into(), apart)]);
    assert_eq!([game.wait(2).count("trigger_enter"), game.count("trigger_exit")], [1, 1]);
    game.edit(undo);
    assert_eq!(game.wait(2).count("trigger_enter"), 2);
}

#[test]
fn the_anchor_is_the_point_of_the_box_at_the_position_plus_the_offset() {
    let anchors =
        ["topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"];
    for (place, anchor) in (0..).zip(anchors) {
        let block =
            solid("box", [100, 100, 20, 10]).with("BoxCollider2D", json!({ "anchor": anchor, "offset": [1, 2] }));
        let seen = Level::empty().with(block).play().seen("box");
        assert_eq!((seen.left, seen.top), (f64::from(101 - place % 3 * 10), f64::from(102 - place / 3 * 5)));
    }
}

#[test]
fn scale_applies_to_a_collider_and_rotation_does_not() {
    let block = solid("box", [100, 100, 20, 10]).set(json!({ "scale": [-2, 3], "rotation": 45 }));
    let seen = Level::empty().with(block).play().seen("box");
    assert_eq!([seen.left, seen.top, seen.right, seen.bottom], [60.0, 100.0, 100.0, 130.0]);
}

#[test]
fn code_can_resize_a_collider_and_snap_an_edge() {
    let mut game = Level::empty().with(solid("box", [0.3, 0.3, 20.0, 10.0])).play();
    let collider = game.part::<BoxCollider2D>("box");
    game.world.change(collider, |collider| collider.size = Some([7.7, 3.3]));
    BoxCollider2D::snap_edge(&mut game.world, collider, Edge::Right, 100.0);
    BoxCollider2D::snap_edge(&mut game.world, collider, Edge::Bottom, -50.0);
    assert_eq!((game.seen("box").right, game.seen("box").bottom), (100.0, -50.0));
    assert_near!(game.seen("box").left, 92.3);
}

#[test]
fn a_childs_collider_is_part_of_its_parents_body() {
    let nose = solid("nose", [12, 2, 10, 4]).set(json!({ "parent": "player" }));
    let mut game = ground().with(nose).with(solid("wall", [140, 0, 8, 16])).play();
    assert_eq!((game.hold("right", 60).seen("nose").right, game.player().right), (140.0, 130.0));
}
