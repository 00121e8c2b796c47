// The title screen.

fn begin(me) {
    // The moment of the press differs from game to game, and so then do the caves.
    seed_random(time());
    new_game("mine");
}
