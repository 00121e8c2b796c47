//! What the engine and the runtime do, as a game's maker and its player see it.

mod runtime;
