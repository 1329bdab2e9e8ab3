//! Giving up a game.

use super::assert_says;
use super::harness::Home;

#[test]
fn a_resigned_game_is_over_and_stays_so_on_disk() {
    let home = Home::new();
    let said = home.play("", "f5\nresign\nsave game.ggf\n");
    assert_says(&said, "Game over: Black resigned, and White wins.");
    assert_says(&home.play("", "games\n"), "Game 1: Black against dusk, Black resigned");
    assert_says(&home.play("--resume", ""), "There is no unfinished game");
    for command in ["c3", "c4", "go", "hint", "swap", "pass", "resign"] {
        assert_says(&home.play("", format!("resume 1\n{command}\n")), "The game is over.");
    }
    assert_says(&home.play("", "load game.ggf\n"), "Black resigned");
}

#[test]
fn in_pass_and_play_the_side_to_move_resigns_and_a_variation_that_is_kept_is_a_copy() {
    let said = Home::new().play("--two-players", "f5\nresign\nundo\ne6\nf4\nkeep\ngames\n");
    assert_says(&said, "Game 1: pass and play, White resigned, left in a variation");
    assert_says(&said, "Game 2: pass and play, 2 moves");
}
