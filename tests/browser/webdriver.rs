//! A headless browser, driven through WebDriver with real mouse, touch and key events.

use crate::http::{PATIENCE, Server};
use serde_json::{Value, json};
use std::cell::Cell;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const TAB: &str = "\u{e004}";
pub const LEFT: &str = "\u{e012}";
pub const UP: &str = "\u{e013}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";

/// A browser is costly to start, so it lives for as long as any test has it or waits for it.
static RUNNING: Mutex<Weak<Session>> = Mutex::new(Weak::new());
static TURN: Mutex<()> = Mutex::new(());

struct Session {
    path: String,
    /// An empty tab, without which the browser would quit between two tests.
    first_tab: Value,
    driver: Server,
}

/// One test's turn at the browser. Its site has a port of its own, and so finds nothing stored.
pub struct Browser {
    pub site: Server,
    is_phone: Cell<bool>,
    _turn: MutexGuard<'static, ()>,
    session: Arc<Session>,
}

fn is_firefox() -> bool {
    std::env::var("DYAD_BROWSER").is_ok_and(|name| name == "firefox")
}

impl Session {
    fn shared() -> Arc<Session> {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let session = running.upgrade().unwrap_or_else(|| Arc::new(Session::start()));
        *running = Arc::downgrade(&session);
        session
    }

    fn start() -> Session {
        let driver = match is_firefox() {
            true => Server::start(
                Command::new("geckodriver").args(["--port=0", "--websocket-port=0"]),
                "Listening on 127.0.0.1:",
            ),
            false => Server::start(Command::new("chromedriver").arg("--port=0"), "successfully on port "),
        };
        // No name resolves, so the page cannot lean on the network.
        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--force-prefers-reduced-motion",
            "--window-size=1440,860",
        ];
        // Chromium refuses to sandbox root, who is the usual user of a container.
        #[cfg(unix)]
        args.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut capabilities = match is_firefox() {
            true => {
                json!({ "moz:firefoxOptions": { "args": ["-headless"], "prefs": { "ui.prefersReducedMotion": 1, "network.dns.disabled": true } } })
            }
            false => json!({ "goog:chromeOptions": { "args": args } }),
        };
        capabilities["timeouts"] = json!({ "script": 600_000 });
        let started =
            command(&driver, "POST", "/session", &json!({ "capabilities": { "alwaysMatch": capabilities } }));
        let session = format!("/session/{}", started["sessionId"].as_str().unwrap());
        Session {
            first_tab: command(&driver, "GET", &format!("{session}/window"), &Value::Null),
            path: session,
            driver,
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.driver.ask("DELETE", &self.path, "");
    }
}

impl Browser {
    pub fn desktop() -> Browser {
        Browser::on(Server::dyad())
    }

    pub fn on(site: Server) -> Browser {
        let session = Session::shared();
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let browser = Browser { site, is_phone: Cell::new(false), _turn: turn, session };
        browser.close_tabs();
        if is_firefox() {
            browser.send("window/rect", json!({ "width": 1440, "height": 860 }));
        }
        // Analysis would only keep a core busy.
        browser.visit("icon.svg");
        browser.evaluate(r#"localStorage.setItem('dyad-2-preferences', '{"analyses": false}')"#);
        browser.open_tab();
        browser
    }

    pub fn phone() -> Browser {
        let browser = Browser::desktop();
        browser.become_phone(390, 720);
        browser
    }

    /// From here on, a click is a tap and a drag is a finger's. Firefox only gets a narrow window.
    pub fn become_phone(&self, width: u32, height: u32) {
        if is_firefox() {
            self.send("window/rect", json!({ "width": 500, "height": 960 }));
            return self.wait_until("innerWidth <= 500");
        }
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        self.is_phone.set(true);
        self.wait_until(&format!("visualViewport.width == {width}"));
    }

    fn ask(&self, method: &str, path: &str, body: &Value) -> Value {
        command(&self.session.driver, method, &format!("{}/{path}", self.session.path), body)
    }

    fn send(&self, path: &str, body: Value) -> Value {
        self.ask("POST", path, &body)
    }

    fn devtools(&self, name: &str, parameters: Value) -> Value {
        self.send("goog/cdp/execute", json!({ "cmd": name, "params": parameters }))
    }

    /// Opens the page in a new tab, and returns the tab that was in use.
    pub fn open_tab(&self) -> Value {
        let before = self.ask("GET", "window", &Value::Null);
        self.switch_to(&self.send("window/new", json!({ "type": "tab" }))["handle"]);
        self.visit("");
        self.settle();
        before
    }

    pub fn visit(&self, file: &str) {
        self.send("url", json!({ "url": format!("http://127.0.0.1:{}/{file}", self.site.port) }));
    }

    pub fn switch_to(&self, tab: &Value) {
        self.send("window", json!({ "handle": tab }));
    }

    pub fn close_tabs(&self) {
        let tabs = self.ask("GET", "window/handles", &Value::Null);
        for tab in tabs.as_array().unwrap().iter().filter(|&tab| *tab != self.session.first_tab) {
            self.switch_to(tab);
            self.ask("DELETE", "window", &Value::Null);
        }
        self.switch_to(&self.session.first_tab);
    }

    pub fn reload(&self) {
        self.send("refresh", json!({}));
        self.settle();
    }

    /// The value of an expression, or of the promise that it gives. `$` and `$$` find elements.
    /// Without `with`, Firefox would assign globals to a sandbox.
    pub fn evaluate(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (selector) => document.querySelector(selector);
             const $$ = (selector) => [...document.querySelectorAll(selector)];
             with (window) return ({expression}\n)"
        );
        self.send("execute/sync", json!({ "script": script, "args": [] }))
    }

