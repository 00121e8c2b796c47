// Tells the player something. The game waits meanwhile, so that nothing strikes the keeper as they read.

fn tell(words) {
    pause_game();
    say("", words);
    resume_game();
}
