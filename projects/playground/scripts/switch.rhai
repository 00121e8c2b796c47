// A switch in the floor that opens a gate. A player or a crate presses it.

fn fields() {
    #{
        // With none chosen, it works the nearest gate.
        gate: object_field(),
        // Off, the gate is open only while something is on the switch.
        stays_on: true,
    }
}

fn start(me) {
    this.pressing = [];
    if this.gate == () {
        let gates = find_tagged("gate");
        gates.sort(|a, b| a.position.distance(me.position) - b.position.distance(me.position));
        this.gate = gates.get(0);
    }
    if this.gate == () {
        log_warning(`${me.name} opens nothing: put a gate in this scene`);
    }
    if me.recall("on") == true {
        turn(me, true);
    }
}

fn is_heavy(other) {
    other.has("Rigidbody2D") && !other.get("Rigidbody2D", "is_kinematic")
}

fn on_trigger_enter(me, other) {
    if is_heavy(other) && me.recall("on") != true {
        this.pressing.push(other);
        if this.stays_on {
            me.remember("on", true);
        }
        if this.pressing.len() == 1 {
            me.emit("switched");
            turn(me, true);
        }
    }
}

fn on_trigger_exit(me, other) {
    let index = this.pressing.index_of(other);
    if index >= 0 && !this.stays_on {
        this.pressing.remove(index);
        if this.pressing.is_empty() {
            turn(me, false);
        }
    }
}

fn turn(me, is_on) {
    me.set("SpriteRenderer", "region", [if is_on { 16 } else { 0 }, 0, 16, 7]);
    if this.gate != () {
        this.gate.send("switch", is_on);
    }
}
