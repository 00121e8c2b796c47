// The last screen.

fn start(me) {
    me.child("Record").active = game.is_record;
}
