//! `ledge lsp`, asked as an editor asks it.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use ledge_tests::program;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{PATH, project};

struct Client {
    server: Child,
    messages: Receiver<Value>,
    home: TempDir,
}

fn read_message(stream: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    stream.read_line(&mut header).ok()?;
    let length: u64 = header.strip_prefix("Content-Length: ")?.trim().parse().ok()?;
    stream.read_line(&mut header).ok()?;
    serde_json::from_reader(stream.take(length)).ok()
}

impl Client {
    /// A server for a project in a folder whose name needs escaping.
    fn start() -> Self {
        let home = TempDir::new().unwrap();
        project("").write(&home.path().join("jeu été"));
        let mut server = program("ledge").arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, messages) = channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it)));
        let mut client = Self { server, messages, home };
        client.request("initialize", json!({ "capabilities": {} }));
        client.notify("initialized", json!({}));
        client
    }

    fn uri(&self, path: &str) -> String {
        format!("file://{}/jeu%20%C3%A9t%C3%A9/{path}", self.home.path().display())
    }

    fn write(&self, path: impl AsRef<Path>, text: &str) {
        fs::write(self.home.path().join("jeu été").join(path), text).unwrap();
    }

    fn send(&mut self, message: Value) {
        let text = message.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": parameters }));
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut messages = std::iter::from_fn(|| self.messages.recv_timeout(Duration::from_secs(60)).ok());
        messages.find(is_wanted).expect("the server sends it")
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters }));
        self.wait_for(|message| message["id"] == 1)
    }

    fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "rhai", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn ask(&mut self, question: &str, line: u32, character: u32) -> Value {
        let place =
            json!({ "textDocument": { "uri": self.uri(PATH) }, "position": { "line": line, "character": character } });
        self.request(&format!("textDocument/{question}"), place)["result"].take()
    }

    /// Waits until the script is said to have so many problems, and gives them.
    fn diagnostics(&self, count: usize) -> Value {
        let has_them = |it: &Value| it["uri"] == self.uri(PATH) && it["diagnostics"].as_array().unwrap().len() == count;
        self.wait_for(|message| has_them(&message["params"]))["params"]["diagnostics"].take()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

#[test]
fn columns_count_utf_16_units_whatever_the_line_ends() {
    let mut client = Client::start();
    client.open(PATH, "fn start(me) {\r\n/*敵🐉*/ me.destory(); me.destroy();\r\n}");
    let range = json!({ "start": { "line": 1, "character": 11 }, "end": { "line": 1, "character": 18 } });
    assert_eq!(client.diagnostics(1)[0]["range"], range);
    assert_eq!(client.ask("hover", 1, 25)["range"]["start"]["character"], 25);
}

#[test]
fn a_definition_is_found_in_the_unsaved_text_of_a_module() {
    let mut client = Client::start();
    client.open(PATH, "import \"scripts/steering.rhai\" as s; fn f() {\ns::flee(); }");
    client.open("scripts/steering.rhai", "\n\nfn flee() {}");
    let definition = client.ask("definition", 1, 4);
    assert_eq!(definition["uri"], client.uri("scripts/steering.rhai"));
    assert_eq!(definition["range"]["start"], json!({ "line": 2, "character": 3 }));
}

#[test]
fn a_warning_goes_when_another_program_adds_the_missing_file() {
    let mut client = Client::start();
    client.open(PATH, "fn start(me) { create(\"prefabs/new.json\", me.position); }");
    client.diagnostics(1);
    client.write("prefabs/new.json", r#"{ "format": 1, "objects": [{ "id": "new" }] }"#);
    assert_eq!(client.diagnostics(0), json!([]));
}

#[test]
fn a_project_that_does_not_load_is_reported_until_it_is_mended() {
    let mut client = Client::start();
    client.write("project.json", "{ \"format\": 1,,");
    client.open(PATH, "");
    assert!(client.diagnostics(1)[0]["message"].as_str().unwrap().contains("project.json: line 1"));
    client.write("project.json", "{ \"format\": 1 }");
    assert_eq!(client.diagnostics(0), json!([]));
}

#[test]
fn a_script_outside_any_project_gets_a_message() {
    let mut client = Client::start();
    let document = json!({ "uri": format!("file://{}/a.rhai", client.home.path().display()), "languageId": "", "version": 1, "text": "" });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let message = client.wait_for(|message| message["method"] == "window/showMessage");
    assert!(message["params"]["message"].as_str().unwrap().contains("no folder above it has a project.json"));
}

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let mut client = Client::start();
    assert_eq!(client.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!({ "position": "here" }))["error"]["code"], -32602);
    assert_eq!(client.ask("hover", 0, 0), Value::Null);
    client.open(PATH, "fn f() { game.sc");
    assert_eq!(client.ask("completion", u32::MAX, u32::MAX)["items"][0]["label"], "score");
}

#[test]
fn the_server_exits_cleanly_after_a_shutdown() {
    let mut client = Client::start();
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn the_server_ends_when_its_editor_is_gone() {
    let mut client = Client::start();
    client.server.stdin.take();
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}
