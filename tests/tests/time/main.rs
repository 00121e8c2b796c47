//! The time tools: history, ghosts, the jump lab, replays as tests, and the solver.

#[cfg(feature = "drawing")]
mod commands;
mod conversations;
mod debugger;
#[cfg(feature = "drawing")]
mod debugger_panels;
#[cfg(feature = "drawing")]
mod editor;
mod explore;
#[cfg(feature = "drawing")]
mod exploring_panels;
mod history;
mod jumps;
#[cfg(feature = "drawing")]
mod playtest_panels;
mod playthrough;
mod recordings;
mod replays;
mod scenes;
mod scripts;
mod slack;
mod solver;
mod soundness;
mod verdict;
