//! `antumbra api`.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::dialogue::{BLACK_IS_STUCK, Dialogue, WIPE_OUT};
use crate::reports::{list, objects};
use crate::support::{antumbra, finish, run};

const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

struct Client(Dialogue);

impl Client {
    fn start() -> Client {
        Client(Dialogue::start(&["api"]))
    }

    fn send(&mut self, request: Value) {
        self.0.send(request.to_string());
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(&self.0.until(|_| true)[0]).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.next()
    }

    /// The next so many final answers, by id.
    fn finals(&mut self, count: usize) -> HashMap<String, Value> {
        let mut answers = HashMap::new();
        for answer in
            std::iter::repeat_with(|| self.next()).filter(|it| it["done"] == true).take(count)
        {
            assert_eq!(answers.insert(answer["id"].to_string(), answer), None);
        }
        answers
    }
}

#[test]
fn a_position_is_described() {
    let mut client = Client::start();
    assert_eq!(
        client.ask(json!({"id": "a", "op": "position"})),
        json!({
            "id": "a", "done": true, "side": "black", "legal": ["d3", "c4", "f5", "e6"],
            "black": 2, "white": 2, "over": false,
            "position": antumbra::board::Position::START.to_string(),
        })
    );
    for (position, legal, over) in
        [(BLACK_IS_STUCK, json!(["pass"]), false), (WIPE_OUT, json!([]), true)]
    {
        let answer = client.ask(json!({"op": "position", "position": position}));
        assert_eq!(
            [&answer["id"], &answer["legal"], &answer["over"]],
            [&json!(null), &legal, &json!(over)]
        );
    }
}

#[test]
fn a_move_is_that_of_its_level_its_seed_and_its_book() {
    let mut client = Client::start();
    let mut ask = |mut request: Value| {
        request["op"] = json!("move");
        client.ask(request)
    };
    let solved = ask(json!({"position": ENDING}));
    assert_eq!(json!([solved["move"], solved["score"], solved["exact"]]), json!(["g7", 32, true]));
    assert_eq!(ask(json!({"position": BLACK_IS_STUCK, "level": 2}))["move"], "pass");
    assert_eq!(ask(json!({"position": WIPE_OUT, "level": 2}))["move"], Value::Null);
    assert!(ask(json!({"level": "dawn"})).get("score").is_none());
    assert_eq!(ask(json!({"level": 12}))["nodes"], 0);
    assert_ne!(ask(json!({"level": 12, "book": false}))["nodes"], 0);
    let mut moves = || {
        Vec::from_iter(
            (0..20).map(|seed| ask(json!({"level": "dawn", "seed": seed}))["move"].clone()),
        )
    };
    let first = moves();
    assert!(first == moves() && first.iter().any(|mv| *mv != first[0]));
}

#[test]
fn an_analysis_reports_each_depth_and_keeps_to_the_moves_given() {
    let mut client = Client::start();
    client.send(json!({"op": "analyze", "position": "f5d6", "level": 5, "only": ["c7", "C6"], "progress": true}));
    let mut depths = Vec::new();
    let last = loop {
        let answer = client.next();
        if answer["done"] == true {
            break answer;
        }
        depths.push(answer["depth"].as_u64().unwrap());
    };
    assert_eq!(depths, [1, 2, 3, 4, 5]);
    let mut moves =
        Vec::from_iter(list(&last["moves"]).iter().map(|it| it["move"].as_str().unwrap()));
    moves.sort_unstable();
    assert_eq!(moves, ["c6", "c7"]);
}

