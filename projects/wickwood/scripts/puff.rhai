// A puff of smoke that plays once and is gone.

fn start(me) {
    me.play("puff", false);
}

fn on_animation_finished(me) {
    me.destroy();
}
