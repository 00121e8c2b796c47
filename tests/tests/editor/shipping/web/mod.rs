//! A game that is exported for the web, in headless Chromium unless a test says otherwise.

mod firefox;
mod graphics;
mod keyboard;
mod leaving;
mod loading;
mod parts;
mod sound;
mod touch;

use std::{fs, io::Read};

use ledge_tests::{Browser, Level, eventually};
use ledge_tools::export::{Preview, Site, Target, export};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{built, corridor, long_run::LongRun, player_column};

fn export_to(level: &Level, out: &std::path::Path) -> Result<Site, String> {
    let runtime = built("ledge").with_file_name("ledge-web");
    assert!(runtime.is_dir(), "{} is missing; `./run test` builds it", runtime.display());
    let exported = export(&level.document(), Target::Web, out, Some(&runtime)).map_err(|error| error.to_string())?;
    Ok(exported.site.unwrap())
}

pub fn site(level: &Level) -> Site {
    export_to(level, TempDir::new().unwrap().path()).unwrap()
}

#[test]
fn the_page_keeps_its_title_as_text_draws_true_colours_and_answers_the_keys() {
    let title = "</title><script>document.title = 1</script> & {{icon}} \"été\"";
    let level = corridor().project(json!({ "window": { "title": title } }));
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(404, 216, false));
    assert_eq!(browser.open(&preview.url), "");

    let bar = 10;
    let first = browser.wait_for("the player", |picture| player_column(picture) == Some(bar + 3 * 18));
    assert_eq!([bar - 1, 200].map(|x| first.get_pixel(x, 20).0), [[0, 0, 0, 255], [128, 128, 128, 255]]);
    assert_eq!(browser.ask("[document.title, document.querySelector('h1').textContent]"), json!([title, title]));
    assert_eq!(browser.ask("document.querySelector('progress').position"), 1);
    assert_eq!(browser.ask("getComputedStyle(document.getElementById('touch')).display"), "none");
    browser.key("KeyD", true);
    browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(bar + 3 * 100));
    let console = browser.console();
    assert!(!console.contains("SEVERE"), "{console}");
}

#[test]
fn a_pad_that_is_plugged_in_during_play_moves_the_player() {
    let (preview, browser) = (Preview::start(site(&corridor())).unwrap(), Browser::start(256, 144, false));
    browser.open(&preview.url);
    browser.ask(
        "void (window.pad = { index: 0, id: 'Mock', connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
            buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) },
         navigator.getGamepads = () => (window.polls = (window.polls ?? 0) + 1, [pad]))",
    );
    eventually("the pad to be seen at rest", || (browser.ask("window.polls > 3") == true).then_some(()));
    browser.ask("pad.axes[0] = 1");
    browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * 100));
}

#[test]
fn a_long_replay_with_scripts_and_easing_ends_in_the_same_state_as_on_the_desktop() {
    let LongRun { level, replay, last_state } = LongRun::on_this_system();
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(400, 300, false));
    let said = browser.open(&format!("{}index.html#ticks=5000&replay={replay}", preview.url));
    assert_eq!(serde_json::from_str::<Value>(&said).expect(&said), last_state);
}

#[test]
fn a_zip_has_the_folders_files_at_its_top_and_neither_replaces_what_is_not_a_game() {
    let home = TempDir::new().unwrap();
    let at = |name: &str| home.path().join(name);
    for name in ["site", "site", "site.zip", "site.zip"] {
        export_to(&corridor(), &at(name)).unwrap();
    }
    let mut zip = zip::ZipArchive::new(fs::File::open(at("site.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), fs::read_dir(at("site")).unwrap().count());
    for name in ["index.html", "loader.js", "runtime.js", "runtime_bg.wasm", "game.pack", "licences.txt"] {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        assert!(bytes == fs::read(at("site").join(name)).unwrap(), "{name}");
    }
    assert!(fs::read_to_string(at("site/licences.txt")).unwrap().contains("wasm-bindgen v"));

    for (file, out) in [("index.html", ""), ("photos.zip", "photos.zip")] {
        fs::write(at(file), "mine").unwrap();
        assert!(export_to(&corridor(), &at(out)).unwrap_err().contains("is in the way"));
        assert_eq!(fs::read(at(file)).unwrap(), b"mine");
    }
}

#[test]
fn the_preview_serves_only_the_game_and_only_on_loopback() {
    let preview = Preview::start(Site::from([("index.html".into(), b"page".into())])).unwrap();
    let status = |url: &str| minreq::get(url).send().unwrap().status_code;
    let (root, _) = preview.url.trim_end_matches('/').rsplit_once('/').unwrap();
    assert!(root.starts_with("http://127.0.0.1:"));
    assert_eq!(
        ["", "index.html?v=1", "../Cargo.toml"].map(|name| status(&(preview.url.clone() + name))),
        [200, 200, 404]
    );
    assert_eq!(status(&format!("{root}/index.html")), 404);
}
