//! The review's web page, in a real browser.
//!
//! These need Chromium, so they run only when asked for: `cargo test page:: -- --ignored`.

use std::path::Path;

use antumbra::record::{self, Format};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::reports::{DRAWN, LATE_PASS, WIPE_OUT, list, objects};
use crate::support::run;

const MARKUP: &str = "</script></title></noscript><img src=x onerror=\"alert(1)\"> &amp; <!--";

const DESKTOP: [u32; 2] = [1200, 800];
const SMALL_PHONE: [u32; 2] = [320, 568];
const PHONE: [u32; 2] = [390, 664];
const SCREENS: [[u32; 2]; 6] = [SMALL_PHONE, PHONE, [568, 320], [844, 340], [768, 1024], DESKTOP];

fn write_page(page: &Path, games: &str) -> Vec<Value> {
    let done = run(&["review", "-", "-l", "2", "--json", "--html", page.to_str().unwrap()], games);
    assert_eq!(done.status, Some(0), "{done:?}");
    objects(&done)
}

/// The board as a screen reader hears it, in the letters of a board string.
fn heard(browser: &mut Browser) -> String {
    let labels = browser.accessible_names("gridcell");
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

/// The page of some games, open in a browser, and their reviews.
fn show(games: &str, screen: [u32; 2]) -> (Browser, Vec<Value>, tempfile::NamedTempFile) {
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    let reviews = write_page(page.path(), games);
    let mut browser = Browser::start();
    browser.open(page.path(), screen);
    (browser, reviews, page)
}

fn mistakes(review: &Value) -> Vec<&Value> {
    list(&review["moves"]).iter().filter(|it| it["loss"].as_f64() >= Some(2.0)).collect()
}

fn assert_says(browser: &mut Browser, selector: &str, words: &str) {
    let text = browser.text(selector);
    assert!(text.contains(words), "{words:?} is not in {text:?}");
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
    let game = format!("{LATE_PASS}b2");
    let (mut browser, reviews, _page) = show(&game, DESKTOP);

    let turns = record::parse(&game).unwrap().game.turns().to_vec();
    for (at, turn) in turns.iter().filter(|turn| turn.mv.square().is_some()).enumerate() {
        let status = format!("Move {}: {} plays {}.", at + 1, turn.before.side_to_move(), turn.mv);
        assert!(browser.text("#status").contains(&status), "{status}");
        assert_eq!(browser.text("#status").contains("White had to pass"), at == 59);
        let scored =
            "[...document.querySelectorAll('.board-mark')].map(it => it.parentNode.dataset.square)";
        let legal = turn.before.legal_squares().map(|square| square.to_string());
        assert_eq!(browser.eval(scored), Value::from_iter(legal));
        if at == 56 {
            let best = "h8, empty, scores \u{2212}6, best, played".to_owned();
            assert!(browser.accessible_names("gridcell").contains(&best));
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

    let mistake = mistakes(&reviews[0]).pop().unwrap();
    browser.click("#mistakes li:last-child button", 0.5);
    let status = browser.text("#status");
    assert!(status.contains(&format!("Move {}:", mistake["number"])), "{status}");
    assert!(status.contains(&format!("Better: {}", mistake["best"].as_str().unwrap())));
    assert_quiet_and_fitting(&mut browser, 1200);
}

#[test]
#[ignore = "needs Chromium"]
fn an_index_opens_each_game_on_a_phone_and_names_stay_text() {
    let mut named = record::parse(WIPE_OUT).unwrap();
    named.players = [MARKUP.to_owned(), "W".repeat(80)].map(Some);
    let games = format!("{LATE_PASS}\n{}", Format::Ggf.text(&named));
    let (mut browser, _, _page) = show(&games, SMALL_PHONE);
    assert!(browser.text("#games").contains(MARKUP) && browser.text("#players").contains(MARKUP));
    assert_quiet_and_fitting(&mut browser, 320);

    browser.click("#games li:last-child a", 0.5);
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

/// Two whole games, the second with long names and a bad mistake in its solved ending.
fn two_games() -> String {
    let solved = crate::reports::report(&["solve", "--position", &DRAWN[..112], "--all-moves"]);
    let worst = list(&solved["moves"]).last().unwrap()["move"].as_str().unwrap();
    let mut named = record::parse(format!("{}{worst}", &DRAWN[..112])).unwrap();
    named.players = ["Maximiliana Featherstonehaugh".to_owned(), "W".repeat(40)].map(Some);
    format!("{LATE_PASS}b2\n{}", Format::Ggf.text(&named))
}

/// Names whatever is too small to tap, sticks out of its box or the window, or lies on a sibling.
const FLAWS: &str = r#"{
  const box = (it) => it.getBoundingClientRect();
  const isBlock = (it) => box(it).width > 0 && getComputedStyle(it).display != "inline";
  const all = [...document.querySelectorAll("body :not(svg *, .board-square *)")].filter(isBlock);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const flaws = (it) => [
    it.matches("a, button") && Math.min(box(it).width, box(it).height) < 43.5 && "small",
    it.scrollWidth > it.clientWidth + 1 && !it.matches(".board *") && "overflows",
    (box(it).left < 0 || box(it).right > innerWidth) && "off the screen",
    !it.matches("thead *") && all.some((other) => other != it
      && other.parentNode == it.parentNode && overlap(box(it), box(other))) && "overlaps",
  ];
  all.flatMap((it) => flaws(it).filter(Boolean).map((why) => `${why}: ${it.outerHTML.slice(0, 70)}`))
}"#;

fn is_in_view(browser: &mut Browser, selector: &str) -> bool {
    let test = format!(
        "{{ const box = document.querySelector({selector:?}).getBoundingClientRect();
            box.height > 0 && box.top >= -1 && box.bottom <= innerHeight + 1 }}"
    );
    browser.eval(&test) == true
}

#[test]
#[ignore = "needs Chromium"]
fn on_every_screen_all_fits_and_can_be_tapped() {
    let (mut browser, reviews, page) = show(&two_games(), DESKTOP);
    for screen in SCREENS {
        browser.open(page.path(), screen);
        assert_eq!(browser.eval(FLAWS), json!([]), "{screen:?}");
        for game in [1, 2] {
            browser.eval(&format!("location.hash = 'game-{game}'"));
            browser.wait_for("!document.getElementById('game').hidden");
            assert_eq!(browser.eval(FLAWS), json!([]), "{screen:?}");
            let mut in_view = || ["#board", "nav"].map(|it| is_in_view(&mut browser, it));
            assert_eq!(in_view(), [true; 2], "{screen:?}");
        }
        browser.click("#mistakes li:last-child button", 0.97);
        let number = &mistakes(&reviews[1]).pop().unwrap()["number"];
        assert_says(&mut browser, "#status", &format!("Move {number}:"));
        assert!(["#board", "nav"].iter().all(|it| is_in_view(&mut browser, it)), "{screen:?}");
        browser.click("#toggle-line", 0.5);
        assert_eq!(browser.eval(FLAWS), json!([]), "{screen:?}");
        assert_quiet_and_fitting(&mut browser, screen[0]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn each_better_line_is_given_whole_and_plays_out_by_the_rules() {
    let game = format!("{LATE_PASS}b2");
    let (mut browser, reviews, _page) = show(&game, PHONE);
    let mistakes = mistakes(&reviews[0]);
    browser.press("End");
    for mistake in mistakes.iter().rev().take(4) {
        browser.click("#previous-mistake", 0.5);
        let line = Vec::from_iter(list(&mistake["pv"]).iter().map(|mv| mv.as_str().unwrap()));
        let better = format!("Better: {}", line.join(" ").trim_end_matches(" pass"));
        assert_says(&mut browser, "#status", &better);
        assert_says(&mut browser, "#mistakes [aria-current=true]", &better);

        let start = &game[..2 * (mistake["number"].as_u64().unwrap() as usize - 1)];
        let mut moves = start.to_owned();
        browser.click("#toggle-line", 0.5);
        for mv in line.into_iter().filter(|&mv| mv != "pass") {
            moves += mv;
            assert_eq!(heard(&mut browser), squares(&moves));
            browser.click("#forward", 0.5);
        }
        browser.click("#toggle-line", 0.5);
        assert_eq!(heard(&mut browser), squares(start));
    }
    assert!(!mistakes.is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn the_board_is_worked_by_keyboard_and_by_touch() {
    let (mut browser, _, _page) = show(DRAWN, DESKTOP);
    for key in ["Tab", "ArrowUp", "Enter"] {
        browser.press(key);
    }
    assert_eq!(browser.eval("document.activeElement.dataset.square"), "d3");
    assert_eq!(heard(&mut browser), squares("d3"));
    assert_says(&mut browser, "#status", "With d3 instead of f5");
    browser.press("Escape");
    for square in ["a1", "f5", "d6"] {
        browser.click(&format!("[data-square={square}]"), 0.5);
    }
    assert_says(&mut browser, "#status", "Move 3: Black plays c3.");
}

#[test]
#[ignore = "needs Chromium"]
fn a_reload_keeps_the_move_and_going_back_keeps_the_place_in_the_index() {
    let (mut browser, _, _page) = show(&format!("{WIPE_OUT}\n\n").repeat(30), PHONE);
    browser.eval("document.querySelector('#games li:nth-child(20)').scrollIntoView()");
    let scrolled = browser.eval("scrollY");
    for back in ["history.back()", "document.getElementById('to-index').click()"] {
        browser.click("#games li:nth-child(22) a", 0.97);
        browser.wait_for("!document.getElementById('game').hidden");
        browser.press("ArrowRight");
        browser.eval(back);
        browser.wait_for("!document.getElementById('index').hidden");
        assert_eq!(browser.eval("scrollY"), scrolled);
        assert_says(&mut browser, ":focus", "game 22");
    }
    browser.click(":focus", 0.5);
    browser.wait_for("!document.getElementById('game').hidden");
    browser.reload();
    assert_eq!(heard(&mut browser), squares("d3c3"));
    browser.click("[data-square=c4]", 0.5);
    browser.reload();
    assert_eq!(heard(&mut browser), squares("d3c3c4"));
    browser.click("#to-index", 0.5);
    browser.wait_for("!document.getElementById('index').hidden");
    assert!(is_in_view(&mut browser, "#games li:nth-child(22)"));

    browser.eval("location.hash = 'game-1/move-999/a1-5'");
    browser.wait_for("!document.getElementById('game').hidden");
    assert_eq!(heard(&mut browser), squares(WIPE_OUT));
}

#[test]
#[ignore = "needs Chromium"]
fn the_level_the_dots_a_wipe_out_and_a_last_pass_are_explained() {
    let (mut browser, _, _page) = show(&format!("{WIPE_OUT}\n\n{LATE_PASS}"), PHONE);
    browser.eval("location.hash = 'game-1/move-10'");
    browser.wait_for("!document.getElementById('game').hidden");
    assert_says(&mut browser, "#status", "wiped out, 13-0. The winner gets the 51 empty squares.");
    assert_says(&mut browser, "#findings", "at level 2, which looks at least 2 moves ahead");
    assert_says(&mut browser, "#findings", "A move that lost 6 discs or more");
    browser.eval("location.hash = 'game-2/move-60'");
    browser.wait_for("document.getElementById('about').innerText == 'game 2'");
    assert_says(&mut browser, "#status", "White passes");
}

#[test]
#[ignore = "needs Chromium"]
fn each_loss_is_the_difference_of_the_figures_on_the_board() {
    let (mut browser, _, _page) = show(DRAWN, DESKTOP);
    let tenths =
        |text: &str| (text.replace('\u{2212}', "-").parse::<f64>().unwrap() * 10.0).round() as i64;
    let mut totals = [0; 2];
    for _ in 0..60 {
        let [best, played] =
            ["best", "played"].map(|it| tenths(&browser.text(&format!(".board-mark.{it}"))));
        let status = browser.text("#status");
        let loss = status.split_once("It loses ").map(|(_, rest)| rest.split(' ').next().unwrap());
        assert_eq!(loss.map(tenths), Some(best - played).filter(|&it| it > 0), "{status}");
        totals[usize::from(status.contains("White plays"))] += best - played;
        browser.press("ArrowRight");
    }
    let shown = ["first", "last"].map(|it| browser.text(&format!("#sides > :{it}-child .total")));
    assert_eq!(shown.map(|total| tenths(&total)), totals);
}
