//! Scripts mean here what they mean in Rhai's own evaluator.

mod fuzz;
mod generator;

use ledge_script::{Library, Meter, Outcome, Runner, Value};

fn standard_library() -> Library {
    let mut library = Library::default();
    ledge_script::declare_standard(&mut library);
    library
}

struct Evaluators {
    library: Library,
    rhai: rhai::Engine,
}

impl Evaluators {
    fn new() -> Self {
        let library = standard_library();
        let mut rhai = rhai::Engine::new();
        rhai.set_max_expr_depths(64, 64).set_optimization_level(rhai::OptimizationLevel::None);
        Self { library, rhai }
    }

    /// What `main()` gives, which is a text.
    fn ours(&self, script: &str) -> Result<String, String> {
        let program = ledge_script::compile("test.rhai", script, &[], &self.library).map_err(|it| it.to_string())?;
        let runner = Runner { host: None, meter: &mut Meter::default(), this: &mut Value::Unit };
        let result = runner.call(&program, program.function("main", 0).unwrap(), &[]).and_then(Outcome::finished);
        Ok(result.map_err(|failure| failure.to_string())?.as_str().unwrap().into())
    }

    fn theirs(&self, script: &str) -> Result<String, String> {
        self.rhai.eval::<String>(&format!("{script}\nmain()")).map_err(|error| error.to_string())
    }

    /// Tells whether Rhai ran it to its end. Some of what Rhai refuses has a meaning here, so its errors are not compared.
    fn compare(&self, script: &str) -> Result<bool, String> {
        let Ok(theirs) = self.theirs(script) else { return Ok(false) };
        match self.ours(script) {
            Ok(ours) if ours == theirs => Ok(true),
            ours => Err(format!("{script}\nRhai: {theirs:?}\nhere: {ours:?}")),
        }
    }
}

#[test]
fn generated_programs_give_what_they_give_in_rhai() {
    const PROGRAMS: u64 = 3000;
    let evaluators = Evaluators::new();
    let compare =
        |seed| evaluators.compare(&generator::program(seed)).unwrap_or_else(|it| panic!("seed {seed}:\n{it}"));
    let compared = (0..PROGRAMS).filter(|seed| compare(*seed)).count() as u64;
    assert!(compared > PROGRAMS / 2, "only {compared} programs ran to their end");
}

#[test]
fn the_standard_functions_give_what_they_give_in_rhai() {
    let receivers = [
        "[]",
        "[3, 1, 2, 1, 1]",
        "[\"b\", \"a\", 'c', 1.5, ()]",
        "#{}",
        "#{ b: 1, a: [2] }",
        "\"\"",
        "\" Aé b,é,,c \"",
        "'é'",
        "0",
        "-13",
        "2.5",
        "-0.0",
        "1e20",
        "(1..4)",
        "(2..=2)",
        "true",
    ];
    let arguments = [
        "-99",
        "-2",
        "0",
        "1",
        "3",
        "99",
        "2.5",
        "\"\"",
        "\"é\"",
        "\"a\"",
        "','",
        "[7, 8]",
        "#{ a: 5 }",
        "1..3",
        "-1..=1",
        "true",
    ];
    let functions = "len is_empty get set contains index_of extract push append insert pad splice pop shift remove clear \
        truncate chop drain retain split split_rev dedup reverse sort sort_desc order order_desc keys values mixin fill_with \
        to_json bytes starts_with ends_with sub_string to_chars replace trim crop to_upper to_lower make_upper make_lower \
        abs sign min max floor ceiling round int fraction is_zero is_even is_odd is_nan to_int to_float to_hex to_binary \
        get_bit get_bits set_bit set_bits start end is_inclusive to_string to_debug type_of";
    let singles = arguments.map(String::from);
    let pairs =
        arguments.iter().flat_map(|a| ["-2", "0", "2", "\"x\"", "'y'", "[9]", "true"].map(|b| format!("{a}, {b}")));
    let lists: Vec<String> =
        [String::new(), "1, 2, [9]".into(), "1, 3, 5".into()].into_iter().chain(singles).chain(pairs).collect();
    let calls = functions.split_whitespace().flat_map(|name| lists.iter().map(move |list| format!("x.{name}({list})")));
    let operators = ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">="];
    let operations = arguments.iter().chain(&receivers).flat_map(|other| {
        let changes = ["+=", "-=", "*="].map(|sign| format!("{{ x {sign} ({other}); }}"));
        let items = [format!("x[{other}]"), format!("{{ x[{other}] = 'z'; }}"), format!("({other}) in x")];
        operators.map(|operator| format!("x {operator} ({other})")).into_iter().chain(changes).chain(items)
    });
    // Rhai hides an error in `dedup`, repeats a text for a range that runs backwards, and keeps `'a' += ""` a character.
    let quirks = ["x.dedup(\"", "{ x[-1..=1] = ", "{ x += (\"\")"];
    let is_fair = |expression: &String| !quirks.iter().any(|quirk| expression.starts_with(quirk));
    let expressions: Vec<_> = calls.chain(operations).filter(is_fair).collect();

    let evaluators = Evaluators::new();
    let mut differences = Vec::new();
    for receiver in receivers {
        for expression in &expressions {
            let script = format!(
                "fn main() {{ let x = {receiver}; let y = {expression}; `${{[x, y]}} ${{y}} ${{type_of(y)}}` }}"
            );
            differences.extend(evaluators.compare(&script).err());
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn functions_as_values_mean_what_they_mean_in_rhai() {
    let functions = "fn twice(x) { x * 2 } fn grow(by) { this += by; } fn int.kind() { `whole` } fn kind() { `other` }";
    let evaluators = Evaluators::new();
    for code in [
        "[1, 2].map(twice) + [3].map(\"twice\") + [-4].map(Fn(\"abs\"))",
        "let a = [3, 1, 2, 1]; a.sort(|x, y| y - x); a",
        "let a = [[1, 0], [0, 1], [1, 2], [0, 3]]; a.sort(|x, y| x[0] - y[0]); a",
        "let a = [1, 2, 3]; a.for_each(|| this *= 2); a.for_each(|i| this += i); a",
        "let a = [1, 2, 3, 4]; [a.retain(|x| x > 1), a.drain(|x, i| i == 1), a]",
        "let a = [1, 2, 4, 5]; a.dedup(|x, y| y == x + 1); a",
        "[[1, 2, 3].reduce(|sum, x, i| sum + x * i, 10), [1, 2].reduce_rev(|text| text + this, ``)]",
        "[[1, 2].zip([5, 6, 7], |a, b| a * b), [1, 2, 1].find(|x| x == 1, 1), [1, 2, 1].index_of(|x| x == 1, -1)]",
        "let m = #{ a: 1, b: 2 }; [m.map(|k, v| k + v), m.filter(|k| this > 1), m.drain(|k, v| v == 1), m]",
        "let m = #{ n: 1, add: |by| this.n += by }; m.add(2); m.n",
        "let x = 1; x.call(grow, 2); let a = [[1]]; a[0][0].grow(5); [x, a]",
        "[1.kind(), `a`.kind()]",
        "let log = []; try { try { throw 1; } catch (e) { log += e; throw; } } catch (e) { log += e + 1; } log",
        "let a = [1]; try { a[0].grow(true); } catch { a.push(2); } a",
        "let m = (); [m?.a.b, m?[0], m?.twice(), m ?? 3]",
    ] {
        let script = format!("{functions} fn main() {{ `${{ {{ {code} }} }}` }}");
        assert_eq!(evaluators.compare(&script), Ok(true), "{code}: {:?}", evaluators.theirs(&script));
    }
}
