//! Timing, and the rows of the table.

use std::{hint::black_box, time::Instant};

const RUNS: usize = 5;

/// The median time in seconds of one of `count` steps, each run beginning from a fresh `start`, and the last result.
pub fn time<S>(count: u32, start: impl Fn() -> S, mut step: impl FnMut(&mut S, u32)) -> (f64, S) {
    let mut times = Vec::new();
    loop {
        let mut state = start();
        let began = Instant::now();
        (0..count).for_each(|index| step(black_box(&mut state), index));
        times.push(began.elapsed().as_secs_f64() / f64::from(count));
        if times.len() == RUNS {
            times.sort_by(f64::total_cmp);
            return (times[RUNS / 2], state);
        }
    }
}

/// The median time in seconds of some work, which includes dropping what it makes.
pub fn time_each<T>(count: u32, mut work: impl FnMut() -> T) -> f64 {
    time(count, || (), |(), _| drop(black_box(work()))).0
}

pub fn heading() {
    println!("| Work | Ledge | Beside | Its time | Ledge ÷ it |\n|---|--:|---|--:|--:|");
}

/// A time, and the one that it is to be compared with.
pub fn row(work: &str, secs: f64, beside: &str, other_secs: f64) {
    println!("| {work} | {} | {beside} | {} | {} |", shown(secs), shown(other_secs), digits(secs / other_secs));
}

/// A figure that is compared with nothing.
pub fn lone_row(work: &str, figure: &str) {
    println!("| {work} | {figure} | | | |");
}

pub fn shown(secs: f64) -> String {
    if secs < 1e-3 { format!("{} µs", digits(secs * 1e6)) } else { format!("{} ms", digits(secs * 1e3)) }
}

/// Two or three digits, which is all that a timing is good for.
fn digits(value: f64) -> String {
    let decimals = [10.0, 1.0, 0.1].iter().filter(|step| value < **step).count();
    format!("{value:.decimals$}")
}
