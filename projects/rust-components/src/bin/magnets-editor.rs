//! The editor and the project commands, with this game's components.

fn main() -> std::process::ExitCode {
    ledge_editor::main(magnets::registry())
}
