// Zooms the camera in while the player is inside this trigger.

fn fields() {
    #{ zoom: 1.5 }
}

fn start(me) {
    this.goal = 1.0;
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        this.goal = this.zoom;
    }
}

fn on_trigger_exit(me, other) {
    if other.has("PlayerController") {
        this.goal = 1.0;
    }
}

fn update(me, dt) {
    let view = find("Camera");
    let zoom = view.get("Camera", "zoom");
    if zoom != this.goal {
        // Steps of one size end exactly on the goal, which easing never would.
        view.set("Camera", "zoom", clamp(this.goal, zoom - 1.5 * dt, zoom + 1.5 * dt));
    }
}
