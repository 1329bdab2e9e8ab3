//! Whole games, each on a pipe and on a terminal.

use antumbra::board::{Color, Move};
use antumbra::game::Game;
use antumbra::record;

use super::harness::{RunningGame, everywhere};
use super::{BEFORE_A_PASS, DRAW, WIPE_OUT, assert_says, typed};

/// The game as `history` tells it.
fn game(running: &mut RunningGame) -> Game {
    let said = running.enter("history");
    let mut game = said.lines().find_map(|line| record::parse(line).ok()).unwrap_or_default().game;
    game.pass_if_forced();
    game
}

#[test]
fn two_people_play_to_a_wipe_out_and_to_a_draw() {
    everywhere(|_, start| {
        let mut running = start("--two-players");
        let said = running.enter(&typed(WIPE_OUT));
        assert_says(&said, "Black wins 13-0, scored 64-0. It ended early: White was wiped out.");
        assert_says(&running.enter("a1"), "The game is over.");
        let said = running.enter(&format!("new\n{}", typed(DRAW)));
        assert_says(&said, "played f8. Game over: a draw, 32-32.");
        assert!(!said.contains("early"));
        running.press("quit\n");
        assert_eq!(running.end().0, Some(0));
    });
}

#[test]
fn a_game_ends_early_when_nobody_can_move() {
    everywhere(|_, start| {
        let said = start(&format!("--position XO{}OX", "-".repeat(61))).enter("c1");
        assert_says(&said, "Black wins 3-1, scored 63-1. It ended early: neither side can move.");
    });
}

#[test]
fn games_against_the_machine_announce_every_move_and_pass() {
    everywhere(|_, start| {
        let mut passes = 0;
        let mut running = start("--color black");
        for person in [Color::Black, Color::White, Color::Black, Color::White] {
            let mut said = running.enter(&format!("new {person}"));
            let mut told = 0;
            loop {
                let game = game(&mut running);
                for turn in &game.turns()[std::mem::replace(&mut told, game.turns().len())..] {
                    let side = turn.before.side_to_move();
                    passes += usize::from(turn.mv == Move::Pass);
                    match turn.mv {
                        Move::Pass => assert_says(&said, &format!("{side} has no move and passes")),
                        square => assert_says(&said, &format!("{side} played {square}.")),
                    }
                }
                let position = game.position();
                let Some(square) = position.legal_squares().first() else {
                    let [black, white] = Color::BOTH.map(|color| position.discs(color).len());
                    assert_says(&said, "Game over");
                    assert_says(&said, &format!(" {}-{}", black.max(white), black.min(white)));
                    break;
                };
                assert_eq!(position.side_to_move(), person);
                said = running.enter(&square.to_string());
            }
        }
        assert!(passes > 0);
    });
}

#[test]
fn a_typed_pass_is_ignored_only_just_after_a_forced_one() {
    everywhere(|_, start| {
        let mut running = start("--two-players");
        assert_says(
            &running.enter("pass"),
            "You cannot pass while you have a move. Legal moves: c4, d3, e6, f5.",
        );
        let said = running.enter(&typed(BEFORE_A_PASS));
        assert_says(&said, "Black played h3. White has no move and passes. Black to move.");
        assert!(!running.enter("pass").contains("cannot"));
        assert_says(&running.enter("pass"), "You cannot pass");
        assert_says(&running.enter("g4"), "Black played g4.");
    });
}

#[test]
fn undo_in_pass_and_play_takes_back_one_move_even_across_a_pass() {
    everywhere(|_, start| {
        let mut running = start(&format!("--two-players --position {BEFORE_A_PASS}g4"));
        assert_says(&running.enter("undo"), "Black to move. Now at move 43 of 44.");
        assert_says(
            &running.enter("undo"),
            "White played g2. Black to move. Now at move 42 of 44.",
        );
        assert_says(&running.enter("redo"), "White has no move and passes.");
    });
}

#[test]
fn undo_against_the_machine_crosses_the_passes_of_both_sides() {
    everywhere(|_, start| {
        // As White, the person passes after h3, and the machine moves again.
        let mut running = start(&format!("--color white --position {BEFORE_A_PASS}"));
        let reached = game(&mut running);
        assert!(reached.turns().len() > 44);
        assert_says(&running.enter("undo"), "White to move: your turn. Now at move 41 of");
        running.enter("redo");
        assert_eq!(game(&mut running), reached);

        let mut running = start(&format!("--position {BEFORE_A_PASS}"));
        assert_says(&running.enter("undo"), "Black to move: your turn. Now at move 42 of 43.");
    });
}

#[test]
fn a_resumed_game_has_its_players_its_level_and_its_undo_history() {
    everywhere(|_, start| {
        let mut running = start(&format!("--color white --level dawn --position {}", &DRAW[..22]));
        running.enter("undo");
        let left = game(&mut running);
        drop(running);

        let mut running = start("--resume");
        assert_says(&running.enter(""), "Resumed game 1. You are White");
        assert_says(&running.enter("level"), "The level is dawn.");
        assert_eq!(game(&mut running), left);
        assert_says(&running.enter("redo"), "Now at move 11 of 11.");
        assert_says(&running.enter("undo\nundo"), "Now at move 7 of 11.");
    });
}
