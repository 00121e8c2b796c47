//! A page that is reloaded, left or hidden, which gives the game one moment to save.

use ledge_tests::Browser;
use ledge_tools::export::Preview;
use serde_json::{Value, json};

use super::{corridor, player_column, site};

#[test]
fn each_way_of_leaving_a_page_saves_before_its_event_is_over() {
    let project = json!({ "variables": { "coins": 0 }, "lasting_variables": ["coins"] });
    let level = corridor().project(project).script("player", "fn start(me) { game.coins += 3; }");
    let (preview, browser) = (Preview::start(site(&level)).unwrap(), Browser::start(256, 144, false));
    let ways = [
        "dispatchEvent(new PageTransitionEvent('pagehide', { persisted: false }))",
        "dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))",
        "Object.defineProperty(document, 'visibilityState', { value: 'hidden' }),
         document.dispatchEvent(new Event('visibilitychange'))",
    ];
    for (way, coins) in ways.into_iter().zip([3, 6, 9]) {
        browser.open(&preview.url);
        browser.wait_for("the player", |picture| player_column(picture).is_some());
        let save = browser.ask(&format!("({way}, localStorage['ledge-games/Corridor/save.json'])"));
        let save: Value = serde_json::from_str(save.as_str().expect(way)).unwrap();
        assert_eq!(save["variables"]["coins"], coins, "{way}");
    }
}
