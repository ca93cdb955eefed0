//! What is kept, and what happens when it cannot be.

use super::{native_text, notebook, on_each_device};
use serde_json::json;
use zedex_tests::browser::Browser;

fn play(page: &mut Browser) {
    page.open_file("notebook.tap", &notebook());
    page.await_text("took");
    page.type_keys("a");
    page.await_text("took a");
}

fn leave_by_mistake_and_go_back(page: &mut Browser) {
    page.press("Dwindle");
    page.await_status("Dwindle");
    page.press("Back to notebook");
    page.await_text("took a");
    page.type_keys("b");
    page.await_text("took ab");
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_game_goes_on_after_a_reload_and_after_a_wrong_click() {
    on_each_device("", |page, _| {
        play(page);
        leave_by_mistake_and_go_back(page);
        page.go_to("zedex/");
        page.place_of("Continue");
        page.keep_screenshot("continue");
        page.press("Continue");
        page.await_text("took ab");
    });
}

#[test]
#[ignore = "run by make test-hosts"]
fn a_slot_outlasts_the_page_and_its_download_opens_natively() {
    let page = &mut Browser::open("");
    play(page);
    page.tap_key("F2", "F2");
    page.type_keys("b");
    page.await_text("took ab");
    page.go_to("zedex/");
    page.await_status("Choose a game");
    for control in ["Menu", "Play notebook"] {
        page.press(control);
    }
    page.await_text("took ab");
    for control in ["Menu", "Download Slot 1", "Load Slot 1"] {
        page.press(control);
    }
    page.await_text("took a ");

    let text = native_text("a.state", &page.downloaded("notebook.state"));
    assert!(text.contains("took a\n"), "{text}");
}

#[test]
#[ignore = "run by make test-hosts"]
fn storage_that_is_refused_or_full_is_reported_and_play_goes_on() {
    let refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }";
    for (prelude, fault) in [(refusal, "cannot be used"), ("", "is full")] {
        let page = &mut Browser::open(prelude);
        let origin = page.address().trim_end_matches('/').to_owned();
        let quota = json!({ "origin": origin, "quotaSize": 1 });
        page.call("Storage.overrideQuotaForOrigin", quota);
        play(page);
        leave_by_mistake_and_go_back(page);
        page.wait_until(&format!(
            "document.body.innerText.includes('storage {fault}')"
        ));
    }
}
