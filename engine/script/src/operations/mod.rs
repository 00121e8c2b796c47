//! What the language's own symbols do to values: arithmetic, comparison, indexing and putting into a text.

pub(crate) mod arithmetic;
pub(crate) mod comparison;
pub(crate) mod indexing;
pub(crate) mod show;
