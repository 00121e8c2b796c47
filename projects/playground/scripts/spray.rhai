// Sprays sparks from the player, towards the pointer or the way of the right stick.

fn start(me) {
    this.size = 2;
    this.sparks = [];
}

fn update(me, dt) {
    let hero = player();
    if hero == () {
        return;
    }
    this.size = clamp(this.size + wheel(), 1, 8);
    let aim = right_stick();
    if held("spray") && pointer() != () {
        aim = world_from_screen(pointer()) - hero.center;
    }
    if aim.length() > 0.3 {
        let spark = create("prefabs/spark.json", hero.center);
        spark.set("SpriteRenderer", "size", [this.size, this.size]);
        spark.velocity = aim.normalize().rotated(random(-6, 6)) * 220;
        this.sparks.push(spark);
        if this.sparks.len() > 60 {
            this.sparks.shift().destroy();
        }
    }
    if released("spray") {
        shake(2, 0.2);
        rumble(0.5, 0.2);
    }
}
