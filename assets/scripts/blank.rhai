// These show in the inspector, where each object can have its own values.
fn fields() {
    #{ speed: 60.0 }
}

// `me` is the object. `this` holds the fields, and whatever else the script keeps.
fn start(me) {
}

fn update(me, dt) {
}
