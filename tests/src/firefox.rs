//! Firefox, driven through Marionette, its own protocol. That needs no driver, which Debian does not have.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::PathBuf,
    process::{Command, Stdio},
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::RgbaImage;
use serde_json::{Value, json};

use crate::{Display, display::Running, eventually};

/// With no proxy and no look-ups of names, it can reach only a page that is given by its address.
const PREFERENCES: &str = r#"
    user_pref("network.proxy.type", 0);
    user_pref("network.dns.disabled", true);
    user_pref("network.trr.mode", 5);
    user_pref("network.captive-portal-service.enabled", false);
    user_pref("network.connectivity-service.enabled", false);
    user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
    user_pref("marionette.port", 0);
    user_pref("webgl.force-enabled", true);
    user_pref("devtools.console.stdout.content", true);
"#;

/// A browser with a profile of its own, which closes when this is dropped.
pub struct Firefox {
    connection: TcpStream,
    console: PathBuf,
    _process: Running,
    display: Display,
}

impl Firefox {
    /// Opens a window that the page fills, on a display of its own: Firefox has no WebGL without one.
    pub fn start() -> Self {
        let display = Display::start();
        let (profile, console) = (display.home().join("profile"), display.home().join("console.txt"));
        fs::create_dir(&profile).expect("the home folder can be written to");
        fs::write(profile.join("user.js"), PREFERENCES).expect("the home folder can be written to");
        let has_esr = Command::new("firefox-esr").arg("--version").output().is_ok();
        let mut firefox = Command::new(if has_esr { "firefox-esr" } else { "firefox" });
        display.prepare(&mut firefox).args(["--marionette", "--no-remote", "--profile"]).arg(&profile);
        // It ends at once if it tries to reach another machine all the same.
        firefox.env("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1").env("MOZ_CRASHREPORTER_DISABLE", "1");
        firefox.stdout(File::create(&console).expect("the home folder can be written to")).stderr(Stdio::null());
        let process = Running::start(&mut firefox);
        let read_port = || fs::read_to_string(profile.join("MarionetteActivePort")).ok()?.trim().parse::<u16>().ok();
        let connection = TcpStream::connect(("127.0.0.1", eventually("Firefox", read_port))).expect("Firefox listens");
        connection.set_read_timeout(Some(Duration::from_secs(600))).expect("the time is not zero");
        let firefox = Self { connection, console, _process: process, display };
        let _greeting = firefox.receive();
        firefox.send("NewSession", json!({}));
        firefox
    }

    /// A message is its length, a colon and JSON. None comes unasked, so nothing is left in the buffer.
    fn receive(&self) -> Value {
        let (mut reader, mut length) = (BufReader::new(&self.connection), Vec::new());
        reader.read_until(b':', &mut length).expect("Firefox answers");
        let length = String::from_utf8_lossy(&length).trim_end_matches(':').parse().expect("Firefox is still running");
        serde_json::from_reader(reader.take(length)).expect("it answers in JSON")
    }

    #[track_caller]
    fn send(&self, command: &str, parameters: Value) -> Value {
        let message = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        (&self.connection).write_all(format!("{}:{message}", message.len()).as_bytes()).expect("Firefox listens");
        let mut answer = self.receive();
        assert!(answer[2].is_null(), "{command}: {}", answer[2]);
        answer[3]["value"].take()
    }

    /// Gives the page this size. Firefox has no window much under 500 px wide.
    pub fn resize(&self, width: u32, height: u32) {
        let frame = |side: &str| self.ask(&format!("outer{side} - inner{side}")).as_u64().unwrap_or_default() as u32;
        self.send("SetWindowRect", json!({ "width": width + frame("Width"), "height": height + frame("Height") }));
        eventually("the size", || (self.ask("[innerWidth, innerHeight]") == json!([width, height])).then_some(()));
    }

    /// Loads a page afresh, and waits until the game in it plays or has ended. Gives what the page says.
    #[track_caller]
    pub fn open(&self, url: &str) -> String {
        for url in ["about:blank", url] {
            self.send("Navigate", json!({ "url": url }));
        }
        crate::browser::wait_for_game(|expression| self.ask(expression))
    }

    /// The value of an expression in the page.
    #[track_caller]
    pub fn ask(&self, expression: &str) -> Value {
        self.send("ExecuteScript", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Clicks the middle of the window, which gives the page the keyboard.
    pub fn focus(&self) {
        let window = self.display.xdotool(&["getactivewindow"]);
        self.display.xdotool(&["mousemove", "--window", &window, "250", "200", "click", "1"]);
    }

    /// Puts a real key down or lets it up, by its X name.
    pub fn key(&self, key: &str, down: bool) {
        self.display.xdotool(&[if down { "keydown" } else { "keyup" }, key]);
    }

    /// Photographs the page until it shows something, and gives that picture.
    #[track_caller]
    pub fn wait_for(&self, what: &str, shows: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        eventually(what, || {
            let png = BASE64_STANDARD.decode(self.send("TakeScreenshot", json!({ "full": false })).as_str()?).ok()?;
            Some(image::load_from_memory(&png).ok()?.into_rgba8()).filter(&shows)
        })
    }

    /// All that pages have written to the console.
    pub fn console(&self) -> String {
        fs::read_to_string(&self.console).unwrap_or_default()
    }
}
