//! The web page in a real Chromium, served as `make web` serves it.

mod chromium;
mod visitor;

use crate::Desk;
use chromium::Chromium;
use serde_json::{Value, json};
use std::{
    env,
    fs::File,
    io::{BufRead, BufReader},
    os::unix::fs::symlink,
    path::PathBuf,
    process::{Child, Stdio},
    sync::Arc,
    thread,
    time::Duration,
};

/// Waits end as soon as they can. This only bounds a failure.
const PATIENCE: u32 = 1200;
const GLANCE: Duration = Duration::from_millis(50);

/// What the page is shown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// With a mouse.
    Desktop,
    /// Upright, with a touch screen.
    Phone,
    /// The same, on its side.
    TurnedPhone,
}

/// A tab with a storage of its own. Its server has the [`desk`](Self::desk), with the page in `zedex/`.
pub struct Browser {
    chromium: Arc<Chromium>,
    context: Value,
    session: Value,
    server: Child,
    address: String,
    device: Device,
    /// Downloads arrive here too.
    pub desk: Desk,
}

/// The folder that `make site` builds.
pub fn site() -> PathBuf {
    let program = env::current_exe().unwrap();
    let site = program.ancestors().nth(3).unwrap().join("web");
    assert!(site.exists(), "{} is missing", site.display());
    site
}

impl Browser {
    /// The page on a desktop, once it is running. `prelude` is run before its own scripts.
    pub fn open(prelude: &str) -> Self {
        Self::open_on(Device::Desktop, prelude)
    }

    /// The same on any device.
    pub fn open_on(device: Device, prelude: &str) -> Self {
        let mut browser = Self::blank(device, prelude);
        browser.go_to("zedex/");
        browser.await_status("Choose a game");
        browser
    }

    /// A tab that has been nowhere.
    pub fn blank(device: Device, prelude: &str) -> Self {
        let desk = Desk::of("sh");
        symlink(site(), desk.path("zedex")).unwrap();
        let mut server = desk.command("python3 -u -m http.server 0 --bind 127.0.0.1");
        let log = File::create(desk.path("requests")).unwrap();
        let mut server = server.stdout(Stdio::piped()).stderr(log).spawn().unwrap();

        let chromium = Chromium::shared();
        let call = |method, params| chromium.call(None, method, params).unwrap();
        let context = call("Target.createBrowserContext", json!({}));
        let id = &context["browserContextId"];
        let downloads =
            json!({ "browserContextId": id, "behavior": "allow", "downloadPath": desk.path("") });
        call("Browser.setDownloadBehavior", downloads);
        let tab = json!({ "browserContextId": id, "url": "about:blank" });
        let mut target = call("Target.createTarget", tab);
        target["flatten"] = true.into();
        let session = call("Target.attachToTarget", target)["sessionId"].take();

        let mut greeting = String::new();
        let mut said = BufReader::new(server.stdout.as_mut().unwrap());
        said.read_line(&mut greeting).unwrap();
        let mut browser = Self {
            chromium,
            context,
            session,
            server,
            address: greeting.split(['(', ')']).nth(1).unwrap().into(),
            device,
            desk,
        };
        browser.call("Page.enable", json!({}));
        browser.call(
            "Emulation.setFocusEmulationEnabled",
            json!({ "enabled": true }),
        );
        browser.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": prelude }),
        );
        browser.become_device(device);
        browser
    }

    /// Changes the screen, as turning a phone does.
    pub fn become_device(&mut self, device: Device) {
        self.device = device;
        let is_phone = device != Device::Desktop;
        let (width, height) = match device {
            Device::Desktop => (1280, 720),
            Device::Phone => (390, 780),
            Device::TurnedPhone => (780, 360),
        };
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        let touch = json!({ "enabled": is_phone, "maxTouchPoints": 5 });
        self.call("Emulation.setTouchEmulationEnabled", touch);
    }

    /// The server's, with a slash at its end.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Leaves this page for one of the server's.
    pub fn go_to(&mut self, path: &str) {
        self.evaluate("window.isLeft = true");
        self.call(
            "Page.navigate",
            json!({ "url": format!("{}{path}", self.address) }),
        );
        self.wait_until("!window.isLeft");
    }

    /// The paths whose content the server has sent.
    pub fn fetched(&self) -> Vec<String> {
        let log = String::from_utf8(self.desk.read("requests")).unwrap();
        let sent = log.lines().filter(|line| line.contains("\" 200 "));
        let path = |line: &str| Some(line.split_once("GET /")?.1.split(' ').next()?.into());
        sent.filter_map(path).collect()
    }

    /// What those come to when each is gzipped, in bytes.
    pub fn compressed_bytes_fetched(&self) -> usize {
        let file = |path: String| {
            if path.ends_with('/') {
                path + "index.html"
            } else {
                path
            }
        };
        let files = Vec::from_iter(self.fetched().into_iter().map(file));
        self.desk.ask(&format!("gzip -c {}", files.join(" "))).len()
    }

    /// Takes the network away.
    pub fn stop_server(&mut self) {
        _ = (self.server.kill(), self.server.wait());
    }

    /// A call of the debugging protocol, which must succeed.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let outcome = self.chromium.call(Some(&self.session), method, params);
        outcome.unwrap_or_else(|error| panic!("{method}: {error}"))
    }

    /// The value of a script, or of the promise that it gives.
    #[track_caller]
    pub fn evaluate(&mut self, script: &str) -> Value {
        self.try_to_evaluate(script).unwrap()
    }

    fn try_to_evaluate(&self, script: &str) -> Result<Value, Value> {
        let params = json!({ "expression": script, "awaitPromise": true, "returnByValue": true });
        let mut outcome = (self.chromium).call(Some(&self.session), "Runtime.evaluate", params)?;
        match outcome["exceptionDetails"].take() {
            Value::Null => Ok(outcome["result"]["value"].take()),
            exception => Err(exception),
        }
    }

    /// Runs a script until its value is right, and gives that. It may fail meanwhile.
    #[track_caller]
    pub fn wait_for(&mut self, script: &str, is_right: impl Fn(&Value) -> bool) -> Value {
        let mut last = Ok(Value::Null);
        for _ in 0..PATIENCE {
            match self.try_to_evaluate(script) {
                Ok(value) if is_right(&value) => return value,
                other => last = other,
            }
            thread::sleep(GLANCE);
        }
        let picture = self.keep_screenshot(thread::current().name().unwrap_or("failure"));
        panic!("{script:.300} is still {last:?}; see {}", picture.display());
    }

    /// Runs a script until it is true.
    #[track_caller]
    pub fn wait_until(&mut self, script: &str) {
        self.wait_for(script, |value| *value == true);
    }

    /// Waits for the status line to begin so.
    #[track_caller]
    pub fn await_status(&mut self, text: &str) {
        self.wait_for("document.querySelector('#status').textContent", |status| {
            status.as_str().is_some_and(|it| it.starts_with(text))
        });
    }

    /// Writes `tmp/web-NAME-DEVICE.png` under the target folder.
    pub fn keep_screenshot(&mut self, name: &str) -> PathBuf {
        let shot = self.call("Page.captureScreenshot", json!({}));
        self.desk.write("shot", shot["data"].as_str().unwrap());
        let name = format!("web-{}-{:?}.png", name.replace(':', ""), self.device);
        let path = site().with_file_name("tmp").join(name);
        std::fs::write(&path, self.desk.ask("base64 -d shot")).unwrap();
        path
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = (self.chromium).call(None, "Target.disposeBrowserContext", self.context.take());
        self.stop_server();
    }
}
