//! `ledge`: the editor and the project commands.

fn main() -> std::process::ExitCode {
    ledge_editor::main(ledge_engine::Registry::standard())
}
