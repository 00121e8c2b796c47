//! What the sample game Rainbell does, which its replays do not check.

use ledge_engine::{
    Document, Registry,
    components::{BoxCollider2D, Health},
};
use ledge_tests::{Game, repository};

fn room(name: &str) -> Game {
    Game::start_in(Document::open(&repository().join("projects/rainbell"), Registry::standard()).unwrap(), name)
}

#[test]
fn the_heron_gives_up_after_a_fall_in_each_of_three_phases() {
    let mut game = room("belfry");
    game.wait(2).hold("left", 40);
    let (heron, frog) = (game.object("heron"), game.part::<Health>("tad"));
    let (mut falls, mut saw_feathers, mut saw_draughts) = (0, false, false);
    for _ in 0..3000 {
        if game.hold("confirm", 1).wait(1).world.scene_name() == "ending" {
            break;
        }
        // The frog stands still through all of it.
        Health::heal(&mut game.world, frog, 4.0);
        saw_feathers |= game.world.find("Feather").is_some();
        saw_draughts |= game.world.is_active(game.object("draught"));
        if game.world.get::<BoxCollider2D>(heron).is_some_and(|hurtbox| game.world.is_running(hurtbox)) {
            falls += 1;
            game.world.hurt(heron, if falls == 1 { 6.0 } else { 8.0 }, None);
            game.wait(10);
        }
    }
    assert_eq!((falls, saw_feathers, saw_draughts), (3, true, true));
    assert_eq!((game.world.scene_name().to_string(), game.log), ("ending".into(), Vec::new()));
}

#[test]
fn a_slot_keeps_a_rescued_tadpole() {
    let mut game = room("title");
    game.wait(2).click("Play").wait(2).click("Slot 2").wait(60);
    let (tad, tadpole) = (game.object("tad"), game.world.position(game.object("tadpole")));
    game.world.teleport(tad, tadpole);
    game.wait(5).hold("pause", 1).wait(2).click("Back to the title").wait(60);
    game.click("Play").wait(2).click("Slot 2").wait(60);
    assert_eq!(game.variable("tadpoles"), 1);
    assert!(!game.world.is_active(game.object("tadpole")));
}