    pub fn wait_until(&self, condition: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.evaluate(&format!("Boolean({condition})")) != true {
            assert!(Instant::now() < deadline, "never true: {condition}\n{}", self.text("body"));
            std::thread::sleep(Duration::from_millis(30));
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

    pub fn list(&self, selector: &str, property: &str) -> String {
        let all = self.evaluate(&format!("$$({selector:?}).map((found) => found.{property}).join(' ')"));
        all.as_str().unwrap().to_string()
    }

    /// Scrolls to an element, given by a selector or as a square, and returns its middle, which nothing may cover.
    fn reach(&self, name: &str) -> Value {
        let selector =
            if name.len() == 2 { format!("#board [data-square={name}]") } else { name.to_string() };
        let point = self.evaluate(&format!(
            "$$({selector:?}).slice(0, 1).map((target) => {{
               target.scrollIntoView({{ block: 'nearest', inline: 'nearest' }});
               const box = target.getBoundingClientRect();
               const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
               return target.contains(document.elementFromPoint(x, y)) && !target.disabled ? {{ x, y }} : null;
             }})[0]"
        ));
        assert!(point.is_object(), "{name} is missing, covered or disabled\n{}", self.text("body"));
        point
    }

    /// Presses at the first point, and lets go at the last.
    fn stroke(&self, points: &[Value]) {
        if self.is_phone.get() {
            let touch = |kind, at: &[Value]| {
                self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": at }))
            };
            touch("touchStart", &points[..1]);
            points[1..].chunks(1).for_each(|point| drop(touch("touchMove", point)));
            // A finger that leaves in motion flings, and the next tap would only stop that.
            std::thread::sleep(Duration::from_millis(150) * (points.len() as u32 - 1));
            touch("touchEnd", &[]);
        } else {
            let at = |point: &Value| {
                let [x, y] = ["x", "y"].map(|axis| point[axis].as_f64().unwrap() as i64);
                json!({ "type": "pointerMove", "x": x, "y": y, "duration": 0 })
            };
            let mut actions: Vec<_> = points.iter().map(at).collect();
            actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
            actions.push(json!({ "type": "pointerUp", "button": 0 }));
            self.send(
                "actions",
                json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
            );
        }
    }

    /// Two clicks or taps on the same spot, each of which has its effect before the next.
    pub fn click_twice(&self, name: &str) {
        let point = [self.reach(name)];
        for _ in 0..2 {
            self.stroke(&point);
            // A disabled button gives no click to wait for.
            std::thread::sleep(Duration::from_millis(200));
            self.settle();
        }
    }

    pub fn click(&self, name: &str) {
        self.evaluate(
            "(window.isClicked = false), addEventListener('click', () => (isClicked = true), { once: true })",
        );
        self.stroke(&[self.reach(name)]);
        // A tap's click comes a little after the finger has left.
        self.wait_until("isClicked");
        self.settle();
    }

    pub fn drag(&self, from: &str, to: &str) {
        self.stroke(&[self.reach(from), self.reach(to)]);
        self.settle();
    }

    /// Also chooses a file, by its path.
    pub fn type_into(&self, selector: &str, text: &str) {
        self.type_at_once(selector, text);
        self.settle();
    }

    /// Does not wait for the page afterwards.
    pub fn type_at_once(&self, selector: &str, text: &str) {
        let element = self.send("element", json!({ "using": "css selector", "value": selector }));
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send(&format!("element/{id}/value"), json!({ "text": text }));
    }

    /// Gives a field a value at once, as pasting or choosing from a menu does.
    pub fn fill(&self, selector: &str, value: &str) {
        self.evaluate(&format!(
            "($({selector:?}).value = {}), ['input', 'change'].map((type) => $({selector:?}).dispatchEvent(new Event(type)))",
            json!(value)
        ));
        self.settle();
    }

    /// The keys follow each other without waiting for the page.
    pub fn press(&self, keys: &[&str]) {
        let strokes = keys
            .iter()
            .flat_map(|key| ["keyDown", "keyUp"].map(|action| json!({ "type": action, "value": key })));
        let keys = json!({ "type": "key", "id": "keys", "actions": strokes.collect::<Vec<_>>() });
        self.send("actions", json!({ "actions": [keys] }));
        self.settle();
    }
}

fn command(driver: &Server, method: &str, path: &str, body: &Value) -> Value {
    let (status, answer) =
        driver.ask(method, path, &if body.is_null() { String::new() } else { body.to_string() });
    assert_eq!(status, 200, "{path} {:.400}: {answer:.600}", body.to_string());
    serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
}
