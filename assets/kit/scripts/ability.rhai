// A pickup that switches a game variable on. Name the same variable under the player's Abilities, and the move is won.

fn fields() {
    // One that begins as false. List it among the saved variables for the move to be saved.
    #{ variable: variable_field("") }
}

fn start(me) {
    if this.variable == "" {
        log_warning(`${me.name} gives nothing: choose its variable`);
    } else if get_variable(this.variable) == true {
        me.active = false;
    }
}

fn on_trigger_enter(me, other) {
    if me.active && this.variable != "" && other.has("PlayerController") {
        set_variable(this.variable, true);
        me.emit("collected");
        me.active = false;
    }
}
