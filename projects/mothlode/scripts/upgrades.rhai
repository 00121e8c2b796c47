// Offers three rows of `data/upgrades.csv` whenever the gold bar is full. Each adds to one of the game's variables.

fn fields() {
    #{ price_rise: 8 }
}

fn update(me, dt) {
    if game.gold < game.price || game.is_won || is_paused() || !players().some(|miner| miner.health > 0) {
        return;
    }
    let offers = load_data("data/upgrades.csv").filter(|row| (row.most - get_variable(row.variable)) * row.add > 0);
    if offers.is_empty() {
        return;
    }
    offers.shuffle();

    pause_game();
    set_time_scale(1);
    play_sound("assets/sounds/upgrade.ogg");
    // A player who is still hammering the keys must not choose by accident.
    wait(0.4);
    let page = me.child("Page");
    page.active = true;
    me.child("Cards").show_items(offers.extract(0, 3));
    me.child("Cards").focus(0);
    wait_for("chosen");
    page.active = false;
    resume_game();
    broadcast("upgraded");
}

fn take_upgrade(me, row) {
    game.gold -= game.price;
    game.price += this.price_rise;
    set_variable(row.variable, get_variable(row.variable) + row.add);
    me.send("chosen");
}
