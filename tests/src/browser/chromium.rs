//! One headless Chromium, shared by the pages that are open at a time.

use crate::Desk;
use serde_json::{Value, json};
use std::{
    collections::HashMap,
    env,
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
    sync::{
        Arc, Mutex, Weak,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Sender},
    },
    thread,
};

/// The debugging protocol's pipes are descriptors 3 and 4. Chromium's sandbox refuses root.
const COMMAND: &str = r#"
    exec timeout 900 "$0" --headless --remote-debugging-pipe --user-data-dir=profile \
        $([ "$(id -u)" = 0 ] && echo --no-sandbox) --disable-gpu \
        --disable-quic --no-first-run --disable-background-networking --disable-component-update \
        --disable-sync --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
        --disable-audio-output 3<&0 4>&1 >/dev/null 2>&1"#;

/// Who waits for the answer to each call, for as long as Chromium is there.
type Callers = Arc<Mutex<Option<HashMap<u64, Sender<Value>>>>>;

pub struct Chromium {
    process: Mutex<Child>,
    callers: Callers,
    calls: AtomicU64,
    _home: Desk,
}

impl Chromium {
    pub fn shared() -> Arc<Self> {
        static RUNNING: Mutex<Weak<Chromium>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap();
        let chromium = running.upgrade().unwrap_or_else(|| Arc::new(Self::start()));
        *running = Arc::downgrade(&chromium);
        chromium
    }

    fn start() -> Self {
        let home = Desk::of("sh");
        let program = env::var("CHROMIUM").unwrap_or("chromium-headless-shell".into());
        let mut command = home.command("sh -c");
        command.args([COMMAND, &program]).env("HOME", home.path(""));
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let callers = Arc::new(Mutex::new(Some(HashMap::new())));
        let waiting: Callers = callers.clone();
        thread::spawn(move || {
            for bytes in answers.split(0).map_while(Result::ok) {
                let answer: Value = serde_json::from_slice(&bytes).unwrap_or_default();
                let mut waiting = waiting.lock().unwrap();
                let caller = (answer["id"].as_u64()).and_then(|id| waiting.as_mut()?.remove(&id));
                caller.map(|caller| caller.send(answer));
            }
            waiting.lock().unwrap().take();
        });
        Self {
            process: process.into(),
            callers,
            calls: AtomicU64::new(0),
            _home: home,
        }
    }

    /// The result of a call of the debugging protocol, or its error.
    pub fn call(
        &self,
        session: Option<&Value>,
        method: &str,
        params: Value,
    ) -> Result<Value, Value> {
        let id = self.calls.fetch_add(1, Ordering::Relaxed);
        let mut call = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = session {
            call["sessionId"] = session.clone();
        }
        let (caller, answer) = mpsc::channel();
        (self.callers.lock().unwrap().as_mut()).map(|callers| callers.insert(id, caller));
        let line = format!("{call}\0");
        _ = (self.process.lock().unwrap().stdin.as_ref())
            .map(|mut it| it.write_all(line.as_bytes()));
        let mut answer = answer.recv().map_err(|_| "Chromium has gone")?;
        match answer["error"].take() {
            Value::Null => Ok(answer["result"].take()),
            error => Err(error),
        }
    }
}

impl Drop for Chromium {
    /// It ends when its pipe is closed, which `wait` does.
    fn drop(&mut self) {
        _ = self.process.get_mut().map(Child::wait);
    }
}
