//! `ledge.exe` is a console program, so that its commands print and a shell waits for them. Windows therefore gives it
//! a console when it is double-clicked. That would lie behind the editor, and closing it would end the editor unasked.

use std::{
    env, io,
    os::windows::process::CommandExt,
    process::{Command, Stdio},
};

use anyhow::Result;

/// Gives a program a console that is not shown, which the programs that it starts share.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Set for the editor that has been started with such a console.
const HAS_NO_CONSOLE: &str = "LEDGE_NO_CONSOLE";

/// Runs `open_editor`. If the console was made just for this program, a new copy does so, and the console closes.
pub(super) fn without_own_console(open_editor: impl FnOnce() -> Result<()>) -> Result<()> {
    if env::var_os(HAS_NO_CONSOLE).is_some() {
        return open_editor().inspect_err(show);
    }
    if has_own_console() && start_copy().is_ok() { Ok(()) } else { open_editor() }
}

/// In a shell's console, the prompt has moved the cursor.
fn has_own_console() -> bool {
    winapi_util::console::screen_buffer_info(io::stdout()).is_ok_and(|console| console.cursor_position() == (0, 0))
}

fn start_copy() -> io::Result<()> {
    let mut copy = Command::new(env::current_exe()?);
    copy.args(env::args_os().skip(1)).env(HAS_NO_CONSOLE, "1").creation_flags(CREATE_NO_WINDOW);
    copy.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(drop)
}

fn show(error: &anyhow::Error) {
    let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Ledge");
    message.set_description(format!("Ledge cannot start: {error:#}.")).show();
}
