// Walks towards the player while it is near. The object needs a BoxCollider2D and a Rigidbody2D.

fn fields() {
    #{ speed: 40.0, sight: 120.0 }
}

fn update(me, dt) {
    me.vx = 0;
    for player in find_with("PlayerController") {
        let gap = player.position - me.position;
        if gap.length() < this.sight && gap.x.abs() > 1 {
            me.faces_left = gap.x < 0;
            me.vx = if me.faces_left { -this.speed } else { this.speed };
        }
    }
}
