//! The time tools: history, ghosts, the jump lab, replays as tests, and the solver.

#[cfg(feature = "drawing")]
mod commands;
mod debugger;
#[cfg(feature = "drawing")]
mod debugger_panels;
#[cfg(feature = "drawing")]
mod editor;
mod history;
mod jumps;
mod replays;
mod scenes;
mod scripts;
mod solver;
mod soundness;
