// Lights up while a player is inside its trigger.

fn on_trigger_enter(me, other) {
    if other == player() { me.color = "#ffda50a0"; }
}

fn on_trigger_exit(me, other) {
    if other == player() { me.color = "#ffffff60"; }
}
