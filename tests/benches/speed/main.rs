//! Prints the figures that docs/performance.md draws on. An argument keeps only the groups whose name holds it.
//!
//! Without the feature `drawing` it builds far sooner, and leaves out the groups that need the editor or a GPU.

mod crowd;
#[cfg(feature = "drawing")]
mod debugger;
#[cfg(feature = "drawing")]
mod drawing;
#[cfg(feature = "drawing")]
mod editor;
mod frames;
#[cfg(feature = "drawing")]
mod import;
mod interface;
mod language;
#[cfg(feature = "drawing")]
mod loading;
mod peers;
#[cfg(feature = "drawing")]
mod playtesting;
#[cfg(feature = "drawing")]
mod runtimes;
mod scripts;
#[cfg(feature = "drawing")]
mod size;
mod spawning;
mod state;
mod table;
mod terrain;
mod text;
mod ticks;
#[cfg(feature = "drawing")]
mod time;
#[cfg(feature = "drawing")]
mod windows;

use std::{
    env,
    process::{Command, ExitCode},
};

/// Set for a copy of this program, to the group that it is to run or to [`windows::GAME`].
const ROLE: &str = "LEDGE_BENCH_ROLE";

const GROUPS: &[(&str, fn())] = &[
    ("crowd", crowd::beside_peers),
    #[cfg(feature = "drawing")]
    ("runtimes", runtimes::ticks),
    ("scaling", ticks::scaling),
    ("bodies", ticks::bodies_among_triggers),
    ("awkward", ticks::awkward_scenes),
    ("placed", ticks::placed_solid),
    ("bullets", spawning::bullets),
    ("snapshot", spawning::after_snapshot),
    ("triggers", spawning::stacked_triggers),
    ("scripts", scripts::beside_bare_rhai),
    ("language", language::beside_rhai),
    ("tiles", terrain::tile_changes),
    ("paths", terrain::maze_path),
    ("swarm", terrain::swarm),
    ("frames", frames::frames),
    ("text", text::screen_of_letters),
    ("lists", interface::lists),
    #[cfg(feature = "drawing")]
    ("batches", drawing::batches),
    #[cfg(feature = "drawing")]
    ("features", drawing::features),
    #[cfg(feature = "drawing")]
    ("sprites", windows::sprites),
    #[cfg(feature = "drawing")]
    ("start-up", windows::start_up),
    #[cfg(feature = "drawing")]
    ("loading", loading::exported_games),
    ("clone", state::clones),
    ("files", state::files),
    #[cfg(feature = "drawing")]
    ("play", editor::play_and_stop),
    #[cfg(feature = "drawing")]
    ("editing", editor::editing),
    #[cfg(feature = "drawing")]
    ("bulk", editor::bulk),
    #[cfg(feature = "drawing")]
    ("size", size::large_project),
    #[cfg(feature = "drawing")]
    ("thumbnails", size::unused_images),
    #[cfg(feature = "drawing")]
    ("time", time::tools),
    #[cfg(feature = "drawing")]
    ("debugger", debugger::recordings),
    #[cfg(feature = "drawing")]
    ("solving", playtesting::levels),
    #[cfg(feature = "drawing")]
    ("long-level", playtesting::long_level),
    #[cfg(feature = "drawing")]
    ("whole-games", playtesting::whole_games),
    #[cfg(feature = "drawing")]
    ("planted", playtesting::planted_faults),
    #[cfg(feature = "drawing")]
    ("exploring", playtesting::untouched_samples),
    #[cfg(feature = "drawing")]
    ("import", import::tiled_maps),
];

/// This program again, in a role.
fn copy(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().expect("a program has a path"));
    command.env(ROLE, role);
    command
}

fn main() -> ExitCode {
    match env::var(ROLE).as_deref() {
        #[cfg(feature = "drawing")]
        Ok(windows::GAME) => return windows::game(),
        Ok(role) => GROUPS.iter().filter(|(name, _)| *name == role).for_each(|(_, run)| run()),
        Err(_) => return print_table(),
    }
    ExitCode::SUCCESS
}

fn print_table() -> ExitCode {
    let filter = env::args().nth(1).unwrap_or_default();
    let names = GROUPS.iter().map(|(name, _)| *name);
    let chosen: Vec<_> = names.clone().filter(|name| name.contains(&filter)).collect();
    if chosen.is_empty() {
        eprintln!("There is no group {filter:?}. The groups are {}.", names.collect::<Vec<_>>().join(", "));
        return ExitCode::FAILURE;
    }
    table::heading();
    // A process for each, so that none is timed on the heap or beside the threads that another has left.
    let failed = chosen.into_iter().filter(|name| !copy(name).status().is_ok_and(|status| status.success()));
    if failed.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
