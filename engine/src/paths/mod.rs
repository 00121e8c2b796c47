//! Ways for a box through what blocks it, seen from above.
//!
//! A [`Space`] says which straight moves are free. Searches run on a lattice of places for the box's middle, with
//! whole-number costs, and their results are pulled straight. [`find_path`] serves one box, and a [`FlowField`] all
//! that have one goal.

mod field;
mod graph;
mod lattice;
mod search;
mod space;

pub(crate) use field::{FlowField, Heading};
pub use search::SearchTooLong;
pub(crate) use search::find_path;
pub(crate) use space::{Obstacles, Space};
