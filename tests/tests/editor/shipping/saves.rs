//! A player's progress, on the disk and in a browser.

use std::{fs, path::PathBuf};

use image::RgbaImage;
use ledge_tests::{Browser, Display, Level, eventually, object, program, trigger};
use ledge_tools::export::Preview;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{corridor, counter, player_column, web::site};

#[test]
#[cfg(target_os = "linux")]
fn a_save_outlives_the_window_is_set_aside_when_damaged_and_is_left_alone_by_trial_runs() {
    let (project, display) = (TempDir::new().unwrap(), Display::start());
    counter().file("run.json", r#"{ "format": 1, "inputs": [] }"#).write(project.path());
    let file = |name: &str| display.home().join(".local/share/ledge-games/Corridor").join(name);
    let play = |options: &[&str], key: Option<&str>| {
        let mut window = display.open(program("ledge-runtime").current_dir(project.path()).arg(".").args(options));
        eventually("the count", || window.errors().contains("start ").then_some(()));
        key.inspect(|key| window.press(key));
        window.press("alt+F4");
        assert!(window.wait_for_exit().success());
        window.errors()
    };
    assert!(play(&[], None).contains("start 1."));
    assert!(play(&["--record", "second.json"], None).contains("start 2."));

    let saved = fs::read(file("save.json")).unwrap();
    assert!(play(&["--scene", "main"], None).contains("start 1."));
    assert!(play(&["--replay", "run.json"], None).contains("start 1."));
    for (options, wanted) in [(&[][..], "start 1."), (&["--replay", "second.json"], "start 2.")] {
        let mut headless = program("ledge-runtime");
        headless.current_dir(project.path()).env("HOME", display.home()).env_remove("XDG_DATA_HOME");
        let output = headless.args([".", "--headless", "--ticks", "30"]).args(options).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(wanted));
    }
    assert_eq!(fs::read(file("save.json")).unwrap(), saved);

    let damaged = [&saved[..saved.len() / 2], br#"{ "format": 1, "place": 3 }"#];
    for bytes in damaged {
        fs::write(file("save.json"), bytes).unwrap();
        let said = play(&[], None);
        assert!(said.contains("set aside") && said.contains("start 1."), "{said}");
    }
    assert_eq!(["save.damaged-1.json", "save.damaged-2.json"].map(|name| fs::read(file(name)).unwrap()), damaged);

    let (ours, newer) = (fs::read(file("save.json")).unwrap(), br#"{ "format": 99 }"#);
    fs::write(file("save.json"), newer).unwrap();
    assert!(play(&[], None).contains("newer version"));
    assert_eq!(fs::read(file("save.json")).unwrap(), newer);
    fs::write(file("save.json"), ours).unwrap();

    assert!(play(&[], Some("F11")).contains("start 2."));
    let window = display.open(program("ledge-runtime").arg(project.path()));
    window.wait_for("the whole screen, as it was left", |picture| picture.width() == 1600);
}

#[test]
#[cfg(target_os = "linux")]
fn closing_the_window_saves_as_quitting_does() {
    let (project, display) = (TempDir::new().unwrap(), Display::start());
    let script = "fn start(me) { game.starts += 1; log_info(`start ${game.starts}.`); }";
    counter().file("scripts/player.rhai", script).write(project.path());
    for wanted in ["start 1.", "start 2."] {
        let mut window = display.open(program("ledge-runtime").arg(project.path()));
        window.wait_for("the player", |picture| player_column(picture).is_some());
        window.press("alt+F4");
        assert!(window.wait_for_exit().success());
        assert!(window.errors().contains(wanted), "{}", window.errors());
    }
}

#[test]
fn a_browser_keeps_the_save_and_sets_a_damaged_one_aside() {
    let (preview, browser) = (Preview::start(site(&counter())).unwrap(), Browser::start(256, 144, false));
    let play = |options: &str| {
        browser.open(&(preview.url.clone() + options));
        eventually("the count", || Some(browser.console()).filter(|said| said.contains("start ")))
    };
    assert!(play("").contains("start 1."));
    assert!(play("#scene=main").contains("start 1."));
    assert!(play("").contains("start 2."));
    browser.ask("localStorage['ledge-games/Corridor/save.json'] = '{ \"vari'");
    assert!(play("").contains("start 1."));
    assert_eq!(browser.ask("localStorage['ledge-games/Corridor/save.damaged-1.json']"), "{ \"vari");
}

/// Three coins lie on the way to the right wall. The game resumes, and its pause menu begins with the volume.
fn coins() -> Level {
    let script = "fn start(me) { me.active = me.recall(`taken`) == (); log_info(`began with ${game.coins}.`); }
        fn on_trigger_enter(me, other) { game.coins += 1; me.remember(`taken`, true); me.active = false; }";
    let project = json!({
        "variables": { "coins": 0 },
        "saved_variables": ["coins"],
        "resume": true,
        "menus": { "pause": [{ "action": "volume" }] },
    });
    let coins = [50, 65, 80].map(|x| trigger(&format!("coin-{x}"), [x, 36, 4, 8]).running("coin"));
    corridor().project(project).with_all(coins).file("scripts/coin.rhai", script)
}

/// The same behind a title screen, whose buttons are Continue, New game and Volume.
fn coins_with_title() -> Level {
    let items = json!([{ "action": "continue" }, { "action": "new_game", "scene": "main" }, { "action": "volume" }]);
    let title = Level::empty().settings(json!({ "is_screen": true }));
    let title = title.with(object("menu").with("Menu", json!({ "items": items })));
    coins().scene("title", title).project(json!({ "start_scene": "title", "resume": false }))
}

const SAVE_WITH_99_COINS: &str = r#"{ "format": 1, "place": { "scene": "main" }, "variables": { "coins": 99 } }"#;

fn shows_notice(picture: &RgbaImage) -> bool {
    picture.get_pixel(0, 0).0 == [0x8c, 0x1d, 0x18, 255]
}

/// Whether a title screen has a button lit, and so is ready for keys.
fn shows_menu(picture: &RgbaImage) -> bool {
    picture.pixels().any(|pixel| pixel.0 == [0xf4, 0xef, 0xe6, 255])
}

/// A project on the disk, and the folder that its saves go to.
fn installed(level: &Level, display: &Display) -> (TempDir, PathBuf) {
    let (project, saves) = (TempDir::new().unwrap(), display.home().join(".local/share/ledge-games/Corridor"));
    level.write(project.path());
    fs::create_dir_all(&saves).unwrap();
    (project, saves)
}

fn read_json(file: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap_or_default()).unwrap_or_default()
}

#[test]
#[cfg(target_os = "linux")]
fn the_save_that_a_new_game_erases_is_kept_as_the_newest_backup() {
    let display = Display::start();
    let (project, saves) = installed(&coins_with_title(), &display);
    fs::write(saves.join("save.json"), SAVE_WITH_99_COINS).unwrap();
    fs::write(saves.join("save.backup-1.json"), "an older one").unwrap();
    let window = display.open(program("ledge-runtime").arg(project.path()));
    let mut before = window.wait_for("the title", shows_menu);
    for key in ["Down", "Return", "Down", "Return"] {
        window.press(key);
        before = window.wait_for("the menu to answer", |picture| *picture != before);
    }
    eventually("the new game", || read_json(saves.join("save.json"))["variables"].is_null().then_some(()));
    let backups = [1, 2].map(|number| fs::read_to_string(saves.join(format!("save.backup-{number}.json"))).unwrap());
    assert_eq!(backups, [SAVE_WITH_99_COINS, "an older one"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_copy_that_was_played_earlier_does_not_overwrite_later_progress_when_it_closes() {
    let display = Display::start();
    let (project, saves) = installed(&coins(), &display);
    let mut window = display.open(program("ledge-runtime").arg(project.path()));
    window.key("d", true);
    window.wait_for("the player at the wall", |picture| player_column(picture) == Some(200));
    window.key("d", false);
    let mut later: Value = serde_json::from_str(SAVE_WITH_99_COINS).unwrap();
    later["played_at"] = json!(std::time::UNIX_EPOCH.elapsed().unwrap().as_millis());
    fs::write(saves.join("save.json"), later.to_string()).unwrap();
    window.press("alt+F4");
    assert!(window.wait_for_exit().success());
    assert_eq!(read_json(saves.join("save.json"))["variables"]["coins"], 99);
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_says_that_saving_is_off() {
    let display = Display::start();
    let (project, saves) = installed(&coins(), &display);
    fs::write(saves.join("save.json"), r#"{ "format": 99 }"#).unwrap();
    display.open(program("ledge-runtime").arg(project.path())).wait_for("the notice", shows_notice);
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_says_that_a_save_has_failed_until_one_goes_well() {
    let display = Display::start();
    let (project, saves) = installed(&coins_with_title(), &display);
    let window = display.open(program("ledge-runtime").arg(project.path()));
    assert!(!shows_notice(&window.wait_for("the title", shows_menu)));
    fs::create_dir(saves.join("save.json")).unwrap();
    window.press("Return");
    window.wait_for("the notice", shows_notice);
    window.press("Escape");
    window.wait_for("the notice in the pause menu", |picture| shows_menu(picture) && shows_notice(picture));
    fs::remove_dir(saves.join("save.json")).unwrap();
    window.press("Left");
    window.wait_for("the notice to go", |picture| !shows_notice(picture));
    assert_eq!(read_json(saves.join("save.json"))["place"]["scene"], "main", "what had failed is stored too");
}

const STORED: &str = "JSON.parse(localStorage['ledge-games/Corridor/save.json'] ?? '{}')";

fn page_of(level: &Level) -> (Preview, Browser) {
    let (preview, browser) = (Preview::start(site(level)).unwrap(), Browser::start(256, 144, false));
    browser.open(&preview.url);
    (preview, browser)
}

fn take_coins(browser: &Browser) {
    browser.wait_for("the player", |picture| player_column(picture).is_some());
    browser.key("KeyD", true);
    browser.wait_for("the player at the wall", |picture| player_column(picture) == Some(200));
    browser.key("KeyD", false);
}

fn lower_volume(browser: &Browser) {
    browser.wait_for("the menu", shows_menu);
    browser.press("ArrowLeft");
    eventually("the volume", || (browser.ask(STORED)["options"]["volumes"]["master"] == 0.9).then_some(()));
}

#[test]
fn coins_outlive_a_reload_of_the_page() {
    let (_preview, browser) = page_of(&coins());
    take_coins(&browser);
    browser.devtools("Page.reload", json!({}));
    eventually("the coins", || browser.console().contains("began with 3.").then_some(()));
}

#[test]
fn coins_outlive_the_closing_of_their_tab() {
    let (preview, browser) = page_of(&coins());
    take_coins(&browser);
    browser.replace_tab();
    browser.open(&preview.url);
    eventually("the coins", || browser.console().contains("began with 3.").then_some(()));
}

#[test]
fn an_option_does_not_undo_what_a_switch_of_tabs_has_saved() {
    let (_preview, browser) = page_of(&coins());
    take_coins(&browser);
    let game = browser.tab();
    browser.open_tab();
    browser.switch_to(&game);
    eventually("the coins", || (browser.ask(STORED)["variables"]["coins"] == 3).then_some(()));
    browser.press("Escape");
    lower_volume(&browser);
    assert_eq!(browser.ask(STORED)["variables"]["coins"], 3);
}

#[test]
fn an_idle_tabs_change_of_volume_keeps_what_another_tab_has_saved() {
    let (preview, browser) = page_of(&coins());
    let idle = browser.tab();
    browser.open_tab();
    browser.open(&preview.url);
    take_coins(&browser);
    browser.switch_to(&idle);
    eventually("the coins", || (browser.ask(STORED)["variables"]["coins"] == 3).then_some(()));
    browser.press("Escape");
    lower_volume(&browser);
    assert_eq!(browser.ask(STORED)["variables"]["coins"], 3);
}

#[test]
fn a_title_screen_offers_to_continue_what_another_tab_has_saved() {
    let (_preview, browser) = page_of(&coins_with_title());
    let before = browser.wait_for("the title", shows_menu);
    browser.ask(&format!("localStorage['ledge-games/Corridor/save.json'] = `{SAVE_WITH_99_COINS}`"));
    browser.wait_for("another button", |picture| *picture != before);
    browser.press("Enter");
    eventually("the coins", || browser.console().contains("began with 99.").then_some(()));
}

#[test]
fn a_page_says_that_its_storage_is_full() {
    let (_preview, browser) = page_of(&coins_with_title());
    browser.wait_for("the title", shows_menu);
    browser.ask("void (Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') })");
    browser.press("Enter");
    browser.wait_for("the notice", shows_notice);
}
