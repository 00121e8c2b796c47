//! A virtual display of a test's own, on which it drives a real window with xdotool.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use image::RgbaImage;
use tempfile::TempDir;

/// Only ends a test that would otherwise hang. Software drawing on a busy machine can be very slow.
const PATIENCE: Duration = Duration::from_secs(120);

/// Asks again and again until there is an answer. `what` ends the sentence "gave up waiting for".
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

/// A command for one of the workspace's programs, which cargo puts beside the folder of the test's own.
#[track_caller]
pub fn program(name: &str) -> Command {
    let mut path: PathBuf = std::env::current_exe().expect("a test has a path");
    path.pop();
    path.set_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    assert!(path.is_file(), "{} is missing; `cargo build --workspace` makes it", path.display());
    Command::new(path)
}

/// A process that ends when this is dropped, also after a failed assertion.
pub(crate) struct Running(pub Child);

impl Running {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let started = command.stdin(Stdio::null()).spawn();
        Self(started.unwrap_or_else(|error| panic!("{command:?} did not start ({error}); `./run test` installs it")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, so that the X server removes its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            if !Command::new("kill").arg(self.0.id().to_string()).status().is_ok_and(|status| status.success()) {
                _ = self.0.kill();
            }
            _ = self.0.wait();
        }
    }
}

/// Xvfb with a window manager, and a home folder that keeps programs away from the user's own settings.
pub struct Display {
    name: String,
    manager: Option<Running>,
    _server: Running,
    home: TempDir,
}

impl Display {
    /// Starts a display of 1600×1000 px under a number that is free.
    pub fn start() -> Self {
        let options = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Running::start(Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        let output = server.0.stdout.take().expect("its output is piped");
        BufReader::new(output).read_line(&mut number).expect("Xvfb's output can be read");
        assert!(!number.trim().is_empty(), "Xvfb found no free display");
        let home = TempDir::new().expect("a temporary folder");
        let mut display = Self { name: format!(":{}", number.trim()), manager: None, _server: server, home };
        let mut openbox = Command::new("openbox");
        display.manager =
            Some(Running::start(display.prepare(&mut openbox).stdout(Stdio::null()).stderr(Stdio::null())));
        eventually("the window manager", || display.try_xdotool(&["get_desktop"]));
        display
    }

    /// The home folder of the programs that it opens.
    pub fn home(&self) -> &std::path::Path {
        self.home.path()
    }

    /// Has a command run on this display and in its home folder.
    pub fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        for name in ["WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env_remove(name);
        }
        let home = self.home.path();
        command.env("DISPLAY", &self.name).env("HOME", home).env("XDG_RUNTIME_DIR", home);
        command.env("WINIT_X11_SCALE_FACTOR", "1")
    }

    /// Runs xdotool, and gives what it printed unless it failed.
    pub fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.prepare(&mut Command::new("xdotool")).args(arguments).output().expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Runs xdotool, and gives what it printed.
    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments:?} failed"))
    }

    /// Starts a [`program`], and waits until its window has the keyboard.
    #[track_caller]
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let (errors, file) = self.error_file();
        let mut process = Running::start(self.prepare(command).stderr(file));
        let id = eventually("a window", || {
            let ended = process.0.try_wait().expect("the program's state can be read");
            assert!(ended.is_none(), "the program ended: {}", fs::read_to_string(&errors).unwrap_or_default());
            // The window of an earlier program can still be named as the active one.
            let owner = |id: &String| self.try_xdotool(&["getwindowpid", id]);
            self.try_xdotool(&["getactivewindow"]).filter(|id| owner(id) == Some(process.0.id().to_string()))
        });
        Window { display: self, process, id, errors, _compositor: None }
    }

    /// Starts a [`program`] on a Wayland desktop of 640×480 px. The window is that whole desktop.
    #[track_caller]
    pub fn open_on_wayland(&self, command: &mut Command) -> Window<'_> {
        self.open_in_weston(command, "--width=640 --height=480")
    }

    /// Starts a [`program`] on a Wayland desktop of this size, which its window is made to fill.
    #[track_caller]
    pub fn open_filling_wayland(&self, command: &mut Command, width: u32, height: u32) -> Window<'_> {
        self.open_in_weston(command, &format!("--shell=kiosk-shell.so --width={width} --height={height}"))
    }

    /// As [`Self::open_filling_wayland`], with no keyboard or mouse: Weston would draw the pointer into the picture.
    #[track_caller]
    pub fn watch_on_wayland(&self, command: &mut Command, width: u32, height: u32) -> Window<'_> {
        self.open_in_weston(command, &format!("--shell=kiosk-shell.so --no-input --width={width} --height={height}"))
    }

    /// Weston's own headless backend has no keyboard, so it shows its desktop on this display.
    #[track_caller]
    fn open_in_weston(&self, command: &mut Command, options: &str) -> Window<'_> {
        let options = format!("--backend=x11-backend.so --use-pixman --no-config --socket=wayland {options}");
        let mut weston = Command::new("weston");
        let compositor = Running::start(self.prepare(&mut weston).args(options.split(' ')).stderr(Stdio::null()));
        let is_ready = || self.home().join("wayland").exists();
        let id = eventually("Weston", || self.try_xdotool(&["getactivewindow"]).filter(|_| is_ready()));
        let (errors, file) = self.error_file();
        self.prepare(command).env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland").stderr(file);
        Window { display: self, process: Running::start(command), id, errors, _compositor: Some(compositor) }
    }

    fn error_file(&self) -> (PathBuf, File) {
        let path = self.home().join("errors.txt");
        let file = File::create(&path).expect("the home folder can be written to");
        (path, file)
    }
}

