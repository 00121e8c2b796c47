// The HUD is in every floor, so it also keeps the best score and answers the death screen.

fn update(me, dt) {
    if game.score > game.best {
        game.best = game.score;
        game.is_record = true;
    }
}

// "Try this floor again" is the only button of a menu that calls on scripts.
fn on_message(me, name, value) {
    if name == "menu" {
        // The upgrades stay, so that anyone can finish. The score does not, so that the best one is a clean run's.
        game.score = 0;
        game.is_record = false;
        retry();
    }
}
