//! The images and the music that arrive while a game runs.

use std::{
    collections::BTreeSet,
    fs,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use ledge_engine::pack::{Pack, Part};
use ledge_tests::{Browser, Level, object, png, tone};
use ledge_tools::export::Site;
use serde_json::json;
use tempfile::TempDir;
use tiny_http::{Header, Response, Server};

use super::{corridor, export_to, player_column, site, sound::listen_to_pages};

/// Serves a game on the loopback address, and holds its later parts back until it is told to let them go.
struct SlowServer {
    server: Arc<Server>,
    url: String,
    is_holding: Arc<Mutex<bool>>,
    site: Arc<Mutex<Site>>,
}

impl SlowServer {
    fn start(site: Site) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let url = format!("http://{}/index.html", server.server_addr());
        let this = Self { server, url, is_holding: Arc::new(Mutex::new(true)), site: Arc::new(Mutex::new(site)) };
        let (server, is_holding, site) = (this.server.clone(), this.is_holding.clone(), this.site.clone());
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let (is_holding, site) = (is_holding.clone(), site.clone());
                thread::spawn(move || {
                    let name = request.url()[1..].split('?').next().unwrap().to_owned();
                    while Part::is_file_name(&name) && *is_holding.lock().unwrap() {
                        thread::sleep(Duration::from_millis(20));
                    }
                    let file = site.lock().unwrap().get(&name).cloned();
                    let kind = if name.ends_with(".js") { "text/javascript" } else { "text/html" };
                    let response = file.map_or(Response::from_data([]).with_status_code(404), Response::from_data);
                    // As a host may, it lets browsers keep every file for a year.
                    let [kind, cache] = [("Content-Type", kind), ("Cache-Control", "max-age=31536000")]
                        .map(|(name, value)| Header::from_bytes(name, value).unwrap());
                    _ = request.respond(response.with_header(kind).with_header(cache));
                });
            }
        });
        this
    }

    fn let_go(&self) {
        *self.is_holding.lock().unwrap() = false;
    }
}

impl Drop for SlowServer {
    fn drop(&mut self) {
        self.let_go();
        self.server.unblock();
    }
}

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn shows_green(picture: &image::RgbaImage) -> bool {
    picture.pixels().any(|pixel| pixel.0 == GREEN)
}

/// A game in which a jump leads to a cave. That has an image of its own, and logs each of its ticks.
fn with_a_cave() -> Level {
    let statue = object("statue").at(40, 20).with("SpriteRenderer", json!({ "sprite": "assets/statue.png" }));
    let cave = corridor().with(statue).script("statue", "fn update(me, dt) { log_info(`in the cave`); }");
    let source = "fn update(me, dt) { if pressed(`jump`) { switch_scene(`cave`); } }";
    corridor().script("player", source).scene("cave", cave).file("assets/statue.png", png(8, 8, |_, _| GREEN))
}

/// Plays the first scene of a game while no later part arrives, and jumps.
fn jump_in(site: Site) -> (SlowServer, Browser) {
    let (server, browser) = (SlowServer::start(site), Browser::start(256, 144, false));
    assert_eq!(browser.open(&server.url), "");
    browser.wait_for("the player", |picture| player_column(picture).is_some());
    browser.press("Space");
    browser.wait_until("document.documentElement.className == 'loading'");
    (server, browser)
}

#[test]
fn a_scene_waits_behind_the_bar_for_its_images_and_does_not_tick() {
    let (server, browser) = jump_in(site(&with_a_cave()));
    assert_eq!(browser.ask("progress.checkVisibility() && document.body.innerText.includes('Loading')"), true);
    browser.ask("new Promise(done => setTimeout(done, 500))");
    assert!(!browser.console().contains("in the cave"));

    server.let_go();
    browser.wait_for("the statue", shows_green);
    ledge_tests::eventually("a tick", || browser.console().contains("in the cave").then_some(()));
}

