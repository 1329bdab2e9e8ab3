//! Games that other people played.

use super::harness::Home;
use super::{WIPE_OUT, assert_says};
use crate::support::finish;

fn pgn(black: &str, white: &str, moves: &str) -> String {
    let tags = format!("[Event \"Spring Cup\"]\n[Black \"{black}\"]\n[White \"{white}\"]");
    format!("{tags}\n\n{}\n", super::typed(moves).replace('\n', " "))
}

#[test]
fn a_loaded_game_keeps_its_players_on_screen_on_disk_and_in_a_review() {
    for [black, white] in [["North", "South"], ["Edax", "Antumbra 9"], ["Antumbra 1", "Antumbra 2"]]
    {
        let (home, names) = (Home::new(), format!("{black} against {white}"));
        home.write("game.pgn", pgn(black, white, WIPE_OUT));
        let said = home.play("", "load game.pgn\n");
        assert_says(&said, &format!("Loaded game.pgn. {names}."));
        assert!(!said.contains("You win"), "{said}");

        let said = home.play("", "games\nresume 1\nsave copy.pgn\n");
        assert_says(&said, &format!("Game 1: {names}, finished"));
        assert_says(&home.read("copy.pgn"), &format!("[Black \"{black}\"]"));
        let review = finish(&mut home.command("review --last -l 1"), "").stdout;
        assert_says(&review, &format!("{black} (Black) against {white} (White): 64-0 Spring Cup"));
    }
}

#[test]
fn a_finished_game_with_no_names_is_no_win_of_mine_but_my_own_is() {
    let home = Home::new();
    home.write("game.txt", WIPE_OUT);
    home.write("mine.pgn", pgn("You", "Antumbra dawn", WIPE_OUT));
    assert!(!home.play("", "load game.txt\nresume 1\n").contains("You win"));
    assert_says(&home.play("", "games\n"), "Game 1: Black against White, finished");
    assert_says(&home.play("", "load mine.pgn\n"), "You win!");
}

#[test]
fn no_name_can_damage_the_saved_game() {
    for name in ["a\u{ff02}b\u{ff3c}", "\u{201c}Al\u{201d} 'x'", "望月", &"n".repeat(900_000)] {
        let home = Home::new();
        home.write("game.sgf", format!("(;GM[2]PB[{name}]PW[South];B[f5])"));
        home.play("", "load game.sgf\n");
        assert_says(&home.play("", "games\n"), "against South, 1 move");
    }
}

#[test]
fn the_machine_stays_out_of_such_a_game_until_it_is_asked_in() {
    let home = Home::new();
    home.write("game.pgn", pgn("North", "South", "f5d6c3"));
    let length = |options: &str, input: &str| home.history(options, input).len() / 2;
    assert_eq!(length("--position game.pgn", ""), 3);
    assert_eq!(length("", &pgn("North", "South", "f5d6c3")), 3);
    assert_eq!(length("--position game.pgn --color black", ""), 4);
    assert_eq!(length("", "load game.pgn\nswap\nsave mine.pgn"), 4);
    assert_says(&home.read("mine.pgn"), "[Black \"You\"]");
    assert_says(
        home.play("--color white", "load game.pgn\nnew\n").split("North").last().unwrap(),
        "You are White",
    );
}

#[test]
fn a_game_of_three_days_ago_is_listed_in_plain_english() {
    let home = Home::new();
    home.play("", "f5\n");
    let mut game: Vec<_> = home.read("games/0001.toml").lines().map(str::to_owned).collect();
    assert_eq!(game[0], "version = 1", "the last release can open a plain game");
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    game[1] = format!("saved = {}", (now - 3 * 86_400 - 60) * 1000);
    home.write("games/0001.toml", game.join("\n"));
    assert_says(&home.play("", "games\n"), ", 3 days ago");
}
