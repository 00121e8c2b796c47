// Looks through another camera while the player is inside this trigger.

fn fields() {
    #{ camera: "Second camera" }
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        this.usual = camera();
        switch_camera(find(this.camera));
    }
}

fn on_trigger_exit(me, other) {
    if other.has("PlayerController") {
        switch_camera(this.usual);
    }
}
