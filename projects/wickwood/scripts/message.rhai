// The panel for words. "say" shows words until the next message, and "remark" for a few seconds.

fn on_message(me, name, words) {
    if name == "say" {
        show(me, words);
        me.cancel("hide");
    } else if name == "remark" {
        show(me, words);
        me.after(4, "hide");
    }
}

fn hide(me) {
    show(me, "");
}

fn show(me, words) {
    let label = me.child("Words");
    label.text = words;
    // It keeps to the part of the screen that the keeper is not in.
    let keeper = player();
    me.y = if keeper != () && screen_from_world(keeper.position).y > 150 { 70 } else { 218 };
    me.active = words != "";
}
