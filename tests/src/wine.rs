//! Windows, as Wine imitates it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use crate::{Display, program, repository};

/// The Windows build of one of the workspace's programs.
#[track_caller]
pub fn windows_program(name: &str) -> PathBuf {
    let path = Path::new(program("ledge").get_program()).with_file_name(format!("windows/{name}.exe"));
    assert!(path.is_file(), "{} is missing; `./run test` builds it", path.display());
    path
}

fn compile(source: &str, out: &Path, options: &[&str]) {
    let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
    compiler.arg("-o").arg(out).arg(repository().join("tests/mocks").join(source)).args(options);
    assert!(compiler.status().expect("`./run test` installs MinGW").success(), "{source}");
}

/// A new installation of Windows in a display's home folder. Its programs end when this is dropped.
pub struct Wine<'a> {
    display: &'a Display,
    prefix: PathBuf,
}

impl<'a> Wine<'a> {
    /// Installs it, which takes some seconds.
    pub fn install(display: &'a Display) -> Self {
        let wine = Self { display, prefix: display.home().join("wine") };
        fs::create_dir(&wine.prefix).expect("the home folder can be written to");
        // Otherwise the server would end between two programs, and take seconds to start again.
        wine.run_quietly(wine.tool("wineserver").arg("--persistent=600"));
        wine.run_quietly(wine.tool("wine").args(["wineboot", "--init"]));
        let library = wine.drive_c().join("windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            compile("bcryptprimitives.c", &library, &["-shared", "-lbcrypt"]);
        }
        wine
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        self.display.prepare(&mut command).env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // The first two would offer to download .NET and a browser, and the debugger would wait after a crash.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=").env("LC_ALL", "C.UTF-8");
        command.env("USER", "player");
        command
    }

    /// Wine's services outlive the command, and would keep its output open.
    #[track_caller]
    fn run_quietly(&self, command: &mut Command) {
        let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.expect("`./run test` installs Wine").success(), "{command:?} failed");
    }

    /// The folder that programs see as `C:\`.
    pub fn drive_c(&self) -> PathBuf {
        self.prefix.join("drive_c")
    }

    /// The folder that programs see as `%APPDATA%`.
    pub fn app_data(&self) -> PathBuf {
        self.drive_c().join("users/player/AppData/Roaming")
    }

    /// A command for a Windows program, in `C:\`.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.tool("wine");
        command.arg(program.as_ref()).current_dir(self.drive_c());
        command
    }

    /// Has another program keep a file open, given by its Windows path.
    pub fn hold_open(&self, path: &str) -> HeldFile {
        let holder = self.drive_c().join("hold_open.exe");
        compile("hold_open.c", &holder, &[]);
        let started = self.command(holder).arg(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut holder = started.expect("`./run test` installs Wine");
        let mut lines = BufReader::new(holder.stdout.take().expect("its output is piped")).lines();
        assert!(lines.next().is_some(), "{path} could not be opened");
        HeldFile(holder)
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        // Each installation has a server of its own, so this ends no other's programs.
        for option in ["--kill", "--wait"] {
            _ = self.tool("wineserver").arg(option).status();
        }
    }
}

/// A file that another program has open until this is dropped.
pub struct HeldFile(Child);

impl Drop for HeldFile {
    fn drop(&mut self) {
        // This closes its input first.
        _ = self.0.wait();
    }
}
