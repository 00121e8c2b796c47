// A bush or a pot. The sword breaks it, and a keeper who is hurt may find a heart inside.

fn fields() {
    #{ heart_chance: 0.35 }
}

fn on_trigger_enter(me, other) {
    if other.has_tag("blade") {
        let keeper = other.parent;
        if keeper.health < keeper.get("Health", "max") && random() < this.heart_chance {
            create("prefabs/heart.json", me.position);
        }
        me.emit("broken");
        me.destroy();
    }
}
