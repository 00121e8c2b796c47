//! `ledge lsp` in a real editor, set up with the very lines that the manual gives.

use std::{env, fs, path::Path, process::Command};

use ledge_tests::program;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{PATH, project};

const MANUAL: &str = include_str!("../../../../docs/writing-code.md");

const SCRIPT: &str = r#"import "scripts/steering.rhai" as steering;
fn start(me) {
    me.destory(); // 敵
    steering::chase(me, game.score);
}
"#;

/// Asks about `SCRIPT`, mends its slip, and writes down what it saw.
const SESSION: &str = r#"
local function problems(count)
  vim.wait(60000, function() return #vim.diagnostic.get(0) == count end)
  return vim.tbl_map(function(it) return { it.lnum, it.col, it.end_col } end, vim.diagnostic.get(0))
end
local function ask(question, line, character)
  local place = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = line, character = character } }
  return select(2, next(vim.lsp.buf_request_sync(0, "textDocument/" .. question, place, 60000))).result
end
local seen = { before = problems(1) }
seen.completion = ask("completion", 3, 31).items[1].label
seen.hover = ask("hover", 3, 16).contents.value
seen.signature = ask("signatureHelp", 3, 21).signatures[1].label
seen.definition = ask("definition", 3, 16).range.start.line
vim.cmd("%s/destory/destroy/")
seen.after = #problems(0)
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
"#;

#[test]
fn neovim_gets_every_kind_of_answer() {
    let home = TempDir::new().unwrap();
    project(SCRIPT).write(&home.path().join("game"));
    let settings = MANUAL.split("```lua").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    fs::write(home.path().join("init.lua"), settings).unwrap();
    fs::write(home.path().join("session.lua"), SESSION).unwrap();
    let ledge = program("ledge");
    let known = env::var_os("PATH").unwrap();
    let folders =
        Path::new(ledge.get_program()).parent().map(Path::to_owned).into_iter().chain(env::split_paths(&known));
    let output = Command::new("nvim")
        .args([
            "--headless",
            "-n",
            "-i",
            "NONE",
            "-u",
            "init.lua",
            "+luafile session.lua",
            "+qall!",
            &format!("game/{PATH}"),
        ])
        .current_dir(home.path())
        .env("PATH", env::join_paths(folders).unwrap())
        .envs(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, home.path())))
        .output()
        .expect("Neovim is installed");
    let seen = fs::read(home.path().join("seen.json")).unwrap_or_else(|_| panic!("{output:?}"));
    let expected = json!({
        "before": [[2, 7, 14]],
        "completion": "score",
        "hover": "```rhai\nchase(me, goal)\n```\nWalks to a goal.",
        "signature": "chase(me, goal)",
        "definition": 4,
        "after": 0,
    });
    assert_eq!(serde_json::from_slice::<Value>(&seen).unwrap(), expected);
}
