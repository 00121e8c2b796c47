// Swells, and lobs a spore that lands where the frog stood.

const FLIGHT_SECONDS = 1.2;

fn update(me, dt) {
    wait_until(|| player().position.distance(me.position) < 130);
    me.play("swell");
    wait(0.6);
    let spore = create("prefabs/spore.json", me.position - vec2(0, 14));
    let drop = vec2(0, spore.get("Rigidbody2D", "gravity") * FLIGHT_SECONDS / 2);
    spore.velocity = (player().center - spore.position) / FLIGHT_SECONDS - drop;
    me.play("idle");
    wait(1.9);
}
