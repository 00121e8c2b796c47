// Runs of three on a 10x10 board of rows, which are then refilled.
fn start(me) {
    this.sum = 0;
    this.board = [];
    for y in 0..10 { let row = []; for x in 0..10 { row.push((x * x + y * 3) % 4); } this.board.push(row); }
}
fn is_run(board, x, y, dx, dy) {
    let gem = board[y][x];
    x + dx * 2 < 10 && y + dy * 2 < 10 && board[y + dy][x + dx] == gem && board[y + dy * 2][x + dx * 2] == gem
}
fn update(me, dt) {
    for pass in 0..5 {
        let found = [];
        for y in 0..10 { for x in 0..10 {
            if is_run(this.board, x, y, 1, 0) || is_run(this.board, x, y, 0, 1) { found.push([x, y]); }
        } }
        for cell in found { this.board[cell[1]][cell[0]] = (this.sum + cell[0]) % 4; this.sum += 1; }
        this.board[this.sum % 10][pass] = pass % 4;
    }
}
