// A gate that switches open. Any script can work it too, with `gate.send("switch", true)` and `false`.

fn fields() {
    // How many switches must be on at once.
    #{ switches: 1 }
}

fn start(me) {
    this.switches_on = 0;
}

fn on_message(me, name, is_on) {
    if name == "switch" {
        this.switches_on += if is_on { 1 } else { -1 };
        me.run("follow_switches");
    }
}

fn follow_switches(me) {
    let bars = me.child("Bars");
    let shuts = this.switches_on < this.switches;
    if shuts {
        // It never shuts on anyone.
        wait_until(|| objects_in(me.position - vec2(8, 32), vec2(16, 32)).all(|it| !it.has("Rigidbody2D")));
    }
    if bars.active != shuts {
        bars.active = shuts;
        me.emit(if shuts { "closed" } else { "opened" });
    }
}
