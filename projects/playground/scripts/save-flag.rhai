// Saves the game into one slot, and says what that slot holds.

fn fields() {
    #{ slot: 1 }
}

fn start(me) {
    show(me);
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        use_slot(this.slot);
        save_progress();
        show(me);
    }
}

fn show(me) {
    let saved = slot_info(this.slot);
    me.child("Label").text = `Slot ${this.slot}: ${if saved == () { "empty" } else { saved.scene }}`;
}
