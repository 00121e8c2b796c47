// A state machine of texts with `switch`, and decimal maths.
fn start(me) { this.sum = 0; this.state = "idle"; this.heat = 0.0; this.seed = 1; }
fn roll(sides) { this.seed = (this.seed * 1103 + 12345) % 65536; this.seed % sides }
fn update(me, dt) {
    for i in 0..1000 {
        switch this.state {
            "idle" => { this.heat = max(this.heat - 0.5, 0.0); if this.roll(4) == 0 { this.state = "chase"; } }
            "chase" => { this.heat += sqrt(i * 1.0); if this.heat > 60.5 { this.state = "attack"; } }
            "attack" => { this.sum += floor(this.heat).to_int(); this.state = "flee"; }
            _ => { this.heat *= 0.5; if this.heat < 3.3 { this.state = "idle"; } }
        }
    }
}
