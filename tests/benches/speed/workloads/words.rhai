// Splitting a line into words, counting them, and reading their letters.
fn start(me) { this.sum = 0; this.line = "the keeper lit the lamp and the moths came to the lamp in the night"; }
fn update(me, dt) {
    for round in 0..20 {
        let counts = #{};
        for word in this.line.split(" ") {
            counts[word] = (counts[word] ?? 0) + 1;
            if word.starts_with("l") { this.sum += word.len(); }
            for letter in word { if letter == 'e' { this.sum += 1; } }
        }
        this.sum += counts["the"];
    }
}
