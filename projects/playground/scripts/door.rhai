// A locked door. Its solid collider bars the way, and its slightly larger trigger feels the player arrive.

fn fields() {
    // The name of the key that fits, in this scene. For several doors, give each key a name of its own.
    #{ key: "Key" }
}

fn start(me) {
    if find(this.key) == () {
        log_warning(`${me.name} can never open: nothing in this scene is called "${this.key}"`);
    }
    if me.recall("open") == true {
        me.active = false;
    }
}

fn on_trigger_enter(me, other) {
    let key = find(this.key);
    if other.has("PlayerController") && key != () && key.recall("taken") == true {
        me.remember("open", true);
        me.emit("opened");
        me.active = false;
    }
}
