//! The review's web page, in a real browser.
//!
//! These need Chromium, so they run only when asked for: `cargo test page:: -- --ignored`.

use std::path::Path;

use antumbra::record::{self, Format};
use serde_json::json;

use crate::browser::Browser;
use crate::reports::{LATE_PASS, WIPE_OUT, list, objects};
use crate::support::run;

const MARKUP: &str = "</script></title></noscript><img src=x onerror=\"alert(1)\"> &amp; <!--";

fn write_page(page: &Path, games: &str) -> Vec<serde_json::Value> {
    let done = run(&["review", "-", "-l", "2", "--json", "--html", page.to_str().unwrap()], games);
    assert_eq!(done.status, Some(0), "{done:?}");
    objects(&done)
}

/// The board as a screen reader hears it, in the letters of a board string.
fn heard(browser: &mut Browser) -> String {
    let labels = browser.accessible_names("image");
    let letters = antumbra::board::Square::ALL.map(|square| {
        let label = labels.iter().find_map(|label| label.strip_prefix(&format!("{square}, ")));
        match label.unwrap().split(',').next().unwrap() {
            "black" => 'X',
            "white" => 'O',
            "empty" => '-',
            other => panic!("{square} is {other}"),
        }
    });
    String::from_iter(letters)
}

fn squares(moves: &str) -> String {
    record::parse(moves).unwrap().game.position().to_string()[..64].to_owned()
}

fn assert_quiet_and_fitting(browser: &mut Browser, width: u32) {
    assert!(browser.eval("document.documentElement.scrollWidth").as_u64() <= Some(width.into()));
    assert_eq!(browser.events("Network.requestWillBeSent").len(), 1, "only the page is loaded");
    for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert!(browser.events(trouble).is_empty(), "{:?}", browser.events(trouble));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_steps_with_the_keys_the_graph_and_the_mistakes() {
    let (folder, game) = (tempfile::tempdir().unwrap(), format!("{LATE_PASS}b2"));
    let page = folder.path().join("page.html");
    let review = write_page(&page, &game).remove(0);
    let mut browser = Browser::start();
    browser.open(&page, 1200);

    let turns = record::parse(&game).unwrap().game.turns().to_vec();
    for (at, turn) in turns.iter().filter(|turn| turn.mv.square().is_some()).enumerate() {
        let status = format!("Move {}: {} plays {}.", at + 1, turn.before.side_to_move(), turn.mv);
        assert!(browser.text("#status").contains(&status), "{status}");
        assert_eq!(browser.text("#status").contains("White had to pass"), at == 59);
        let scored =
            "[...document.querySelectorAll('.option')].map(it => it.parentNode.dataset.square)";
        let legal = turn.before.legal_squares().map(|square| square.to_string());
        assert_eq!(browser.eval(scored), serde_json::Value::from_iter(legal));
        if at == 56 {
            let best = "h8, empty, scores \u{2212}6, best, played".to_owned();
            assert!(browser.accessible_names("image").contains(&best));
        }
        browser.press("ArrowRight");
    }
    assert!(browser.text("#status").contains("Game over: 29-35"));
    assert_eq!(heard(&mut browser), squares(&game));

    browser.press("Home");
    browser.click("#forward", 0.5);
    assert_eq!(heard(&mut browser), squares("f5"));
    browser.click("#graph", 0.52);
    assert_eq!(heard(&mut browser), squares(&game[..60]));
    browser.press("ArrowLeft");
    assert_eq!(heard(&mut browser), squares(&game[..58]));

    let mut moves = list(&review["moves"]).iter();
    let mistake = moves.rfind(|it| it["loss"].as_f64() >= Some(2.0)).unwrap();
    browser.click("#mistakes li:last-child button", 0.5);
    let status = browser.text("#status");
    assert!(status.contains(&format!("Move {}:", mistake["number"])), "{status}");
    assert!(status.contains(&format!("Better: {}", mistake["best"].as_str().unwrap())));
    assert_quiet_and_fitting(&mut browser, 1200);
}

#[test]
#[ignore = "needs Chromium"]
fn an_index_opens_each_game_on_a_phone_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let mut named = record::parse(WIPE_OUT).unwrap();
    named.players = [MARKUP.to_owned(), "W".repeat(80)].map(Some);
    write_page(&page, &format!("{LATE_PASS}\n{}", Format::Ggf.text(&named)));
    let mut browser = Browser::start();
    browser.open(&page, 320);
    assert!(browser.text("#games").contains(MARKUP) && browser.text("#players").contains(MARKUP));
    assert_quiet_and_fitting(&mut browser, 320);

    browser.click("#games tr:last-child a", 0.5);
    browser.wait_for("!document.getElementById('game').hidden");
    assert!(browser.text("#title").contains(MARKUP));
    browser.click("#last", 0.5);
    assert_eq!(heard(&mut browser), squares(WIPE_OUT));
    assert_eq!(browser.text("#score"), "Black +64, exact");
    assert_eq!(browser.eval("[document.images.length, document.scripts.length]"), json!([0, 2]));
    assert_quiet_and_fitting(&mut browser, 320);

    browser.click("#to-index", 0.5);
    browser.wait_for("!document.getElementById('index').hidden");
}
