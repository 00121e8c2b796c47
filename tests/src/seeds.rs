//! Tests that try many random cases.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Runs a test with the first `usual` seeds, or those that `LEDGE_SEEDS` gives as `500` or `100..200`. Then it fails
/// with the list of the seeds that failed.
pub fn for_each_seed(usual: u64, mut test: impl FnMut(Rng)) {
    let given = std::env::var("LEDGE_SEEDS").unwrap_or(usual.to_string());
    let (first, end) = given.split_once("..").unwrap_or(("0", &given));
    let [first, end] = [first, end].map(|bound| bound.parse().expect("LEDGE_SEEDS is a count or a range"));
    let fails = |seed: &u64| {
        println!("seed {seed}");
        catch_unwind(AssertUnwindSafe(|| test(Rng::with_seed(*seed)))).is_err()
    };
    let failed: Vec<u64> = (first..end).filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
