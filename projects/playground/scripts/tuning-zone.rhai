// Changes how the player moves while they are inside this trigger.
// The player carries its settings from room to room, so keep a zone clear of edges, hazards and other zones.

fn fields() {
    // Fields of the PlayerController and the Rigidbody2D, with their values in here.
    #{ controller: #{}, body: #{} }
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        this.usual_controller = exchange(other, "PlayerController", this.controller);
        this.usual_body = exchange(other, "Rigidbody2D", this.body);
    }
}

fn on_trigger_exit(me, other) {
    if other.has("PlayerController") {
        exchange(other, "PlayerController", this.usual_controller);
        exchange(other, "Rigidbody2D", this.usual_body);
    }
}

// Sets some fields of a component, and returns what they were.
fn exchange(object, component, values) {
    let before = #{};
    for field in values.keys() {
        before[field] = object.get(component, field);
        object.set(component, field, values[field]);
    }
    before
}
