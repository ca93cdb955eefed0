//! What is fetched, working offline, and a game on someone's own site.

use super::{await_presses, notebook};
use std::fs;
use zedex_tests::{
    browser::{Browser, Device},
    project,
};

#[test]
#[ignore = "run by make test-hosts"]
fn the_first_visit_is_small_and_leaves_a_page_that_works_offline() {
    let page = &mut Browser::open("");
    page.evaluate("navigator.serviceWorker.ready.then(() => {})");
    let bytes = page.compressed_bytes_fetched();
    println!("The first visit fetches {bytes} bytes, compressed");
    assert!(bytes < 600_000, "{:?}", page.fetched());
    page.wait_until(
        "performance.getEntriesByType('resource').every((it) => it.name.startsWith(location.href))",
    );
    let manifest = page.call("Page.getAppManifest", serde_json::json!({}));
    assert_eq!(manifest["manifest"]["display"], "kStandalone");

    page.wait_until("navigator.serviceWorker.controller !== null");
    page.evaluate("dispatchEvent(new Event('appinstalled'))");
    let tapes = "caches.open('zedex').then((it) => it.keys()).then((all) => all.filter((it) => it.url.endsWith('.tap')).length)";
    page.wait_for(tapes, |count| *count == zedex_games::ALL.len());

    page.stop_server();
    page.call("Network.clearBrowserCache", serde_json::json!({}));
    page.go_to("zedex/index.html");
    page.await_status("Choose a game");
    page.press("Zedex demo");
    await_presses(page, 0);
}

#[test]
#[ignore = "run by make test-hosts"]
fn the_manuals_element_plays_a_file_on_another_page() {
    let manual = fs::read_to_string(project().join("docs/web.md")).unwrap();
    let element = manual.split("```html").nth(1).unwrap().split("```").next();
    let page = &mut Browser::blank(Device::Desktop, "");
    page.desk.write("index.html", element.unwrap());
    page.desk.write("my-game.tap", notebook());
    page.go_to("");
    page.await_text("took");
    page.evaluate("frames[0].focus()");
    page.type_keys("a");
    page.await_text("took a");
    page.keep_screenshot("embedded");

    page.go_to("zedex/?file=/lost.tap");
    page.await_status("/lost.tap: the server answers 404");
}
