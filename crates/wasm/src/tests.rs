//! The two modules together, as the page joins them.

use antumbra_core::engine::Stop;
use serde_json::{Value, json};

use crate::engine::EngineServer;
use crate::rules::Rules;

fn ask(engine: &mut EngineServer, request: &Value, file: &str) -> Value {
    engine.serve(&request.to_string(), file.as_bytes(), &Stop::new(), |_| {}).unwrap()
}

/// Sends a command and answers its tasks. Returns every event, and the last view.
fn send(rules: &mut Rules, engine: &mut EngineServer, mut command: Value) -> (Vec<Value>, Value) {
    let mut events = Vec::new();
    loop {
        let request = json!({"op": "command", "table": "play", "command": command, "now": 1});
        let reply = rules.serve(&request.to_string(), &[]).unwrap();
        events.extend(reply["events"].as_array().unwrap().iter().cloned());
        if reply["isThinking"] == false {
            return (events, reply["view"].clone());
        }
        let answer =
            ask(engine, &json!({"op": "task", "task": events.last().unwrap()["task"]}), "");
        command = json!({"type": "answer", "answer": answer});
    }
}

#[test]
fn a_coached_move_crosses_to_the_engine_and_back() {
    let (rules, engine) = (&mut Rules::default(), &mut EngineServer::new(1).unwrap());
    send(rules, engine, json!({"type": "setCoach", "on": true}));
    send(rules, engine, json!({"type": "load", "text": "f5f6e6f4"}));
    let (events, view) = send(rules, engine, json!({"type": "play", "square": "g7"}));
    assert!(events.last().unwrap()["text"].as_str().unwrap().contains("gives up the corner h8"));
    let export = json!({"op": "export", "saved": events[0]["saved"], "format": "transcript"});
    assert_eq!(
        (rules.serve(&export.to_string(), &[]).unwrap(), &view["lastMove"]),
        (json!("f5f6e6f4g7\n"), &json!("g7"))
    );
}

#[test]
fn only_the_levels_that_do_not_search_move_without_the_engine() {
    for (level, is_at_sight) in [("dusk", true), ("novice1", true), ("skill1", false)] {
        let command = json!({"type": "newGame", "person": "white", "level": level});
        let (events, view) =
            send(&mut Rules::default(), &mut EngineServer::new(1).unwrap(), command);
        let think = events.iter().find(|event| event["type"] == "think").unwrap();
        assert_eq!((think["answer"].is_object(), &view["played"]), (is_at_sight, &json!(1)));
    }
}

#[test]
fn a_puzzle_keeps_its_proof_on_the_way() {
    let (rules, engine) = (&mut Rules::default(), &mut EngineServer::new(1).unwrap());
    let text = "--XOO-OX---OOOX-XXOOOXX-XXXOOXXXOOOOOXX--OOXOXX---OXOX----OOOOO- X c2";
    send(rules, engine, json!({"type": "puzzles", "text": text, "saved": []}));
    let (events, _) = send(rules, engine, json!({"type": "play", "square": "f1"}));
    assert!(
        events.last().unwrap()["text"].as_str().unwrap().contains("play it out to +8"),
        "{events:?}"
    );
}

#[test]
fn files_are_explored_and_bad_ones_are_named() {
    let request = json!({"op": "explore", "name": "a.txt", "line": "f5", "player": ""});
    let found = ask(&mut EngineServer::new(1).unwrap(), &request, "f5d6\nd3c5\nf5a1\n");
    assert_eq!(found["tree"]["moves"][0]["games"], 2);
    assert!(found["warning"].as_str().unwrap().starts_with("1 could not be read"));
    let read = json!({"op": "read", "name": "a.txt", "limit": 1}).to_string();
    assert!(Rules::default().serve(&read, b"f5a1").unwrap_err().contains("a.txt"));
}
