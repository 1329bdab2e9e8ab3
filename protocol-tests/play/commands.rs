//! Commands, pastes, options and bad input, on a pipe.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::harness::Home;
use super::{BEFORE_A_PASS, DRAW, WIPE_OUT, assert_says, typed};
use crate::support::finish;

const TWO: &str = "--two-players";
const AFTER_F5_D6: &str = "---------------------------OX------OXX-----O-------------------- X";

#[test]
fn a_pipe_starts_at_once_in_plain_ascii() {
    let said = Home::new().play("", " \u{ff26}\u{ff15} \r\n");
    assert_says(
        &said,
        "You are Black (Sol), against dusk. To move, type a column and a row, such as d3.",
    );
    let board = "
    a  b  c  d  e  f  g  h
 1  .  .  .  .  .  .  .  .
 2  .  .  .  .  .  .  .  .
 3  .  .  .  .  .  .  .  .
 4  .  .  .  O  X  .  .  .
 5  .  .  .  X  X [X] .  .
 6  .  .  .  .  .  .  .  .
 7  .  .  .  .  .  .  .  .
 8  .  .  .  .  .  .  .  .
 X Black (Sol) 4, you    O White (Luna) 1, dusk
Black played f5. White to move.
";
    assert!(said.contains(board), "{said}");
    assert!(said.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let home = Home::new();
    for (line, why) in [
        ("d4", "d4: that square is taken"),
        ("a1", "a1: it touches no opposing disc"),
        ("c5", "c5: no line of opposing discs from it ends in a disc of yours"),
        ("j9", "There is no square j9"),
        ("hnit", "Did you mean hint?"),
        ("f5pad6", "move 2"),
        ("goto 2", "goto takes 0 to 1"),
        ("goto -1", "such as goto 12"),
        ("redo", "no move to redo"),
        ("level 61", "Nothing changed: a level is"),
        ("set coach maybe", "coach is on or off"),
        ("set volume 3", "The settings are"),
        ("load nothing.ggf", "Cannot load nothing.ggf"),
        ("load .", "not an ordinary file"),
        ("save .", "not an ordinary file"),
        ("save no/folder.ggf", "Cannot save to no/folder.ggf: there is no such folder"),
        ("resume 9999", "There is no game 9999"),
        ("(;GM[Othello]", "Cannot load that"),
        (&"x".repeat(3 << 20), "limit of 1 MiB"),
    ] {
        let said = home.play(TWO, format!("f5\n{line}\nhistory\n"));
        assert_says(&said, why);
        assert!(said.ends_with("\nf5\n"), "{said}");
    }
}

#[test]
fn no_mixture_of_commands_and_noise_ends_the_game_or_steers_the_terminal() {
    let words: Vec<&[u8]> = b"undo,redo,goto,new,go,go,go,swap,hint,board,history,square,row,set,pass,\
        resume,games,load,marks,screen-reader,on,off,two,white,0,1,7,99999999999999999999,d3,c3,f5d6,\
        (;,),[Event \",--------,\x1b[2J,\xff\xfe,\0,\xe2\x80\xae,\xef\xbc\xa4,#"
        .split(|&byte| byte == b',')
        .collect();
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(5);
    let mut input = Vec::new();
    for _ in 0..1200 {
        input.extend(
            [
                *words.choose(&mut rng).unwrap(),
                [b"\n", b"\n", b" "].choose(&mut rng).unwrap().as_slice(),
            ]
            .concat(),
        );
    }
    input.extend(b"\nset screen-reader off\nnew two\nf5\nhistory\n");
    let said = Home::new().play("--level 1", input);
    assert!(said.ends_with("\nf5\n"));
    assert!(!said.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'));
}

#[test]
fn a_pasted_game_loads_in_every_form() {
    let home = Home::new();
    for paste in [
        "F5 D6 C3 D3",
        "1. f5 d6\n2. c3 d3",
        "(;GM[Othello]TY[8]\nBO[8 ---------------------------O*------*O--------------------------- *]\nB[F5]W[D6]\nB[C3]W[D3];)",
        "[Event \"Club\"]\n[Black \"A\"]\n\n1. f5 d6\n2. c3 d3 *",
        "[Event \"Club\"]\n1. f5 d6 2. c3 d3",
        "(;FF[4]GM[2]SZ[8]AB[ed][de]AW[dd][ee]C[a ) in a comment]\n;B[fe];W[df]\n;B[cc];W[dc]\n)",
    ] {
        assert_eq!(home.history(TWO, &format!("d3\n{paste}")), "f5d6c3d3", "{paste}");
    }
}

#[test]
fn a_pasted_board_loads_even_as_we_draw_it() {
    let home = Home::new();
    let drawn = home.play(TWO, "f5\nd6\n");
    let rows: Vec<_> = (0..64).step_by(8).map(|at| &AFTER_F5_D6[at..at + 8]).collect();
    for paste in [AFTER_F5_D6, &(rows.join("\n") + "\nX"), drawn.rsplit("\n\n").next().unwrap()] {
        assert_eq!(home.history(TWO, paste), AFTER_F5_D6, "{paste}");
    }
}

#[test]
fn a_forced_pass_in_a_paste_is_not_taken_for_the_end() {
    let home = Home::new();
    let board = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
    let said = home.play("--two-players --level 60", format!("{board}\nhint\n"));
    assert_says(&said, "Black has no move and passes. White to move.");
    assert_says(&said, " +48");
    assert_says(&home.play(TWO, BEFORE_A_PASS), "White has no move and passes. Black to move.");
    assert_says(&home.play(TWO, WIPE_OUT), "Black wins 13-0, scored 64-0");
}

#[test]
fn save_and_load_keep_the_game_and_the_sides() {
    let home = Home::new();
    for file in ["game", "game.ggf", "game.pgn", "game.sgf", "my game.txt"] {
        let saved = home.history("--color white", &format!("go\ngo\nsave {file}"));
        assert_eq!(home.history(TWO, &format!("load \"{file}\"")), saved);
    }
    assert_says(&home.play("", "load game.ggf"), "Loaded game.ggf. You are White");
    assert!(home.read("game.pgn").starts_with('['));
}

#[test]
fn nothing_of_a_set_up_board_survives_new() {
    let home = Home::new();
    home.play(TWO, format!("{} O\nnew\nf5\nsave game.txt\n", &AFTER_F5_D6[..64]));
    assert_eq!(home.read("game.txt"), "f5\n");
}

#[test]
fn options_set_up_the_start() {
    let home = Home::new();
    let start = |options| home.history(options, "goto 0");
    let middle = |centre: &str| format!("{0}{centre}{0}", "-".repeat(19));
    assert_eq!(start("--start mirrored"), format!("--------{}-------- X", middle("XO------OX")));
    assert_eq!(start("--handicap 2"), format!("X-------{}-------X X", middle("OX------XO")));
    assert_eq!(
        start("--handicap 4 --color white"),
        format!("O------O{}O------O X", middle("OX------XO"))
    );
    assert_eq!(start(&format!("--position {}", AFTER_F5_D6.replace(' ', ""))), AFTER_F5_D6);
    assert!(home.history("--two-players --start mirrored", "e3 f3").ends_with("e3f3"));
    for (options, status) in
        [("--handicap 5", 2), ("--resume --handicap 1", 2), ("--position f5f5", 1)]
    {
        assert_eq!(finish(&mut home.command(&format!("play {options}")), "").status, Some(status));
    }
}

#[test]
fn goto_go_and_swap_move_through_the_game() {
    let home = Home::new();
    // On the machine's turn, looking back must not make it move.
    assert_eq!(home.history("", "f5d6c3d3\ngoto 1\ngoto 3"), "f5d6c3");
    assert_eq!(home.history(TWO, "f5d6c3d3\ngoto 1\nf4\nredo"), "f5f4");
    assert_eq!(home.history(TWO, "go").len(), 2);
    assert_eq!(home.history("", "go").len(), 4);
    let said = home.play("", "swap\n");
    assert_says(&said, "White to move: your turn. You are White");
}

#[test]
fn hints_are_legal_at_every_level_and_shown_on_the_board() {
    let home = Home::new();
    for level in ["dawn", "dusk", "skill1", "1", "2"] {
        let said = home.play(&format!("--level {level} --nodes 5000"), "hint all\n");
        let hints = said.lines().last().unwrap().strip_prefix("Best moves: ").unwrap();
        let mut squares: Vec<_> = hints.split(", ").map(|hint| &hint[..2]).collect();
        squares.sort_unstable();
        assert_eq!(squares, ["c4", "d3", "e6", "f5"]);
        let board = said.rsplit("\n\n").next().unwrap().lines().take(9).collect::<String>();
        assert_eq!(board.matches(['+', '-']).count(), 4, "{board}");
    }
}

#[test]
fn exact_hints_are_the_same_after_stepping_about() {
    let home = Home::new();
    let options = format!("--two-players --level 60 --position {}", &DRAW[..100]);
    let fresh = home.play(&options, "hint all\n");
    assert_says(&fresh, "b2 +0, h8 -12, h7 -26");
    assert_says(&fresh, "exact");
    let stepped = home.play(&options, "undo\nundo\nhint\nredo\nhint\nredo\nhint all\n");
    assert_eq!(stepped.lines().last(), fresh.lines().last());
}

#[test]
fn the_coach_speaks_only_when_on_and_only_of_a_costly_move() {
    let home = Home::new();
    let options = format!("--two-players --position {}", &DRAW[..100]);
    assert!(!home.play(&options, "h7\n").contains("Coach"));
    assert_says(&home.play(&options, "set coach on\nh7\n"), "Coach: h7 lost 26 discs");
    assert!(!home.play(&options, typed(&DRAW[100..])).contains("Coach"));
}

#[test]
fn review_tells_where_the_game_was_lost() {
    let home = Home::new();
    let said = home.play("--two-players --nodes 2000", format!("{WIPE_OUT}\nreview\n"));
    assert_says(&said, "Black lost");
    assert_says(&said, "a win for Black");
}

#[test]
fn a_screen_reader_gets_words_and_no_drawing() {
    let input = "f5\nsquare f5\nsquare d6\nsquare a1\nrow 4\ncolumn f\nboard\n";
    let said =
        Home::new().play("--two-players --screen-reader", format!("{input}{BEFORE_A_PASS}\n"));
    for wanted in [
        "Black played f5, flipping e5. Black 4, White 1. White to move.",
        "f5: black, you cannot play there.",
        "d6: empty, you can play there, flipping d5.",
        "a1: empty, you cannot play there.",
        "Row 4: a4 empty; b4 empty; c4 empty; d4 white; e4 black; f4 empty, you can play there; g4",
        "Column f: f1 empty; f2 empty; f3 empty; f4 empty, you can play there; f5 black; f6",
        "Row 8: a8 empty;",
        "White has no move and passes.",
    ] {
        assert_says(&said, wanted);
    }
    assert!(!said.contains("  "), "{said}");
}

#[test]
fn several_moves_on_a_line_go_on_with_the_game() {
    let home = Home::new();
    assert_eq!(home.history(TWO, "f5\nf6\ne6 f4"), "f5f6e6f4");
    assert_eq!(home.history(TWO, "f5\nd6\nc3\nd3 c4"), "f5d6c3d3c4");
    assert_says(&home.play("", "games\n"), "2 games in all");
    assert_eq!(home.history(TWO, "f5\nf6\n1. e6 f4"), "e6f4");
    // The machine's move between two lines of one paste is taken back.
    assert!(home.history("-l 1", "f5 f6\ne6 f4 e3\nc5 c4").starts_with("f5f6e6f4e3c5c4"));
    assert_says(&home.play(TWO, "f5\nd6 a1\n"), "Nor do those moves go on from here.");
}

#[test]
fn a_settings_name_is_a_command() {
    let home = Home::new();
    let said = home.play("", "coach on\nMarks off\nscreen reader on\ntheme classic\ncoach maybe\n");
    for done in ["coach to on", "marks to off", "screen-reader to on", "theme to classic"] {
        assert_says(&said, &format!("Set {done}."));
    }
    assert_says(&said, "Nothing changed");
    assert_says(&home.read("settings.toml"), "coach = true");
}

#[test]
fn the_coach_blames_no_corner_when_the_best_move_gives_one_up_too() {
    let moves = "d3e3f2c6e6f5f6d7c5f7e7d6g5d2c8h5d1e2f4e8f1f3f8e1h6c2c1c3c4h7b6g6d8h4g8a6c7g4h3h2a5\
                 b4b3a4a3b5g3a2";
    let said = Home::new().play(&format!("--two-players --coach --position {moves}"), "g7\n");
    assert_says(&said, "b2 was better");
    assert!(!said.contains("corner"), "{said}");
}
