//! What the engine and the runtime do, as a game's maker and its player see it.

mod animation;
mod camera;
mod climbing;
mod collision;
mod danger;
mod dashing;
mod determinism;
mod drawing;
mod files;
mod frames;
mod jumping;
mod live_edits;
mod objects;
mod particles;
mod pixels;
mod platforms;
mod properties;
mod queries;
mod running;
mod runtime;
mod scenes;
mod scripts;
mod slopes;
mod sound;
mod triggers;
