// An ability on its altar. The frog holds it up, and is told how to use it.

fn fields() { #{ variable: variable_field(""), title: "", lesson: "" } }

fn start(me) { me.active = !get_variable(this.variable); }

fn on_trigger_enter(me, other) {
    if other != player() || get_variable(this.variable) {
        return;
    }
    set_variable(this.variable, true);
    me.emit("collected");
    other.lock_input();
    wait_until(|| other.grounded);
    other.choose_animation("cheer");
    me.tween("position", other.position - vec2(0, 36), 0.5, "overshoot");
    ripple(me.position, 160, 1.0);
    wait(1);
    say(this.title, this.lesson);
    other.release_animation();
    other.unlock_input();
    save_progress();
    me.active = false;
}
