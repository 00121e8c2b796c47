//! Makes up programs that end, and mostly without an error.

use fastrand::Rng;

const HELPERS: &str = "
    const LIMITS = [3, 5, 8];
    fn mix(a, b) { a = a * 3 % 101; if a > b { return a - b; } a + b }
    fn grow(item) { this.push(item); this.len() }
    fn bump() { this += 1; this }
    fn spoil(list) { list.push(0); list.len() }
    fn risky(n) { if n % 3 == 0 { throw n; } n }";

/// A script whose `main()` gives the last values of its variables as a text.
pub fn program(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), loops: 0 };
    let body: String = (0..6).map(|_| generator.statement(3) + "\n").collect();
    format!(
        "{HELPERS}\nfn main() {{ let a = 1; let b = -7; let f = 0.5; let t = \"é\"; let l = [4, 5, 6];\n\
         let m = #{{ n: 2, l: [1, 2], m: #{{ n: 3 }} }};\n{body}`${{[a, b, f, t, l, m]}}` }}"
    )
}

struct Generator {
    rng: Rng,
    /// How many loops lie around the statement that is being made.
    loops: u32,
}

impl Generator {
    /// Picks a pattern, and fills in each `$` and letter with something of that kind.
    fn expand(&mut self, depth: u32, leaves: &[&str], others: &[&str]) -> String {
        let patterns = if depth == 0 || self.rng.u8(..4) == 0 { leaves } else { others };
        let mut pieces = patterns[self.rng.usize(..patterns.len())].split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        let depth = depth.saturating_sub(1);
        for piece in pieces {
            let part = match &piece[..1] {
                "i" => self.int(depth),
                "f" => self.float(depth),
                "c" => self.condition(depth),
                "t" => self.text(depth),
                "l" => self.list(depth),
                "p" => self.expand(0, &["a", "b", "m.n", "m.m.n", "m[\"n\"]", "l[0]", "l[-1]", "m.l[0]"], &[]),
                "s" => self.statements(depth),
                "b" => self.loop_body(depth),
                "n" => self.rng.i32(-3..10).to_string(),
                other => format!("${other}"),
            };
            text.extend([&part, &piece[1..]]);
        }
        text
    }

    fn int(&mut self, depth: u32) -> String {
        let others = [
            "($i + $i)",
            "($i - $i)",
            "($i * $i % 1000)",
            "($i / 3)",
            "($i & $i)",
            "($i >> 1)",
            "(-($i))",
            "abs($i)",
            "min($i, $i)",
            "mix($i, $i)",
            "(if $c { $i } else { $i })",
            "$l.len()",
            "$t.len",
            "to_int($f)",
            "spoil($l)",
            "l.grow($i)",
            "m.l.grow($i)",
            "$p.bump()",
            "({ let a = $i; a + b })",
            "({ $p += 1; $i })",
            "(m.none ?? $i)",
            "l[abs($i) % l.len()]",
            "$l.reduce(|sum, x| sum + x, 0)",
            "$l.index_of($i)",
            "(switch $i { 0 | 1 => $i, 2 if $c => $i, 3..6 => $i, _ => $i })",
            "(switch $t { \"é\" => $i, \"\" => 0, _ => $i })",
        ];
        self.expand(depth, &["$p", "$p", "($n)", "global::LIMITS[1]"], &others)
    }

    fn float(&mut self, depth: u32) -> String {
        let others =
            ["($f + $f)", "($f * $i % 100.0)", "($i - $f)", "($f / 3)", "floor($f)", "max($f, $f)", "to_float($i)"];
        self.expand(depth, &["f", "0.1", "0.2", "0.3", "(-2.0)"], &others)
    }

    fn condition(&mut self, depth: u32) -> String {
        let others = [
            "($i < $i)",
            "($i == $i)",
            "($f >= $f)",
            "($f == $f)",
            "($i <= $f)",
            "($t > $t)",
            "($t != $t)",
            "($l == $l)",
            "($c && $c)",
            "($c || $c)",
            "($c || $c && $c)",
            "(!$c)",
            "($c ^ $c)",
            "($i in $l)",
            "($t in m)",
            "($i in 0..5)",
        ];
        self.expand(depth, &["true", "false", "(a > b)", "(m.none == ())"], &others)
    }

    fn text(&mut self, depth: u32) -> String {
        let others = [
            "($t + $i)",
            "($f + $t)",
            "`<${ $i }${ $c }>`",
            "$t.sub_string($n, $n)",
            "$t.to_upper()",
            "$l.to_string()",
        ];
        self.expand(depth, &["t", "\"n\"", "\"a text that is not short\""], &others)
    }

    fn list(&mut self, depth: u32) -> String {
        let others =
            ["[$i, $i]", "($l + $l).extract(0, 9)", "$l.map(|x| x % 7 + 1)", "$l.filter(|x, i| i == 0 || x > 2)"];
        self.expand(depth, &["l", "m.l", "[1]"], &others)
    }

    fn statements(&mut self, depth: u32) -> String {
        [self.statement(depth), self.statement(depth)].concat()
    }

    fn loop_body(&mut self, depth: u32) -> String {
        self.loops += 1;
        let body = self.statements(depth);
        self.loops -= 1;
        body
    }

    fn statement(&mut self, depth: u32) -> String {
        if self.loops > 0 && self.rng.u8(..6) == 0 {
            return self.expand(2, &["if $c { break; }", "if $c { continue; }"], &["if $c { $p += 1; break; }"]);
        }
        let simple = [
            "$p = $i;",
            "$p += $i;",
            "$p -= $i;",
            "f = $f;",
            "f *= 0.5;",
            "t = $t.sub_string(0, 40);",
            "t += $i;",
            "l = $l;",
            "m.l = $l;",
            "l.push($i);",
            "m.l += $i;",
            "m[`k${ $i }`] = $l;",
            "l.sort();",
            "reverse(l);",
            "let a = $i;",
            "let l = $l;",
            "m = #{ n: $i, m: m.m, l: $l };",
            "l.insert($n, $i);",
        ];
        let nested = [
            "if $c { $s }",
            "if $c { $s } else { $s }",
            "{ $s }",
            "for b in 0..3 { $b }",
            "for (a, b) in $l.extract(0, 3) { $b }",
            "{ let n = 0; while n < 3 && $c { n += 1; $b } }",
            "{ let n = 0; do { n += 1; if n > 4 { break; } $b } until n > 2; }",
            "try { $s $p = risky($i); } catch (e) { if type_of(e) != \"i64\" { throw; } b = e; }",
        ];
        if depth > 0 && self.rng.bool() {
            self.expand(depth, &nested, &nested)
        } else {
            self.expand(3, &simple, &simple)
        }
    }
}
