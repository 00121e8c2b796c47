// One player's corner of the HUD: hearts and the flare's charge, or an invitation to join.

fn fields() {
    #{ player: 1 }
}

fn update(me, dt) {
    let miner = find_tagged("miner").find(|it| it.player_number == this.player);
    me.child("Meters").active = miner != ();
    me.child("Invitation").active = miner == () && game.floor == 1;
    if miner == () {
        return;
    }
    let hearts = [];
    for number in 1..=game.hearts {
        hearts.push(#{ icon: if miner.health >= number { "assets/heart.png" } else { "assets/heart-empty.png" } });
    }
    if hearts != this.hearts {
        this.hearts = hearts;
        me.child("Hearts").show_items(hearts);
    }
    let charge = miner.read("flare") ?? 0;
    me.child("Flare").set("Bar", "value", floor(charge * 30));
    me.child("Flare icon").opacity = if charge == 1 { 1 } else { 0.3 };
}
