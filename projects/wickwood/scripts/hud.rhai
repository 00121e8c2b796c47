// Keeps the row of hearts in step with the keeper's health.

fn update(me, dt) {
    let keeper = player();
    if keeper == () || keeper.health == this.shown {
        return;
    }
    this.shown = keeper.health;
    for number in 1..=4 {
        let column = if keeper.health >= number { 0 } else { 11 };
        me.child(`Heart ${number}`).set("SpriteRenderer", "region", [column, 0, 11, 10]);
    }
}
