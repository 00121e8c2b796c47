// Shows what `broadcast("announce", #{ title, text })` says, for a moment.

fn update(me, dt) {
    for line in me.children {
        line.active = !is_paused();
    }
}

fn on_message(me, name, value) {
    if name == "announce" {
        me.run("show", value);
    }
}

fn show(me, words) {
    me.child("Title").text = words.title;
    me.child("Text").text = words.text;
    for line in me.children {
        line.tween("opacity", 1, 0.2);
    }
    wait(2.4);
    for line in me.children {
        line.tween("opacity", 0, 0.5);
    }
}
