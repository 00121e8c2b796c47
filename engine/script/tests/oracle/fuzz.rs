//! Whatever a script's text or its stored bytes are, compiling, loading and running it end without a panic.
//!
//! `LEDGE_FUZZ_ROUNDS` asks for a longer run.

use fastrand::Rng;
use ledge_script::{Library, LoadError, Meter, Outcome, Program, Runner, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::{generator, standard_library};

/// The magic bytes and the checksum of a stored script.
const HEADER_BYTES: usize = 14 + 8;

/// What the generator does not write.
const RARE_FORMS: &str = r#"
    const TABLE = #{ rows: [[1, 2.5], ['c', "a text that is long enough"]], span: 1..=3 };
    const TWICE = twice(4);
    fn twice(x) { x * 2 }
    fn grow(by) { this += by; }
    fn main() {
        let list = [3, 1, TWICE];
        let v = vec2(1, 2);
        let record = #{ n: 1, add: |by| this.n += by + list[0], inner: [[v]] };
        record.add(2);
        record.inner[0][0].x.grow(1);
        list.sort(|a, b| a - b);
        list.for_each(|| this *= 2);
        let double = Fn("twice");
        for (letter, index) in "héllo" { list.push(double.call(index)); }
        for n in TABLE.span { try { throw n; } catch (error) { v.y += error; } }
        let kind = switch list[0] { 1 | 2 => "low", 3..9 if v.x > 0 => "high", _ => record?.missing ?? "none" };
        do { list.pop(); } while list.len() > 3;
        `${list.map(twice)} ${v} ${kind} ${record.n} ${TABLE.rows[1]} ${list.reduce(|sum, x| sum + x, 0)}`
    }"#;

fn rounds() -> u64 {
    std::env::var("LEDGE_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().expect("a number of rounds"))
}

fn script(seed: u64) -> String {
    if seed.is_multiple_of(2) { RARE_FORMS.into() } else { generator::program(seed) }
}

fn compile(text: &str, library: &Library) -> Option<Program> {
    ledge_script::compile("test.rhai", text, &[], library).ok()
}

/// What `main` gives or fails with, within a few steps.
fn run(program: &Program) -> Option<String> {
    let mut meter = Meter::default();
    meter.spend(meter.steps_left() as usize - 100_000);
    let runner = Runner { host: None, meter: &mut meter, this: &mut Value::Unit };
    let result = runner.call(program, program.function("main", 0)?, &[]).and_then(Outcome::finished);
    Some(format!("{result:?}"))
}

/// Drops, repeats, swaps or adds a few words and signs.
fn garble(text: &str, rng: &mut Rng) -> String {
    let extras = "( ) [ ] { } #{ , ; . ?. ?? .. ..= | || = += - ! ` ${ \" ' :: this break continue return throw const let \
        fn loop try catch switch => _ in é 9223372036854775807 -1 0.0 () Fn call take import export";
    let extras: Vec<&str> = extras.split_whitespace().collect();
    let mut pieces: Vec<&str> = Vec::new();
    let mut start = 0;
    for (at, sign) in text.match_indices(|character: char| !character.is_alphanumeric() && character != '_') {
        pieces.extend([&text[start..at], sign].into_iter().filter(|piece| !piece.is_empty()));
        start = at + sign.len();
    }
    for _ in 0..rng.usize(1..4) {
        let (at, other) = (rng.usize(..pieces.len()), rng.usize(..pieces.len()));
        match rng.u8(..5) {
            0 => _ = pieces.remove(at),
            1 => pieces.insert(at, extras[rng.usize(..extras.len())]),
            2 => pieces.swap(at, other),
            // A word for a word most often still parses.
            _ => {
                let next_word =
                    |from: usize| (from..pieces.len()).find(|it| pieces[*it].starts_with(char::is_alphanumeric));
                if let (Some(at), Some(other)) = (next_word(at), next_word(other)) {
                    pieces[at] = pieces[other];
                }
            }
        }
    }
    pieces.concat()
}

#[test]
fn a_garbled_script_compiles_to_sound_code_or_is_refused() {
    let library = standard_library();
    let mut compiled = 0;
    for seed in 0..rounds() {
        let text = garble(&script(seed), &mut Rng::with_seed(seed));
        let Some(program) = compile(&text, &library) else { continue };
        compiled += 1;
        let result = run(&program);
        if let Some(bytes) = ledge_script::store(&program) {
            let loaded = ledge_script::load(&bytes, &library).unwrap_or_else(|error| panic!("{error}:\n{text}"));
            assert_eq!(run(&loaded), result, "{text}");
        }
    }
    assert!(compiled > rounds() / 10, "only {compiled} compiled");
}

#[test]
fn a_stored_script_gives_what_its_text_gives() {
    let library = standard_library();
    for seed in 0..200 {
        let program = compile(&script(seed), &library).unwrap();
        let loaded = ledge_script::load(&ledge_script::store(&program).unwrap(), &library).unwrap();
        assert_eq!((run(&loaded), loaded.hash(), loaded.calls()), (run(&program), program.hash(), program.calls()));
    }
}

#[test]
fn a_stored_script_with_any_byte_changed_or_missing_is_refused() {
    let library = standard_library();
    let bytes = ledge_script::store(&compile(RARE_FORMS, &library).unwrap()).unwrap();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(ledge_script::load(&changed, &library).is_err(), "byte {at}");
        assert!(ledge_script::load(&bytes[..at], &library).is_err(), "{at} bytes");
    }
}

#[test]
fn damaged_code_with_a_right_checksum_is_refused_or_runs_safely() {
    let library = standard_library();
    let stored = |seed| ledge_script::store(&compile(&script(seed), &library).unwrap()).unwrap();
    let originals: Vec<Vec<u8>> = (0..40).map(stored).collect();
    let (mut ran, mut refused) = (0, 0);
    for seed in 0..10 * rounds() {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = originals[rng.usize(..originals.len())].clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(HEADER_BYTES..bytes.len());
            bytes[at] =
                [rng.u8(..), rng.u8(..40), bytes[at].wrapping_add(1), bytes[at].wrapping_sub(1), 255][rng.usize(..5)];
        }
        let checksum = xxh3_64(&bytes[HEADER_BYTES..]).to_le_bytes();
        bytes[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&checksum);
        match ledge_script::load(&bytes, &library) {
            Ok(program) => ran += u64::from(run(&program).is_some()),
            Err(error) => refused += u64::from(matches!(error, LoadError::Damaged(_))),
        }
    }
    assert!(ran > rounds() && refused > rounds(), "{ran} ran and {refused} were refused");
}
