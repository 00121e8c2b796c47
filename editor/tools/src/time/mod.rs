//! The time tools, without their windows: history, ghosts, the jump lab, replays as tests, and the solver.
//!
//! Everything here steps the real engine on clones of a world. Nothing uses a formula or a simplified copy.

mod excerpt;
pub mod explore;
mod ghost;
mod gif_recording;
mod history;
mod jump;
mod jump_error;
mod jump_fit;
mod marks;
mod path;
pub mod playthrough;
mod plot;
pub mod recordings;
mod search_job;
pub mod slack;
mod snapshots;
pub mod solver;
pub mod suite;
pub mod verdict;
mod version;
mod walk;

pub use excerpt::Excerpt;
pub use ghost::{Ghost, Poses, Trail, add_pose};
pub use gif_recording::{GifError, record_gif};
pub use history::{Continuation, History};
pub use jump::{Flight, Jump, JumpLab, Sample, flights_from};
pub use jump_error::JumpError;
pub use jump_fit::Fit;
pub use marks::{Mark, MarkKind};
pub use path::{Path, Spot, Stroke};
pub use plot::{Probe, Series};
pub use search_job::{cancel_with_job, solve_in_job};
pub use version::translate_replay;
pub use walk::Walk;
