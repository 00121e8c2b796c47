// Closures: filtering, mapping and sorting 200 records.
fn start(me) {
    this.sum = 0;
    this.units = [];
    for n in 0..200 { this.units.push(#{ threat: n * 37 % 211, team: n % 3 }); }
}
fn update(me, dt) {
    let foes = this.units.filter(|unit| unit.team != 1);
    foes.sort(|a, b| b.threat - a.threat);
    let threats = foes.map(|unit| unit.threat);
    for i in 0..10 { this.sum += threats[i]; }
}