/// A program's window. Dropping it ends the program.
pub struct Window<'a> {
    display: &'a Display,
    process: Running,
    /// Its number, for [`Display::xdotool`].
    pub id: String,
    errors: PathBuf,
    _compositor: Option<Running>,
}

impl Window<'_> {
    /// Its title.
    pub fn title(&self) -> String {
        self.display.xdotool(&["getwindowname", &self.id])
    }

    /// The numbers in one of its X properties, with commas between them.
    pub fn property(&self, name: &str) -> String {
        let mut xprop = Command::new("xprop");
        let output = self.display.prepare(&mut xprop).args(["-notype", "-id", &self.id, "32c", "=$0+", name]).output();
        let line = String::from_utf8(output.expect("xprop is installed").stdout).unwrap_or_default();
        line.split_once('=').unwrap_or_default().1.into()
    }

    /// Presses and releases a key by its X name, such as `space`, `F5` or `ctrl+s`.
    pub fn press(&self, key: &str) {
        self.display.xdotool(&["key", key]);
    }

    /// Puts a key down, or lets it up.
    pub fn key(&self, key: &str, down: bool) {
        self.display.xdotool(&[if down { "keydown" } else { "keyup" }, key]);
    }

    /// Moves the pointer to a pixel of the window.
    pub fn point(&self, x: u32, y: u32) {
        self.display.xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    /// Clicks a pixel of the window.
    pub fn click(&self, x: u32, y: u32) {
        self.point(x, y);
        self.display.xdotool(&["click", "1"]);
    }

    /// Asks for another size.
    pub fn resize(&self, width: u32, height: u32) {
        self.display.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
    }

    /// Fails while the window is hidden, and now and then while it changes size.
    fn try_photograph(&self) -> Option<RgbaImage> {
        let mut import = Command::new("import");
        let output = self.display.prepare(&mut import).args(["-silent", "-window", &self.id, "png24:-"]).output();
        Some(image::load_from_memory(&output.expect("ImageMagick is installed").stdout).ok()?.into_rgba8())
    }

    /// What the window shows now.
    #[track_caller]
    pub fn photograph(&self) -> RgbaImage {
        self.wait_for("a picture of the window", |_| true)
    }

    /// Photographs the window until it shows something, and gives that picture.
    #[track_caller]
    pub fn wait_for(&self, what: &str, shows: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        eventually(what, || {
            let picture = self.try_photograph();
            let is_there = picture.is_some() || self.display.try_xdotool(&["getwindowname", &self.id]).is_some();
            assert!(is_there, "the window is gone: {}", self.errors());
            picture.filter(&shows)
        })
    }

    /// The processor time that the program has used, in the system's own unit.
    pub fn processor_time(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).expect("the program is running");
        let (_, after_name) = status.rsplit_once(") ").expect("the name is in brackets");
        after_name.split(' ').skip(11).take(2).filter_map(|time| time.parse::<u64>().ok()).sum()
    }

    /// What the program has written to standard error.
    pub fn errors(&self) -> String {
        fs::read_to_string(&self.errors).unwrap_or_default()
    }

    /// Waits until the program has ended by itself. `alt+F4` asks it to.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually("the program to end", || self.process.0.try_wait().expect("the program's state can be read"))
    }
}
