// One heart of the health display. It goes dark when the player's health is below its number.

fn fields() {
    #{ number: 1 }
}

fn update(me, dt) {
    let player = find("Player");
    let full = player != () && player.health >= this.number;
    // Most ticks change nothing, and then there is nothing to set.
    if this.full != full {
        this.full = full;
        me.set("SpriteRenderer", "color", if full { "#ffffff" } else { "#2a1f3d80" });
    }
}
