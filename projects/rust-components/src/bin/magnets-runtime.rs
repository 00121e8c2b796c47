//! The program that plays this game, and that an export packs it into.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    ledge_runtime::main(magnets::registry())
}
