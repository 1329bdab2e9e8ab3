//! What only a terminal has: the menu, colour, line editing and Ctrl-C.

use super::harness::{Home, RunningGame};
use super::{BEFORE_A_PASS, DRAW, assert_says};

fn start(home: &Home, words: &str) -> RunningGame {
    RunningGame::on_terminal(home.command(words))
}

/// All that a short game shows with these variables set.
fn shown(options: &str, variables: &[(&str, &str)]) -> String {
    let home = Home::new();
    let mut command = home.command(&format!("play --two-players {options}"));
    command.envs(variables.iter().copied());
    let mut running = RunningGame::on_terminal(command);
    running.press("f5\nquit\n");
    running.end().1
}

#[test]
fn the_menu_leads_to_a_game_against_the_machine_and_back_to_it() {
    let home = Home::new();
    let mut running = start(&home, "");
    let menu = running.until("Choose");
    for wanted in
        ["Resume", "Vs machine", "Pass and play", "Settings", "Rules", "against dusk", "d3"]
    {
        assert_says(&menu, wanted);
    }
    running.press("4\n5\n2\nskill99\neasy\nwhite\n");
    let said = running.enter("");
    for wanted in
        ["screen-reader off", "Corners", "Nothing changed", "You are Luna (White), against dawn"]
    {
        assert_says(&said, wanted);
    }
    drop(running);

    let mut running = start(&home, "play");
    assert_says(&running.until("Choose"), "Game 1: White against dawn, 1 move, 4-1");
    assert_says(&running.enter("1"), "Resumed game 1.");
    assert_says(&start(&home, "play").enter("3\nf5"), "Pass and play");
    assert_says(&start(&home, "play").enter("1\n2"), "Resumed game 2.");
}

#[test]
fn the_menu_says_what_it_does_not_offer() {
    let home = Home::new();
    let mut running = start(&home, "");
    running.press("9\n");
    assert_says(&running.until("menu."), "\"9\" is not on the menu.");
}

#[test]
fn a_move_typed_at_the_menu_starts_the_usual_game() {
    assert_says(&start(&Home::new(), "").enter("d3"), "Sol (Black) played d3.");
}

#[test]
fn the_sides_differ_in_shape_whatever_the_terminal_can_show() {
    let full = shown("", &[]);
    assert!(full.contains("\x1b[38;5;") && ['☀', '☾', '◌', '┏'].iter().all(|&c| full.contains(c)));
    assert!(shown("", &[("COLORTERM", "truecolor")]).contains("\x1b[38;2;"));
    let classic = shown("--theme classic", &[]);
    assert!(classic.contains('●') && classic.contains('○') && !classic.contains('☀'));

    let colorless = shown("", &[("NO_COLOR", "1")]);
    let is_color = |code: &str| {
        code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m')
    };
    assert!(colorless.contains("[☀]") && !colorless.split("\x1b[").skip(1).any(is_color));
    let ascii = shown("", &[("LC_ALL", "C")]);
    assert!(ascii.is_ascii() && ascii.contains("[X]"));
}

#[test]
fn a_screen_reader_and_a_dumb_terminal_get_no_escape_codes() {
    assert!(!shown("", &[("TERM", "dumb")]).contains('\x1b'));
    let home = Home::new();
    let mut running = start(&home, "--screen-reader");
    running.press("\nf5\nboard\nquit\n");
    let said = running.end().1;
    assert!(said.is_ascii() && !said.contains('\x1b'), "{said:?}");
    assert_says(&said, "Black played f5, flipping e5.");
}

#[test]
fn every_page_fits_80_by_24() {
    let home = Home::new();
    let mut running = start(&home, &format!("play --level 1 --position {BEFORE_A_PASS}"));
    running.enter("");
    for command in ["help", "rules", "level", "board", "hint", "undo"] {
        let said = running.enter(command);
        // From the first line with words on it, down to the next prompt.
        let reply = said.split('›').nth(1).unwrap().lines().skip(1);
        let page: Vec<_> = reply.skip_while(|line| !line.contains(char::is_alphabetic)).collect();
        assert!((2..=24).contains(&page.len()), "{said}");
        assert!(page.iter().all(|line| line.chars().count() <= 80), "{said}");
    }
}

#[test]
fn tab_completes_and_the_up_arrow_recalls() {
    let home = Home::new();
    let mut running = start(&home, "play --two-players");
    running.until("›");
    running.press("f\t\rd6\rund\t\r\x1b[A\rset th\t cl\t\r");
    let said = running.until("Set theme to classic.");
    assert_says(&said, "played f5");
    assert_says(&said, "Now at move 0 of 2.");
}

#[test]
fn a_paste_of_several_lines_loads_and_stray_bytes_do_no_harm() {
    let home = Home::new();
    let mut running = start(&home, "play --two-players");
    running.until("›");
    running.press(b"\xff");
    running.until("not UTF-8");
    running.until("›");
    assert_says(&running.enter("\x1b[200~1. f5 d6\r2. c3 d3\x1b[201~"), "Loaded 4 moves.");
    assert_says(&running.enter("\x1b[200~undo\rundo\x1b[201~"), "Now at move 2 of 4.");
}

#[test]
fn save_asks_before_it_replaces_a_file() {
    let home = Home::new();
    home.write("notes.txt", "mine");
    let mut running = start(&home, "play --two-players");
    assert_says(&running.enter("f5\nsave notes.txt\nn"), "Not saved.");
    assert_eq!(home.read("notes.txt"), "mine");
    running.enter("save notes.txt\ny\nd6\nsave notes.txt");
    assert_eq!(home.read("notes.txt"), "f5d6\n");
}

#[test]
fn a_long_think_shows_progress_and_ctrl_c_ends_it() {
    for sit in [RunningGame::on_terminal, RunningGame::on_pipe] {
        let home = Home::new();
        let mut running = sit(home.command(&format!("play --level 60 --position {}", &DRAW[..4])));
        running.press("c3\n");
        running.until("Ctrl-C makes the machine move now");
        running.interrupt();
        assert_says(&running.enter(""), "your turn");
    }
}

#[test]
fn at_the_prompt_ctrl_c_twice_or_ctrl_d_leaves() {
    let home = Home::new();
    for keys in [&["\x03", "\x03"][..], &["\x04"]] {
        let mut running = start(&home, "play --position f5d6");
        for key in keys {
            running.until("›");
            running.press(key);
        }
        let (status, said) = running.end();
        assert_eq!(status, Some(0));
        assert_says(&said, "antumbra play --resume");
    }
}
