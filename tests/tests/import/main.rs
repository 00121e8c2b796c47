//! Importing from Tiled, LDtk, Aseprite and CSV. Every file is written by the test that reads it.

mod again;
mod aseprite;
mod csv;
mod desk;
mod dialog;
mod ldtk;
mod sprite_file;
mod tiled;
mod tiled_faults;
mod tiled_objects;
