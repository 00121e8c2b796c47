//! The same room for recursion on every system.

use std::{panic, thread};

/// What Linux and macOS give a program's main thread. Windows gives 1 MB.
const STACK_BYTES: usize = 8 << 20;

/// Runs a program's main work. On Windows that is on a thread with a larger stack, where an event loop must be allowed
/// to run. A linker option would do too, but every game with a program of its own would have to repeat it.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !cfg!(windows) {
        return work();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("main".into()).stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.expect("a program can start its first thread").join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
