//! Puts functions with like code side by side, which makes a module's download an eighth smaller.
//!
//! gzip finds repeats only within 32 KB. wasm-bindgen orders functions by size, which scatters the copies of a generic
//! function all over the file.

use std::collections::{HashMap, VecDeque};

/// Functions are alike as far as they share runs of so many bytes.
const RUN_LENGTH: usize = 6;

/// A run that more functions have than this is near wherever a function goes, and so says nothing.
const MOST_HOLDERS: usize = 300;

/// How many bytes gzip looks back, less room for the next function.
const WINDOW: usize = 28_000;

/// The bodies' indices. Each next one is that which most repeats what is within gzip's reach, for its length.
pub fn order_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    // Otherwise tiny functions would win with a single shared run. The numbers are those that compressed best.
    let handicaps: Vec<f64> = bodies.iter().map(|body| (body.len() as f64 + 20.0).powf(0.7)).collect();
    let mut window = Window::new(bodies);
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    loop {
        let score = |place: &usize| (window.repeats[left[*place]] as f64 / handicaps[left[*place]]) as u64;
        let Some(best) = (0..left.len()).max_by_key(score) else { return order };
        let function = left.remove(best);
        window.push(function);
        order.push(function);
    }
}

/// What a run counts for. One that few functions have is the less likely to get another chance.
fn weight(holders: &[usize]) -> usize {
    (1_000_000_000 / holders.len()).isqrt()
}

/// The functions that were placed last.
struct Window<'a> {
    bodies: &'a [&'a [u8]],
    functions: VecDeque<usize>,
    length: usize,
    /// For each run, the functions that have it.
    holders: Vec<Vec<usize>>,
    /// For each function, its runs.
    runs: Vec<Vec<usize>>,
    /// For each run, how many of the window's functions have it.
    copies: Vec<usize>,
    /// For each function, the weight of its runs that are in the window.
    repeats: Vec<usize>,
}

impl<'a> Window<'a> {
    fn new(bodies: &'a [&'a [u8]]) -> Self {
        let mut holders_by_run = HashMap::<&[u8], Vec<usize>>::new();
        for (function, body) in bodies.iter().enumerate() {
            for run in body.windows(RUN_LENGTH) {
                let holders = holders_by_run.entry(run).or_default();
                if holders.last() != Some(&function) {
                    holders.push(function);
                }
            }
        }
        // Runs are only ever counted, so their order does not show in the result.
        let holders: Vec<_> =
            holders_by_run.into_values().filter(|it| (2..=MOST_HOLDERS).contains(&it.len())).collect();
        let mut runs = vec![Vec::new(); bodies.len()];
        for (run, functions) in holders.iter().enumerate() {
            for function in functions {
                runs[*function].push(run);
            }
        }
        let (copies, repeats) = (vec![0; holders.len()], vec![0; bodies.len()]);
        Self { bodies, functions: VecDeque::new(), length: 0, holders, runs, copies, repeats }
    }

    fn push(&mut self, function: usize) {
        while self.length + self.bodies[function].len() > WINDOW
            && let Some(oldest) = self.functions.pop_front()
        {
            self.length -= self.bodies[oldest].len();
            for run in &self.runs[oldest] {
                self.copies[*run] -= 1;
                if self.copies[*run] == 0 {
                    let weight = weight(&self.holders[*run]);
                    self.holders[*run].iter().for_each(|holder| self.repeats[*holder] -= weight);
                }
            }
        }
        self.functions.push_back(function);
        self.length += self.bodies[function].len();
        for run in &self.runs[function] {
            if self.copies[*run] == 0 {
                let weight = weight(&self.holders[*run]);
                self.holders[*run].iter().for_each(|holder| self.repeats[*holder] += weight);
            }
            self.copies[*run] += 1;
        }
    }
}
