// A path search with a binary heap, over a 32x32 grid of rows.
fn start(me) {
    this.sum = 0;
    this.rows = [];
    for y in 0..32 {
        let row = [];
        for x in 0..32 { row.push(1 + (x * 7 + y * 13) % 5); }
        this.rows.push(row);
    }
}
fn add(item) {
    let at = this.len();
    this.push(item);
    while at > 0 {
        let parent = (at - 1) / 2;
        if this[parent] <= item { break; }
        this[at] = this[parent];
        at = parent;
    }
    this[at] = item;
}
fn least() {
    let first = this[0];
    let item = this.pop();
    let count = this.len();
    let at = 0;
    while at * 2 + 1 < count {
        let child = at * 2 + 1;
        if child + 1 < count && this[child + 1] < this[child] { child += 1; }
        if item <= this[child] { break; }
        this[at] = this[child];
        at = child;
    }
    if count > 0 { this[at] = item; }
    first
}
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1]];
fn update(me, dt) {
    let costs = [];
    costs.pad(1024, 9999);
    costs[0] = 0;
    let open = [0];
    while open.len() > 0 {
        let cell = open.least() % 1024;
        for step in STEPS {
            let x = cell % 32 + step[0];
            let y = cell / 32 + step[1];
            if x < 0 || y < 0 || x > 31 || y > 31 { continue; }
            let cost = costs[cell] + this.rows[y][x];
            if cost < costs[y * 32 + x] {
                costs[y * 32 + x] = cost;
                open.add((cost + abs(31 - x) + abs(31 - y)) * 1024 + y * 32 + x);
            }
        }
    }
    this.sum += costs[1023];
}
