//! The program that plays Ledge games: in a window, in a web page, or with no display at all.
//!
//! `desktop` and `web` each give the rest of the crate, as `host`, the same few things: a way in, a log, a window
//! and a place for saves.

mod app;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod files;
mod full_screen;
mod graphics;
mod run;
mod saves;
mod screen;
#[cfg(target_family = "wasm")]
mod web;
mod window;

#[cfg(not(target_family = "wasm"))]
use desktop as host;
#[cfg(not(target_family = "wasm"))]
pub use desktop::play;
#[cfg(target_family = "wasm")]
use web as host;

use std::process::ExitCode;

use ledge_engine::Registry;

/// An export reads this from the program's bytes, to know a runtime of its own version and to copy the notices.
const LABEL: &str = concat!(
    "<ledge-runtime ",
    env!("CARGO_PKG_VERSION"),
    ">",
    include_str!(concat!(env!("OUT_DIR"), "/notices.txt")),
    "</ledge-runtime>"
);

/// Plays the game that this program was exported with, or the project on its command line, with these components.
pub fn main(registry: Registry) -> ExitCode {
    std::hint::black_box([LABEL, ledge_engine::ENGINE_MARK]);
    host::main(registry)
}
