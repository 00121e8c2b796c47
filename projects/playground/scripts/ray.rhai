// A beam that shines down as far as the first solid thing, and turns red on the player.

fn fields() {
    #{ reach: 160.0 }
}

fn update(me, dt) {
    let hit = me.cast_ray(me.position, me.position + vec2(0, this.reach));
    let length = if hit == () { this.reach } else { hit.position.y - me.y };
    let sees_player = hit != () && hit.object.has("PlayerController");
    me.set("SpriteRenderer", "size", [1, length]);
    me.set("SpriteRenderer", "color", if sees_player { "#ea4f4b" } else { "#9fd957" });
}
