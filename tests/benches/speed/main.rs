//! Prints the table in docs/performance.md. An argument keeps only the groups whose name holds it.

mod crowd;
mod frames;
mod peers;
mod state;
mod table;
mod ticks;

const GROUPS: [(&str, fn()); 8] = [
    ("crowd", crowd::beside_peers),
    ("scaling", ticks::scaling),
    ("bodies", ticks::bodies_among_triggers),
    ("awkward", ticks::awkward_scenes),
    ("scripts", ticks::scripts),
    ("frames", frames::frames),
    ("clone", state::clones),
    ("files", state::files),
];

fn main() {
    // Cargo adds `--bench`.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    table::heading();
    GROUPS.iter().filter(|(name, _)| name.contains(&filter)).for_each(|(_, run)| run());
}
