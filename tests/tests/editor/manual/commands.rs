//! The command lines in the manual.

use std::{collections::BTreeMap, fs};

use ledge_tests::{program, repository};
use ledge_tools::templates::Template;
use pulldown_cmark::Event;
use tempfile::TempDir;

use super::{assert_none, pages, read};

/// These are run. The others search for minutes, need a runtime for another system or open a window, so they are
/// only parsed.
const QUICK: [&str; 9] = ["new", "check", "fmt", "schema", "import", "translate", "screenshot", "jump", "test"];

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<layer name="Walls" width="1" height="1"><data encoding="csv">0</data></layer></map>"#;

const REPLAY: &str = r#"{ "format": 1, "inputs": [[10, ["right"]]] }"#;

/// A folder with the files that the manual's commands name.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let game = folder.path().join("my-game");
        Template::Platformer.create(&game).unwrap();
        fs::create_dir(game.join("replays")).unwrap();
        for (path, text) in [("cave.tmx", MAP), ("fault.json", REPLAY), ("my-game/replays/main-1.json", REPLAY)] {
            fs::write(folder.path().join(path), text).unwrap();
        }
        Self(folder)
    }

    /// Tries each of Ledge's own commands in a line of a shell script or of a workflow.
    pub fn try_line(&self, line: &str) -> Result<(), String> {
        let line = line.trim_start().trim_start_matches("- run: ");
        let words = shlex::split(line).ok_or(format!("{line}: a quote is not closed"))?;
        let words: Vec<_> = words.iter().map(|word| if word == "." { "my-game" } else { word }).collect();
        let mut commands = words.split(|word| ["&&", "|", ">"].contains(word));
        commands.try_for_each(|words| self.try_command(words)).map_err(|cause| format!("{line}: {cause}"))
    }

    fn try_command(&self, words: &[&str]) -> Result<(), String> {
        match words {
            [name @ ("ledge" | "ledge-runtime"), arguments @ ..] => {
                let is_quick = arguments.first().is_some_and(|first| QUICK.contains(first));
                let mut command = program(name);
                command.args(arguments).current_dir(self.0.path());
                if !is_quick && !arguments.contains(&"--headless") {
                    command.arg("--help");
                }
                let output = command.output().unwrap();
                if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
            }
            ["./run", task, ..]
                if !repository().join(task).is_dir() && !read("run").contains(&format!("\n{task})")) =>
            {
                Err("there is no such task or project".into())
            }
            ["cargo", arguments @ ..] => arguments.windows(2).try_for_each(|pair| check_cargo_option(pair[0], pair[1])),
            _ => Ok(()),
        }
    }
}

fn check_cargo_option(option: &str, value: &str) -> Result<(), String> {
    let exists = match option {
        "--profile" => read("Cargo.toml").contains(&format!("[profile.{value}]")),
        "--example" => repository().join(format!("runtime/examples/{value}.rs")).is_file(),
        "--bin" => {
            value.starts_with("ledge")
                || repository().join(format!("projects/rust-components/src/bin/{value}.rs")).is_file()
        }
        _ if value.starts_with("ledge-") => read("Cargo.lock").contains(&format!("name = \"{value}\"")),
        _ => true,
    };
    if exists { Ok(()) } else { Err(format!("there is no {value}")) }
}

#[test]
fn a_command_with_a_misspelt_option_is_caught() {
    let shell = Shell::new();
    let lines = [
        "ledge explore my-game --secs 3",
        "ledge explore my-game --seconds many",
        "ledge check no-game",
        "./run tests/all",
    ];
    assert_eq!(lines.map(|line| shell.try_line(line).is_err()), [true; 4]);
}

#[test]
fn every_option_that_a_sentence_gives_a_command_exists() {
    let mut helps = BTreeMap::new();
    let mut faults = Vec::new();
    for page in pages() {
        for event in page.parse() {
            let Event::Code(code) = event else { continue };
            let words: Vec<_> = code.split([' ', '[', ']', '=']).collect();
            let command = match words[..] {
                ["ledge", name, ..] if name.starts_with(char::is_lowercase) => &words[..2],
                ["ledge-runtime", ..] => &words[..1],
                _ => continue,
            };
            let help = helps.entry(command.join(" ")).or_insert_with(|| {
                let output = program(command[0]).args(&command[1..]).arg("--help").output().unwrap();
                String::from_utf8(output.stdout).unwrap()
            });
            let mut options = words.iter().filter(|word| word.starts_with("--"));
            if !help.contains(&format!("Usage: {}", command.join(" "))) || options.any(|option| !help.contains(option))
            {
                faults.push(format!("{}: {code}", page.path));
            }
        }
    }
    assert_none(faults);
}