#[test]
fn a_bad_request_is_explained_and_the_next_is_served() {
    let mut client = Client::start();
    for (line, kind, cause) in [
        ("f5", "json", "JSON object"),
        ("[1]", "json", "JSON object"),
        (&"[".repeat(9000), "json", "JSON object"),
        (&" ".repeat(2 << 20), "too_long", "1 MiB"),
        (r#"{"id":1}"#, "request", "`op` is missing"),
        (r#"{"id":1,"op":"fly"}"#, "request", "not \"fly\""),
        (r#"{"id":1,"op":"move","depth":3,"tme":1}"#, "request", "unknown keys `depth`, `tme`"),
        (r#"{"id":1,"op":"book","level":3}"#, "request", "unknown key `level`"),
        (r#"{"id":1,"op":"review","gam":"f5"}"#, "request", "`gam`"),
        (r#"{"id":1,"op":"move","level":61}"#, "request", "level: a level is"),
        (r#"{"id":1,"op":"move","nodes":0}"#, "request", "nodes: expected"),
        (r#"{"id":1,"op":"move","move_time":1e300}"#, "request", "move_time: expected"),
        (r#"{"id":1,"op":"move","seed":"x"}"#, "request", "seed: "),
        (r#"{"id":1,"op":"analyze","best":0}"#, "request", "best: expected"),
        (r#"{"id":1,"op":"analyze","level":"dawn"}"#, "request", "cannot analyse"),
        (r#"{"id":1,"op":"analyze","only":["a1"]}"#, "move", "Black cannot play a1"),
        (r#"{"id":1,"op":"move","position":"f5a1"}"#, "position", "move 2"),
        (r#"{"id":1,"op":"position","position":"Cargo.toml"}"#, "position", "not a game"),
        (r#"{"id":1,"op":"cancel"}"#, "request", "target"),
    ] {
        client.0.send(line);
        let answer = client.next();
        let id = if line.starts_with('{') { json!(1) } else { Value::Null };
        assert_eq!(
            json!([answer["id"], answer["done"], answer["error"]["kind"]]),
            json!([id, true, kind])
        );
        assert!(answer["error"]["message"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(client.ask(json!({"op": "position"}))["over"], false);
}

#[test]
fn a_long_search_holds_up_nothing_small_and_a_cancel_ends_it_or_one_behind_it() {
    let mut client = Client::start();
    for id in ["running", "waiting"] {
        client.send(json!({"id": id, "op": "analyze", "level": 60}));
    }
    assert_eq!(client.ask(json!({"id": 1, "op": "position"}))["id"], 1);
    assert_eq!(client.ask(json!({"id": 2, "op": "move", "level": 3}))["id"], 2);
    for target in ["waiting", "running"] {
        client.send(json!({"id": 3, "op": "cancel", "target": target}));
        let answers = client.finals(2);
        assert_eq!(answers["3"], json!({"id": 3, "done": true}));
        assert!(answers[&json!(target).to_string()]["move"].is_string());
    }
    client.0.hang_up();
    assert_eq!(client.0.rest(), [""; 0]);
}

#[test]
fn a_full_queue_refuses_searches_but_serves_a_cancel() {
    let mut client = Client::start();
    let endless = json!({"id": 0, "op": "move", "level": 60}).to_string();
    client.0.send(vec![endless; (1 << 14) + 10].join("\n"));
    assert_eq!(client.next()["error"]["kind"], "busy");
    client.send(json!({"id": 1, "op": "cancel", "target": 0}));
    client.0.hang_up();
    assert_eq!(client.0.rest().len(), (1 << 14) + 10);
}

#[test]
fn each_of_many_requests_gets_one_final_answer_even_if_nothing_is_read_until_the_end() {
    use std::io::Write;

    let request = |id: usize| match id % 5 {
        0 => json!({"id": id, "op": "move", "level": 1}),
        1 => json!({"id": id, "op": "analyze", "level": 60, "progress": true}),
        2 => json!({"id": id, "op": "cancel", "target": id - 1}),
        3 => json!({"id": id, "op": "move", "position": "a1"}),
        _ => json!({"id": id, "op": "position"}),
    };
    let mut child = antumbra(&["api", "-t", "2", "--hash", "8"]).spawn().unwrap();
    let input = String::from_iter((0..10_000).map(|id| format!("{}\n", request(id))));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let mut is_done = vec![false; 10_000];
    for answer in output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let id = answer["id"].as_u64().unwrap() as usize;
        assert!(!is_done[id] && answer.get("error").is_some() == (id % 5 == 3), "{answer}");
        is_done[id] = answer["done"] == true;
    }
    assert!(!is_done.contains(&false));
}

#[test]
fn a_first_line_with_an_op_chooses_the_api_and_options_give_the_default_limits() {
    let input = "\u{feff}{\"op\":\"analyze\"}\r\n\r\n";
    let answers = objects(&finish(&mut antumbra(&["-l", "3"]), input));
    assert_eq!((answers.len(), &answers[0]["depth"]), (1, &json!(3)));
}

#[test]
fn the_manual_has_the_schema() {
    let published = include_str!("../docs/api.schema.json");
    assert!(
        run(&["api", "--schema"], "").stdout == published,
        "save `antumbra api --schema` there"
    );
}