#[test]
fn an_image_whose_path_could_not_be_foreseen_is_waited_for() {
    let source = r#"fn update(me, dt) {
        if pressed(`jump`) { me.add("SpriteRenderer", #{ sprite: "ASSETS/HAT.PNG".to_lower() }); }
    }"#;
    let level = corridor().with(object("hat").at(60, 20)).script("hat", source);
    let (server, browser) = jump_in(site(&level.file("assets/hat.png", png(8, 8, |_, _| GREEN))));
    server.let_go();
    browser.wait_for("the hat", shows_green);
}

#[test]
fn a_later_part_that_is_missing_or_damaged_is_said_to_be() {
    let whole = site(&with_a_cave());
    let part = whole.keys().find(|name| Part::is_file_name(name)).unwrap();
    for (bytes, wanted) in [(None, "could not be fetched (404)"), (Some(vec![0; whole[part].len()]), "damaged")] {
        let mut site = whole.clone();
        site.remove(part);
        site.extend(bytes.map(|bytes| (part.clone(), bytes)));
        let (server, browser) = jump_in(site);
        server.let_go();
        browser.wait_until("document.documentElement.className == 'ended'");
        let said = browser.ask("document.getElementById('status').textContent").to_string();
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn the_game_plays_before_its_music_has_come_and_then_with_it() {
    let level = corridor().settings(json!({ "music": "assets/a.wav" })).file("assets/a.wav", tone(&[(440.0, 8.0)]));
    let (server, browser) = (SlowServer::start(site(&level)), Browser::start(256, 144, false));
    listen_to_pages(&browser);
    browser.open(&server.url);
    browser.key("KeyD", true);
    browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(2 * 100));
    assert_eq!(browser.ask("!!window.heard"), false);
    server.let_go();
    browser.wait_until("window.heard");
}

#[test]
fn a_browser_that_has_cached_an_older_export_plays_the_newer_one() {
    let mut older = site(&corridor());
    // It stands for the glue of another version of the runtime.
    older.insert("runtime.js".into(), b"export default () => { throw new Error('stale'); }".into());
    let (server, browser) = (SlowServer::start(older), Browser::start(256, 144, false));
    assert!(browser.open(&server.url).contains("stale"));
    *server.site.lock().unwrap() = site(&with_a_cave());
    server.let_go();
    assert_eq!(browser.open(&format!("{}#scene=cave", server.url)), "");
    browser.wait_for("the statue", shows_green);
}

#[test]
fn the_first_part_holds_what_the_first_scene_names_and_no_music() {
    let dot = |shade| png(1, 1, move |_, _| [shade; 4]);
    let source = "fn act(me, n) { create(\"prefabs/bat.json\", me.position); play_sound(`assets/steps/${n}.wav`); }";
    let mapped = [("assets/bat.png", "assets/bat-n.png"), ("assets/statue.png", "assets/statue-n.png")];
    let level = with_a_cave()
        .project(json!({ "images": mapped.map(|(image, map)| json!({ "image": image, "normal_map": map })) }))
        .settings(json!({ "music": "assets/theme.wav" }))
        .script("map", source)
        .prefab("bat", [object("bat").with("SpriteRenderer", json!({ "sprite": "assets/bat.png" }))])
        .file("assets/bat.png", dot(1))
        .file("assets/bat-n.png", dot(2))
        .file("assets/statue-n.png", dot(3))
        .file("assets/steps/1.wav", tone(&[(440.0, 0.1)]))
        .file("assets/theme.wav", tone(&[(440.0, 5.0)]));
    let pack = Pack::open(site(&level).remove("game.pack").unwrap()).unwrap();
    let later: Vec<_> = pack.paths().filter(|path| pack.missing_parts(path).next().is_some()).collect();
    assert_eq!(later, ["assets/statue-n.png", "assets/statue.png", "assets/theme.wav", "scenes/cave.json"]);
}

#[test]
fn many_small_files_share_a_few_parts() {
    let add =
        |level: Level, number: u32| level.file(&format!("assets/{number}.png"), png(1, 1, |_, _| number.to_le_bytes()));
    assert!(site(&(0..1100).fold(corridor(), add)).len() < 10);
}

#[test]
fn an_export_removes_the_parts_of_an_older_one_and_nothing_else() {
    let folder = TempDir::new().unwrap();
    export_to(&with_a_cave(), folder.path()).unwrap();
    fs::write(folder.path().join("game-notes.pack"), "mine").unwrap();
    let mut wanted: BTreeSet<_> = export_to(&corridor(), folder.path()).unwrap().into_keys().collect();
    wanted.insert("game-notes.pack".into());
    let names = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(names.collect::<BTreeSet<_>>(), wanted);
}

#[test]
fn a_function_that_the_editor_does_not_know_stops_a_web_export_with_its_line() {
    let level = corridor().script("player", "\nfn act() { from_the_games_own_rust() }");
    let cause = export_to(&level, TempDir::new().unwrap().path()).unwrap_err();
    assert!(cause.contains("scripts/player.rhai: line 2") && cause.contains("game's own editor"), "{cause}");
}
