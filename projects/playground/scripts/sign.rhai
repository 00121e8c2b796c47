// A sign that shows its words while a player stands near it.

fn fields() {
    #{ text: "Write something here" }
}

fn start(me) {
    this.readers = [];
    me.child("Words").text = this.text;
}

fn on_trigger_enter(me, other) {
    if other.has("PlayerController") {
        this.readers.push(other);
        me.child("Words").active = true;
    }
}

fn on_trigger_exit(me, other) {
    this.readers.retain(|reader| reader != other);
    me.child("Words").active = !this.readers.is_empty();
}
