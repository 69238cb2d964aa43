//! Headless Chromium on our page, worked through WebDriver with a real mouse and real keys.

use crate::http::{PATIENCE, Server};
use serde_json::{Value, json};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const TAB: &str = "\u{e004}";
pub const LEFT: &str = "\u{e012}";
pub const UP: &str = "\u{e013}";
pub const RIGHT: &str = "\u{e014}";

/// Browsers are heavy, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Browser {
    session: String,
    driver: Server,
    site: Server,
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    pub fn desktop() -> Browser {
        Browser::start(json!({}))
    }

    pub fn phone() -> Browser {
        Browser::start(
            json!({ "mobileEmulation": { "deviceMetrics": { "width": 360, "height": 740, "touch": true } } }),
        )
    }

    fn start(mut options: Value) -> Browser {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let driver = Server::start(Command::new("chromedriver").arg("--port=0"), "successfully on port ");
        // No name resolves, so the page cannot lean on the network.
        options["args"] = json!([
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1200,900",
        ]);
        // Chromium refuses to sandbox root, who is the usual user of a container.
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            options["args"].as_array_mut().unwrap().push("--no-sandbox".into());
        }
        let wishes = json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } });
        let session = command(&driver, "/session", &wishes)["sessionId"].as_str().unwrap().to_string();
        let browser = Browser { session, driver, site: Server::dyad(), _turn: turn };
        browser.visit();
        browser
    }

    pub fn send(&self, path: &str, body: Value) -> Value {
        command(&self.driver, &format!("/session/{}/{path}", self.session), &body)
    }

    /// Opens the page, and turns off the analysis, which would only keep a core busy.
    pub fn visit(&self) {
        self.send("url", json!({ "url": format!("http://127.0.0.1:{}/", self.site.port) }));
        self.settle();
        self.click("#analyse");
    }

    /// The handle of the tab in use.
    pub fn tab(&self) -> Value {
        let answer = self.driver.ask("GET", &format!("/session/{}/window", self.session), "").1;
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        let script = format!("const $ = (selector) => document.querySelector(selector); return {expression}");
        self.send("execute/sync", json!({ "script": script, "args": [] }))
    }

    pub fn wait_until(&self, condition: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.evaluate(&format!("Boolean({condition})")) != true {
            assert!(Instant::now() < deadline, "never true: {condition}\n{}", self.text("body"));
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until the server has answered, and the engine has moved if it is to.
    pub fn settle(&self) {
        self.wait_until("$('#table').ariaBusy == 'false' && !$('#status').textContent.includes('thinking')");
    }

    pub fn text(&self, selector: &str) -> String {
        let text = self.evaluate(&format!("$({selector:?}).value ?? $({selector:?}).innerText"));
        text.as_str().unwrap().to_string()
    }

    /// The squares that match a selector, as they lie on the screen.
    pub fn squares(&self, selector: &str) -> String {
        self.list(selector, "dataset.square")
    }

    pub fn moves(&self) -> String {
        self.list("#moves button", "textContent")
    }

    pub fn list(&self, selector: &str, property: &str) -> String {
        let all = format!(
            "[...document.querySelectorAll({selector:?})].map((found) => found.{property}).join(' ')"
        );
        self.evaluate(&all).as_str().unwrap().to_string()
    }

    /// Finds an element by a selector, or a square by its name.
    fn find(&self, name: &str) -> Value {
        let selector = if name.len() == 2 { format!("[data-square={name}]") } else { name.to_string() };
        self.send("element", json!({ "using": "css selector", "value": selector }))
    }

    fn act_on(&self, name: &str, action: &str, body: Value) {
        let element = self.find(name);
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send(&format!("element/{id}/{action}"), body);
        self.settle();
    }

    pub fn click(&self, name: &str) {
        self.act_on(name, "click", json!({}));
    }

    pub fn type_into(&self, name: &str, text: &str) {
        self.act_on(name, "value", json!({ "text": text }));
    }

    /// `pointer` is `mouse` or `touch`.
    pub fn drag(&self, pointer: &str, from: &str, to: &str) {
        let over = |name| json!({ "type": "pointerMove", "origin": self.find(name), "x": 0, "y": 0 });
        let button = |action| json!({ "type": action, "button": 0 });
        let steps = [over(from), button("pointerDown"), over(to), button("pointerUp")];
        self.perform(json!({ "type": "pointer", "id": pointer, "parameters": { "pointerType": pointer }, "actions": steps }));
    }

    pub fn press(&self, keys: &[&str]) {
        let strokes = keys
            .iter()
            .flat_map(|key| ["keyDown", "keyUp"].map(|action| json!({ "type": action, "value": key })));
        self.perform(json!({ "type": "key", "id": "keys", "actions": strokes.collect::<Vec<_>>() }));
    }

    fn perform(&self, source: Value) {
        self.send("actions", json!({ "actions": [source] }));
        self.settle();
    }

    pub fn new_game(&self, variant: &str, side: &str) {
        self.click("#open-new");
        self.click(&format!("[name=variant][value='{variant}']"));
        self.click(&format!("[name=side][value={side}]"));
        self.click("#start");
    }

    pub fn load(&self, text: &str) {
        self.click("#open-load");
        self.evaluate(&format!("$('#pasted').value = {}", json!(text)));
        self.click("#read");
        self.wait_until("!$('#load').open || $('#load-problem').textContent || $('#found button')");
        self.settle();
    }

    /// The FEN and the PGN that the page offers to save.
    pub fn saved(&self) -> (String, String) {
        // A tap that comes right after a swipe may only stop the swipe.
        let is_open = |_| {
            self.click("#open-save");
            self.evaluate("$('#save').open") == true
        };
        assert!((0..3).any(is_open));
        let texts = (self.text("#fen"), self.text("#pgn"));
        self.click("#save [data-close]");
        texts
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.driver.ask("DELETE", &format!("/session/{}", self.session), "");
    }
}

fn command(driver: &Server, path: &str, body: &Value) -> Value {
    let (status, answer) = driver.ask("POST", path, &body.to_string());
    assert_eq!(status, 200, "{path} {body}: {answer:.400}");
    serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
}
