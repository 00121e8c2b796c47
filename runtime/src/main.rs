//! `ledge-runtime`: plays a Ledge project.

fn main() -> std::process::ExitCode {
    ledge_runtime::main(ledge_engine::Registry::standard())
}
