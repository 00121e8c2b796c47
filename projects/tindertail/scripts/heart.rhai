// One heart of the HUD. It empties when the player's health is below its number.

fn fields() {
    #{ number: 1 }
}

fn update(me, dt) {
    me.play(if player().health >= this.number { "full" } else { "empty" });
}
