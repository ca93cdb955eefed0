//! Messages on standard input and output: `Content-Length: N`, a blank line, and N bytes of JSON.

use crate::arguments::{Arguments, Refusal, Reply};
use serde_json::{Value as Json, json};
use std::{
    io::{self, BufRead, Read, Write},
    mem,
    sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError},
    thread,
    time::Instant,
};

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_LEN: u64 = 4096;
const MAX_MESSAGE_LEN: u64 = 16 << 20;
/// A client that sends faster than it is answered has to wait.
const MAX_WAITING: usize = 64;

/// A request, or what came in place of one.
pub struct Request {
    seq: Json,
    pub command: String,
    arguments: Result<Json, String>,
}

impl Request {
    fn malformed(why: impl Into<String>) -> Self {
        Self {
            seq: 0.into(),
            command: String::new(),
            arguments: Err(why.into()),
        }
    }

    fn parse(bytes: &[u8]) -> Self {
        let mut message = match serde_json::from_slice(bytes) {
            Ok(message @ Json::Object(_)) => message,
            Ok(_) => return Self::malformed("a message must be an object"),
            Err(why) => return Self::malformed(format!("the message is not JSON: {why}")),
        };
        let command = message["command"].as_str().map(String::from);
        let arguments = match message["arguments"].take() {
            _ if message["type"] != "request" => Err("its type must be \"request\"".into()),
            _ if command.is_none() => Err("the request has no command".into()),
            arguments => Ok(arguments),
        };
        Self {
            seq: message["seq"].as_i64().unwrap_or(0).into(),
            command: command.unwrap_or_default(),
            arguments,
        }
    }

    pub fn arguments(&self) -> Result<Arguments<'_>, Refusal> {
        Arguments::of(self.arguments.as_ref()?, "arguments")
    }
}

/// `None` at the end of the input. Anything before a header is passed over, so a bad message costs no other.
fn read_request(input: &mut impl BufRead) -> Option<Request> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        let read = input.take(MAX_HEADER_LEN).read_until(b'\n', &mut line);
        read.ok().filter(|count| *count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse::<u64>().ok();
        } else if line.trim().is_empty() && has_headers {
            break;
        }
        has_headers |= !line.trim().is_empty();
    }
    Some(match length {
        None => Request::malformed("the message has no Content-Length"),
        Some(MAX_MESSAGE_LEN..) => Request::malformed("a message must be shorter than 16 MiB"),
        Some(length) => {
            let mut bytes = Vec::new();
            input.take(length).read_to_end(&mut bytes).ok()?;
            Request::parse(&bytes)
        }
    })
}

pub struct Connection {
    requests: Receiver<Request>,
    next: Option<Request>,
    /// Events wait here, so that they follow the response to the request that caused them.
    events: Vec<Json>,
    sent: u64,
    is_closed: bool,
}

impl Connection {
    pub fn open() -> Self {
        let (sender, requests) = mpsc::sync_channel(MAX_WAITING);
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while read_request(&mut input).is_some_and(|it| sender.send(it).is_ok()) {}
        });
        Self {
            requests,
            next: None,
            events: Vec::new(),
            sent: 0,
            is_closed: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Waits for a request, but not past `deadline`.
    pub fn wait(&mut self, deadline: Option<Instant>) {
        let received = match deadline {
            Some(at) => (self.requests).recv_timeout(at.saturating_duration_since(Instant::now())),
            None => self.requests.recv().map_err(RecvTimeoutError::from),
        };
        self.next = received.ok();
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.next.take().or_else(|| {
            let received = self.requests.try_recv();
            self.is_closed |= matches!(received, Err(TryRecvError::Disconnected));
            received.ok()
        })
    }

    pub fn respond(&mut self, request: &Request, reply: Reply) {
        let mut response = json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": reply.is_ok(),
        });
        response["body"] = reply.unwrap_or_else(|Refusal(why)| {
            response["message"] = why.clone().into();
            // In a format, braces would name a variable.
            let (format, variables) = match why.contains('{') {
                true => ("{why}", json!({ "why": why })),
                false => (&*why, json!({})),
            };
            let shows = request.command == "launch";
            json!({ "error": { "id": 1, "format": format, "variables": variables, "showUser": shows } })
        });
        self.send(response);
        self.flush();
    }

    pub fn event(&mut self, name: &str, body: Json) {
        (self.events).push(json!({ "type": "event", "event": name, "body": body }));
    }

    /// Text for the editor's console.
    pub fn output(&mut self, category: &str, text: &str) {
        self.event("output", json!({ "category": category, "output": text }));
    }

    /// A line there, which may hold text from a file.
    pub fn log(&mut self, line: impl std::fmt::Display) {
        self.output("console", &(zedex_tools::report::harmless(line) + "\n"));
    }

    pub fn flush(&mut self) {
        for event in mem::take(&mut self.events) {
            self.send(event);
        }
    }

    fn send(&mut self, mut message: Json) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let body = message.to_string();
        let whole = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut out = io::stdout().lock();
        self.is_closed |= (out.write_all(whole.as_bytes()).and_then(|()| out.flush())).is_err();
    }
}
