//! Importing from Tiled, LDtk, Aseprite and CSV. Every file is written by the test that reads it.

mod again;
mod aseprite;
mod aseprite_exports;
mod collision;
mod csv;
#[cfg(feature = "drawing")]
mod dialog;
mod folders;
mod ldtk;
mod media;
mod names;
mod sprite_file;
mod tiled;
mod tiled_classes;
mod tiled_faults;
mod tiled_objects;
