//! Headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Starts the program named by `CHROMIUM`, or else `chromium`, with one blank tab.
    pub fn start() -> Browser {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        // Chromium reads descriptor 3 and writes descriptor 4.
        command.args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 1>&2"#, "sh"]);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
        if rustix::process::geteuid().is_root() {
            command.arg("--no-sandbox");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap()).split(0);
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut replies = replies.map_while(|reply| serde_json::from_slice(&reply.ok()?).ok());
            replies.try_for_each(|reply| sender.send(reply))
        });
        let mut browser = Browser {
            process,
            messages,
            session: None,
            calls: 0,
            events: vec![],
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(120));
        message.expect("Chromium did not answer: is it installed?")
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{call}\0").expect("is Chromium installed?");
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// The parameters of each such event since the page was opened.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        let matching = self.events.iter().filter(|event| event["method"] == method);
        matching.map(|event| &event["params"]).collect()
    }

    /// Opens a page afresh, in a window of this width and height. A small one is a phone's.
    pub fn open(&mut self, page: &Path, [width, height]: [u32; 2]) {
        let mobile = width.min(height) < 600;
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.load("Page.navigate", json!({"url": format!("file://{}", page.display())}));
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn load(&mut self, method: &str, params: Value) {
        self.eval("window.isOld = true");
        self.events.clear();
        self.call(method, params);
        self.wait_for("!window.isOld && document.readyState == 'complete'");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let request = json!({"expression": expression, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn wait_for(&mut self, condition: &str) {
        for _ in 0..1200 {
            if self.eval(condition) == true {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("never true: {condition}");
    }

    /// The text that an element shows.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str().unwrap().to_owned()
    }

    pub fn press(&mut self, key: &str) {
        // Chromium moves the focus only if it is given Tab's code too.
        let code = if key == "Tab" { 9 } else { 0 };
        for phase in ["keyDown", "keyUp"] {
            let event = json!({"type": phase, "key": key, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Clicks an element with the mouse, at a share of its width from the left.
    pub fn click(&mut self, selector: &str, across: f64) {
        let point = self.eval(&format!(
            "{{ const element = document.querySelector({selector:?});
                element.scrollIntoView({{block: 'nearest'}});
                const box = element.getClientRects()[0];
                [box.left + box.width * {across}, box.top + box.height / 2] }}"
        ));
        for phase in ["mousePressed", "mouseReleased"] {
            let (x, y) = (&point[0], &point[1]);
            let click = json!({"type": phase, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    /// The names that a screen reader is given.
    pub fn accessible_names(&mut self, role: &str) -> Vec<String> {
        let tree = self.call("Accessibility.getFullAXTree", json!({}));
        let nodes = tree["nodes"].as_array().unwrap().iter();
        let nodes = nodes.filter(|node| node["role"]["value"] == role);
        nodes.filter_map(|node| Some(node["name"]["value"].as_str()?.to_owned())).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium exits when its pipe closes, which `wait` does first.
        self.process.wait().ok();
    }
}
