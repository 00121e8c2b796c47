//! Headless Chromium, driven through ChromeDriver.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::RgbaImage;
use serde_json::{Value, json};

use crate::{display::Running, eventually};

/// Waits until the game in a page plays or has ended, and gives what the page says.
#[track_caller]
pub(crate) fn wait_for_game(ask: impl Fn(&str) -> Value) -> String {
    eventually("the page to load", || (ask("document.documentElement.className") != "loading").then_some(()));
    ask("document.getElementById('status').textContent").as_str().unwrap_or_default().into()
}

/// A browser with a profile of its own, which closes when this is dropped.
pub struct Browser {
    session: String,
    _driver: Running,
}

impl Browser {
    /// A page of this size. On a phone there is a touch screen and no mouse, and each of its pixels is 2×2.
    pub fn start(width: u32, height: u32, is_phone: bool) -> Self {
        let mut driver = Running::start(Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()));
        let mut lines =
            BufReader::new(driver.0.stdout.take().expect("its output is piped")).lines().map_while(Result::ok);
        let port =
            lines.find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        let port: u16 = port.expect("chromedriver says which port it has");
        thread::spawn(move || lines.count());

        let mut args: Vec<_> = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic \
            --disable-dev-shm-usage --no-first-run --disable-background-networking --disable-component-update \
            --disable-sync --no-proxy-server"
            .split(' ')
            .collect();
        // With no look-ups of names, it can reach only a page that is given by its address.
        args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        // Chromium does not start as root with its sandbox on.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            args.push("--no-sandbox");
        }
        let ratio = if is_phone { 2 } else { 1 };
        // An emulated ratio alone does not reach the measure of a canvas in the device's pixels.
        args.extend(is_phone.then_some("--force-device-scale-factor=2"));
        let metrics =
            json!({ "width": width, "height": height, "pixelRatio": ratio, "touch": is_phone, "mobile": is_phone });
        let options = json!({ "args": args, "mobileEmulation": { "deviceMetrics": metrics } });
        let wanted = json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        let mut browser = Self { session: format!("http://127.0.0.1:{port}/session"), _driver: driver };
        let answer = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session += &format!("/{}", answer["sessionId"].as_str().expect("a session has an id"));
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let response = minreq::post(format!("{}{path}", self.session)).with_body(body.to_string()).with_timeout(600);
        let response = response.send().expect("chromedriver answers");
        let mut answer: Value = serde_json::from_slice(response.as_bytes()).expect("it answers in JSON");
        assert_eq!(response.status_code, 200, "{path}: {answer}");
        answer["value"].take()
    }

    /// Runs a command of the DevTools protocol.
    #[track_caller]
    pub fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": params }))
    }

    /// Has a script run in each page that is loaded from now on, before the page's own.
    pub fn run_in_every_page(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    /// Loads a page afresh.
    #[track_caller]
    pub fn visit(&self, url: &str) {
        self.post("/url", json!({ "url": "about:blank" }));
        self.post("/url", json!({ "url": url }));
    }

    /// Loads a page afresh, and waits until the game in it plays or has ended. Gives what the page says.
    #[track_caller]
    pub fn open(&self, url: &str) -> String {
        self.visit(url);
        wait_for_game(|expression| self.ask(expression))
    }

    /// The value of an expression in the page.
    #[track_caller]
    pub fn ask(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Waits until an expression in the page is true.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) {
        eventually(expression, || (self.ask(expression) == true).then_some(()));
    }

    /// Clicks a point of the page.
    pub fn click(&self, x: u32, y: u32) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.devtools("Input.dispatchMouseEvent", event);
        }
    }

    /// Puts a key down or lets it up, by its web name such as `KeyD`.
    pub fn key(&self, code: &str, down: bool) {
        let kind = if down { "keyDown" } else { "keyUp" };
        self.devtools("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
    }

    /// Presses and releases a key.
    pub fn press(&self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// Puts a finger on the touch button of each of these actions. With none, lifts them all.
    pub fn touch(&self, actions: &[&str]) {
        let finger = |(id, action): (usize, &&str)| {
            let place = self.ask(&format!("document.querySelector('[data-action={action}]').getBoundingClientRect()"));
            let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().expect("the button is there") + 12.0);
            json!({ "id": id, "x": x, "y": y })
        };
        let kind = if actions.is_empty() { "touchEnd" } else { "touchStart" };
        let fingers: Vec<_> = actions.iter().enumerate().map(finger).collect();
        self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
    }

    /// The handle of the tab that is being driven.
    pub fn tab(&self) -> Value {
        let response = minreq::get(format!("{}/window", self.session)).send().expect("chromedriver answers");
        serde_json::from_slice::<Value>(response.as_bytes()).expect("it answers in JSON")["value"].take()
    }

    /// Brings a tab to the front, which hides the others, and drives it from now on.
    pub fn switch_to(&self, tab: &Value) {
        self.post("/window", json!({ "handle": tab }));
    }

    /// Opens an empty tab and switches to it.
    pub fn open_tab(&self) {
        self.switch_to(&self.post("/window/new", json!({ "type": "tab" }))["handle"]);
    }

    /// Closes the tab, and goes on in an empty one.
    pub fn replace_tab(&self) {
        let next = self.post("/window/new", json!({ "type": "tab" }));
        minreq::delete(format!("{}/window", self.session)).send().expect("chromedriver answers");
        self.switch_to(&next["handle"]);
    }

    /// Photographs the page until it shows something, and gives that picture.
    #[track_caller]
    pub fn wait_for(&self, what: &str, shows: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        eventually(what, || {
            let shot = self.devtools("Page.captureScreenshot", json!({}));
            let png = BASE64_STANDARD.decode(shot["data"].as_str()?).ok()?;
            Some(image::load_from_memory(&png).ok()?.into_rgba8()).filter(&shows)
        })
    }

    /// What has gone to the console since this was last asked, a line each, beginning with its level.
    pub fn console(&self) -> String {
        let entries = self.post("/se/log", json!({ "type": "browser" }));
        let line = |entry: &Value| format!("{} {}\n", entry["level"], entry["message"]);
        entries.as_array().into_iter().flatten().map(line).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = minreq::delete(&self.session).with_timeout(60).send();
    }
}
