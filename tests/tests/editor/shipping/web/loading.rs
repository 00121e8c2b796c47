//! What the page says while the game does not arrive.

use ledge_tests::{Browser, eventually};
use ledge_tools::export::{Preview, Site};
use serde_json::json;

use super::{corridor, player_column, site};

#[test]
fn a_file_that_is_damaged_or_missing_is_said_to_be() {
    let (whole, browser) = (site(&corridor()), Browser::start(400, 300, false));
    let said = |change: &dyn Fn(&mut Site)| {
        let mut site = whole.clone();
        change(&mut site);
        browser.open(&Preview::start(site).unwrap().url)
    };
    for name in ["game.pack", "runtime_bg.wasm"] {
        let cut = said(&|site| site.get_mut(name).unwrap().truncate(whole[name].len() / 2));
        assert!(cut.contains("damaged"), "{name}: {cut}");
    }
    assert!(said(&|site| _ = site.remove("game.pack")).contains("game.pack could not be fetched (404)"));
}

#[test]
fn a_missing_loader_is_said_to_be() {
    let mut site = site(&corridor());
    site.remove("loader.js");
    let said = Browser::start(400, 300, false).open(&Preview::start(site).unwrap().url);
    assert!(said.contains("loader.js could not be fetched"), "{said}");
}

fn says_stalled(browser: &Browser) -> bool {
    browser.ask("document.body.innerText.includes('Nothing has arrived')") == true
}

/// Moves the page's wait to its end.
const WAIT_IT_OUT: &str = "document.getAnimations().forEach(wait => wait.finish())";

#[test]
fn a_download_is_said_to_have_stalled_until_it_goes_on() {
    let (preview, browser) = (Preview::start(site(&corridor())).unwrap(), Browser::start(256, 144, false));
    // The pack arrives only as the test lets it, and the rest as usual.
    browser.run_in_every_page(
        "const usual = fetch;
        window.fetch = async (name, options) => {
            const response = await usual(name, options);
            if (name != 'game.pack') return response;
            window.pack = new Uint8Array(await response.arrayBuffer());
            return new Response(new ReadableStream({ start: line => { window.line = line; } }));
        };",
    );
    browser.visit(&preview.url);
    let rest_is_in = "!!window.line && progress.value == progress.max - pack.length";
    browser.wait_until(rest_is_in);
    browser.ask(WAIT_IT_OUT);
    assert!(says_stalled(&browser));

    browser.ask("line.enqueue(pack.slice(0, 10))");
    eventually("the message to go", || (!says_stalled(&browser)).then_some(()));
    browser.ask("(line.enqueue(pack.slice(10)), line.close())");
    browser.wait_for("the player", |picture| player_column(picture).is_some());
}

#[test]
fn a_loader_that_never_runs_does_not_leave_the_page_loading_for_ever() {
    let mut site = site(&corridor());
    site.insert("loader.js".into(), b"<html>Please sign in to this network</html>".into());
    let (preview, browser) = (Preview::start(site).unwrap(), Browser::start(400, 300, false));
    browser.visit(&preview.url);
    browser.ask(WAIT_IT_OUT);
    assert!(says_stalled(&browser));
    assert_eq!(browser.ask("document.querySelector('#stalled a').checkVisibility()"), json!(true));
}
