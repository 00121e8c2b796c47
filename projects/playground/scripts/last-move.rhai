// On the player: writes what it has just done on the label called "Last move", in rooms that have one.

fn on_jump(me) {
    announce("on_jump");
}

fn on_land(me) {
    announce("on_land");
}

fn on_dash(me) {
    announce("on_dash");
}

fn announce(callback) {
    let label = find("Last move");
    if label != () {
        label.set("Text", "text", `Last heard: ${callback}`);
    }
}
