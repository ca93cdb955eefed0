//! Headless Chromium on the page, which is served as `make web` serves it.

use crate::built;
use serde_json::{Value, json};
use std::{
    env,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
    thread,
    time::Duration,
};
use zedex_tests::Desk;

/// Waits end as soon as they can. This only bounds a failure.
const PATIENCE: u32 = 1200;
const GLANCE: Duration = Duration::from_millis(50);

/// The debugging protocol's pipes are descriptors 3 and 4. Chromium's sandbox refuses root.
const CHROMIUM: &str = r#"
    exec timeout 600 "$0" --headless --remote-debugging-pipe --user-data-dir=profile \
        $([ "$(id -u)" = 0 ] && echo --no-sandbox) --window-size=1000,900 --disable-gpu \
        --disable-quic --no-first-run --disable-background-networking --disable-component-update \
        --disable-sync --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
        --disable-audio-output 3<&0 4>&1 >/dev/null 2>&1"#;

pub struct Browser {
    chromium: Child,
    answers: BufReader<ChildStdout>,
    server: Child,
    session: Option<Value>,
    calls: u64,
    pub desk: Desk,
}

impl Browser {
    /// The page, once it is running. `prelude` is run before its own scripts.
    pub fn open(prelude: &str) -> Self {
        let desk = Desk::of("sh");
        let mut server = desk.command("python3 -u -m http.server 0 --bind 127.0.0.1 --directory");
        let server = server.arg(built("web")).stdout(Stdio::piped());
        let mut server = server.stderr(Stdio::null()).spawn().unwrap();
        let mut greeting = String::new();
        let mut said = BufReader::new(server.stdout.as_mut().unwrap());
        said.read_line(&mut greeting).unwrap();
        let url = greeting.split(['(', ')']).nth(1).unwrap();

        let program = env::var("CHROMIUM").unwrap_or("chromium-headless-shell".into());
        let mut chromium = desk.command("sh -c");
        chromium
            .args([CHROMIUM, &program])
            .env("HOME", desk.path(""));
        let chromium = chromium.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut chromium = chromium.spawn().unwrap();
        let mut browser = Self {
            answers: BufReader::new(chromium.stdout.take().unwrap()),
            chromium,
            server,
            session: None,
            calls: 0,
            desk,
        };
        let mut target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        target["flatten"] = true.into();
        browser.session = Some(browser.call("Target.attachToTarget", target)["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": prelude }),
        );
        browser.call("Page.navigate", json!({ "url": url }));
        browser.await_status("Choose a game");
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        let pipe = self.chromium.stdin.as_mut().unwrap();
        pipe.write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has gone");
            let mut answer: Value = serde_json::from_slice(&bytes).unwrap();
            if answer["id"] == self.calls {
                assert!(answer["error"].is_null(), "{method}: {answer}");
                return answer["result"].take();
            }
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "awaitPromise": true, "returnByValue": true });
        let mut outcome = self.call("Runtime.evaluate", params);
        assert!(outcome["exceptionDetails"].is_null(), "{outcome}");
        outcome["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, script: &str, is_right: impl Fn(&Value) -> bool) {
        let mut last = Value::Null;
        for _ in 0..PATIENCE {
            last = self.evaluate(script);
            if is_right(&last) {
                return;
            }
            thread::sleep(GLANCE);
        }
        panic!("{script} is still {last}");
    }

    #[track_caller]
    pub fn await_status(&mut self, text: &str) {
        self.wait_for("document.querySelector('#status')?.textContent", |status| {
            status.as_str().is_some_and(|it| it.starts_with(text))
        });
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe is closed, which `wait` does.
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = (self.server.wait(), self.chromium.wait());
    }
}
