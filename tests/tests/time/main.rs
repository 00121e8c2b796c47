//! The time tools: history, ghosts, the jump lab, replays as tests, and the solver.

mod commands;
mod editor;
mod history;
mod jumps;
mod replays;
mod scenes;
mod solver;
mod soundness;
