// Sends its Navigator after the nearest player that is in range.

fn fields() {
    #{ range: 140.0 }
}

fn start(me) { me.every(0.25, "look"); }

fn look(me) {
    let target = "";
    let nearest = this.range;
    for other in find_with("PlayerController") {
        let distance = me.center.distance(other.center);
        if other.active && distance <= nearest {
            target = other.id;
            nearest = distance;
        }
    }
    if me.get("Navigator", "target") != target { me.set("Navigator", "target", target); }
}
