// Shows its words while the keeper stands by it.

fn fields() {
    #{ words: "" }
}

fn on_trigger_enter(me, other) {
    if other == player() {
        me.emit("read");
        broadcast("say", this.words);
    }
}

fn on_trigger_exit(me, other) {
    if other == player() {
        broadcast("say", "");
    }
}
