//! Builds runtimes in a checkout of Ledge, with its `./run runtime`.

use std::{
    collections::VecDeque,
    env, fs,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Arc, Mutex, PoisonError},
};

use walkdir::WalkDir;

use super::{ExportError, System};
use crate::jobs::Progress;

/// How many of a failed build's last lines are shown.
const KEPT_LINES: usize = 30;

/// How the lines begin that cargo prints for every library. They would bury the cause of a failure.
const ROUTINE_LINES: [&str; 2] = ["Compiling ", "Download"];

/// What a runtime is built from besides the engine, whose version it holds as a mark.
const RUNTIME_SOURCES: [&str; 3] = ["runtime", "Cargo.toml", "Cargo.lock"];

#[derive(Clone, Debug)]
pub struct Builder {
    checkout: PathBuf,
    /// The editor's folder, where the runtimes go.
    folder: PathBuf,
    /// Windows may have none.
    bash: Option<PathBuf>,
}

impl Builder {
    /// The builder of the checkout that an editor's folder is in, as `target/release`. A debug build has none: it is
    /// for working on Ledge, and goes with the debug runtimes beside it.
    pub fn for_folder(folder: &Path) -> Option<Self> {
        if folder.ends_with("debug") {
            return None;
        }
        // `./run` sets this, since the target folder may be elsewhere.
        let named = env::var_os("LEDGE_CHECKOUT").map(PathBuf::from).filter(|_| folder.ends_with("release"));
        let above = folder.ancestors().nth(2).map(Path::to_owned);
        let is_checkout = |path: &PathBuf| path.join("run").is_file() && path.join("runtime/Cargo.toml").is_file();
        let checkout = above.into_iter().chain(named).find(is_checkout)?;
        Some(Self { checkout, folder: folder.into(), bash: find_bash() })
    }

    /// Linux's and macOS's runtimes link to libraries that only those systems have.
    pub fn is_possible_on_this_system(system: System) -> bool {
        matches!(system, System::Windows | System::Web) || system == System::HOST
    }

    pub fn can_build(&self, system: System) -> bool {
        self.bash.is_some() && Self::is_possible_on_this_system(system)
    }

    /// Whether the runtime's own source has changed since a file was written.
    pub fn has_source_newer_than(&self, file: &Path) -> bool {
        let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let built = changed(file);
        let walk = |name| {
            WalkDir::new(self.checkout.join(name)).into_iter().filter_entry(|it| it.file_name() != "node_modules")
        };
        RUNTIME_SOURCES
            .into_iter()
            .flat_map(walk)
            .flatten()
            .any(|it| it.file_type().is_file() && changed(it.path()) > built)
    }

    /// Builds with this program's terminal, where cargo shows its progress, sudo can ask and Ctrl+C stops it.
    pub fn build_in_terminal(&self, system: System) -> Result<(), ExportError> {
        let status = self.command(system).stdout(io::stderr()).status().map_err(|cause| self.not_started(cause))?;
        if status.success() { Ok(()) } else { Err(ExportError::BuildFailed { system, output: Vec::new() }) }
    }

    /// Builds as the work of a job. Cancelling it ends every process of the build.
    pub fn build(&self, system: System, progress: &Progress) -> Result<(), ExportError> {
        let mut command = self.command(system);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        // Nobody could answer sudo's question. Cargo shows its progress to a pipe only when told to.
        command.env("LEDGE_UNATTENDED", "1").env("CARGO_TERM_COLOR", "never");
        command.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "100");
        detach(&mut command);
        progress.set(0, 0);
        let mut child = command.spawn().map_err(|cause| self.not_started(cause))?;

        // The id is forgotten before the process is waited for, after which another process may get it.
        let id = Arc::new(Mutex::new(Some(child.id())));
        let id_to_end = id.clone();
        progress.on_cancel(move || {
            if let Some(id) = *id_to_end.lock().unwrap_or_else(PoisonError::into_inner) {
                end_with_descendants(id);
            }
        });
        let output = child.stderr.take().map(|stderr| follow(BufReader::new(stderr), progress)).unwrap_or_default();
        id.lock().unwrap_or_else(PoisonError::into_inner).take();
        match child.wait()? {
            _ if progress.is_cancelled() => Err(ExportError::Cancelled),
            status if status.success() => Ok(()),
            _ => Err(ExportError::BuildFailed { system, output }),
        }
    }

    fn command(&self, system: System) -> Command {
        let mut command = Command::new(self.bash.as_deref().unwrap_or("bash".as_ref()));
        command.current_dir(&self.checkout).args(["./run", "runtime", system.keyword()]).arg(&self.folder);
        command
    }

    fn not_started(&self, cause: io::Error) -> ExportError {
        ExportError::BuildNotStarted { script: self.checkout.join("run"), cause }
    }
}

/// Passes a build's output on to its progress, and gives its last lines.
fn follow(mut output: impl BufRead, progress: &Progress) -> Vec<String> {
    let mut kept = VecDeque::new();
    let mut line = Vec::new();
    // Cargo ends its progress bar with a carriage return alone.
    for byte in io::Read::bytes(&mut output).map_while(Result::ok).chain([b'\n']) {
        if byte != b'\n' && byte != b'\r' {
            line.push(byte);
            continue;
        }
        let text = String::from_utf8_lossy(&line).trim_end().to_owned();
        line.clear();
        if let Some((done, total, crates)) = read_progress_bar(&text) {
            progress.set(done, total);
            progress.set_detail(&format!("Compiling {crates}"));
        } else if !text.is_empty() {
            progress.set_detail(text.trim_start());
            if !ROUTINE_LINES.iter().any(|start| text.trim_start().starts_with(start)) {
                kept.push_back(text);
            }
            if kept.len() > KEPT_LINES {
                kept.pop_front();
            }
        }
    }
    kept.into()
}

/// Reads `Building [===>   ] 12/345: naga, wgpu`.
fn read_progress_bar(line: &str) -> Option<(usize, usize, &str)> {
    let (_, rest) = line.trim_start().strip_prefix("Building [")?.split_once("] ")?;
    let (counts, crates) = rest.split_once(": ").unwrap_or((rest, ""));
    let (done, total) = counts.trim().split_once('/')?;
    Some((done.parse().ok()?, total.parse().ok()?, crates))
}

#[cfg(unix)]
fn find_bash() -> Option<PathBuf> {
    Some("bash".into())
}

/// Git's, since the `bash` on Windows's own path starts a Linux in WSL.
#[cfg(windows)]
fn find_bash() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let with_git = env::split_paths(&path).filter(|folder| folder.join("git.exe").is_file());
    let installs =
        with_git.flat_map(|folder| folder.ancestors().skip(1).take(2).map(Path::to_owned).collect::<Vec<_>>());
    let usual = env::var_os("ProgramFiles").map(|folder| Path::new(&folder).join("Git"));
    installs.chain(usual).map(|git| git.join(r"bin\bash.exe")).find(|bash| bash.is_file())
}

/// Gives the build a process group of its own, so that all of it can be ended.
#[cfg(unix)]
fn detach(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

/// Keeps a console window from opening.
#[cfg(windows)]
fn detach(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(unix)]
fn end_with_descendants(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        // It fails only if the build has ended by itself.
        _ = kill_process_group(group, Signal::TERM);
    }
}

#[cfg(windows)]
fn end_with_descendants(id: u32) {
    let mut command = Command::new("taskkill");
    detach(command.args(["/T", "/F", "/PID", &id.to_string()]));
    // It fails only if the build has ended by itself.
    _ = command.output();
}
