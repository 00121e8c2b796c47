//! What the sample game Wickwood shows, which its replays do not check.

use ledge_engine::{Document, Registry, components::SpriteRenderer};
use ledge_tests::{Game, repository};

#[test]
fn every_heart_is_empty_on_the_death_screen() {
    let document = Document::open(&repository().join("projects/wickwood"), Registry::standard()).unwrap();
    let mut game = Game::start_in(document, "glade");
    let full_hearts = |game: &Game| {
        let hearts = game.world.objects().filter(|object| game.world.id(*object).contains("/heart-"));
        hearts.filter(|heart| SpriteRenderer::resting_picture(&game.world, *heart).unwrap().1.unwrap()[0] == 0).count()
    };
    assert_eq!(full_hearts(game.wait(60)), 4);
    let keeper = game.object("player");
    game.world.hurt(keeper, 4.0, None);
    assert!(game.wait(1).world.is_player_dead());
    assert_eq!(full_hearts(&game), 0);
}
