// A coin or a ruby. It scores once, and stays gone after a retry and in saved progress.

fn fields() {
    #{ points: 10, ruby: false }
}

fn start(me) {
    me.active = me.recall("collected") != true;
}

fn on_trigger_enter(me, other) {
    if me.active && other == player() {
        game.score += this.points;
        if this.ruby { game.rubies += 1 } else { game.coins += 1 }
        me.remember("collected", true);
        me.emit("collected");
        me.active = false;
    }
}
