// 400 records of decimals that are changed where they lie, and replaced as they burn out.
fn spark(n) { #{ x: 0.0, y: 0.0, vx: n % 7 - 3.0, vy: -2.0 - n % 5, life: 10 + n % 20 } }
fn start(me) {
    this.sum = 0;
    this.sparks = [];
    for n in 0..400 { this.sparks.push(spark(n)); }
}
fn update(me, dt) {
    for i in 0..this.sparks.len() {
        this.sparks[i].vy = min(this.sparks[i].vy + 0.25, 3.0);
        this.sparks[i].x += this.sparks[i].vx;
        this.sparks[i].y += this.sparks[i].vy;
        this.sparks[i].life -= 1;
        if this.sparks[i].life <= 0 {
            this.sum += abs(this.sparks[i].x).to_int();
            this.sparks[i] = spark(i + this.sum % 9);
        }
    }
}
