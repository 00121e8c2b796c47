//! Timing, and the rows of the table.

use std::{hint::black_box, sync::LazyLock, time::Instant};

pub const RUNS: u32 = 7;

/// The time in seconds of one of `count` steps from a fresh `start`, and where they end. It is that of the quickest
/// run, since whatever else the machine does can only add to it.
pub fn time<S>(count: u32, start: impl Fn() -> S, mut step: impl FnMut(&mut S, u32)) -> (f64, S) {
    let run = |_| {
        let mut state = start();
        let ((), secs) = timed(|| (0..count).for_each(|index| step(black_box(&mut state), index)));
        (secs / f64::from(count), state)
    };
    (0..RUNS).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a run")
}

/// The time in seconds of some work, which includes dropping what it makes.
pub fn time_each<T>(count: u32, mut work: impl FnMut() -> T) -> f64 {
    time(count, || (), |(), _| drop(black_box(work()))).0
}

/// A clock for a profile.
pub fn seconds() -> f64 {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed().as_secs_f64()
}

/// What some work gives, and how many seconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (black_box(work()), began.elapsed().as_secs_f64())
}

/// The middle of so many measurements, for work that cannot be begun afresh.
#[cfg(feature = "drawing")]
pub fn median(count: usize, measure: impl FnMut(usize) -> f64) -> f64 {
    let mut all: Vec<_> = (0..count).map(measure).collect();
    all.sort_by(f64::total_cmp);
    all[count / 2]
}

/// A measure of a process's memory, such as `VmRSS`, where the system tells.
pub fn mebibytes(process: u32, measure: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(measure))?.split_whitespace().nth(1)?;
    Some(kibibytes.parse::<f64>().ok()? / 1024.0)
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
